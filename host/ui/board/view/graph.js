// The graph of a reviewed game: White's winning chances after each move, with the bad moves marked.
import { JUDGEMENTS } from "../judgements.js";
import { find, make, setText } from "../../shared/dom.js";
import { reviewedPoints, state } from "../store.js";
import { browse, gamePly } from "../study.js";

/** @import {Point} from "../types.js" */

const REACH = 40; // Per cent of the height from the middle, which leaves room for a mark.
const graph = find("#graph");
const plot = find("#plot");
const tip = find("#graph-tip");
let drawn = "";

/** In per cent. @param {number} ply */
const xOf = (ply) => (100 * ply) / Math.max(state.tree.played.length, 1);

/** @param {Point} point @param {number} ply */
function labelOf({ move, judgement, score }, ply) {
  const name = ply ? `${ply}. ${move}${judgement && JUDGEMENTS[judgement].sign}` : "The start";
  return [name, score].filter(Boolean).join(" · ");
}

/** @param {Point[]} points */
function draw(points) {
  let y = 50;
  const corners = [];
  const marks = [];
  for (const [ply, { chances, judgement }] of points.entries()) {
    if (chances !== null) y = 50 - REACH * chances;
    corners.push(`${xOf(ply)} ${y}`);
    if (!judgement) continue;
    const mark = make("i", JUDGEMENTS[judgement].sign);
    Object.assign(mark.dataset, { judgement, ply });
    Object.assign(mark.style, { left: `${xOf(ply)}%`, top: `${y}%` });
    marks.push(mark);
  }
  const curve = corners.length ? `M${corners.join("L")}` : "";
  find("#curve").setAttribute("d", curve);
  for (const id of ["#lead-white", "#lead-black"]) {
    find(id).setAttribute("d", curve && `${curve}V50H0z`);
  }
  find("#marks").replaceChildren(...marks);
}

export function renderGraph() {
  const points = reviewedPoints();
  const wanted = JSON.stringify([points, state.tree.played.length]);
  if (wanted !== drawn) draw(points);
  drawn = wanted;
  find("#graph-cursor").style.left = `${Math.min(xOf(gamePly()), 100)}%`;
}

/** A mark is wider than its move's strip, and counts as that move. @param {MouseEvent} event */
function plyAt({ target, clientX }) {
  if (target instanceof HTMLElement && target.dataset.ply) return Number(target.dataset.ply);
  const { left, width } = plot.getBoundingClientRect();
  const share = Math.min(Math.max((clientX - left) / width, 0), 1);
  return Math.round(share * state.tree.played.length);
}

export function bindGraph() {
  graph.addEventListener("click", (event) => {
    const ply = plyAt(event);
    browse(() => ply);
  });
  graph.addEventListener("pointermove", (event) => {
    const ply = plyAt(event);
    const point = reviewedPoints()[ply];
    tip.hidden = !point || event.pointerType === "touch";
    if (!point) return;
    setText(find("span", tip), labelOf(point, ply));
    tip.style.left = `${xOf(ply)}%`;
    tip.classList.toggle("late", xOf(ply) > 50);
  });
  graph.addEventListener("pointerleave", () => (tip.hidden = true));
}
