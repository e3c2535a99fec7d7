// The custom set-up. It stays in this tab until the game is started.
import { readFen, writeFen } from "../shared/notation.js";
import { messageOf } from "../shared/words.js";
import { ask, inTurn } from "./server.js";
import { SIDES, shownPosition, state, update } from "./store.js";

/** @import {Layout, Piece} from "../shared/board.js" */
/** @import {Setup} from "./types.js" */

const STANDARD_AMAZONS = 4;

/** A set-up that was left comes back as it was. @type {Setup | null} */
let draft = null;

/** @param {number} width @param {number} height @returns {Layout} */
const emptyLayout = (width, height) => ({ width, height, cells: Array(width * height).fill("") });

/** @param {Layout} layout @param {Piece} piece */
export const countPieces = (layout, piece) => layout.cells.filter((cell) => cell === piece).length;

/** The side whose amazons are still to be placed, White first. @param {Setup} setup */
export const sideToPlace = ({ layout, amazons }) =>
  SIDES.find((side) => countPieces(layout, side) < amazons[side]);

/** @param {Setup} setup */
export const fenOf = ({ layout, turn }) => writeFen(layout, turn);

/** @param {Partial<Setup>} changes */
export function editSetup(changes) {
  if (state.setup) update({ setup: { ...state.setup, error: "", ...changes } });
}

export function openSetup() {
  const { width, height } = readFen(state.game.position.fen);
  const amazons = { white: STANDARD_AMAZONS, black: STANDARD_AMAZONS };
  const layout = emptyLayout(width, height);
  const setup = state.setup ?? draft ?? { layout, amazons, turn: "w", tool: "", error: "" };
  update({ setup, entry: null });
  scrollTo(0, 0);
}

/** @param {boolean} keepDraft */
export function closeSetup(keepDraft) {
  draft = keepDraft ? state.setup : null;
  update({ setup: null });
  scrollTo(0, 0);
}

/**
 * Keeps what still fits, counted from a1.
 * @param {Setup} setup
 * @param {number} width
 * @param {number} height
 * @param {Setup["amazons"]} amazons
 */
export function resize({ layout: old }, width, height, amazons) {
  const layout = emptyLayout(width, height);
  const room = { ...amazons, arrow: Infinity };
  for (let rank = 1; rank <= Math.min(height, old.height); rank++) {
    for (let x = 0; x < Math.min(width, old.width); x++) {
      const piece = old.cells[(old.height - rank) * old.width + x];
      if (piece && room[piece]-- > 0) layout.cells[(height - rank) * width + x] = piece;
    }
  }
  editSetup({ layout, amazons });
}

/** @param {Setup} setup */
export function clearBoard({ layout }) {
  editSetup({ layout: emptyLayout(layout.width, layout.height), tool: "" });
}

/** @param {Setup} setup @param {number} index */
export function placeAt(setup, index) {
  const cells = [...setup.layout.cells];
  const piece = setup.tool === "arrows" ? "arrow" : (sideToPlace(setup) ?? "arrow");
  if (setup.tool === "erase" || (piece === "arrow" && cells[index] === "arrow")) cells[index] = "";
  else cells[index] ||= piece;
  editSetup({ layout: { ...setup.layout, cells } });
}

/** @param {string} fen A valid one. */
function adopt(fen) {
  const layout = readFen(fen);
  const [white, black] = SIDES.map((side) => Math.max(countPieces(layout, side), 1));
  editSetup({ layout, amazons: { white, black }, turn: fen.slice(-1), tool: "" });
}

export const adoptShownPosition = () => adopt(shownPosition().fen);

/** The server reads it, so that it accepts just what --board does. @param {string} text */
export function adoptText(text) {
  inTurn(() =>
    ask("read-fen", {}, text).then(
      (position) => adopt(position.fen),
      (error) => editSetup({ error: messageOf(error) }),
    ),
  );
}
