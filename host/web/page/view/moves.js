// The move list. Going through it changes only what this tab shows.
import { button, find, make, onClicks } from "../dom.js";
import { ask, inTurn } from "../server.js";
import { shownPosition, state, update } from "../store.js";

const list = find("#moves");
/** Each listed move with its score. @type {string[]} */
let listed = [];
let marked = "";

/** @param {(shown: number) => number} choosePly */
function browse(choosePly) {
  inTurn(async () => {
    const { moves, position, revision } = state.game;
    const ply = Math.min(Math.max(choosePly(shownPosition().ply), 0), moves.length);
    const browsed = ply === position.ply ? null : await ask("position", { ply });
    if (state.game.revision === revision) update({ browsed, entry: null });
  });
}

/** @param {number} index */
function makeItem(index) {
  const { moves, scores } = state.game;
  const parts = [make("small", `${index + 1}`), moves[index], make("small", scores[index])];
  const item = make("button", ...parts);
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
  // Not scrollIntoView, which on a phone would also scroll the board away.
  const top = shown ? find("[aria-current]", list).offsetTop : 0;
  list.scrollTop = top - list.clientHeight / 2;
}

export function renderMoves() {
  const { moves, scores, position, firstToMove, revision } = state.game;
  const wanted = moves.slice(0, state.held?.ply).map((move, index) => move + scores[index]);
  let kept = 0;
  while (kept < listed.length && listed[kept] === wanted[kept]) kept++;
  for (let index = listed.length; index > kept; index--) list.lastElementChild?.remove();
  for (let index = kept; index < wanted.length; index++) list.append(makeItem(index));
  listed = wanted;
  list.classList.toggle("black-first", firstToMove === "black");

  const { ply } = shownPosition();
  const marks = `${revision} ${ply} ${state.browsed ? "" : wanted.length}`;
  if (marks !== marked) markItems(Math.min(ply, wanted.length), position.ply);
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
