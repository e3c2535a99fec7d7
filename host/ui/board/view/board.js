// The board on the page, and the switches for how it looks.
import { Board } from "../../shared/board.js";
import { button, find, onClicks } from "../../shared/dom.js";
import { readFen } from "../../shared/notation.js";
import { copyText } from "../../shared/toast.js";
import { bindBoardInput, keepTabStop } from "../input/board-input.js";
import { cancelEntry, choose, drop, movableSquares, pickUp } from "../input/move-entry.js";
import { JUDGEMENTS } from "../judgements.js";
import { isAsked } from "../lesson.js";
import { fenOf, placeAt } from "../setup.js";
import { prefer, reviewedPoints, shownAnalysis, shownPosition, state } from "../store.js";
import { advisedPly, inSideLine } from "../study.js";
import { solution } from "./solved.js";

const LARGEST_WITHOUT_ZOOM = 12;
const SWITCHES = /** @type {const} */ (["coordinates", "territory", "zoom"]);
const board = new Board(find("#board"));
let drawn = "";

/** @returns {import("../../shared/board.js").BoardView} */
function boardView() {
  const { flipped, coordinates, territory } = state.preferences;
  if (state.setup) return { fen: fenOf(state.setup), flipped, coordinates, animate: false };
  const position = shownPosition();
  const points = inSideLine() ? [] : reviewedPoints();
  const judgement = points[position.ply]?.judgement;
  const lines = state.entry ? [] : (shownAnalysis()?.lines ?? []);
  // A mistake and its better move are legal only in the position before them.
  const advised = !state.entry && advisedPly() > position.ply ? points[advisedPly()] : undefined;
  const asked = isAsked() ? state.lesson?.exercises[state.lesson.index].point : undefined;
  return {
    fen: position.fen,
    lastMove: position.lastMove,
    hint: state.hint?.done ? state.hint.move : "",
    lines: lines.map((line) => line.moves[0]),
    better: advised?.better,
    worse: (asked ?? advised)?.move,
    judgement: judgement ? { kind: judgement, sign: JUDGEMENTS[judgement].sign } : undefined,
    counts: Object.fromEntries(solution()?.regions.map((one) => [one.square, one.moves]) ?? []),
    owners: territory ? position.owners : "",
    animate: !state.dragging,
    flipped,
    coordinates,
    ...state.entry,
  };
}

export function renderBoard() {
  const view = boardView();
  const movable = movableSquares();
  // A thinking bot sends much news that changes nothing here.
  const wanted = JSON.stringify([view, movable, state.preferences]);
  if (wanted === drawn) return;
  drawn = wanted;

  board.show(view);
  keepTabStop(board.element);
  for (const square of board.element.querySelectorAll("[data-movable]")) {
    square.removeAttribute("data-movable");
  }
  for (const name of movable) board.square(name)?.setAttribute("data-movable", "");

  const { width, height } = readFen(view.fen);
  const large = Math.max(width, height) > LARGEST_WITHOUT_ZOOM;
  button("zoom").hidden = !large;
  find("#stage").classList.toggle("zoomed", large && state.preferences.zoom);
  for (const name of SWITCHES) button(name).ariaPressed = String(state.preferences[name]);
}

export function bindBoard() {
  bindBoardInput(board.element, {
    choose: (name) => (state.setup ? placeAt(state.setup, board.indexOf(name)) : choose(name)),
    pickUp,
    drop,
    cancel: cancelEntry,
  });
  for (const name of SWITCHES) {
    onClicks({ [name]: () => prefer({ [name]: !state.preferences[name] }) });
  }
  onClicks({
    flip: () => prefer({ flipped: !state.preferences.flipped }),
    copy: () => copyText(shownPosition().fen, "FEN"),
  });
}
