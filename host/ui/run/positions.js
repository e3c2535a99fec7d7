// A game's positions. The host has judged its moves, so they only need carrying out.
import { readFen, squaresOf, writeFen } from "../shared/notation.js";
import { moverOf } from "./words.js";

/** @param {import("./types.js").Game} game @param {number} ply */
export function viewAfter(game, ply) {
  const { width, height, cells } = readFen(game.start);
  const indexOf = (/** @type {string} */ square) => {
    const letters = square.replace(/\d+/, "");
    const column = (letters.length - 1) * 26 + letters.charCodeAt(letters.length - 1) - 97;
    return (height - Number(square.slice(letters.length))) * width + column;
  };
  for (const move of game.moves.slice(0, ply)) {
    const [from, to, arrow] = squaresOf(move).map(indexOf);
    [cells[to], cells[from]] = [cells[from], ""];
    cells[arrow] = "arrow";
  }
  const fen = writeFen({ width, height, cells }, moverOf(game, ply)[0]);
  return { fen, lastMove: game.moves[ply - 1] };
}
