// Says in words where the game stands, and which ways on to offer.
import { opponent } from "../../shared/notation.js";
import { howItLost } from "../../shared/reasons.js";
import { countOf } from "../../shared/words.js";
import { lessonStatus } from "../lesson.js";
import { isBlank } from "../library.js";
import {
  SIDE_NAMES,
  isReviewing,
  mover,
  mySides,
  playerName,
  state,
  troubledSide,
} from "../store.js";
import { advisedPly, inSideLine } from "../study.js";
import { nextStep } from "./rating.js";
import { adviceText } from "./review.js";

/** @import {Outcome, Position, Side} from "../types.js" */

/**
 * @typedef {object} Status
 * @property {string} headline
 * @property {string} explanation
 * @property {string[]} [offers] The ids of buttons, the main one first, or "" if none is.
 * @property {string} [detail]
 * @property {string} [stderr]
 * @property {"result" | "fault"} [tone]
 */

/** @param {Outcome} outcome @returns {Status} */
function ofResult({ winner, reason, isFault, isOpen, detail, stderr }) {
  const headline = `${SIDE_NAMES[winner]} wins`;
  const explanation = `${SIDE_NAMES[opponent(winner)]} ${howItLost(reason)}.`;
  const { may } = state.game;
  const offers = [
    may.rematch && "rematch",
    nextStep() !== undefined && "next-step",
    may.control && "again",
    may.analyse && !isReviewing() && state.tree.played.length > 0 && "offer-review",
  ].filter((offer) => offer !== false);
  const account = isFault && reason !== "time" ? detail : "";
  if (!isOpen) {
    const said = account && stderr;
    return { headline, explanation, detail: account, stderr: said, tone: "result", offers };
  }
  return {
    headline: `${headline} by forfeit`,
    explanation: `${explanation} Hand that side over to go on.`,
    detail,
    stderr,
    tone: "fault",
    offers: ["take-over", "retry"],
  };
}

/** @param {Side} side @returns {Status} */
function ofProblem(side) {
  return {
    headline: `${playerName(side)} cannot play`,
    explanation: `Give ${SIDE_NAMES[side]} to someone else, or mend it and try again.`,
    detail: state.game.seats[side].problem,
    stderr: state.game.seats[side].stderr,
    tone: "fault",
    offers: ["take-over", "retry"],
  };
}

/** @param {Position} browsed @returns {Status} */
function ofBrowsing({ ply, toMove, steps }) {
  const { game, tree } = state;
  const side = SIDE_NAMES[toMove];
  let explanation = `${side} is to move.`;
  if (game.may.analyse)
    explanation += ` Try any move here${game.may.write ? "" : ": it is not kept"}.`;
  if (Object.keys(steps).length === 0) explanation = `${side} has no move left.`;
  const offers = game.may.control ? ["return", "play-on"] : ["return"];
  if (inSideLine()) {
    const leave = advisedPly() ? ["leave-line"] : [];
    return { headline: `Side line, move ${ply}`, explanation, offers: [...leave, ...offers] };
  }
  let headline = ply ? `Move ${ply} of ${tree.played.length}` : "The start";
  if (ply > tree.played.length) headline = `Move ${ply}, undone`;
  return { headline, explanation: adviceText() || explanation, offers };
}

/** @returns {Status} */
function ofPersonsTurn() {
  const { position, mode, may } = state.game;
  const { clock, isGuest, hasCome, isAwaited } = mover(state.game);
  const side = SIDE_NAMES[position.toMove];
  const headline = may.move && mySides().length === 1 ? "Your move" : `${side} to move`;
  if (mode === "paused" && clock !== null) {
    const explanation = `The clock is stopped${may.own ? ". Resume to make a move" : " by your host"}.`;
    return { headline: `${headline} (paused)`, explanation, offers: may.own ? ["resume"] : [] };
  }
  const piece = position.toMove === "white" ? "bows" : "spears";
  let explanation = `Choose one of ${side}’s ${piece}.`;
  if (position.ply < 2) explanation += " Move it like a chess queen, then shoot an arrow.";
  if (!may.move) {
    const who = isGuest ? playerName(position.toMove) : "your host";
    explanation = `Waiting for ${who}${isGuest && !hasCome ? " to come" : ""}.`;
  }
  if (isAwaited) explanation += " This move is off the clock.";
  return { headline, explanation };
}

/** @returns {Status} */
function ofBotsTurn() {
  const { mode, position, may } = state.game;
  const headline = `${SIDE_NAMES[position.toMove]} to move`;
  if (mode === "paused") {
    if (!may.control)
      return { headline, explanation: "Paused.", offers: may.own ? ["resume"] : [] };
    const explanation = "Paused. Step Forward plays one move, and Fast Forward plays on.";
    return { headline, explanation };
  }
  const doing = mover(state.game).starting ? "starting" : "thinking";
  return { headline, explanation: `${playerName(position.toMove)} is ${doing}…` };
}

/** @param {Status} status @returns {Status} */
function withWalls(status) {
  const { white, black } = state.game.position.squares;
  const walls = `Walled apart: White has ${countOf(white, "square")} and Black has ${black}.`;
  const explanation = `${walls} ${status.explanation}`;
  const fill = state.game.may.control ? ["fill"] : [];
  return { ...status, explanation, offers: [...fill, ...(status.offers ?? [])] };
}

/** @returns {Status} */
function ofPosition() {
  const { outcome, mode, position, fillProblem } = state.game;
  if (state.lesson) return lessonStatus(state.lesson);
  if (state.browsed) return ofBrowsing(state.browsed);
  if (outcome) return ofResult(outcome);
  const troubled = troubledSide();
  if (troubled) return ofProblem(troubled);
  const detail = fillProblem && `Playing out needs Otrera: ${fillProblem}`;
  if (mode === "end" || mode === "fill") {
    const explanation = `${countOf(position.ply, "move")} so far.`;
    return { headline: "Playing to the end…", explanation, detail };
  }
  const status = { ...(mover(state.game).isPerson ? ofPersonsTurn() : ofBotsTurn()), detail };
  if (isBlank() && state.unfinished && state.unfinished.id !== state.game.id) {
    status.offers = [...(status.offers ?? [""]), "continue"];
  }
  return position.walledApart ? withWalls(status) : status;
}

/** The move being entered and the hint, in any position. */
function guidance() {
  const { entry, hint } = state;
  const choice = entry?.to ? "Now shoot an arrow." : "Choose a dotted square to move to.";
  const found = hint?.move && `Hint: ${hint.move}. The dashed line is the arrow.`;
  return [entry && choice, hint && (hint.done ? found : "Looking for a good move…")]
    .filter(Boolean)
    .join(" ");
}

/** @returns {Status} */
export function currentStatus() {
  const status = ofPosition();
  const { offers = [] } = status;
  return {
    ...status,
    explanation: guidance() || status.explanation,
    detail: state.hint?.problem ? `Hints need Otrera: ${state.hint.problem}` : status.detail,
    offers: advisedPly() && !inSideLine() ? ["try-better", ...offers] : offers,
  };
}
