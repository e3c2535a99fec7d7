// Small parts that several of the league's views have.
import { find, make } from "../shared/dom.js";
import { refill, styled, tableParts } from "../shared/elements.js";
import { numberInRoute, routeTo } from "../shared/fragment.js";
import { whole } from "../shared/words.js";
import { act, league, refresh } from "./server.js";

/** @import {Child, Column} from "../shared/elements.js" */
/** @import {Rated} from "./types.js" */

const ROWS_AT_FIRST = 100;
/** The tables whose rows are all shown. @type {Set<string>} */
const unfolded = new Set();
let clockAhead = 0;

/** The deadline goes by the server's clock. @param {number} now */
export const setServerTime = (now) => (clockAhead = Date.now() / 1000 - now);
export const secondsLeft = () => (league.deadline ?? Infinity) - Date.now() / 1000 + clockAhead;

/** @param {string} text @param {string} [kind] */
export const badge = (text, kind = text) => styled("span", `badge ${kind}`, text);

/** @param {Child[]} children */
export const aside = (...children) => styled("p", "aside", ...children);

/** @type {Column<Rated>} */
export const RATING_COLUMN = [
  "Rating",
  "elo",
  ({ rating, error }) =>
    make(
      "span",
      make("b", `${rating ?? "–"}`),
      styled("small", "margin", error ? `± ${error}` : ""),
    ),
];
/** @type {Column<Rated>} */
export const GAMES_COLUMN = ["Games", "", ({ games }) => whole(games)];

/** The organiser's routes name the member whose pages they are. */
export const memberInRoute = () =>
  league.role === "organiser" ? numberInRoute("member") : undefined;

/** @param {import("../shared/fragment.js").RouteFields} fields */
export const routeOfMember = (fields) => routeTo({ member: memberInRoute(), ...fields });

/**
 * `refill` keeps no listeners, so a button names its action and says what that is about.
 * @param {string} name
 * @param {Child} label
 * @param {number | string} value
 * @param {string} [subject] For a screen reader, and for a question about it.
 */
export function action(name, label, value, subject = "") {
  const element = make("button", label);
  Object.assign(element.dataset, { action: name, subject });
  if (subject) element.ariaLabel = `${element.textContent}: ${subject}`;
  return Object.assign(element, { type: "button", value: `${value}` });
}

/** @param {Record<string, (value: string, subject: string) => unknown>} handlers By action. */
export function onActions(handlers) {
  addEventListener("click", ({ target, detail }) => {
    const pressed = /** @type {Element} */ (target).closest("button");
    const { action: name = "", subject = "" } = pressed?.dataset ?? {};
    const isDoubleClick = detail > 1;
    if (pressed && name in handlers && !isDoubleClick)
      act(() => handlers[name](pressed.value, subject));
  });
}

/** @template Row @param {string} id @param {Column<Row>[]} columns @param {Row[]} rows */
export function fillTable(id, columns, rows) {
  const table = find(`#${id}`);
  const focused = table.querySelector(":focus");
  const before = focused?.cloneNode(true);
  refill(table, rows.length ? tableParts(columns, rows) : []);
  // When its row has moved, the focus must not be left on another row's link or button.
  if (!before || focused?.isEqualNode(before)) return;
  const moved = [...table.querySelectorAll(before.nodeName)].find((one) => one.isEqualNode(before));
  /** @type {HTMLElement} */ (moved ?? table.closest("section")).focus({ preventScroll: true });
}

/**
 * A long table shows its first rows, and the viewer's own with its neighbours, until all are asked for.
 * @template {{name: string, mine?: boolean | number}} Row
 * @param {string} id
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
export function fillLongTable(id, columns, rows) {
  const search = /** @type {HTMLInputElement | null} */ (document.getElementById(`${id}-search`));
  const wanted = search?.value.trim().toLowerCase() ?? "";
  if (search) search.hidden = !wanted && rows.length < 20;
  const found = rows.filter(({ name }) => name.toLowerCase().includes(wanted));
  const own = found.findIndex(({ mine }) => mine);
  const shown = found.filter(
    (_, index) => unfolded.has(id) || index < ROWS_AT_FIRST || Math.abs(index - own) <= 2,
  );
  fillTable(id, columns, shown);
  const more = shown.length < found.length ? [action("unfold", "Show all", id)] : [];
  refill(find(`#${id}-rest`), wanted && !found.length ? ["Nobody has that in their name."] : more);
}

export function bindLongTables() {
  onActions({ unfold: (id) => unfolded.add(id) });
  for (const search of document.querySelectorAll("[type=search]"))
    search.addEventListener("input", refresh);
}
