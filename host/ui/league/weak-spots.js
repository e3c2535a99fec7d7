// Where a version loses its games, by the engine's review of them.
import { Board } from "../shared/board.js";
import { find, make, setText } from "../shared/dom.js";
import { link, refill, styled, tableParts } from "../shared/elements.js";
import { countOf, fixed, signed } from "../shared/words.js";
import { aside, badge, routeOfMember } from "./parts.js";

/** @import {BadMove, Details, Phase, Score, WeakSpots} from "./types.js" */

const PHASES = ["opening", "middle", "ending", "filling"];
/** @type {import("../shared/elements.js").Column<Phase & {name: string}>[]} */
const PHASE_COLUMNS = [
  ["Phase", "who", ({ name, weak }) => make("span", name, weak ? badge("weak", "broken") : "")],
  ["Moves", "", ({ moves }) => `${moves}`],
  ["Squares lost", "", (one) => `${fixed(one.squares_per_move, 2)} ± ${fixed(one.error, 2)}`],
  ["Mistakes", "", ({ mistakes }) => `${mistakes}`],
];
let drawn = "";

/** @param {Score} score */
const scoreInWords = ({ cp = 0, mate }) =>
  mate === undefined ? signed(cp / 100, 1) : mate > 0 ? "won" : "lost";

/** @param {number} version @param {BadMove} bad */
function badMoveItem(version, { game, number, fen, move, score, best, best_score: bestScore }) {
  const board = new Board(Object.assign(make("div"), { inert: true }));
  board.show({ fen, worse: move, better: best, coordinates: false });
  return styled(
    "li",
    "card",
    board.element,
    link(routeOfMember({ version, game, move: number }), "", `Game ${game}, move ${number}`),
    styled("p", "error", `Played ${move} (${scoreInWords(score)})`),
    make("p", `Better ${best} (${scoreInWords(bestScore)})`),
  );
}

/** @param {number} version @param {WeakSpots} spots */
function partsOf(version, spots) {
  const phases = PHASES.map((name) => ({ name, ...spots.phases[name] }));
  const gallery = (/** @type {string} */ title, /** @type {BadMove[]} */ moves) => [
    make("h3", `${title}${moves.length ? "" : ": none"}`),
    styled("ul", "gallery", ...moves.map((bad) => badMoveItem(version, bad))),
  ];
  return [
    styled("table", "card rows", ...tableParts(PHASE_COLUMNS, phases)),
    aside(
      "Squares lost are for each move. Filling begins when the sides are walled apart. Scores are in squares, for this bot.",
    ),
    ...gallery("Wins thrown away", spots.wins_thrown_away),
    ...gallery("Worst moves", spots.worst_moves),
  ];
}

/** @param {number} version @param {Details} details */
export function drawWeakSpots(version, { weakSpots: spots, isBeingReviewed }) {
  const found = spots
    ? `It lost ${spots.losses} of the ${countOf(spots.games, "game")} that were reviewed, ${spots.forfeits} by forfeit.`
    : "The engine can review its latest games, and show where it loses them.";
  const waiting = "The engine is reviewing its games. That can take some minutes.";
  setText(find("#review-state"), isBeingReviewed ? waiting : found);
  find("#review").hidden = Boolean(isBeingReviewed);
  const wanted = JSON.stringify([version, spots]);
  if (wanted !== drawn) refill(find("#spots"), spots ? partsOf(version, spots) : []);
  drawn = wanted;
}
