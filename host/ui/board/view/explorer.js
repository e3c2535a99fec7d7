// The explorer's card: the moves that a collection of games has in the position shown.
import { button, field, find, make, onClicks, onFileChosen, setText } from "../../shared/dom.js";
import { countOf, messageOf } from "../../shared/words.js";
import { bytesOf } from "../files.js";
import { listRuns } from "../runs.js";
import { TAB, ask, inTurn } from "../server.js";
import { isExploring, prefer, shownPosition, state, update } from "../store.js";
import { explore, shownMoves } from "../study.js";

/** @import {Explored} from "../types.js" */

const NARROWEST_LABELLED = 18; // Per cent of the bar.
/** @type {HTMLProgressElement} */
const progress = find("#explorer progress");
/** @type {unknown} */
let drawn;
let wasOpen = false;

/** @param {Explored["moves"][number]} entry @param {string} fen */
function makeRow({ move, games, white, black }, fen) {
  const shares = Object.entries({ white, unfinished: games - white - black, black }).map(
    ([className, count]) => {
      const share = Math.round((100 * count) / games);
      const part = Object.assign(make("span", share < NARROWEST_LABELLED ? "" : `${share}%`), {
        className,
      });
      part.style.flexGrow = `${count}`;
      return part;
    },
  );
  const row = make(
    "button",
    make("strong", move),
    make("small", games.toLocaleString("en")),
    make("span", ...shares),
  );
  row.title =
    row.ariaLabel = `${move}: ${countOf(games, "game")}, of which White won ${white} and Black ${black}`;
  row.addEventListener("click", () =>
    inTurn(() => shownPosition().fen === fen && explore([...shownMoves(), move])),
  );
  return make("li", row);
}

/** @param {Explored | null} found */
function summaryOf(found) {
  if (!found) return "Choose a file of games to see which moves were played and how they scored.";
  const { gamesHere, games, movesHere, moves } = found;
  if (gamesHere === 0) return `None of its ${countOf(games, "game")} goes on from here.`;
  const cut =
    movesHere > moves.length
      ? ` These are the commonest ${moves.length} of ${countOf(movesHere, "move")}.`
      : "";
  return `${gamesHere.toLocaleString("en")} of ${countOf(games, "game")} went on from here.${cut}`;
}

async function offerRuns() {
  const options = (await listRuns()).map(({ name }) => new Option(name, name));
  field("explorer-run").replaceChildren(new Option("A run…", ""), ...options);
  field("explorer-run").hidden = options.length === 0;
}

export function renderExplorer() {
  button("explore").ariaPressed = String(isExploring());
  find("#explorer").hidden = !isExploring();
  find("#main").classList.toggle("with-tools", isExploring() || !find("#notes").hidden);
  if (isExploring() && !wasOpen) inTurn(offerRuns);
  wasOpen = isExploring();
  const { explored } = state;
  find("#explored").ariaBusy = String(explored?.fen !== shownPosition().fen);
  if (!explored || explored === drawn) return;
  drawn = explored;
  const { fen, found } = explored;
  setText(find("#explorer h2"), found?.name ?? "Explorer");
  setText(find("#explorer-summary"), summaryOf(found));
  const bad = found?.badGames ? [`${countOf(found.badGames, "game")} could not be read.`] : [];
  setText(find("#explorer-notes"), [...bad, ...(found?.notes ?? [])].join("\n"));
  find("#explored").replaceChildren(...(found?.moves ?? []).map((move) => makeRow(move, fen)));
}

/** It takes no turn, so that the board can be used meanwhile. @param {string} name @param {() => Promise<unknown>} read */
async function load(name, read) {
  /** @param {boolean} isLoading */
  const setLoading = (isLoading) => {
    find("#explorer-loading").hidden = !isLoading;
    button("explorer-open").disabled = field("explorer-run").disabled = isLoading;
  };
  setLoading(true);
  progress.removeAttribute("value");
  setText(find("#explorer-loading span"), `Reading ${name}…`);
  setText(find("#explorer .error"), "");
  await read().catch((error) => setText(find("#explorer .error"), messageOf(error)));
  setLoading(false);
  field("explorer-run").value = "";
  update({ explored: null });
}

/** @param {File} file */
async function upload(file) {
  let at = 0;
  do {
    progress.value = at / (file.size || 1);
    const piece = await bytesOf(file, at, at + state.game.largestFile);
    await ask("explorer/piece", { at, tab: TAB }, piece);
    at += state.game.largestFile;
  } while (at < file.size);
  progress.removeAttribute("value");
  await ask("explorer/file", { name: file.name, tab: TAB }, "");
}

export function bindExplorer() {
  onFileChosen("explorer-file", (file) => load(file.name, () => upload(file)));
  field("explorer-run").addEventListener("change", () => {
    const run = field("explorer-run").value;
    if (run) load(run, () => ask("explorer/run", { run }, ""));
  });
  onClicks({
    "explorer-open": () => field("explorer-file").click(),
    explore: () => {
      update({ explored: null });
      prefer({ explorer: !isExploring() });
      if (isExploring()) find("#explorer").scrollIntoView({ block: "nearest" });
    },
  });
}
