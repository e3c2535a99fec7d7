// Numbers and results, as they are written on the page.

/** @import {Game, Player, Side} from "./types.js" */

/** @type {Record<string, string>} */
export const FAULT_NAMES = {
  time: "Time",
  "illegal-move": "Illegal move",
  crash: "Crash",
  protocol: "Protocol",
};

/** @param {number} number */
export const whole = (number) => Math.round(number).toLocaleString("en");

/** With a true minus sign, and no sign on zero. @param {number} number */
export function signed(number, digits = 0) {
  const size = Math.abs(number).toFixed(digits);
  return Number(size) === 0 ? size : (number < 0 ? "−" : "+") + size;
}

/** @param {number} part @param {number} total */
export const percent = (part, total) => (total ? `${((100 * part) / total).toFixed(1)}%` : "–");

/** @param {number} ms */
export function duration(ms) {
  if (ms < 10) return `${Number(ms.toFixed(1))} ms`;
  if (ms < 999.5) return `${ms.toFixed(0)} ms`;
  if (ms < 100_000) return `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 1)} s`;
  return ms < 6_000_000 ? `${whole(ms / 60_000)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

/** @param {Player} player */
export const gamesOf = (player) => player.wins + player.losses;

/** @param {Player[]} players */
export const byRank = (players) => players.toSorted((a, b) => a.rank - b.rank);

/** @param {Side} side @returns {Side} */
export const otherSide = (side) => (side === "white" ? "black" : "white");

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
