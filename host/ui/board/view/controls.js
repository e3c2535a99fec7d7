// The buttons that drive the bots, and those for a person's game.
import { button, field, find, onClicks } from "../../shared/dom.js";
import { command, inTurn, send } from "../server.js";
import { mover, people, state } from "../store.js";
import { backToGame, explore, shownMoves } from "../study.js";

/** @param {import("../types.js").Mode} mode */
function setMode(mode) {
  if (mode !== "paused") backToGame();
  command("mode", { mode });
}

function resign() {
  inTurn(() => {
    const side = people().length === 1 ? people()[0] : state.game.position.toMove;
    return send("resign", { side });
  });
}

export function renderControls() {
  const { game } = state;
  const { mode, outcome } = game;
  const paused = mode === "paused";
  const usable = {
    step: !outcome && !mover(game).isPerson && !mover(game).problem,
    fast: !outcome,
    pause: !outcome,
    end: !outcome && people().length === 0 && mode !== "end",
    undo: game.canUndo,
    redo: game.canRedo,
    hint: !outcome && !state.browsed && mover(game).isPerson && mode !== "fill",
    "side-line": !state.browsed && Object.keys(game.position.steps).length > 0,
    resign: !outcome && people().length > 0,
    earlier: game.earlierGames > 0,
  };
  for (const [id, enabled] of Object.entries(usable)) button(id).disabled = !enabled;
  find("#bot-controls").hidden = people().length === 2 && !game.hasClock && mode !== "fill";

  // They take turns in one place, and the focus goes along.
  const running = !paused && mode !== "step" && !outcome;
  const [shown, other] = (running ? ["pause", "fast"] : ["fast", "pause"]).map(button);
  shown.hidden = false;
  if (document.activeElement === other) shown.focus();
  other.hidden = true;

  for (const name of /** @type {const} */ (["delay", "think"])) {
    if (document.activeElement !== field(name)) field(name).value = String(game[name]);
  }
}

export function bindControls() {
  onClicks({
    step: () => setMode("step"),
    fast: () => setMode("play"),
    pause: () => setMode("paused"),
    end: () => setMode("end"),
    undo: () => command("undo"),
    redo: () => command("redo"),
    hint: () => command("hint"),
    "side-line": () => inTurn(() => explore(shownMoves())),
    resign,
  });
  find("#bot-controls").addEventListener("change", () => {
    command("tempo", { delay: field("delay").value, think: field("think").value });
  });
}
