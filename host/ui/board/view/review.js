// The review's card: how far it is, what it says of the move shown, and each side's bad moves.
import { button, find, make, onClicks, setText } from "../../shared/dom.js";
import { opponent } from "../../shared/notation.js";
import { JUDGEMENTS } from "../judgements.js";
import { exercisesOf, startLesson } from "../lesson.js";
import {
  SIDES,
  SIDE_NAMES,
  isReviewing,
  nearSide,
  prefer,
  reviewedPoints,
  sideOfMove,
  state,
  update,
} from "../store.js";
import { advisedPly, browse, gamePly } from "../study.js";
import { renderGraph } from "./graph.js";

/** @import {Judgement, Side} from "../types.js" */

const KINDS = /** @type {Judgement[]} */ (Object.keys(JUDGEMENTS));
const tallies = SIDES.flatMap((side) =>
  KINDS.map((kind) => ({ side, kind, element: make("button") })),
);

/** @param {Side} side @param {Judgement} kind */
function pliesWith(side, kind) {
  return reviewedPoints().flatMap(({ judgement }, ply) =>
    judgement === kind && sideOfMove(ply) === side ? [ply] : [],
  );
}

/** The side at the foot of the board, unless only the other has gone wrong. */
const learner = () => [nearSide(), opponent(nearSide())].find((side) => exercisesOf(side).length);

/** Empty unless a marked move is at hand. */
export function adviceText() {
  const ply = advisedPly();
  const { judgement, move, better } = reviewedPoints()[ply] ?? {};
  if (!judgement) return "";
  const { title, sign } = JUDGEMENTS[judgement];
  const fault = ply === gamePly() ? `${title}.` : `The game went ${ply}. ${move}${sign}`;
  return `${fault} Better was ${better}.`;
}

function remarkOf() {
  const points = reviewedPoints();
  if (state.review?.problem) return `Otrera cannot review: ${state.review.problem}`;
  if (state.lesson) return `${SIDE_NAMES[state.lesson.side]}’s mistakes, the worst first.`;
  if (advisedPly()) return adviceText();
  if (points.length <= state.tree.played.length) return "Reviewing the game…";
  if (points.every((point) => !point.judgement)) return "Otrera finds no mistakes.";
  return "Choose a marked move to see a better one.";
}

function renderTallies() {
  for (const { side, kind, element } of tallies) {
    const count = pliesWith(side, kind).length;
    element.disabled = count === 0;
    element.ariaLabel = `${SIDE_NAMES[side]}: ${count} ${count === 1 ? kind : JUDGEMENTS[kind].plural}`;
    element.title = `${element.ariaLabel}. Go to the next.`;
    setText(find("strong", element), String(count));
    setText(find("span", element), count === 1 ? kind : JUDGEMENTS[kind].plural);
  }
}

export function renderReview() {
  const { length } = state.tree.played;
  button("review").ariaPressed = String(isReviewing());
  button("review").disabled = length === 0 && !isReviewing();
  find("#main").classList.toggle("reviewing", isReviewing());
  find("#report").hidden = !isReviewing();
  if (!isReviewing()) return;

  const points = reviewedPoints();
  const busy = points.length <= length && !state.review?.problem;
  const judgement = points[advisedPly()]?.judgement ?? "";
  find("#report").ariaBusy = String(busy);
  setText(find("#progress"), busy ? `${Math.max(points.length - 1, 0)} of ${length}` : "");
  setText(find("#remark"), remarkOf());
  find("#remark").classList.toggle("error", Boolean(state.review?.problem));
  find("#remark-sign").dataset.judgement = judgement;
  setText(find("#remark-sign"), judgement && JUDGEMENTS[judgement].sign);
  const side = busy || state.lesson ? undefined : learner();
  button("learn").hidden = !side;
  const whose = side && side !== nearSide() ? `${SIDE_NAMES[side]}’s` : "your";
  setText(button("learn"), `Learn from ${whose} mistakes`);
  renderTallies();
  renderGraph();
}

/** @param {boolean} open */
function showReview(open) {
  update({ review: null, lesson: null });
  prefer({ reviewed: open ? state.game.id : "" });
  if (open) find("#report").scrollIntoView({ block: "nearest" });
}

export function bindReview() {
  for (const { side, kind, element } of tallies) {
    const sign = make("i", JUDGEMENTS[kind].sign);
    sign.dataset.judgement = kind;
    element.append(sign, make("strong"), make("span"));
    element.addEventListener("click", () => {
      const plies = pliesWith(side, kind);
      browse((shown) => plies.find((ply) => ply > shown) ?? plies[0]);
    });
    find(`#tally-${side}`).append(element);
  }
  onClicks({
    review: () => showReview(!isReviewing()),
    "offer-review": () => showReview(true),
    learn: () => startLesson(learner() ?? nearSide()),
    "close-review": () => showReview(false),
  });
}
