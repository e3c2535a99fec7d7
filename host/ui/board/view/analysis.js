// The engine's best lines in the position shown, as text.
import { button, find, make, onClicks, setText } from "../../shared/dom.js";
import { opponent } from "../../shared/notation.js";
import { fixed } from "../../shared/words.js";
import { playMove } from "../input/move-entry.js";
import { inTurn } from "../server.js";
import {
  SIDE_NAMES,
  isAnalysing,
  isPuzzling,
  prefer,
  shownAnalysis,
  shownPosition,
  state,
  update,
} from "../store.js";
import { bindSolved, renderSolved } from "./solved.js";

/** @import {Analysis, Line} from "../types.js" */

const LINES = 3;
const compact = new Intl.NumberFormat("en", { notation: "compact" });
const rows = Array.from({ length: LINES }, (_, index) =>
  make("button", make("i", `${index + 1}`), make("samp"), make("strong"), make("span")),
);

/** @param {Line} best */
function verdictOf({ score, chances, moves }) {
  const leader = (chances ?? 0) > 0 ? "white" : "black";
  if (moves.length === 0) return `${SIDE_NAMES[opponent(leader)]} has no move left`;
  if (score.startsWith("#")) return `Solved: ${SIDE_NAMES[leader]} has a proven win`;
  const squares = Math.abs(Number(score));
  if (squares < 0.5) return "The game is even";
  return `${SIDE_NAMES[leader]} leads by ${fixed(squares, 1)} squares`;
}

/** @param {Analysis | null} analysis */
function headlineOf(analysis) {
  if (analysis?.problem) return "Otrera cannot analyse";
  if (analysis?.lines.length) return verdictOf(analysis.lines[0]);
  return analysis?.done ? "Otrera gives no score here" : "Analysing…";
}

/** @param {HTMLButtonElement} row @param {Line | undefined} line */
function renderLine(row, line) {
  const [first = "", ...rest] = line?.moves ?? [];
  row.classList.toggle("empty", !first);
  row.title = `${!state.browsed && state.game.may.move ? "Play" : "Try"} ${first}`;
  row.value = first;
  setText(find("samp", row), line?.score ?? "");
  setText(find("strong", row), first);
  setText(find("span", row), rest.join(" "));
}

export function renderAnalysis() {
  button("analyse").ariaPressed = String(isAnalysing());
  button("analyse").disabled = isPuzzling();
  find("#main").classList.toggle("analysing", isAnalysing());
  find("#analysis").hidden = !isAnalysing();
  if (!isAnalysing()) return;
  const analysis = shownAnalysis();
  find("#analysis").ariaBusy = String(!analysis?.done);
  setText(find("#assessment"), headlineOf(analysis));
  setText(find("#effort"), analysis?.nodes ? `${compact.format(analysis.nodes)} nodes` : "");
  setText(find("#analysis .error"), analysis?.problem ?? "");
  find("#lines").hidden = Boolean(analysis?.problem);
  rows.forEach((row, index) => renderLine(row, analysis?.lines[index]));
  renderSolved();
}

export function bindAnalysis() {
  bindSolved();
  for (const row of rows) {
    find("#lines").append(make("li", row));
    row.addEventListener("click", () => {
      const [move, { fen }] = [row.value, shownPosition()];
      inTurn(() => shownPosition().fen === fen && playMove(move));
    });
  }
  onClicks({
    analyse: () => {
      update({ analysis: null });
      prefer({ analysis: !isAnalysing() });
      if (isAnalysing()) find("#analysis").scrollIntoView({ block: "nearest" });
    },
  });
}
