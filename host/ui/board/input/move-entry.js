// A move is three choices: the amazon, its destination and the arrow. Any other has no effect.
import { ask, inTurn, send } from "../server.js";
import { state, update } from "../store.js";

/** The squares from which a drag can start. */
export function movableSquares() {
  if (state.setup || state.browsed) return [];
  return state.entry?.to ? [state.entry.to] : Object.keys(state.game.steps);
}

/** @param {string} from */
function chooseAmazon(from) {
  if (!movableSquares().includes(from)) return;
  update({ entry: { from, to: "", targets: state.game.steps[from].split(" ") } });
}

/** @param {string} from @param {string} to */
async function chooseDestination(from, to) {
  const entry = { from, to, targets: [] };
  update({ entry });
  let next = null;
  try {
    next = { ...entry, targets: await ask("arrows", { from, to }) };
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
    else await send("move", { from: entry.from, to: entry.to, arrow: square });
  });
}

/** Unlike a click, a drag can change one's mind about the amazon. @param {string} square */
export function pickUp(square) {
  inTurn(() => {
    if (!state.entry?.to) chooseAmazon(square);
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
