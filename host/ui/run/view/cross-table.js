// Who beat whom in a round robin. A large one is shown a block at a time.
import { make } from "../../shared/dom.js";
import { link, styled, withShares } from "../../shared/elements.js";
import { numberInRoute, routeTo } from "../../shared/fragment.js";
import { routeToGames } from "../route.js";
import { playerTag } from "../students.js";
import { labelOf } from "../words.js";

/** @import {Player, Summary} from "../types.js" */

const LARGEST_BLOCK = 75;
const ROOMY_UP_TO = 16;
const NAMED_UP_TO = 12;

/** @param {Player[]} players @param {number} row @param {number} column */
function crossCell(players, row, column) {
  if (row === column) return styled("td", "self");
  const [player, opponent] = [players[row], players[column]];
  const [wins, losses] = [player.winsAgainst[column], opponent.winsAgainst[row]];
  if (wins + losses === 0) return make("td");
  const score = `${wins}–${losses}`;
  const cell = link(
    routeToGames({ player, opponent }),
    wins > losses ? "ahead" : wins < losses ? "behind" : "level",
    players.length <= ROOMY_UP_TO ? score : `${wins}`,
  );
  cell.title = `${labelOf(player)} ${score} ${labelOf(opponent)}`;
  return make("td", withShares(cell, { lead: Math.abs(wins - losses) / (wins + losses) }));
}

/** @param {Player[]} players @param {number[]} rows @param {number[]} columns */
function crossBlock(players, rows, columns) {
  const named = players.length <= NAMED_UP_TO;
  const headings = columns.map((column) => {
    const { name } = players[column];
    const heading = make("th", `${column + 1}`, named ? playerTag(name) : "");
    return Object.assign(heading, { title: labelOf(players[column]) });
  });
  const body = rows.map((row) => {
    const player = players[row];
    const who = link(
      routeToGames({ player }),
      "",
      make("small", `${row + 1}`),
      playerTag(player.name),
    );
    return make("tr", make("th", who), ...columns.map((column) => crossCell(players, row, column)));
  });
  return styled(
    "table",
    players.length <= ROOMY_UP_TO ? "cross" : "cross dense",
    make("thead", make("tr", make("th", "Against"), ...headings)),
    make("tbody", ...body),
  );
}

/**
 * A row of links, of which one is the current.
 * @param {string} title
 * @param {string[]} labels
 * @param {number} current From 1, as is the number that `route` is given.
 * @param {(number: number) => string} route
 */
export function chooser(title, labels, current, route) {
  const choices = labels.map((label, index) => {
    const choice = link(route(index + 1), "", label);
    if (index + 1 === current) choice.ariaCurrent = "true";
    return choice;
  });
  return styled("p", "chooser", make("span", title), ...choices);
}

/** @param {Summary} summary */
export function crossTable({ players }) {
  const count = Math.ceil(players.length / LARGEST_BLOCK);
  const size = Math.ceil(players.length / count);
  const blocks = Array.from({ length: count }, (_, block) =>
    [...players.keys()].slice(block * size, (block + 1) * size),
  );
  const [rows, columns] = ["rows", "columns"].map((key) =>
    Math.min(numberInRoute(key) || 1, count),
  );
  const labels = blocks.map((block) => `${block[0] + 1}–${block[0] + block.length}`);
  const choosers = [
    chooser("Rows", labels, rows, (n) => routeTo({ pairings: true, rows: n, columns })),
    chooser("Columns", labels, columns, (n) => routeTo({ pairings: true, rows, columns: n })),
  ];
  const figures = players.length <= ROOMY_UP_TO ? "wins and losses" : "wins";
  return [
    ...(count > 1 ? choosers : []),
    styled(
      "div",
      "card scrolls framed",
      crossBlock(players, blocks[rows - 1], blocks[columns - 1]),
    ),
    styled(
      "p",
      "aside",
      `Each row has a player’s ${figures} against the others. A cell opens their games.`,
    ),
  ];
}
