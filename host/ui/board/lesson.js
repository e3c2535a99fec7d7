// Learning from one side's mistakes: each is put on the board, and a better move is asked for. The
// attempts are not kept in the game.
import { onClicks } from "../shared/dom.js";
import { opponent } from "../shared/notation.js";
import { countOf } from "../shared/words.js";
import { JUDGEMENTS } from "./judgements.js";
import { inTurn } from "./server.js";
import { SIDE_NAMES, reviewedPoints, sideOfMove, state, update } from "./store.js";
import { backToGame, show, shownMoves } from "./study.js";
import { isSameLine } from "./tree.js";

/** @import {Exercise, Judgement, Lesson, Side} from "./types.js" */
/** @import {Status} from "./view/status-text.js" */

/** @param {Side} side @returns {Exercise[]} */
export const exercisesOf = (side) =>
  reviewedPoints()
    .flatMap((point, ply) =>
      point.judgement && sideOfMove(ply) === side
        ? [{ moves: state.tree.played.slice(0, ply - 1), point }]
        : [],
    )
    .sort((a, b) => (b.point.fall ?? 0) - (a.point.fall ?? 0));

/** The moves to the position that it is about. @param {Lesson} lesson */
function placeOf({ exercises, index, phase, attempt: move }) {
  const { moves } = exercises[index];
  return phase === "asking" ? moves : [...moves, move];
}

/** @param {Lesson["phase"]} phase */
const isShownIn = (phase) =>
  state.lesson?.phase === phase && isSameLine(shownMoves(), placeOf(state.lesson));

export const isAsked = () => isShownIn("asking");
export const awaitsVerdict = () => isShownIn("judging");

/** @param {Lesson} lesson */
const present = (lesson) => show(placeOf(lesson), { lesson });

/** @param {Lesson} lesson @param {string} remark */
const askAgain = (lesson, remark = "") => present({ ...lesson, phase: "asking", remark });

/** @param {Side} side */
export function startLesson(side) {
  inTurn(() => {
    const exercises = exercisesOf(side);
    /** @type {Lesson} */
    const lesson = {
      side,
      exercises,
      index: 0,
      solved: 0,
      phase: "asking",
      attempt: "",
      remark: "",
    };
    return exercises.length > 0 && present(lesson);
  });
}

/** @param {Lesson} lesson @param {string} remark @returns {Lesson} */
const solved = (lesson, remark) => ({
  ...lesson,
  phase: "solved",
  solved: lesson.solved + 1,
  remark,
});

/** @param {string} move */
export async function attempt(move) {
  if (!state.lesson) return;
  const lesson = { ...state.lesson, attempt: move };
  const { point } = lesson.exercises[lesson.index];
  if (move === point.move) await askAgain(lesson, `${move} is the game’s move.`);
  else if (move === point.better) await present(solved(lesson, `${move} is Otrera’s choice too.`));
  else await present({ ...lesson, phase: "judging" });
}

/** @param {{judgement?: Judgement | "", problem: string}} verdict */
export function takeVerdict({ judgement, problem }) {
  const { lesson } = state;
  if (!lesson || !awaitsVerdict()) return;
  const { better } = lesson.exercises[lesson.index].point;
  if (!judgement && !problem) {
    update({ lesson: solved(lesson, `${lesson.attempt} holds. Otrera’s choice was ${better}.`) });
    return;
  }
  const remark = judgement
    ? `${lesson.attempt}${JUDGEMENTS[judgement].sign} is not good enough.`
    : `Otrera cannot judge: ${problem}`;
  inTurn(() => state.lesson === lesson && askAgain(lesson, remark));
}

/** @param {Lesson} lesson @returns {Status} */
export function lessonStatus(lesson) {
  const { side, exercises, index, phase, remark } = lesson;
  if (index === exercises.length) {
    const other = exercisesOf(opponent(side)).length > 0 ? ["lesson-other"] : [];
    const all = countOf(exercises.length, "position");
    const explanation = `You found a better move for ${SIDE_NAMES[side]} in ${lesson.solved} of ${all}.`;
    return {
      headline: "That was all",
      explanation,
      tone: "result",
      offers: ["lesson-stop", ...other],
    };
  }
  const { moves, point } = exercises[index];
  const count = `${index + 1} of ${exercises.length}`;
  if (phase === "solved" || phase === "shown") {
    const headline = `${phase === "solved" ? "Good move" : "The answer"} (${count})`;
    const tone = phase === "solved" ? "result" : undefined;
    return { headline, explanation: remark, tone, offers: ["lesson-next", "lesson-stop"] };
  }
  const headline = `Find a better move (${count})`;
  if (!isShownIn(phase)) {
    const explanation = "This is not the exercise’s position.";
    return { headline, explanation, offers: ["lesson-back", "lesson-stop"] };
  }
  const sign = point.judgement && JUDGEMENTS[point.judgement].sign;
  let explanation = `${SIDE_NAMES[side]} played ${moves.length + 1}. ${point.move}${sign}`;
  if (remark) explanation = `${remark} Try another.`;
  if (phase === "judging") explanation = `Otrera is judging ${lesson.attempt}…`;
  return { headline, explanation, offers: ["", "lesson-answer", "lesson-skip", "lesson-stop"] };
}

export function bindLesson() {
  /** @param {(lesson: Lesson) => unknown} act */
  const withLesson = (act) => () =>
    inTurn(() => state.lesson?.exercises[state.lesson.index] && act(state.lesson));
  const next = withLesson((lesson) => {
    const index = lesson.index + 1;
    if (index < lesson.exercises.length) return askAgain({ ...lesson, index });
    return update({ lesson: { ...lesson, index, phase: "shown" } });
  });
  onClicks({
    "lesson-next": next,
    "lesson-skip": next,
    "lesson-back": withLesson(askAgain),
    "lesson-answer": withLesson((lesson) => {
      const { better } = lesson.exercises[lesson.index].point;
      return present({
        ...lesson,
        phase: "shown",
        attempt: better,
        remark: `Better was ${better}.`,
      });
    }),
    "lesson-other": () => state.lesson && startLesson(opponent(state.lesson.side)),
    "lesson-stop": backToGame,
  });
}
