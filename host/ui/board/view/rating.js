// The slider for Otrera's rating, and the rating to try after a game against it.
import { find, setText } from "../../shared/dom.js";
import { opponent } from "../../shared/notation.js";
import { playAgain } from "../games.js";
import { command, inTurn } from "../server.js";
import { SIDE_NAMES, state } from "../store.js";
import { backToGame } from "../study.js";

/** @import {Side} from "../types.js" */

const STEP_AFTER_GAME = 100;

/** @param {HTMLElement} card @returns {HTMLInputElement} */
const sliderOf = (card) => find(".rating input", card);

/** @param {HTMLElement} card */
const showValue = (card) => setText(find(".rating output", card), sliderOf(card).value);

/** @param {HTMLElement} card @param {Side} side */
export function renderRating(card, side) {
  const { rating } = state.game.seats[side];
  const slider = sliderOf(card);
  find(".rating", card).hidden = !rating || !state.game.may.own;
  find(".rating", card).dataset.side = SIDE_NAMES[side];
  slider.ariaLabel = `${SIDE_NAMES[side]} rating`;
  // Setting it on any other news would disturb someone who is dragging.
  if (slider.dataset.shown !== `${side} ${rating}`) slider.value = String(rating);
  slider.dataset.shown = `${side} ${rating}`;
  showValue(card);
}

/** @param {HTMLElement} card @param {() => Side} sideOfCard */
export function bindRating(card, sideOfCard) {
  const slider = sliderOf(card);
  let changes = 0;
  slider.addEventListener("input", () => showValue(card));
  slider.addEventListener("change", () => {
    const change = ++changes;
    backToGame();
    command("seat", { side: sideOfCard(), rating: slider.value });
    inTurn(() => {
      if (change !== changes) return;
      delete slider.dataset.shown; // If it was refused, the old rating must come back.
      renderRating(card, sideOfCard());
    });
  });
}

/** Up after a person's win, and down after a loss. Nothing at the end of the slider. */
export function nextStep() {
  const { outcome, seats, may } = state.game;
  if (!outcome || outcome.isOpen || !may.control) return undefined;
  const side = seats.white.rating ? "white" : "black";
  if (!seats[side].rating || !seats[opponent(side)].isPerson) return undefined;
  const { min, max } = sliderOf(find("#seat-top"));
  const step = outcome.winner === side ? -STEP_AFTER_GAME : STEP_AFTER_GAME;
  const rating = Math.min(Math.max(seats[side].rating + step, Number(min)), Number(max));
  if (rating === seats[side].rating) return undefined;
  return { side, rating, label: `${step > 0 ? "Up" : "Down"} to ${rating}` };
}

export function takeNextStep() {
  const step = nextStep();
  if (!step) return;
  command("seat", { side: step.side, rating: step.rating });
  playAgain();
}
