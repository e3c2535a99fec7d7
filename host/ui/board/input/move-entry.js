// A move is three choices: the amazon, its destination and the arrow. Any other has no effect.
import { ask, inTurn, send } from "../server.js";
import { shownPosition, state, update } from "../store.js";
import { explore, queryFor, shownMoves } from "../study.js";

/** On a bot's turn the game's own position takes no move. */
function offeredSteps() {
  const { setup, browsed, game } = state;
  return !setup && (browsed || game.awaitsPerson || game.outcome) ? shownPosition().steps : {};
}

/** The squares from which a drag can start. */
export function movableSquares() {
  const { from, to } = state.entry ?? {};
  return Object.keys(offeredSteps()).map((square) => (square === from && to) || square);
}

/** In the game if that awaits it, and otherwise in a side line. @param {string} move */
export function playMove(move) {
  if (state.browsed || !state.game.awaitsPerson) return explore([...shownMoves(), move]);
  const [from, to, arrow] = move.split(/[-/]/);
  return send("move", { from, to, arrow });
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
    next = { ...entry, targets: await ask("arrows", { ...queryFor(), from, to }) };
  } finally {
    if (state.entry === entry) update({ entry: next });
  }
}

/** @param {string} square */
export function choose(square) {
  inTurn(async () => {
    const { entry } = state;
    if (!entry) chooseAmazon(square);
    else if (!entry.targets.includes(square)) return;
    else if (!entry.to) await chooseDestination(entry.from, square);
    else await playMove(`${entry.from}-${entry.to}/${square}`);
  });
}

/** Unlike a click, a drag can change one's mind about the amazon. @param {string} square */
export function pickUp(square) {
  inTurn(() => {
    if (square !== state.entry?.to) chooseAmazon(square);
    update({ dragging: true });
  });
}

/** @param {string | undefined} square */
export function drop(square) {
  if (square) choose(square);
  inTurn(() => update({ dragging: false }));
}

export function cancelEntry() {
  inTurn(() => update({ entry: null }));
}
