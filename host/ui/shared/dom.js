// Small helpers for the document. Text only ever goes in as text.

/**
 * @template {Element} [Kind=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {Kind}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}.`);
  return /** @type {Kind} */ (element);
}

/** @param {string} id @returns {HTMLButtonElement} */
export const button = (id) => find(`#${id}`);

/** An input, a select or a text area. @param {string} id @returns {HTMLInputElement} */
export const field = (id) => find(`#${id}`);

/** @param {string} id @returns {HTMLDialogElement} */
export const dialog = (id) => find(`#${id}-dialog`);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * Leaves the same text alone, so that a selection lasts and a screen reader says nothing twice.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Record<string, () => unknown>} handlers By the id of the button. */
export function onClicks(handlers) {
  for (const [id, handler] of Object.entries(handlers)) {
    button(id).addEventListener("click", () => handler());
  }
}

/** @param {string} id Of an input. @param {(file: File) => void} take */
export function onFileChosen(id, take) {
  field(id).addEventListener("change", () => {
    const file = field(id).files?.[0];
    if (file) take(file);
    field(id).value = ""; // So that the same file can be chosen again.
  });
}

/** @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(make("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {string} sheet Empty if the icons are in the page itself. @param {ParentNode} root */
export function drawIcons(sheet = "shared/icons.svg", root = document) {
  for (const element of root.querySelectorAll("[data-icon]")) {
    const shape = makeShape("use", { href: `${sheet}#${element.getAttribute("data-icon")}` });
    element.prepend(makeShape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, shape));
  }
}

/** As make, for SVG. @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function makeShape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}
