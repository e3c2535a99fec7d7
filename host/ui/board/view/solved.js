// What the analysis adds for a position that it has solved: each region's moves, and a game against
// the winner.
import { button, find, onClicks, setText } from "../../shared/dom.js";
import { opponent } from "../../shared/notation.js";
import { countOf } from "../../shared/words.js";
import { inTurn, send } from "../server.js";
import { PERSON, SIDE_NAMES, facePerson, shownAnalysis, state, update } from "../store.js";
import { shownMoves } from "../study.js";

/** @import {Side} from "../types.js" */

/** Nothing unless the position shown is solved, and its game is not over. */
export function solution() {
  const { lines: [best] = [], regions = "" } = shownAnalysis() ?? {};
  const contested = regions.match(/contested=(\d+)/);
  if (!best || !contested) return undefined;
  return {
    winner: /** @type {Side} */ ((best.chances ?? 0) > 0 ? "white" : "black"),
    regions: [...regions.matchAll(/(\w+):(\w+)=(\S+)/g)].map(([, side, square, moves]) => ({
      side,
      square,
      moves: moves.replace("-", "–"),
    })),
    contested: Number(contested[1]),
  };
}

/** @param {NonNullable<ReturnType<typeof solution>>} solved */
function describe({ regions, contested }) {
  /** @param {Side} side */
  const movesOf = (side) => {
    const counts = regions.filter((region) => region.side === side).map(({ moves }) => moves);
    return `${SIDE_NAMES[side]} ${counts.join("\u00a0+\u00a0") || 0}`;
  };
  const own = regions.length
    ? `Moves in own regions: ${movesOf("white")}, ${movesOf("black")}.`
    : "";
  return `${own} ${contested ? `Both can reach ${countOf(contested, "square")}.` : ""}`.trim();
}

export function renderSolved() {
  const solved = solution();
  find("#solved").hidden = !solved;
  setText(find("#regions"), solved ? describe(solved) : "");
  button("play-proof").hidden = !state.game.may.own || !state.game.may.control;
}

async function playAgainstProof() {
  const [solved, moves] = [solution(), shownMoves()];
  if (!solved) return;
  // No bot may move before the game is at this position.
  for (const side of [solved.winner, opponent(solved.winner)]) {
    if (!state.game.seats[side].isPerson) await send("seat", { side, player: PERSON });
  }
  await send("play-on", {}, moves);
  await send("seat", { side: solved.winner, player: state.game.prover });
  update({ browsed: null, entry: null });
  facePerson();
}

export function bindSolved() {
  onClicks({ "play-proof": () => inTurn(playAgainstProof) });
}
