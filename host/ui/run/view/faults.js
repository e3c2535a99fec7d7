// What went wrong with each bot, and what it spent.
import { find, make } from "../../shared/dom.js";
import { link, refill, styled, tableParts } from "../../shared/elements.js";
import { failureBoxes } from "../../shared/failure.js";
import { howItLost } from "../../shared/reasons.js";
import { countOf, duration, whole } from "../../shared/words.js";
import { filterInRoute, routeToGames } from "../route.js";
import { playerTag } from "../students.js";
import { FAULT_NAMES, byRank } from "../words.js";
import { forfeitsCell, playerCell } from "./standings.js";

/** @import {Forfeit, Player, Summary} from "../types.js" */
/** @import {PlayerColumn} from "./standings.js" */

const FORFEITS_IN_OVERVIEW = 1;

/** @returns {PlayerColumn[]} */
function spendingColumns() {
  const perMove = (/** @type {number} */ ms, /** @type {number} */ moves) =>
    moves ? duration(ms / moves) : "–";
  /** @type {PlayerColumn[]} */
  const byReason = Object.entries(FAULT_NAMES).map(([reason, title]) => [
    title,
    "roomy",
    ({ faults }) => (faults[reason] ? whole(faults[reason]) : "–"),
  ]);
  return [
    ["Player", "who", playerCell],
    ["Forfeits", "", forfeitsCell],
    ...byReason,
    ["Moves", "roomy apart", ({ moves }) => whole(moves)],
    ["Time a move", "", ({ timeMs, moves }) => perMove(timeMs, moves)],
    ["CPU a move", "", ({ cpuMs, moves }) => perMove(cpuMs, moves)],
    ["CPU in all", "roomy", ({ cpuMs, moves }) => (moves ? duration(cpuMs) : "–")],
  ];
}

/** @param {Player} player @param {Forfeit} forfeit */
function forfeitItem(player, { id, opponent, side, move, reason, detail, stderr }) {
  const game = link(routeToGames({ player, forfeits: true }, id), "", `Game ${id}`);
  const cause = [
    `, as ${side} against `,
    playerTag(opponent),
    `: it ${howItLost(reason)} at move ${move}.`,
  ];
  return make("li", make("p", game, ...cause), ...failureBoxes(detail, stderr));
}

/** @param {Player} player @param {number} most */
function troubleCard(player, most) {
  const { name, problem, canStart, forfeits, firstForfeits } = player;
  const count = styled("span", "badge fault", forfeits ? countOf(forfeits, "forfeit") : "");
  const card = styled("article", "card trouble", make("h3", playerTag(name), count));
  if (problem) {
    const own = canStart
      ? "It failed its trial, but plays all the same:"
      : "It cannot start, so it forfeits its games:";
    const verdict = player.byMachine
      ? "The organiser’s machine cannot run it, which is no fault of its own:"
      : own;
    card.append(make("p", verdict), ...failureBoxes(problem, player.stderr));
  }
  const listed = firstForfeits.slice(0, most);
  card.append(make("ul", ...listed.map((forfeit) => forfeitItem(player, forfeit))));
  if (canStart && forfeits > listed.length) {
    const all = routeToGames({ player, forfeits: true });
    card.append(make("p", link(all, "", `All ${whole(forfeits)} forfeited games`)));
  }
  return card;
}

/** @param {Summary} summary */
export function renderFaults(summary) {
  const { player, problem } = filterInRoute(summary);
  const toAll = make("p", link("#faults", "", "← All players"));
  if (problem) return refill(find("#view-faults"), [toAll, styled("p", "card empty", problem)]);
  const players = player ? [player] : byRank(summary.players);
  const troubled = players.filter((one) => one.problem || one.forfeits);
  const cards = troubled.map((one) => troubleCard(one, player ? Infinity : FORFEITS_IN_OVERVIEW));
  const nothing = styled("p", "card empty", "No forfeits, and no broken entry.");
  const table = styled("table", "card rows", ...tableParts(spendingColumns(), players));
  refill(find("#view-faults"), [
    ...(player ? [toAll] : []),
    make("h2", "Forfeits and broken entries"),
    cards.length ? styled("div", "troubles", ...cards) : nothing,
    make("h2", "Faults and time by player"),
    table,
  ]);
}
