// Starts the page of a run in the live view, where the server follows the run.
import { drawIcons, find, setText } from "../../shared/dom.js";
import { numberInRoute } from "../../shared/fragment.js";
import { callServer } from "../../shared/requests.js";
import { bindTheme } from "../../shared/theme-switch.js";
import { messageOf } from "../../shared/words.js";
import { startPage } from "../page.js";
import { currentView } from "../route.js";
import { renderRunState } from "../view/heading.js";
import { replayedGame, showGame } from "../view/replay.js";
import { renderNowPlaying } from "./now-playing.js";

/** @import {Game, Source, Summary} from "../types.js" */

const NEWS_EVERY_MS = 1000;
const MOVES_EVERY_MS = 400;
const LONGEST_WAIT_FOR_RESULT_MS = 2500;
const run = new URLSearchParams(location.search).get("run") ?? "";
const known = {
  version: "",
  summary: /** @type {Summary | undefined} */ (undefined),
  state: /** @type {"Live" | "Unfinished" | "Offline"} */ ("Unfinished"),
  seenAt: 0,
  playing: /** @type {Game[]} */ ([]),
};

/** @param {string} topic @param {import("../../shared/requests.js").Query} [query] */
const askAboutRun = async (topic, query = {}) =>
  (await callServer(`run/${topic}`, { run, ...query })).json();

/** @param {string} text @param {boolean} [calm] */
function notify(text, calm = false) {
  setText(find("#notice"), text);
  find("#notice").classList.toggle("calm", calm);
}

/** @param {unknown} error */
function onFailure(error) {
  notify(messageOf(error));
  known.version = ""; // So that what could not be drawn is drawn with the next news.
}

/** @param {number | undefined} id */
const inProgress = (id) => known.playing.find((game) => game.id === id);

/** @type {Source} */
const gamesOnServer = {
  games: ({ player, opponent, forfeits }, skip, most, id) =>
    askAboutRun("games", {
      player: player?.entry,
      opponent: opponent?.entry,
      forfeits: forfeits ? 1 : undefined,
      skip,
      most,
      with: id,
    }),
  game: async (id) => (await askAboutRun("game", { id })) ?? inProgress(id) ?? null,
};

/** @returns {Promise<number>} How long to wait before asking again. */
async function fetchNews() {
  const { problem, bytesLeft, version, summary } = await askAboutRun("news", {
    seen: known.version,
  });
  if (bytesLeft) {
    notify(`Reading the run: ${Math.ceil(bytesLeft / 1e6)} MB to go.`, true);
    return 0;
  }
  notify(problem ?? "");
  if (summary) {
    Object.assign(known, { version, summary });
    renderRunState(summary, known.state);
    await show(summary);
  }
  return NEWS_EVERY_MS;
}

/** Keeps the large board up with a game that has not ended. @param {Summary} summary */
async function followGame(summary) {
  const shown = replayedGame();
  if (currentView() !== "games" || shown?.winner) return;
  const latest = inProgress(shown?.id ?? numberInRoute("game"));
  if (!shown) return latest && show(summary);
  // A game leaves the snapshot only after it has reached the journal, which is read a little later.
  if (latest) known.seenAt = performance.now();
  const isOverdue = performance.now() > known.seenAt + LONGEST_WAIT_FOR_RESULT_MS;
  const interrupted = shown.interrupted || (known.state === "Unfinished" && isOverdue);
  const now = latest ?? { ...shown, interrupted };
  if (now.moves.length !== shown.moves.length || !now.interrupted !== !shown.interrupted) {
    showGame(now, summary);
  }
}

/** @returns {Promise<number>} How long to wait before asking again. */
async function fetchMoves() {
  const answer = await askAboutRun("playing").catch(() => null);
  const { running = false, games = [] } = answer ?? {};
  const state = running ? "Live" : answer ? "Unfinished" : "Offline";
  Object.assign(known, { state, playing: games });
  const { summary } = known;
  if (!summary) return MOVES_EVERY_MS;
  renderRunState(summary, state);
  // Between two games the boards stay, or the standings below them would jump.
  if (games.length > 0 || !running) renderNowPlaying(games);
  if (answer) await followGame(summary);
  return running ? MOVES_EVERY_MS : NEWS_EVERY_MS;
}

/** One request at a time, and none from a tab that nobody sees. @param {() => Promise<number>} task */
async function repeat(task) {
  const wait = document.hidden && known.summary ? MOVES_EVERY_MS : await task().catch(onFailure);
  setTimeout(() => repeat(task), wait ?? NEWS_EVERY_MS);
}

drawIcons();
bindTheme();
find("#to-board").hidden = false;
if (new URLSearchParams(location.search).has("league")) setText(find("#to-board"), "League");
const show = startPage(gamesOnServer, onFailure);
notify("Reading the run…", true);
repeat(fetchNews);
repeat(fetchMoves);
