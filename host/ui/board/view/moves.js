// The move list, with its side lines, comments and marks.
import { button, find, make, onClicks } from "../../shared/dom.js";
import { styled } from "../../shared/elements.js";
import { JUDGEMENTS } from "../judgements.js";
import { describeMark } from "../marks.js";
import { inTurn } from "../server.js";
import { isAnalysing, reviewedPoints, sideOfMove, state } from "../store.js";
import {
  backToGame,
  browse,
  deleteLine,
  goTo,
  nextMove,
  promoteLine,
  shownMoves,
  stepBack,
  stepOn,
} from "../study.js";
import { rowsOf } from "./move-rows.js";

/** @import {Annotation, Point} from "../types.js" */
/** @import {Row} from "./move-rows.js" */

/**
 * All that a row shows. It has no node's number, so it stays the same while other rows change.
 * @typedef {{ply: number, move: string} & Annotation} Move
 * @typedef {object} Look
 * @property {Row["kind"]} kind
 * @property {Move[]} moves
 * @property {number} depth
 * @property {boolean} begins
 * @property {{side: string, undone: boolean, score: string, judgement: Point["judgement"]}} [inGame]
 */

const DEEPEST_INDENT = 5;
const list = find("#moves");
/** @type {Row[]} */
let rows = [];
/** Each row's look, as JSON. @type {string[]} */
let listed = [];
/** @type {unknown[]} */
let listedFor = [];
let scrolledFor = "";

/** A review's scores replace the bots' own. @param {Row} row @param {Point[]} points @returns {Look} */
function lookOf({ nodes, ...row }, points) {
  const { tree } = state;
  const moves = nodes.map((node) => ({
    ply: tree.plies[node],
    move: tree.flat.moves[node],
    ...tree.annotation(node),
  }));
  if (row.kind !== "move") return { ...row, moves };
  const { ply } = moves[0];
  const { score = tree.flat.scores[nodes[0]], judgement = "" } = points[ply] ?? {};
  const undone = ply > tree.played.length;
  return { ...row, moves, inGame: { side: sideOfMove(ply), undone, score, judgement } };
}

/** @param {Move} move */
function moveButton({ ply, move, marks }) {
  const signs = marks
    .map(describeMark)
    .map(([sign, title]) => Object.assign(make("em", sign), { title }));
  const item = make("button", make("small", `${ply}`), make("span", move, ...signs));
  item.dataset.ply = `${ply}`;
  item.tabIndex = -1; // The arrow keys go through them.
  return item;
}

/** @param {Move} move @param {NonNullable<Look["inGame"]>} inGame */
function gameMoveItem(move, { side, undone, score, judgement }) {
  const item = moveButton(move);
  if (judgement) {
    const sign = item.appendChild(make("i", JUDGEMENTS[judgement].sign));
    sign.role = "img";
    sign.dataset.judgement = sign.title = sign.ariaLabel = judgement;
  }
  item.append(make("small", score));
  item.classList.toggle("undone", undone);
  return styled("li", `by-${side}`, item);
}

/** @param {string} name @param {string} sign @param {string} label @param {string} needs */
function lineTool(name, sign, label, needs) {
  const tool = styled("button", `line-tool ${name}`, sign);
  tool.ariaLabel = tool.title = label;
  tool.dataset.needs = needs;
  return tool;
}

/** @param {Look} look */
function sideLineItem({ moves, depth, begins }) {
  const item = styled("li", "side-line");
  item.style.setProperty("--depth", `${Math.min(depth, DEEPEST_INDENT)}`);
  const words = (/** @type {string} */ text) => (text ? [make("q", text)] : []);
  for (const move of moves)
    item.append(...words(move.preface), moveButton(move), ...words(move.comment));
  if (!begins) return item;
  item.classList.add("begins");
  find("button", item).tabIndex = 0;
  item.prepend(
    lineTool("remove", "×", "Delete this side line", "write"),
    lineTool("promote", "↑", "Promote this side line", "control"),
  );
  return item;
}

/** @param {Look} look */
function makeItem(look) {
  const { kind, moves, inGame } = look;
  if (inGame) return gameMoveItem(moves[0], inGame);
  if (kind === "line") return sideLineItem(look);
  const text = kind === "preface" ? moves[0].preface : moves[0].comment;
  return styled("li", kind, text);
}

/** Only the rows between the first and the last that differ are made anew. */
function listRows() {
  const points = reviewedPoints();
  const sources = [state.tree, state.held, points.length, points.length && state.review];
  if (sources.every((source, index) => source === listedFor[index])) return;
  listedFor = sources;
  rows = rowsOf(state.tree, state.held?.ply ?? Infinity);
  const looks = rows.map((row) => lookOf(row, points));
  const wanted = looks.map((look) => JSON.stringify(look));
  const most = Math.min(wanted.length, listed.length);
  let [head, tail] = [0, 0];
  while (head < most && wanted[head] === listed[head]) head++;
  while (head + tail < most && wanted.at(-1 - tail) === listed.at(-1 - tail)) tail++;
  const items = [...list.children];
  for (const item of items.slice(head, items.length - tail)) item.remove();
  const fresh = new DocumentFragment();
  for (const look of looks.slice(head, looks.length - tail)) fresh.append(makeItem(look));
  list.insertBefore(fresh, items[items.length - tail] ?? null);
  listed = wanted;
}

/** @param {string[]} moves */
function buttonOf(moves) {
  const node = state.tree.find(moves) ?? -1;
  const index = rows.findIndex(
    ({ kind, nodes }) => (kind === "move" || kind === "line") && nodes.includes(node),
  );
  return index < 0 ? null : find(`[data-ply="${moves.length}"]`, list.children[index]);
}

/** Not scrollIntoView, which on a phone would also scroll the page. @param {HTMLElement | null} current */
function scrollListTo(current) {
  const top = current?.offsetTop ?? 0;
  const bottom = top + (current?.offsetHeight ?? 0);
  if (top >= list.scrollTop && bottom <= list.scrollTop + list.clientHeight) return;
  list.scrollTop = top - list.clientHeight / 2;
}

export function renderMoves() {
  listRows();
  const moves = shownMoves();
  const current = buttonOf(moves);
  const marked = list.querySelector("[aria-current]");
  if (marked !== current) {
    marked?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
  }
  const { id, revision } = state.game;
  const place = `${id} ${revision} ${moves} ${isAnalysing()} ${Boolean(current)} ${Boolean(state.browsed)}`;
  if (place !== scrolledFor && (current || moves.length === 0)) scrollListTo(current);
  scrolledFor = place;
  button("first").disabled = button("previous").disabled = moves.length === 0;
  button("next").disabled = !nextMove();
  button("last").disabled = !state.browsed;
}

/** @param {MouseEvent} event */
function onClick({ target }) {
  const pressed = target instanceof Element ? target.closest("button") : null;
  if (!pressed?.parentElement) return;
  const { tree } = state;
  const { nodes } = rows[[...list.children].indexOf(pressed.parentElement)];
  const node = nodes.find((one) => `${tree.plies[one]}` === pressed.dataset.ply) ?? nodes[0];
  const moves = tree.movesTo(node);
  if (pressed.matches(".remove")) deleteLine(moves);
  else if (pressed.matches(".promote")) promoteLine(moves);
  else inTurn(() => goTo(moves));
}

export function bindMoves() {
  list.addEventListener("click", onClick);
  onClicks({ first: () => browse(() => 0), previous: stepBack, next: stepOn, last: backToGame });
}
