// The keyboard's shortcuts. Most press a button, and so work only when that button does.
import { button, dialog, find, make, onClicks } from "../../shared/dom.js";
import { cancelEntry } from "./move-entry.js";
import { clickInTurn } from "../server.js";
import { closeSetup, openSetup } from "../setup.js";
import { state } from "../store.js";
import { nextAlternative } from "../study.js";

/** @param {string[]} ids The first that is on the page is pressed. */
const press =
  (...ids) =>
  () =>
    ids
      .map(button)
      .find((candidate) => candidate.checkVisibility())
      ?.click();

/** @type {[key: string, shown: string, meaning: string, act: () => void, needs?: string][]} */
const SHORTCUTS = [
  ["escape", "Esc", "Cancel the move", () => (state.setup ? closeSetup(true) : cancelEntry())],
  ["?", "?", "These rules", press("rules")],
  ["n", "N", "New game", press("new"), "own"],
  ["c", "C", "Custom set-up", () => state.game.may.own && openSetup(), "own"],
  ["arrowleft", "←", "Previous move", press("previous")],
  ["arrowright", "→", "Next move", press("next")],
  ["home", "Home", "First position", press("first")],
  ["end", "End", "Latest position", press("last")],
  ["u", "U", "Undo", press("undo"), "control"],
  ["r", "R", "Redo", press("redo"), "control"],
  ["h", "H", "Hint", press("hint"), "analyse"],
  ["l", "L", "Begin a side line", press("side-line"), "analyse"],
  ["v", "V", "Another line’s move here", () => state.setup || nextAlternative(), "analyse"],
  ["d", "D", "Comment and mark", press("annotate"), "write"],
  ["b", "B", "Try the better move", press("try-better"), "analyse"],
  ["a", "A", "Analysis", press("analyse"), "analyse"],
  ["g", "G", "Review, with its graph", press("review"), "analyse"],
  ["x", "X", "Explorer", press("explore"), "write"],
  ["t", "T", "Territory", press("territory")],
  ["f", "F", "Flip the board", press("flip")],
  ["s", "S", "Step Forward", press("step"), "control"],
  ["p", "P", "Fast Forward or pause", press("fast", "pause"), "control"],
  ["e", "E", "Forward to End", press("end"), "control"],
];

/**
 * A menu or a slider keeps the focus after a choice, and must not take the game's letters.
 * @param {string} key
 */
const isTaken = (key) =>
  document.querySelector("dialog[open]") ??
  (key !== "escape" &&
    document.activeElement?.matches(
      key.length > 1 ? "input, textarea" : "input:not([type=range]), textarea",
    ));

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  if (!state.game || event.defaultPrevented || isTaken(key)) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const shortcut = SHORTCUTS.find(([wanted]) => wanted === key);
  if (!shortcut) return;
  event.preventDefault();
  // An earlier key may yet open a dialog or a text box.
  clickInTurn(() => isTaken(key) || shortcut[3]());
}

export function bindShortcuts() {
  addEventListener("keydown", onKey);
  onClicks({ rules: () => dialog("rules").showModal() });
  for (const [, shown, meaning, , needs = ""] of SHORTCUTS) {
    const row = [make("dt", make("kbd", shown)), make("dd", meaning)];
    for (const part of row) part.dataset.needs = needs;
    find("#keys").append(...row);
  }
}
