// A game's positions. The host has judged its moves, so they only need carrying out.
import { PIECE_OF_LETTER, readFen } from "../shared/board.js";
import { moverOf } from "./words.js";

const LETTER_OF_PIECE = Object.fromEntries(
  Object.entries(PIECE_OF_LETTER).map(([letter, piece]) => [piece, letter]),
);

/** @param {import("./types.js").Game} game @param {number} ply */
export function viewAfter(game, ply) {
  const { width, height, cells } = readFen(game.start);
  const indexOf = (/** @type {string} */ square) => {
    const letters = square.replace(/\d+/, "");
    const column = (letters.length - 1) * 26 + letters.charCodeAt(letters.length - 1) - 97;
    return (height - Number(square.slice(letters.length))) * width + column;
  };
  for (const move of game.moves.slice(0, ply)) {
    const [from, to, arrow] = move.split(/[-/]/).map(indexOf);
    [cells[to], cells[from]] = [cells[from], ""];
    cells[arrow] = "arrow";
  }
  const ranks = Array.from({ length: height }, (_, y) =>
    cells
      .slice(y * width, (y + 1) * width)
      .map((piece) => LETTER_OF_PIECE[piece] ?? ".")
      .join("")
      .replace(/\.+/g, (run) => `${run.length}`),
  );
  return { fen: `${ranks.join("/")} ${moverOf(game, ply)[0]}`, lastMove: game.moves[ply - 1] };
}
