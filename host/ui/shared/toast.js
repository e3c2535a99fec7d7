// A passing message.
import { find, make } from "./dom.js";

const LEAST_MS = 2500;
const MS_PER_LETTER = 70;
let timer = 0;

/** @param {string} message */
export function toast(message) {
  const element = find("#toast");
  // What is shown last lies on top, also of a dialog.
  element.togglePopover(false);
  element.togglePopover(true);
  element.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), LEAST_MS + MS_PER_LETTER * message.length);
}

/** Plain HTTP from another machine has no navigator.clipboard. @param {string} text @param {string} noun */
export function copyText(text, noun) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const box = Object.assign(make("textarea"), { value: text, readOnly: true, className: "unseen" });
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  focused?.focus({ preventScroll: true });
  toast(isCopied ? `The ${noun} is copied.` : `The browser did not allow copying. It is: ${text}`);
}
