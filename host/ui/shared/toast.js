// A passing message.
import { find } from "./dom.js";

const LEAST_MS = 2500;
const MS_PER_LETTER = 70;
let timer = 0;

/** @param {string} message */
export function toast(message) {
  const element = find("#toast");
  element.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), LEAST_MS + MS_PER_LETTER * message.length);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} fen */
export function copyFen(fen) {
  navigator.clipboard.writeText(fen).then(
    () => toast("The FEN is copied."),
    () => toast(`The browser did not allow copying. The FEN is: ${fen}`),
  );
}
