// These buttons change what is under the pointer, so the second click of a double click would press
// something that was never aimed at.
const ONCE =
  ":is(dialog, #status, #lines, #explored) button, #setup-start, #setup-cancel, #new, .line-tool";
// Some phones count every tap as a first click.
const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PIXELS = 8;

/** @param {MouseEvent} event @param {MouseEvent} first */
function repeats({ detail, timeStamp, clientX, clientY }, first) {
  if (detail !== 1 || !matchMedia("(pointer: coarse)").matches) return detail > 1;
  const isNear = Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_TAP_PIXELS;
  return isNear && timeStamp - first.timeStamp < DOUBLE_TAP_MS;
}

export function ignoreDoubleClicks() {
  /** @type {MouseEvent | null} */
  let first = null;
  /** @param {MouseEvent} event */
  const filter = (event) => {
    if (first && repeats(event, first)) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      first = event.target instanceof Element && event.target.closest(ONCE) ? event : null;
    }
  };
  addEventListener("click", filter, { capture: true });
}
