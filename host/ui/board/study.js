// Going through the game and its side lines. It changes only what this tab shows, never the game.
import { sharedLength, startsWith, withLine } from "./lines.js";
import { ask, inTurn } from "./server.js";
import { reviewedPoints, setSideLines, shownPosition, state, update } from "./store.js";

const LONGEST_SIDE_LINE = 500; // It has to fit into an address.

export const shownMoves = () =>
  state.browsed?.moves ?? state.game.moves.slice(0, shownPosition().ply);

/** The ply shown or, in a side line, the one at which that leaves the game. */
export const gamePly = () => sharedLength(shownMoves(), state.game.moves);

export const inSideLine = () => gamePly() < shownPosition().ply;

/** Names a position to the server. @param {string[]} moves */
export function queryFor(moves = shownMoves()) {
  const ply = sharedLength(moves, state.game.moves);
  if (moves.length - ply > LONGEST_SIDE_LINE) {
    throw new Error(`A side line has at most ${LONGEST_SIDE_LINE} moves. Play on from here.`);
  }
  return { ply, line: moves.slice(ply).join(" ") };
}

/** @param {string[]} moves */
async function show(moves) {
  const { revision } = state.game;
  const position = await ask("position", queryFor(moves));
  if (state.game.revision !== revision) return;
  update({ browsed: { ...position, moves }, cameFrom: shownPosition().ply, entry: null });
}

/** Shows the position after these moves, and keeps them if they are new. @param {string[]} moves */
export async function explore(moves) {
  await show(moves);
  if (inSideLine()) setSideLines(withLine(state.sideLines, shownMoves()));
}

export const backToGame = () => inTurn(() => update({ browsed: null, entry: null }));

/** @param {number} wanted */
async function showPly(wanted) {
  const { moves, position } = state.game;
  const ply = Math.min(Math.max(wanted, 0), moves.length);
  // Whoever steps back out of a side line is still studying, and must not move in the game unawares.
  if (ply === position.ply && !inSideLine()) update({ browsed: null, entry: null });
  else await show(moves.slice(0, ply));
}

/** To a position of the game itself. @param {(shown: number) => number} choosePly */
export const browse = (choosePly) => inTurn(() => showPly(choosePly(gamePly())));

/** The game's next move comes before a side line's. */
export function nextMove() {
  const moves = shownMoves();
  const lines = [state.game.moves.slice(0, state.held?.ply), ...state.sideLines];
  return lines.find((line) => line.length > moves.length && startsWith(line, moves))?.[
    moves.length
  ];
}

/** @param {string[]} moves */
const goTo = (moves) => (startsWith(state.game.moves, moves) ? showPly(moves.length) : show(moves));

export const stepBack = () => inTurn(() => goTo(shownMoves().slice(0, -1)));

export function stepOn() {
  inTurn(() => {
    const move = nextMove();
    return move && goTo([...shownMoves(), move]);
  });
}

/** With the lines that branch off it. @param {import("./lines.js").Branch} branch */
export function removeBranch({ moves, from }) {
  inTurn(async () => {
    const first = moves.slice(0, from + 1);
    if (startsWith(shownMoves(), first)) await show(moves.slice(0, from));
    setSideLines(state.sideLines.filter((line) => !startsWith(line, first)));
  });
}

/** The marked move that led here, comes next, or has been left for a side line; else 0. */
export function advisedPly() {
  const ply = gamePly();
  const preferred = state.browsed && state.cameFrom === ply + 1 ? [ply + 1, ply] : [ply, ply + 1];
  const points = reviewedPoints();
  return (inSideLine() ? [ply + 1] : preferred).find((near) => points[near]?.judgement) ?? 0;
}

export function tryBetterMove() {
  inTurn(() => {
    const ply = advisedPly();
    return ply && explore([...state.game.moves.slice(0, ply - 1), reviewedPoints()[ply].better]);
  });
}
