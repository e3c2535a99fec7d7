// The move list, with each side line under the move that it replaces.
import { JUDGEMENTS } from "../judgements.js";
import { button, find, make, onClicks } from "../../shared/dom.js";
import { branchesOf, startsWith } from "../lines.js";
import { inTurn } from "../server.js";
import { isAnalysing, reviewedPoints, state } from "../store.js";
import { backToGame, browse, explore, inSideLine, nextMove, removeBranch } from "../study.js";
import { shownMoves, stepBack, stepOn } from "../study.js";

/** @import {Branch} from "../lines.js" */
/** @import {Judgement} from "../types.js" */

/**
 * @typedef {object} GameMove
 * @property {number} ply
 * @property {string} move
 * @property {boolean} byWhite
 * @property {boolean} undone
 * @property {string} score
 * @property {Judgement | ""} judgement
 *
 * @typedef {GameMove | Branch} Item
 */

const DEEPEST_INDENT = 4;
const list = find("#moves");
/** Each listed item, as JSON. @type {string[]} */
let listed = [];
let scrolledFor = "";

/** A review's scores replace the bots' own. @returns {Item[]} */
function itemsToList() {
  const { moves, scores, firstToMove, position } = state.game;
  const points = reviewedPoints();
  const shown = moves.slice(0, state.held?.ply);
  const branches = branchesOf(state.sideLines, moves);
  const items = shown.flatMap((move, index) => {
    const { score = scores[index], judgement = "" } = points[index + 1] ?? {};
    const byWhite = (index % 2 === 0) === (firstToMove === "white");
    const item = { ply: index + 1, move, byWhite, undone: index >= position.ply, score, judgement };
    return [item, ...branches.filter(({ leaves }) => leaves === index)];
  });
  return [...items, ...branches.filter(({ leaves }) => leaves >= shown.length)];
}

/** @param {number} ply @param {string} move @param {() => void} open */
function moveButton(ply, move, open) {
  const item = make("button", make("small", `${ply}`), move);
  item.dataset.ply = `${ply}`;
  item.tabIndex = -1; // The arrow keys go through them.
  item.addEventListener("click", open);
  return item;
}

/** @param {GameMove} gameMove */
function gameMoveItem({ ply, move, byWhite, undone, score, judgement }) {
  const item = moveButton(ply, move, () => browse(() => ply));
  if (judgement) {
    const sign = item.appendChild(make("i", JUDGEMENTS[judgement].sign));
    sign.role = "img";
    sign.dataset.judgement = sign.title = sign.ariaLabel = judgement;
  }
  item.append(make("small", score));
  item.classList.toggle("undone", undone);
  return Object.assign(make("li", item), { className: byWhite ? "by-white" : "by-black" });
}

/** @param {Branch} branch */
function branchItem(branch) {
  const { moves, from, depth } = branch;
  const buttons = moves.slice(from).map((move, index) => {
    const ply = from + index + 1;
    return moveButton(ply, move, () => inTurn(() => explore(moves.slice(0, ply))));
  });
  buttons[0].tabIndex = 0; // No arrow key leads into a side line.
  const remove = Object.assign(make("button", "×"), { className: "remove" });
  remove.ariaLabel = remove.title = "Remove this side line";
  remove.addEventListener("click", () => removeBranch(branch));
  const item = Object.assign(make("li", ...buttons, remove), { className: "side-line" });
  item.style.setProperty("--depth", `${Math.min(depth, DEEPEST_INDENT)}`);
  return item;
}

/** @param {Item[]} items */
function listItems(items) {
  const wanted = items.map((item) => JSON.stringify(item));
  for (let index = listed.length; index > wanted.length; index--) list.lastElementChild?.remove();
  items.forEach((item, index) => {
    if (wanted[index] === listed[index]) return;
    const element = "move" in item ? gameMoveItem(item) : branchItem(item);
    if (index < listed.length) list.children[index].replaceWith(element);
    else list.append(element);
  });
  listed = wanted;
}

/** @param {Item[]} items @param {string[]} moves */
function buttonOf(items, moves) {
  const holdsIt = inSideLine()
    ? (/** @type {Item} */ item) =>
        "from" in item && item.from < moves.length && startsWith(item.moves, moves)
    : (/** @type {Item} */ item) => "ply" in item && item.ply === moves.length;
  const index = items.findIndex(holdsIt);
  if (index < 0) return undefined;
  return find(`[data-ply="${moves.length}"]`, list.children[index]);
}

export function renderMoves() {
  const items = itemsToList();
  listItems(items);
  const moves = shownMoves();
  const current = buttonOf(items, moves);
  const marked = list.querySelector("[aria-current]");
  if (marked !== current) {
    marked?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
  }
  const place = `${state.game.revision} ${moves} ${isAnalysing()} ${Boolean(current)} ${state.sideLines.length}`;
  // Not scrollIntoView, which on a phone would also scroll the page.
  if (place !== scrolledFor) list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
  scrolledFor = place;
  button("first").disabled = button("previous").disabled = moves.length === 0;
  button("next").disabled = !nextMove();
  button("last").disabled = !state.browsed;
}

export function bindMoves() {
  onClicks({ first: () => browse(() => 0), previous: stepBack, next: stepOn, last: backToGame });
}
