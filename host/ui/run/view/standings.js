// The ranking.
import { field, find, make, setText } from "../../shared/dom.js";
import { link, refill, styled, tableParts } from "../../shared/elements.js";
import { percent, signed, whole } from "../../shared/words.js";
import { routeToFaults, routeToGames } from "../route.js";
import { playerTag } from "../students.js";
import { byRank, gamesOf } from "../words.js";
import { marksTable } from "./marks.js";
import { matchCards } from "./match.js";
import { hasRating, ratingColumn } from "./rating-chart.js";
import { tuningCards } from "./tuning.js";

/** @import {Player, Summary} from "../types.js" */
/** @typedef {import("../../shared/elements.js").Column<Player>} PlayerColumn */

const SEARCHED_FROM = 20;

/** @param {Player} player */
export function playerCell(player) {
  const cell = styled("span", "player", link(routeToGames({ player }), "", playerTag(player.name)));
  if (player.late) cell.append(styled("span", "badge", "late"));
  if (player.problem)
    cell.append(
      link(routeToFaults(player), "badge fault", player.byMachine ? "not run" : "broken"),
    );
  if (player.versions) cell.append(make("small", player.versions));
  return cell;
}

/** @param {Player} player */
export const forfeitsCell = (player) =>
  player.forfeits ? link(routeToFaults(player), "error", whole(player.forfeits)) : "–";

/** @param {Player} player */
const eloCell = (player) =>
  hasRating(player)
    ? make(
        "span",
        make("b", signed(player.elo)),
        styled("small", "margin", `± ${whole(player.error)}`),
      )
    : make("span", "–", styled("small", "margin"));

/** @param {string} title @param {string} short For phones. */
const shortened = (title, short) =>
  make(
    "span",
    styled("span", "roomy", title),
    Object.assign(styled("abbr", "tight", short), { title }),
  );

/** @param {Summary} summary @returns {PlayerColumn[]} */
function standingsColumns({ format, players, played }) {
  /** @type {PlayerColumn[]} */
  const scoreColumns = format.scoreColumns.map(({ title, abbreviation }, index) => [
    shortened(title, abbreviation),
    "",
    ({ scores }) => (index === 0 ? make("b", whole(scores[0])) : whole(scores[index])),
  ]);
  const onPhones = scoreColumns.length ? "roomy" : "";
  return [
    ["#", "rank", ({ rank }) => (played ? `${rank}` : "–")],
    ["Player", "who", playerCell],
    ...scoreColumns,
    ["W–L", onPhones, ({ wins, losses }) => `${whole(wins)}–${whole(losses)}`],
    ["Score", "roomy", (player) => percent(player.wins, gamesOf(player))],
    ["Forfeits", "roomy", forfeitsCell],
    ["Elo", "elo", eloCell],
    ratingColumn(players),
  ];
}

/** @param {Summary} summary */
export function renderStandings(summary) {
  const { players, format, grades, tuning } = summary;
  refill(
    find("#caveats"),
    summary.caveats.map((text) => make("li", text)),
  );
  const cards = tuning ? tuningCards(tuning, summary.played) : matchCards(summary);
  refill(find("#match"), grades ? [] : cards);
  // The two sides of a tuning change their options with each pair, so they have no ranks.
  find("#ranking-frame").hidden = find("#ranking-note").hidden = Boolean(tuning);
  find("#view-standings .controls").hidden = players.length < SEARCHED_FROM;
  const wanted = field("search").value.trim().toLowerCase();
  const found = byRank(players).filter(({ name, student }) =>
    `${name} ${student}`.toLowerCase().includes(wanted),
  );
  const table = grades
    ? marksTable(summary, grades, found)
    : tableParts(standingsColumns(summary), found);
  refill(find("#ranking"), table);
  find("#ranking").classList.toggle("card", !grades);
  find("#ranking-frame").className = grades ? "card scrolls framed marks" : "";
  const scale =
    summary.ratedEntry === null
      ? "Bradley-Terry, in Elo, and average zero"
      : "in Elo, on the fixed scale where greedy is 1000";
  const note = grades
    ? "A mark’s points are all or nothing. Each mark opens its games."
    : `${format.ranking} Ratings are ${scale}. The bars are 95% intervals.`;
  setText(find("#ranking-note"), found.length ? note : "No player has that in its name.");
}
