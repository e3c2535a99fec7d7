// Starting games, and choosing among them.
import { dialog, field, find, make, onClicks } from "../shared/dom.js";
import { countOf } from "../shared/words.js";
import { ask, inTurn } from "./server.js";
import { closeSetup, openSetup } from "./setup.js";
import { SIDE_NAMES, enter, prefer, state } from "./store.js";

/** @import {Summary} from "./types.js" */

/** Minutes for the game, and seconds added after each move. */
const CLOCKS = [
  [1, 0],
  [3, 2],
  [5, 3],
  [10, 5],
  [15, 10],
  [30, 0],
];

/** Puts another game on the board. @param {Parameters<typeof ask>} parts */
export function openGame(...[route, query, body = ""]) {
  inTurn(async () => {
    enter(await ask(route, query, body));
    if (state.setup) closeSetup(route !== "new");
    scrollTo(0, 0);
  });
}

/** @param {string} board A name or a FEN. */
export function startGame(board) {
  const { clock } = state.preferences;
  openGame("new", clock ? { clock } : {}, board);
}

export const playAgain = () => openGame("again");

/** @param {Summary} game */
export const playersOf = ({ white, black }) => `${white || "White"} – ${black || "Black"}`;

/** @param {Summary} game @param {string} before @param {string} after @param {() => void} open */
export function gameButton(game, before, after, open) {
  const { board, moves, winner, problem } = game;
  const result = winner ? `${SIDE_NAMES[winner]} won` : "unfinished";
  const choice = make(
    "button",
    make("span", before + (problem ? "Cannot be read" : playersOf(game))),
    make("small", (problem ?? `${board} · ${countOf(moves, "move")} · ${result}`) + after),
  );
  choice.className = "game";
  choice.disabled = Boolean(problem);
  choice.addEventListener("click", () => {
    choice.closest("dialog")?.close();
    open();
  });
  return choice;
}

export function bindGames() {
  for (const select of document.querySelectorAll("select.clocks")) {
    select.append(new Option("None", ""));
    for (const [minutes, seconds] of CLOCKS) {
      select.append(new Option(`${minutes} min + ${seconds} s`, `${minutes * 60}+${seconds}`));
    }
    select.addEventListener("change", () => prefer({ clock: field(select.id).value }));
  }
  for (const choice of find("#boards").querySelectorAll("button")) {
    choice.addEventListener("click", () => {
      dialog("new").close();
      if (choice.dataset.board) startGame(choice.dataset.board);
      else openSetup();
    });
  }
  onClicks({ new: () => dialog("new").showModal() });
}
