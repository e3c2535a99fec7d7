// Positions, moves and sides as text. The host has judged them all.

/** @import {Layout, Piece} from "./board.js" */

/** @type {Record<string, Piece>} */
const PIECE_OF_LETTER = { Q: "white", q: "black", "*": "arrow" };
const LETTER_OF_PIECE = Object.fromEntries(Object.entries(PIECE_OF_LETTER).map((e) => e.reverse()));

/** @param {string} fen A valid one. @returns {Layout} */
export function readFen(fen) {
  const ranks = fen.split(" ")[0];
  const cells = (ranks.match(/\d+|[Qq*]/g) ?? []).flatMap(
    (token) => PIECE_OF_LETTER[token] ?? Array(Number(token)).fill(""),
  );
  const height = ranks.split("/").length;
  return { width: cells.length / height, height, cells };
}

/** @param {Layout} layout @param {string} turn */
export function writeFen({ width, height, cells }, turn) {
  const letters = cells.map((piece) => LETTER_OF_PIECE[piece] ?? ".").join("");
  const ranks = Array.from({ length: height }, (_, y) => letters.slice(y * width, (y + 1) * width));
  return `${ranks.join("/").replace(/\.+/g, (run) => String(run.length))} ${turn}`;
}

/** @param {string} [move] */
export const squaresOf = (move) => (move ? move.split(/[-/]/) : []);

/** @param {"white" | "black"} side @returns {"white" | "black"} */
export const opponent = (side) => (side === "white" ? "black" : "white");
