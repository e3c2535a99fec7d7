// Ratings with their error bars, as a column of the standings: a row each fits any field.
import { make } from "../../shared/dom.js";
import { styled, withShares } from "../../shared/elements.js";
import { signed } from "../../shared/words.js";
import { gamesOf } from "../words.js";

/** @import {Player} from "../types.js" */

const TICK_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 250, 500, 1000, 2000, 5000];
const MOST_STEPS = 6;

/** @param {Player} player */
export const hasRating = (player) => player.rated && gamesOf(player) > 0;

/** @param {Player[]} players @returns {import("../../shared/elements.js").Column<Player>} */
export function ratingColumn(players) {
  const rated = players.filter(hasRating);
  const low = Math.min(-1, ...rated.map(({ elo, error }) => elo - error));
  const high = Math.max(1, ...rated.map(({ elo, error }) => elo + error));
  const step = TICK_STEPS.find((size) => (high - low) / size <= MOST_STEPS) ?? 10_000;
  const place = (/** @type {number} */ elo) => (elo - low) / (high - low);

  const ticks = [];
  for (let elo = Math.ceil(low / step) * step; rated.length && elo <= high; elo += step) {
    const kind = elo === 0 ? "zero" : elo % (2 * step) === 0 ? "" : "minor";
    ticks.push(withShares(styled("span", kind, signed(elo)), { at: place(elo) }));
  }
  const grid = { zero: place(0), step: step / (high - low) };
  const axis = styled("div", "axis", ...ticks);
  axis.role = "img";
  axis.ariaLabel = "Ratings chart";

  const bar = (/** @type {Player} */ player) => {
    if (!hasRating(player)) return "";
    const { elo, error } = player;
    const places = { from: place(elo - error), at: place(elo), to: place(elo + error) };
    const plot = withShares(styled("div", "plot", make("i"), make("b")), { ...grid, ...places });
    plot.role = "img";
    plot.title = `${signed(elo - error)} to ${signed(elo + error)}`;
    return plot;
  };
  return [axis, "chart", bar];
}
