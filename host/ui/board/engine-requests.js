// Asks for the analysis, the review, hints and verdicts. The server's engines work only while it
// keeps asking.
import { awaitsVerdict, takeVerdict } from "./lesson.js";
import { TAB, ask } from "./server.js";
import {
  isAnalysing,
  isExploring,
  isReviewing,
  reviewedPoints,
  shownPosition,
  state,
  update,
} from "./store.js";
import { shownMoves } from "./study.js";

const BETWEEN_QUESTIONS_MS = 130;
const SHORTEST_REST_MS = 8;
const AFTER_REFUSAL_MS = 500;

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
  return reviewedPoints().length <= state.tree.played.length;
}

const shownFen = () => shownPosition().fen;

/** @param {string} route */
const askAboutShown = (route) => ask(route, { tab: TAB }, shownMoves());

const followers = [
  repeating(needsAnalysis, shownFen, async () => {
    const analysis = await askAboutShown("analyse");
    if (isAnalysing()) update({ analysis });
  }),
  repeating(
    needsReview,
    () => state.game.id,
    async () => {
      const { id } = state.game;
      const review = await ask("review", {}, "");
      if (isReviewing() && state.game.id === id) update({ review });
    },
  ),
  repeating(
    () => state.hint?.done === false,
    shownFen,
    async () => {
      const fen = shownFen();
      const hint = await askAboutShown("hint");
      if (state.hint?.fen === fen) update({ hint: { ...hint, fen } });
    },
  ),
  repeating(awaitsVerdict, shownFen, async () => {
    const fen = shownFen();
    const verdict = await askAboutShown("judge");
    if (verdict.done && shownFen() === fen) takeVerdict(verdict);
  }),
  repeating(
    () => isExploring() && state.explored?.fen !== shownFen(),
    shownFen,
    async () => {
      const fen = shownFen();
      update({ explored: { fen, found: await askAboutShown("explorer/moves") } });
    },
  ),
];

export function followEngines() {
  for (const follow of followers) follow();
}

export function bindEngines() {
  document.addEventListener("visibilitychange", () => state.game && followEngines());
}
