// Builds a page's parts, and brings those that are shown up to date.
import { make } from "./dom.js";

/** @typedef {Node | string} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function styled(tag, className, ...children) {
  const element = make(tag, ...children);
  if (className) element.className = className;
  return element;
}

/** @param {string} href @param {string} className @param {Child[]} children */
export const link = (href, className, ...children) =>
  Object.assign(styled("a", className, ...children), { href });

/** Isolated, so that a name written from the right cannot turn the text around it. */
export const nameTag = (/** @type {string} */ name) =>
  Object.assign(styled("bdi", "name", name), { title: name });

/**
 * @template {HTMLElement} Kind
 * @param {Kind} element
 * @param {Record<string, number>} shares From 0 to 1. Each becomes a percentage for the CSS.
 */
export function withShares(element, shares) {
  for (const [name, share] of Object.entries(shares)) {
    element.style.setProperty(`--${name}`, `${(100 * share).toFixed(2)}%`);
  }
  return element;
}

/**
 * @template Row
 * @typedef {[heading: Child, className: string, cell: (row: Row) => Child]} Column
 */

/** A table's head and body. @template Row @param {Column<Row>[]} columns @param {Row[]} rows */
export function tableParts(columns, rows) {
  const headings = columns.map(([heading, className]) => styled("th", className, heading));
  const cellsOf = (/** @type {Row} */ row) =>
    columns.map(([, className, cell]) => styled("td", className, cell(row)));
  return [
    make("thead", make("tr", ...headings)),
    make("tbody", ...rows.map((row) => make("tr", ...cellsOf(row)))),
  ];
}

/** @param {HTMLElement} shown @param {HTMLElement} wanted */
function copyAttributes(shown, wanted) {
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (value === null) shown.removeAttribute(name);
    else if (name === "style")
      shown.style.cssText = value; // The server's policy bars the other way.
    else shown.setAttribute(name, value);
  }
}

/**
 * As replaceChildren, but it changes only what differs. News then leaves the focus, a selection
 * and a scrolled table alone.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, children) {
  const old = [...parent.childNodes];
  for (const extra of old.slice(children.length)) extra.remove();
  children.forEach((child, index) => {
    const [shown, wanted] = [old[index], typeof child === "string" ? new Text(child) : child];
    if (!shown) return parent.append(wanted);
    if (shown.isEqualNode(wanted)) return;
    if (!(shown instanceof HTMLElement) || shown.nodeName !== wanted.nodeName) {
      return shown.replaceWith(wanted);
    }
    copyAttributes(shown, /** @type {HTMLElement} */ (wanted));
    refill(shown, [...wanted.childNodes]);
  });
}
