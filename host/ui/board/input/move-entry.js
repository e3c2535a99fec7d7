// A move is three choices: the amazon, its destination and the arrow.
import { attempt, isAsked } from "../lesson.js";
import { ask, inTurn, send } from "../server.js";
import { shownPosition, state, update } from "../store.js";
import { explore, shownMoves } from "../study.js";
import { squaresOf } from "../../shared/notation.js";

/** On another's turn the game's own position takes no move. */
function offeredSteps() {
  const { setup, browsed, game, lesson } = state;
  const isAllowed = browsed || game.outcome ? game.may.analyse : game.may.move;
  return isAllowed && !setup && lesson?.phase !== "judging" ? shownPosition().steps : {};
}

/** The squares from which a drag can start. */
export function movableSquares() {
  const { from, to } = state.entry ?? {};
  return Object.keys(offeredSteps()).map((square) => (square === from && to) || square);
}

/** In the game if that awaits it, and otherwise in a side line. @param {string} move */
export function playMove(move) {
  if (isAsked()) return attempt(move);
  if (state.browsed || !state.game.may.move) return explore([...shownMoves(), move]);
  const [from, to, arrow] = squaresOf(move);
  return send("move", { from, to, arrow }, shownMoves());
}

/** @param {string} from */
function chooseAmazon(from) {
  const targets = offeredSteps()[from]?.split(" ");
  if (targets) update({ entry: { from, to: "", targets } });
}

/** @param {string} from @param {string} to */
async function chooseDestination(from, to) {
  const entry = { from, to, targets: [] };
  update({ entry });
  let next = null;
  try {
    next = { ...entry, targets: await ask("arrows", { from, to }, shownMoves()) };
  } finally {
    if (state.entry === entry) update({ entry: next });
  }
}

/** @param {import("../types.js").Entry} entry @param {string} square */
const chooseTarget = ({ from, to }, square) =>
  to ? playMove(`${from}-${to}/${square}`) : chooseDestination(from, square);

/** Another of one's amazons starts the move over. @param {string} square */
export function choose(square) {
  inTurn(() => {
    const { entry } = state;
    return entry?.targets.includes(square) ? chooseTarget(entry, square) : chooseAmazon(square);
  });
}

/** @param {string} square */
export function pickUp(square) {
  inTurn(() => {
    if (square !== state.entry?.to) chooseAmazon(square);
    update({ dragging: true });
  });
}

/** @param {string | undefined} square */
export function drop(square) {
  inTurn(async () => {
    try {
      if (square && state.entry?.targets.includes(square)) await chooseTarget(state.entry, square);
    } finally {
      update({ dragging: false });
    }
  });
}

export function cancelEntry() {
  inTurn(() => update({ entry: null }));
}
