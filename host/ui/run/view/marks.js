// The marks of a grading, which stand in place of the ranking.
import { make } from "../../shared/dom.js";
import { link, styled, tableParts } from "../../shared/elements.js";
import { routeToGames } from "../route.js";
import { playerCell } from "./standings.js";

/** @import {Grades, GradeRow, Player, Summary} from "../types.js" */
/** @typedef {GradeRow & {player: Player}} MarkedPlayer */

/** @param {number | null} points */
const pointsText = (points) => (points === null ? "–" : `${points}`);

/** @param {Grades} grades @param {Map<number, Player>} entries */
function markColumns({ marks, games }, entries) {
  return marks.map(({ name, opponent, wins, points }, index) => {
    const heading = make("span", name, make("small", `${wins} of ${games} for ${points}`));
    const cell = (/** @type {MarkedPlayer} */ { player, marks: results }) => {
      const result = results[index];
      return link(
        routeToGames({ player, opponent: entries.get(opponent) }),
        result.points ? "earned" : "",
        pointsText(result.points),
        make("small", result.games ? `won ${result.wins} of ${result.games}` : "no games"),
      );
    };
    return /** @type {import("../../shared/elements.js").Column<MarkedPlayer>} */ ([
      heading,
      "mark",
      cell,
    ]);
  });
}

/** @param {Summary} summary @param {Grades} grades @param {Player[]} shown */
export function marksTable({ players }, grades, shown) {
  const entries = new Map(players.map((player) => [player.entry, player]));
  const wanted = new Set(shown);
  const rows = grades.rows.flatMap((row) => {
    const player = entries.get(row.entry);
    return player && wanted.has(player) ? [{ ...row, player }] : [];
  });
  /** @type {import("../../shared/elements.js").Column<MarkedPlayer>[]} */
  const columns = [
    ["Entry", "who", ({ player }) => playerCell(player)],
    [`Of ${grades.mostPoints}`, "", ({ points }) => styled("b", "total", pointsText(points))],
    ...markColumns(grades, entries),
  ];
  return tableParts(columns, rows);
}
