// The games that the server keeps.
import { confirmFirst } from "../shared/confirm.js";
import { button, dialog, drawIcons, field, find, make, onClicks, setText } from "../shared/dom.js";
import { messageOf, timeAgo } from "../shared/words.js";
import { download } from "./files.js";
import { gameButton, openGame, playersOf } from "./games.js";
import { ask, inTurn } from "./server.js";
import { state, update } from "./store.js";

/** @import {StoredGame} from "./types.js" */

const UNFINISHED_LOOKED_AT = 5; // Some are only a set-up or an invitation.
const list = find("#stored");
let skip = 0;
let isListing = false;
let lookedFor = "";

/** @param {string} icon @param {string} label @param {() => void} act */
function iconButton(icon, label, act) {
  const element = Object.assign(make("button"), { title: label, ariaLabel: label, onclick: act });
  element.dataset.icon = icon;
  return element;
}

/** @param {StoredGame} game @param {HTMLElement} item */
async function remove({ id }, item) {
  await ask("delete", { id }, "");
  item.remove();
  if (skip > 0) skip--;
  lookedFor = "";
  if (id === state.game.id) openGame("open", { game: undefined });
  else update({});
  if (list.childElementCount === 0) await listGames(false);
}

/** @param {StoredGame} game */
function makeItem(game) {
  const { id, ageMs } = game;
  const when = ` · ${id === state.game.id ? "on the board" : timeAgo(ageMs)}`;
  const consequence = `${game.problem ? "It" : playersOf(game)} cannot be brought back.`;
  const save = () => download("download", { id, format: field("stored-format").value }, ageMs);
  const item = make(
    "li",
    gameButton(game, "", when, () => openGame("open", { id })),
    iconButton("save", "Download", () => inTurn(save)),
    iconButton("delete", "Delete", () =>
      confirmFirst("Delete this game?", consequence, "Delete", () =>
        inTurn(() => remove(game, item)),
      ),
    ),
  );
  drawIcons(undefined, item);
  return item;
}

/** A search can read every game, so there is only one at a time. @param {boolean} more */
async function listGames(more) {
  if (isListing) return;
  const search = field("search").value;
  isListing = true;
  list.ariaBusy = "true";
  try {
    /** @type {{games: StoredGame[], next: number}} */
    const { games, next } = await ask("library", { search, skip: more ? skip : 0 });
    if (!more) list.replaceChildren();
    list.append(...games.map(makeItem));
    skip = next;
    button("more-games").hidden = next === 0;
    const none = search.trim()
      ? "No game has all these words."
      : "Each game is kept here from its first move.";
    setText(find("#no-games"), list.childElementCount ? "" : none);
  } catch (error) {
    setText(find("#no-games"), messageOf(error));
  }
  isListing = false;
  list.ariaBusy = "false";
  if (field("search").value !== search) await listGames(false);
}

export function isBlank() {
  const { tree, may, outcome } = state.game;
  return may.control && !outcome && tree.moves.length === 1;
}

/** Finds the game to offer on an empty board. */
export async function followUnfinished() {
  const { id } = state.game;
  if (!isBlank() || lookedFor === id) return;
  lookedFor = id;
  // If there is no answer, the page says so anyway.
  /** @type {{games: StoredGame[]}} */
  const { games } = await ask("library", { unfinished: 1, most: UNFINISHED_LOOKED_AT }).catch(
    () => ({ games: [] }),
  );
  update({ unfinished: games.find((game) => game.id !== id && game.moves > 0) ?? null });
}

export function bindLibrary() {
  field("search").addEventListener("input", () => listGames(false));
  onClicks({
    library: () =>
      inTurn(() => {
        field("search").value = "";
        list.replaceChildren();
        dialog("library").showModal();
        listGames(false);
      }),
    "more-games": () => listGames(true),
    continue: () => openGame("open", { id: state.unfinished?.id }),
  });
}
