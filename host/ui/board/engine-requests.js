// Asks for the analysis and the review. The server's engines work only while it keeps asking.
import { ask } from "./server.js";
import { isAnalysing, isReviewing, reviewedPoints, shownPosition } from "./store.js";
import { state, update } from "./store.js";
import { queryFor } from "./study.js";

const BETWEEN_QUESTIONS_MS = 130;
const SHORTEST_REST_MS = 8;
const AFTER_REFUSAL_MS = 500;
const TAB = crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * Returns a function that repeats a request, one at a time, for as long as it is needed. A new
 * subject is asked about at once, and at first often, so that its first answer is seen early.
 * @param {() => boolean} needed
 * @param {() => unknown} subject
 * @param {() => Promise<void>} request
 */
function repeating(needed, subject, request) {
  let [asking, timer, since] = [false, 0, 0];
  /** @type {unknown} */
  let asked;
  const repeat = async () => {
    if (asking || !needed() || (timer && subject() === asked)) return;
    clearTimeout(timer);
    if (subject() !== asked) [asked, since] = [subject(), performance.now()];
    asking = true;
    // The game has moved on, or the server has stopped: the page is told of both anyway.
    const rest = await request().then(
      () => Math.min(SHORTEST_REST_MS + (performance.now() - since) / 8, BETWEEN_QUESTIONS_MS),
      () => AFTER_REFUSAL_MS,
    );
    asking = false;
    const again = () => {
      timer = 0;
      repeat();
    };
    timer = setTimeout(again, subject() === asked ? rest : 0);
  };
  return repeat;
}

function needsAnalysis() {
  const { analysis, held } = state;
  if (!isAnalysing() || document.hidden || held) return false;
  return !analysis?.done || analysis.fen !== shownPosition().fen;
}

function needsReview() {
  if (!isReviewing() || state.held || state.review?.problem) return false;
  return reviewedPoints().length <= state.game.moves.length;
}

const followAnalysis = repeating(
  needsAnalysis,
  () => shownPosition().fen,
  async () => {
    const analysis = await ask("analyse", { ...queryFor(), tab: TAB }, "");
    if (isAnalysing()) update({ analysis });
  },
);

const followReview = repeating(
  needsReview,
  () => state.game.serial,
  async () => {
    const { serial } = state.game;
    const review = await ask("review", {}, "");
    if (isReviewing() && state.game.serial === serial) update({ review });
  },
);

export function followEngines() {
  followAnalysis();
  followReview();
}

export function bindEngines() {
  document.addEventListener("visibilitychange", () => state.game && followEngines());
}
