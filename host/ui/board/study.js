// Going through the game and its side lines. Nothing here changes the game's own moves, but for
// promoting a line and playing on from one.
import { confirmFirst } from "../shared/confirm.js";
import { countOf } from "../shared/words.js";
import { ask, inTurn, send } from "./server.js";
import { reviewedPoints, shownPosition, state, update } from "./store.js";
import { isSameLine, sharedLength } from "./tree.js";

/** @import {State} from "./types.js" */

export const shownMoves = () =>
  state.browsed?.moves ?? state.tree.played.slice(0, shownPosition().ply);

/** The ply shown or, in a side line, the one at which that leaves the game. */
export const gamePly = () => sharedLength(shownMoves(), state.tree.trunk);

export const inSideLine = () => gamePly() < shownPosition().ply;

const showGame = () => update({ browsed: null, entry: null });

export const backToGame = () => inTurn(showGame);

/** The position after these moves. @param {string[]} moves @param {Partial<State>} [changes] */
export async function show(moves, changes = {}) {
  const { outcome, may } = state.game;
  // Only where side lines can be tried is there more than one way to look at the latest position.
  if ((outcome || !may.analyse) && isSameLine(moves, state.tree.played)) return showGame();
  const position = await ask("position", {}, moves);
  update({ browsed: { ...position, moves }, entry: null, ...changes });
}

/** Shows it, and keeps the moves if they are new and this tab may. @param {string[]} moves */
export async function explore(moves) {
  if (state.game.may.write && state.tree.find(moves) === undefined) await send("line", {}, moves);
  await show(moves);
}

/** @param {string[]} moves */
export function goTo(moves) {
  // Whoever steps back out of a side line is still studying, and must not move in the game unawares.
  return isSameLine(moves, state.tree.played) && !inSideLine() ? showGame() : show(moves);
}

/** To a position of the game itself. @param {(shown: number) => number} choosePly */
export const browse = (choosePly) =>
  inTurn(() => goTo(state.tree.trunk.slice(0, choosePly(gamePly()))));

/** The moves that follow a line, with the game's own first. @param {string[]} moves */
function movesAfter(moves) {
  const { tree } = state;
  const own = sharedLength(moves, tree.trunk) === moves.length ? tree.trunk[moves.length] : "";
  const all = tree.children[tree.find(moves) ?? -1]?.map((node) => tree.flat.moves[node]) ?? [];
  return own ? [own, ...all.filter((move) => move !== own)] : all;
}

export const nextMove = () =>
  shownPosition().ply === state.held?.ply ? undefined : movesAfter(shownMoves())[0];

export const stepBack = () => inTurn(() => goTo(shownMoves().slice(0, -1)));

export function stepOn() {
  inTurn(() => {
    const move = nextMove();
    return move && goTo([...shownMoves(), move]);
  });
}

/** To the next of the moves that have been tried in place of the one shown. */
export function nextAlternative() {
  inTurn(() => {
    const [before, [last]] = [shownMoves().slice(0, -1), shownMoves().slice(-1)];
    const all = movesAfter(before);
    return last && all.length > 1 && goTo([...before, all[(all.indexOf(last) + 1) % all.length]]);
  });
}

/** @type {State["tree"] | undefined} */
let lastTree;

/** Leaves a move that has been deleted or taken back, here or elsewhere. */
export function followTree() {
  const [before, { tree, browsed }] = [lastTree, state];
  lastTree = tree;
  if (tree === before || !browsed || tree.find(browsed.moves) !== undefined) return;
  if (before?.find(browsed.moves) === undefined && state.game.may.analyse) return;
  const nearest = tree.movesTo(tree.nearest(browsed.moves));
  inTurn(() => state.browsed === browsed && show(nearest));
}

/** The last of these moves, with all that follows it. @param {string[]} moves */
export function deleteLine(moves) {
  const { tree, game } = state;
  const nodes = tree.nodesFrom(tree.nearest(moves));
  const notes = nodes.filter((node) => node in tree.flat.annotations).length;
  const remove = () => inTurn(() => send("delete-line", { game: game.id }, moves));
  if (nodes.length === 1 && notes === 0) return remove();
  const what = countOf(nodes.length, "move") + (notes ? `, ${notes} with a comment or mark,` : "");
  const question = `Delete the line from ${moves.length}. ${moves.at(-1)}?`;
  confirmFirst(question, `Its ${what} cannot be brought back.`, "Delete", remove);
}

/** @param {string[]} moves */
export function promoteLine(moves) {
  inTurn(async () => {
    await send("promote", {}, moves);
    if (isSameLine(shownMoves(), state.tree.played)) showGame();
  });
}

export function playOn() {
  inTurn(async () => {
    await send("play-on", {}, shownMoves());
    showGame();
  });
}

/** The marked move that led here, or else comes next or has been left for a side line; else 0. */
export function advisedPly() {
  const ply = gamePly();
  const points = state.lesson ? [] : reviewedPoints();
  return (inSideLine() ? [ply + 1] : [ply, ply + 1]).find((near) => points[near]?.judgement) ?? 0;
}

export function tryBetterMove() {
  inTurn(() => {
    const ply = advisedPly();
    return ply && explore([...state.tree.played.slice(0, ply - 1), reviewedPoints()[ply].better]);
  });
}
