// Shows what is known of a bot's failure.
import { make } from "./dom.js";

const STDERR_FOLLOWS = "\nIts stderr ends:\n"; // As StdioPlayer::fail writes it.

/** A traceback has its cause at the end, so stderr gets a box that opens there. @param {string} text */
export function failureBoxes(text) {
  const [head, ...stderr] = text.split(STDERR_FOLLOWS);
  const box = (/** @type {string} */ content, /** @type {string} */ className) =>
    content ? [Object.assign(make("pre", content), { className, tabIndex: 0 })] : [];
  return [...box(head, ""), ...box(stderr.join(STDERR_FOLLOWS).replace(/^ {2}/gm, ""), "stderr")];
}
