// Back and Forward return to where a view was scrolled to. The browser cannot do that by itself,
// since it tries before the view has been drawn.

const SCROLLED = ":root, .scrolls, #game-list";
/** By the key of an entry in the browser's history. @type {Map<number, number[][]>} */
const places = new Map();
let placeKey = 0;

const scrolledParts = () =>
  [...document.querySelectorAll(SCROLLED)].filter((part) => part.checkVisibility());

function enterHistoryEntry() {
  if (!history.state) history.replaceState({ key: Math.random() }, "");
  placeKey = history.state.key;
  history.scrollRestoration = "manual";
}

/** Call it when the fragment has changed, before drawing. @returns {number[][] | undefined} */
export function changePlace() {
  places.set(
    placeKey,
    scrolledParts().map((part) => [part.scrollLeft, part.scrollTop]),
  );
  enterHistoryEntry();
  return places.get(placeKey);
}

/** @param {number[][]} place */
export function restorePlace(place) {
  scrolledParts().forEach((part, index) => {
    const [left, top] = place[index] ?? [0, 0];
    part.scrollTo(left, top);
  });
}

export function bindPlaces() {
  addEventListener("pageshow", enterHistoryEntry);
  // After a reload there is nothing to go by but the browser's own memory.
  addEventListener("pagehide", () => (history.scrollRestoration = "auto"));
}
