// The live view's small boards, one for each game in progress.
import { Board } from "../../shared/board.js";
import { find, make } from "../../shared/dom.js";
import { link, refill, styled } from "../../shared/elements.js";
import { routeTo } from "../../shared/fragment.js";
import { viewAfter } from "../positions.js";
import { sideLine } from "../view/replay.js";

/** @import {Game} from "../types.js" */

/** @type {{id: number, board: Board, card: HTMLAnchorElement, caption: HTMLElement}[]} */
const tables = [];

function addTable() {
  const board = new Board(make("div"));
  board.element.ariaHidden = "true";
  const caption = make("div");
  const card = link("", "card", board.element, caption);
  find("#now-playing ul").append(make("li", card));
  const table = { id: -1, board, card, caption };
  tables.push(table);
  return table;
}

/** A game stays at its table, so that none moves away from under the pointer. */
export function renderNowPlaying(/** @type {Game[]} */ games) {
  const isFree = (/** @type {{id: number}} */ table) => !games.some(({ id }) => id === table.id);
  for (const game of games) {
    const table = tables.find(({ id }) => id === game.id) ?? tables.find(isFree) ?? addTable();
    const animate = table.id === game.id;
    table.id = game.id;
    table.card.href = routeTo({ game: game.id });
    table.board.show({ ...viewAfter(game, game.moves.length), coordinates: false, animate });
    const progress = styled("small", "aside", `Game ${game.id} · move ${game.moves.length}`);
    refill(table.caption, [sideLine(game, "white"), sideLine(game, "black"), progress]);
  }
  for (const table of tables)
    /** @type {HTMLElement} */ (table.card.parentElement).hidden = isFree(table);
  find("#now-playing").hidden = games.length === 0;
}
