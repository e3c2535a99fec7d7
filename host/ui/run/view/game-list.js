// The games that pass the filter, a page at a time, and which of them is on the board.
import { button, field, find, make, onClicks, setText } from "../../shared/dom.js";
import { link, refill, styled } from "../../shared/elements.js";
import { numberInRoute, routeTo } from "../../shared/fragment.js";
import { countOf, whole } from "../../shared/words.js";
import { filterInRoute, routeToGames } from "../route.js";
import { FAULT_NAMES, isForfeit, labelOf } from "../words.js";
import { goToPly, replayedGame, showGame, sideLine } from "./replay.js";

/** @import {Filter, Game, GamePage, Source, Summary} from "../types.js" */

const GAMES_A_PAGE = 50;
/** @type {GamePage} */
const NO_GAMES = { total: 0, skip: 0, games: [] };
const listing = {
  filter: "",
  skip: 0,
  page: NO_GAMES,
  /** The fragment that the board was last set by. News must not set it again. */
  route: "",
  /** Counts the drawings, so that a slow answer cannot replace a later one. */
  turn: 0,
};

/** @param {Summary} summary @param {Filter} filter */
function renderFilters({ players }, filter) {
  const choices = players
    .map((player) => [labelOf(player), player.name])
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  for (const role of /** @type {const} */ (["player", "opponent"])) {
    const select = field(`filter-${role}`);
    refill(select, [
      new Option(`Any ${role}`, ""),
      ...choices.map(([label, name]) => new Option(label, name)),
    ]);
    const value = filter[role]?.name ?? "";
    if (select.value !== value) select.value = value;
  }
  field("filter-forfeits").checked = filter.forfeits;
}

/** @param {Game} game @param {Filter} filter */
function gameItem(game, filter) {
  const ending = isForfeit(game)
    ? styled("small", "error", FAULT_NAMES[game.reason ?? ""])
    : make("small", countOf(game.moves.length, "move"));
  const sides = [sideLine(game, "white"), sideLine(game, "black")];
  const item = link(
    routeToGames(filter, game.id),
    "",
    make("small", `Game ${game.id}`),
    ending,
    ...sides,
  );
  if (game.id === replayedGame()?.id) item.ariaCurrent = "true";
  return make("li", item);
}

/** @param {Filter} filter */
function renderPage(filter) {
  const { skip, page } = listing;
  refill(
    find("#game-list"),
    page.games.map((game) => gameItem(game, filter)),
  );
  const range = `${whole(skip + 1)}–${whole(skip + page.games.length)} of ${whole(page.total)}`;
  setText(find("#page-range"), page.total ? range : "No games");
  button("page-back").disabled = skip === 0;
  button("page-on").disabled = skip + GAMES_A_PAGE >= page.total;
}

function revealCurrentGame() {
  const list = find("#game-list");
  const item = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"));
  if (!item) return;
  const lowest = item.offsetTop + item.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), item.offsetTop);
}

/** @param {Summary} summary @param {Source} source @param {number | undefined} id */
function explainGaps(summary, { held = summary.played }, id) {
  const { played } = summary;
  const capped = held < played;
  const cap =
    `This page holds ${whole(held)} of the ${whole(played)} games: an even sample, and each ` +
    "player’s first forfeits. The standings count them all, and games.pgn has them all.";
  setText(find("#cap"), capped ? cap : "");
  const where = capped ? "is not in this page" : "has not been played, or has been withdrawn";
  const none = played
    ? `No game${capped ? " in this page" : ""} fits that filter.`
    : "No games yet.";
  const { problem } = filterInRoute(summary);
  setText(find("#no-game"), problem || (id === undefined ? none : `Game ${id} ${where}.`));
  find("#no-game").hidden = replayedGame() !== null;
}

/** @param {Summary} summary @param {Source} source */
export async function renderGames(summary, source) {
  const turn = ++listing.turn;
  const route = location.hash;
  const filter = filterInRoute(summary);
  const [id, move] = ["game", "move"].map(numberInRoute);
  const arrived = route !== listing.route;
  if (routeToGames(filter) !== listing.filter) listing.skip = 0;
  renderFilters(summary, filter);

  const page = filter.problem
    ? NO_GAMES
    : await source.games(filter, listing.skip, GAMES_A_PAGE, arrived ? id : undefined);
  const gameWithId = async (/** @type {number | undefined} */ wanted) =>
    wanted === undefined || filter.problem ? null : source.game(wanted);
  const kept = await gameWithId(id ?? (arrived ? undefined : replayedGame()?.id));
  const game = kept ?? (id === undefined ? (page.games[0] ?? null) : null);
  if (turn !== listing.turn) return;
  Object.assign(listing, { page, skip: page.skip, route, filter: routeToGames(filter) });

  // A live game is in neither the snapshot nor the journal for a moment as it ends.
  if (game || arrived || replayedGame()?.winner) showGame(game, summary);
  renderPage(filter);
  explainGaps(summary, source, id);
  if (!arrived) return;
  if (move !== undefined) goToPly(move);
  revealCurrentGame();
  const stage = find("#stage").getBoundingClientRect();
  if (id !== undefined && (stage.top < 0 || stage.bottom > innerHeight))
    find("#tabs").scrollIntoView();
}

/** @param {1 | -1} step */
export function openNeighbour(step) {
  const items = [...find("#game-list").querySelectorAll("a")];
  const current = items.findIndex((item) => item.ariaCurrent);
  items[current < 0 ? 0 : current + step]?.click();
}

/** @param {() => void} render */
export function bindGameList(render) {
  const turnPage = (/** @type {number} */ step) => {
    listing.skip = Math.max(listing.skip + step * GAMES_A_PAGE, 0);
    find("#game-list").scrollTop = 0;
    render();
  };
  onClicks({ "page-back": () => turnPage(-1), "page-on": () => turnPage(1) });
  find("#filters").addEventListener("change", () => {
    location.hash = routeTo({
      games: true,
      player: field("filter-player").value || undefined,
      opponent: field("filter-opponent").value || undefined,
      forfeits: field("filter-forfeits").checked,
    });
  });
}
