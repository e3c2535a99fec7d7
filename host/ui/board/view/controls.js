// The buttons that drive the bots, and those for a person's game. While another position is shown,
// none of them changes the game unseen.
import { confirmFirst } from "../../shared/confirm.js";
import { button, field, find, onClicks } from "../../shared/dom.js";
import { opponent } from "../../shared/notation.js";
import { clickInTurn, command, inTurn } from "../server.js";
import { SIDE_NAMES, mover, mySides, people, shownPosition, state, update } from "../store.js";
import { backToGame, nextMove, show, shownMoves, stepBack, stepOn } from "../study.js";

/** Earlier input may yet leave the game's position. @param {() => void} act @param {() => void} [otherwise] */
export const inGame = (act, otherwise) => () =>
  clickInTurn(() => (state.browsed ? otherwise?.() : act()));

/** @param {import("../types.js").Mode} mode */
const setMode = (mode) => inGame(() => command("mode", { mode }));

const resigner = () => (mySides().length === 1 ? mySides()[0] : state.game.position.toMove);

function resign() {
  backToGame();
  inTurn(() => {
    const [side, game] = [resigner(), state.game.id];
    const [loser, winner] = [SIDE_NAMES[side], SIDE_NAMES[opponent(side)]];
    confirmFirst(`Resign for ${loser}?`, `${winner} then wins the game.`, `${loser} resigns`, () =>
      command("resign", { side, game }),
    );
  });
}

export function renderControls() {
  const { game, browsed } = state;
  const { mode, outcome, may } = game;
  const drives = !outcome && !browsed;
  const hasMoves = Object.keys(shownPosition().steps).length > 0;
  const usable = {
    step: drives && !mover(game).isPerson && !mover(game).problem,
    fast: drives,
    pause: !outcome,
    end: drives && people().length === 0 && mode !== "end",
    undo: browsed ? browsed.ply > 0 : may.undo,
    redo: browsed ? nextMove() : may.redo,
    takeback: may.takeback && !browsed,
    hint: hasMoves && (browsed || !["fill", "end"].includes(mode) || outcome),
    "side-line": !browsed && hasMoves && !outcome,
    resign: !outcome && mySides().length > 0,
  };
  for (const [id, enabled] of Object.entries(usable)) button(id).disabled = !enabled;
  button("undo").title = browsed ? "One move back in this line (U)" : "Undo (U)";
  button("redo").title = browsed ? "One move on in this line (R)" : "Redo (R)";
  button("resign").title = usable.resign ? `Resign the game for ${SIDE_NAMES[resigner()]}` : "";
  const plays = mySides().length > 0 && !outcome;
  button("takeback").hidden = may.control || !plays || (game.isOfLeague && people().length < 2);
  button("resign").hidden = !may.control && !plays;
  find("#controls").hidden = !may.control && !may.analyse && !plays;
  const needsNone = people().length === 2 && !game.hasClock && mode !== "fill";
  find("#bot-controls").hidden = needsNone || Boolean(outcome);

  // They take turns in one place, and the focus goes along.
  const running = mode !== "paused" && mode !== "step" && !outcome;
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
    step: setMode("step"),
    fast: setMode("play"),
    pause: () => command("mode", { mode: "paused" }),
    end: setMode("end"),
    undo: inGame(() => command("undo"), stepBack),
    redo: inGame(() => command("redo"), stepOn),
    takeback: inGame(() => command("offer", { proposal: "takeback" })),
    hint: () =>
      inTurn(() =>
        update({ hint: { fen: shownPosition().fen, move: "", done: false, problem: "" } }),
      ),
    "side-line": () => inTurn(() => show(shownMoves())),
    resign,
  });
  find("#bot-controls").addEventListener("change", () => {
    command("tempo", { delay: field("delay").value, think: field("think").value });
  });
}
