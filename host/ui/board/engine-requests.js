// Asks for the analysis and the review. The server's engines work only while it keeps asking.
import { ask } from "./server.js";
import { isAnalysing, isReviewing, reviewedPoints, shownPosition } from "./store.js";
import { state, update } from "./store.js";

const BETWEEN_QUESTIONS_MS = 130;
const AFTER_REFUSAL_MS = 500;
const TAB = crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * Returns a function that repeats a request, one at a time, for as long as it is needed.
 * @param {() => boolean} needed
 * @param {() => Promise<void>} request
 */
function repeating(needed, request) {
  let asking = false;
  return async () => {
    if (asking) return;
    asking = true;
    while (needed()) {
      // The game has moved on, or the server has stopped: the page is told of both anyway.
      const rest = await request().then(
        () => BETWEEN_QUESTIONS_MS,
        () => AFTER_REFUSAL_MS,
      );
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    asking = false;
  };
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

const followAnalysis = repeating(needsAnalysis, async () => {
  const analysis = await ask("analyse", { ply: shownPosition().ply, tab: TAB }, "");
  if (isAnalysing()) update({ analysis });
});

const followReview = repeating(needsReview, async () => {
  const { serial } = state.game;
  const review = await ask("review", {}, "");
  if (isReviewing() && state.game.serial === serial) update({ review });
});

export function followEngines() {
  followAnalysis();
  followReview();
}

export function bindEngines() {
  document.addEventListener("visibilitychange", () => state.game && followEngines());
}
