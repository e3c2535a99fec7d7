// A member's games in person. They are played on the board's page.
import { field, find, make } from "../shared/dom.js";
import { link, nameTag, refill } from "../shared/elements.js";
import { fragment } from "../shared/fragment.js";
import { guest } from "../shared/requests.js";
import { countOf, timeOf } from "../shared/words.js";
import { badge, fillTable } from "./parts.js";
import { act, ask, post } from "./server.js";

/** @import {Standing, Table} from "./types.js" */

const TABLES_GOOD_FOR_MS = 10_000;
const MOST_REMINDERS = 3;

/** @param {string} game */
const boardOf = (game) => `index.html?${new URLSearchParams({ game, guest })}`;

/** @param {Table} table */
const sidesOf = ({ white, black }) => [nameTag(white), " – ", nameTag(black)];

/** Above every view. @returns {Promise<number>} How many games wait for this member. */
export async function drawMyTurn() {
  /** @type {{games: Table[]}} */
  const { games } = await ask("tables", {}, TABLES_GOOD_FOR_MS);
  const waiting = games.filter(({ isMyTurn }) => isMyTurn);
  const links = waiting
    .slice(0, MOST_REMINDERS)
    .map((table) => link(boardOf(table.id), "", make("b", "Your move: "), ...sidesOf(table), " ›"));
  if (waiting.length > links.length)
    links.push(link("#play", "", `${waiting.length - links.length} more ›`));
  refill(
    find("#my-turn"),
    links.map((one) => make("li", one)),
  );
  return waiting.length;
}

/** @param {{name: string}[]} members */
async function offerOpponents(members) {
  /** @type {{standings: Standing[]}} */
  const { standings } = await ask("standings");
  const group = (/** @type {string} */ label, /** @type {HTMLOptionElement[]} */ options) =>
    options.length ? [Object.assign(make("optgroup", ...options), { label })] : [];
  const bots = standings.map(({ name, bot, version, rating }) => {
    const title = `${name}${version === null ? "" : "’s bot"} (${rating})`;
    return new Option(title, `bot:${bot}`, false, `${bot}` === fragment().get("play"));
  });
  const people = members.map(({ name }) => new Option(name, `opponent:${name}`));
  field("opponent").replaceChildren(
    new Option("Choose…", ""),
    ...group("Bots", bots),
    ...group("Members", people),
  );
}

/** @param {Table} table */
const gameCell = (table) =>
  make(
    "div",
    link(boardOf(table.id), "", ...sidesOf(table)),
    make("small", `${timeOf(table.begun)} · ${countOf(table.moves, "move")}`),
  );

/** @param {Table} table */
function stateCell({ winner, side, isMyTurn }) {
  if (winner) return badge(winner === side ? "you won" : "you lost", "");
  return isMyTurn ? badge("your move", "waiting") : badge("their move", "");
}

/** @param {boolean} isNew The list of opponents must not change under the user's hand. */
export async function drawTables(isNew) {
  const { games, members } = await ask("tables");
  if (isNew) await offerOpponents(members);
  fillTable(
    "tables",
    [
      ["Your games", "who", gameCell],
      ["", "rank", stateCell],
    ],
    games,
  );
}

export function bindTables() {
  find("#new-table").addEventListener("submit", async (event) => {
    event.preventDefault();
    const [, kind, opponent] = field("opponent").value.match(/^(\w+):(.*)/s) ?? [];
    const query = {
      [kind]: opponent,
      side: field("side").value,
      clock: field("clock").value || undefined,
    };
    find("#new-table").inert = true; // Or a double click would begin two games.
    await act(async () => location.assign(boardOf((await post("tables", query)).id)));
    find("#new-table").inert = false;
  });
}
