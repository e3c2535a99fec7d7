// The move list. Going through it changes only what this tab shows.
import { JUDGEMENTS } from "../judgements.js";
import { button, find, make, onClicks } from "../../shared/dom.js";
import { ask, inTurn } from "../server.js";
import { isAnalysing, reviewedPoints, shownPosition, state, update } from "../store.js";

/** @typedef {{move: string, score: string, judgement: import("../types.js").Judgement | ""}} Item */

const list = find("#moves");
/** Each listed item, as JSON. @type {string[]} */
let listed = [];
let marked = "";

/** @param {(shown: number) => number} choosePly */
export function browse(choosePly) {
  inTurn(async () => {
    const { moves, position, revision } = state.game;
    const ply = Math.min(Math.max(choosePly(shownPosition().ply), 0), moves.length);
    const browsed = ply === position.ply ? null : await ask("position", { ply });
    if (state.game.revision === revision) update({ browsed, entry: null });
  });
}

/** A review's scores replace the bots' own. @returns {Item[]} */
function itemsToList() {
  const { moves, scores } = state.game;
  const points = reviewedPoints();
  return moves.slice(0, state.held?.ply).map((move, index) => {
    const { score = scores[index], judgement = "" } = points[index + 1] ?? {};
    return { move, score, judgement };
  });
}

/** @param {Item} item @param {number} index */
function makeItem({ move, score, judgement }, index) {
  const item = make("button", make("small", `${index + 1}`), move);
  if (judgement) {
    const sign = item.appendChild(make("i", JUDGEMENTS[judgement].sign));
    sign.role = "img";
    sign.dataset.judgement = sign.title = sign.ariaLabel = judgement;
  }
  item.append(make("small", score));
  item.tabIndex = -1; // The arrow keys go through them.
  item.addEventListener("click", () => browse(() => index + 1));
  return make("li", item);
}

/** @param {number} shown @param {number} played */
function markItems(shown, played) {
  list.querySelectorAll("button").forEach((item, index) => {
    item.classList.toggle("undone", index >= played);
    item.ariaCurrent = index === shown - 1 ? "step" : null;
  });
}

/** @param {number} shown */
function scrollToItem(shown) {
  // Not scrollIntoView, which on a phone would also scroll the board away.
  const top = shown ? find("[aria-current]", list).offsetTop : 0;
  list.scrollTop = top - list.clientHeight / 2;
}

export function renderMoves() {
  const { position, firstToMove, revision } = state.game;
  const items = itemsToList();
  const wanted = items.map((item) => JSON.stringify(item));
  for (let index = listed.length; index > wanted.length; index--) list.lastElementChild?.remove();
  items.forEach((item, index) => {
    if (index >= listed.length) list.append(makeItem(item, index));
    else if (wanted[index] !== listed[index])
      list.children[index].replaceWith(makeItem(item, index));
  });
  const changed = wanted.some((item, index) => item !== listed[index]);
  listed = wanted;
  list.classList.toggle("black-first", firstToMove === "black");

  const { ply } = shownPosition();
  const marks = `${revision} ${ply} ${isAnalysing()} ${state.browsed ? "" : wanted.length}`;
  if (changed || marks !== marked) markItems(Math.min(ply, wanted.length), position.ply);
  if (marks !== marked) scrollToItem(Math.min(ply, wanted.length));
  marked = marks;
  button("first").disabled = button("previous").disabled = ply === 0;
  button("next").disabled = ply >= wanted.length;
  button("last").disabled = !state.browsed;
}

export function bindMoves() {
  onClicks({
    first: () => browse(() => 0),
    previous: () => browse((ply) => ply - 1),
    next: () => browse((ply) => ply + 1),
    last: () => browse(() => state.game.position.ply),
  });
}
