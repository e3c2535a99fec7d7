// Players and results, as they are written on the page.
import { signed } from "../shared/words.js";

/** @import {Game, Player, Side} from "./types.js" */

/** @type {Record<string, string>} */
export const FAULT_NAMES = {
  time: "Time",
  "illegal-move": "Illegal move",
  crash: "Crash",
  protocol: "Protocol",
};

/** @param {Player} player */
export const gamesOf = (player) => player.wins + player.losses;

/** Where only text will do. @param {Player} player */
export const labelOf = ({ name, student }) => (student ? `${student} (${name})` : name);

/** @param {Player[]} players */
export const byRank = (players) => players.toSorted((a, b) => a.rank - b.rank);

/** @param {Game} game */
export const isForfeit = (game) => (game.reason ?? "") in FAULT_NAMES;

/** @param {Game} game @param {number} index @returns {Side} */
export const moverOf = (game, index) =>
  game.start.endsWith("w") === (index % 2 === 0) ? "white" : "black";

/** In squares for White, as on the board. @param {Game} game @param {number} index */
export function scoreOf(game, index) {
  const score = game.scores[index];
  if (!score) return "";
  const sign = moverOf(game, index) === "white" ? 1 : -1;
  return score.mate === undefined
    ? signed((sign * (score.cp ?? 0)) / 100, 1)
    : `#${signed(sign * score.mate)}`;
}
