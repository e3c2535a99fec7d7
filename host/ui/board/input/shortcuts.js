// The keyboard's shortcuts. Most press a button, and so work only when that button does.
import { button, dialog, find, make, onClicks } from "../../shared/dom.js";
import { cancelEntry } from "./move-entry.js";
import { clickInTurn, inTurn } from "../server.js";
import { closeSetup, openSetup } from "../setup.js";
import { state } from "../store.js";

const hasDialog = () => Boolean(document.querySelector("dialog[open]"));

/** @param {string[]} ids The first that is on the page is pressed. */
const press =
  (...ids) =>
  () =>
    clickInTurn(() =>
      // An earlier key may have opened a dialog since.
      hasDialog() ? undefined : ids.map(button).find((candidate) => candidate.checkVisibility()),
    );

/** @type {[key: string, shown: string, meaning: string, act: () => void][]} */
const SHORTCUTS = [
  ["escape", "Esc", "Cancel the move", () => (state.setup ? closeSetup(true) : cancelEntry())],
  ["?", "?", "These rules", press("rules")],
  ["n", "N", "New game", press("new")],
  ["c", "C", "Custom set-up", () => inTurn(() => hasDialog() || openSetup())],
  ["arrowleft", "←", "Previous move", press("previous")],
  ["arrowright", "→", "Next move", press("next")],
  ["home", "Home", "First position", press("first")],
  ["end", "End", "Latest position", press("last")],
  ["u", "U", "Undo", press("undo")],
  ["r", "R", "Redo", press("redo")],
  ["h", "H", "Hint", press("hint")],
  ["l", "L", "Begin a side line", press("side-line")],
  ["b", "B", "Try the better move", press("try-better")],
  ["a", "A", "Analysis", press("analyse")],
  ["g", "G", "Review, with its graph", press("review")],
  ["t", "T", "Territory", press("territory")],
  ["f", "F", "Flip the board", press("flip")],
  ["s", "S", "Step Forward", press("step")],
  ["p", "P", "Fast Forward or pause", press("fast", "pause")],
  ["e", "E", "Forward to End", press("end")],
];

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  if (!state.game || event.defaultPrevented || hasDialog()) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A menu keeps the focus after a choice, and must not take the keys of the game.
  if (key !== "escape" && document.activeElement?.matches("input, textarea")) return;
  const shortcut = SHORTCUTS.find(([wanted]) => wanted === key);
  if (!shortcut) return;
  event.preventDefault();
  shortcut[3]();
}

export function bindShortcuts() {
  addEventListener("keydown", onKey);
  onClicks({ rules: () => dialog("rules").showModal() });
  for (const [, shown, meaning] of SHORTCUTS) {
    find("#keys").append(make("dt", make("kbd", shown)), make("dd", meaning));
  }
}
