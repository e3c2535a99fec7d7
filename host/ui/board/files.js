// Saving and loading games.
import { dialog, field, find, make, onClicks, onFileChosen, saveFile } from "../shared/dom.js";
import { toast } from "../shared/toast.js";
import { gameButton, openGame } from "./games.js";
import { ask, inTurn, request } from "./server.js";
import { state } from "./store.js";

/** @import {Summary} from "./types.js" */

/**
 * @param {string} route
 * @param {{format: string, id?: string}} query
 * @param {number} [ageMs] Of the game, for the date in the file's name.
 */
export async function download(route, query, ageMs = 0) {
  const response = await request(route, query);
  const day = new Date(Date.now() - ageMs).toLocaleDateString("sv"); // Swedish is ISO 8601.
  saveFile(`amazons-${day}.${query.format}`, await response.blob());
  toast(decodeURIComponent(response.headers.get("Amazons-Note") ?? ""));
}

/** @param {File} file */
export const bytesOf = (file, from = 0, to = file.size) =>
  file
    .slice(from, to)
    .arrayBuffer()
    .catch(() => {
      throw new Error(`${file.name} cannot be read. Choose a file.`);
    });

/** @param {string} name @param {Summary[]} games @param {(number: number) => void} open */
function offerGames(name, games, open) {
  const items = games.map((game, index) =>
    make(
      "li",
      gameButton(game, `${index + 1}. `, "", () => open(index + 1)),
    ),
  );
  find("#games-title").textContent = `${name}: choose a game`;
  find("#games").replaceChildren(...items);
  dialog("games").showModal();
}

/** @param {File} file */
async function load(file) {
  const { name } = file;
  if (file.size > state.game.largestFile) {
    const limit = state.game.largestFile / 2 ** 20;
    throw new Error(
      `${name} is over the limit of ${limit} MiB. Split it, or load it into the explorer.`,
    );
  }
  const bytes = await bytesOf(file);
  /** @type {{games: Summary[], notes: string[]}} */
  const { games, notes } = await ask("read-file", { name }, bytes);
  const open = (/** @type {number} */ number) => openGame("load", { name, number }, bytes);
  if (games.length === 1) open(1);
  else offerGames(name, games, open);
  toast(notes.join(" "));
}

/**
 * Text is read as a file that holds it would be. Its byte-order mark overrides any CA[] in it.
 * @param {DataTransfer | null} given
 * @param {string} name
 */
function loadGiven(given, name) {
  const text = given?.getData("text");
  const file = given?.files[0] ?? (text ? new File(["\ufeff", text], name) : undefined);
  if (given && given.files.length > 1) toast("Only one file can be opened at a time.");
  else if (file && state.game?.may.own) inTurn(() => load(file));
}

function bindPasteAndDrop() {
  const isForField = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.matches("input, textarea");
  addEventListener("paste", (event) => {
    if (!isForField(event)) loadGiven(event.clipboardData, "The pasted text");
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (isForField(event) && !event.dataTransfer?.files.length) return;
    event.preventDefault(); // Or the browser would leave the page for the file.
    loadGiven(event.dataTransfer, "The dropped text");
  });
}

export function bindFiles() {
  for (const choice of find("#formats").querySelectorAll("button")) {
    choice.addEventListener("click", () => {
      dialog("save").close();
      inTurn(() => download("save", { format: choice.value }));
    });
  }
  onFileChosen("file", (file) => inTurn(() => load(file)));
  bindPasteAndDrop();
  onClicks({
    save: () => inTurn(() => download("save", { format: "json" })),
    "save-as": () => dialog("save").showModal(),
    load: () => field("file").click(),
  });
}
