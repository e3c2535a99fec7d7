// The bar beside the board, whose light part is White's share of the chances.
import { find } from "../../shared/dom.js";
import { isAnalysing, shownAnalysis, state } from "../store.js";

const bar = find("#evaluation");

/** The board's size and place depend on its shape, so no rule of the layout can follow them. */
function placeBar() {
  const [board, stage, table] = ["#board", "#stage", "#table"].map((id) =>
    find(id).getBoundingClientRect(),
  );
  const zoomed = find("#stage").classList.contains("zoomed");
  const { top, right, height } = zoomed ? stage : board;
  bar.style.top = `${top - table.top}px`;
  bar.style.left = `${right - table.left}px`;
  bar.style.height = `${height}px`;
}

export function renderEvaluationBar() {
  bar.hidden = !isAnalysing();
  if (bar.hidden) return;
  placeBar();
  bar.classList.toggle("flipped", state.preferences.flipped);
  const { score, chances = null } = shownAnalysis()?.lines[0] ?? {};
  // Until there is a score it keeps the last, so that it does not jump between two moves.
  bar.classList.toggle("stale", chances === null);
  if (chances === null) return;
  const share = Math.round(50 + 50 * chances);
  bar.style.setProperty("--share", `${share}%`);
  bar.ariaValueNow = String(share);
  bar.ariaValueText = bar.title = `${score} for White`;
}

export function bindEvaluationBar() {
  const observer = new ResizeObserver(placeBar);
  for (const id of ["#board", "#stage", "#table"]) observer.observe(find(id));
}
