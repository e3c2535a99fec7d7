// Draws a position. It knows no rules and imports nothing, so any page can use it with board.css.
import { readFen, squaresOf } from "./notation.js";

/**
 * @typedef {"" | "white" | "black" | "arrow"} Piece
 * @typedef {{width: number, height: number, cells: Piece[]}} Layout The top rank comes first.
 * @typedef {{element: HTMLElement, index: number, x: number, y: number}} Place
 *
 * @typedef {object} BoardView
 * @property {string} fen
 * @property {string} [lastMove] Like d1-d7/g7.
 * @property {string} [hint] A move to point out.
 * @property {string[]} [lines] Up to three moves to point out by number, best first.
 * @property {string} [better] A move to point out in place of the game's next.
 * @property {string} [worse] The game's next move, where that was a mistake.
 * @property {{kind: string, sign: string}} [judgement] Of the last move.
 * @property {boolean} [flipped]
 * @property {boolean} [coordinates] On unless false.
 * @property {boolean} [animate] On unless false.
 * @property {string} [owners] For each square, in the order of the FEN: w, b or a dot.
 * @property {Record<string, string>} [counts] By an amazon's square, the moves of its region.
 * @property {string} [from] The chosen amazon.
 * @property {string} [to] Its chosen destination, where it is then drawn.
 * @property {string[]} [targets] The squares that can be chosen next.
 */

const PIECE_WORDS = { "": "empty", white: "white amazon", black: "black amazon", arrow: "arrow" };
/** @type {Record<string, string>} */
const OWNER_OF_LETTER = { w: "white", b: "black" };
const MOVE_PARTS = ["from", "to", "arrow"];
const LINE_KINDS = ["best", "second", "third"];
// In squares from the middle. Each has a corner of its own, since lines often share a square.
const NUMBER_PLACES = [
  [-0.3, -0.3],
  [0.3, -0.3],
  [-0.3, 0.3],
];
const BESIDE_THE_STEP = 0.22; // For a shot back along it, which it would hide.
const SLIDE_MS = 170;
const DENSE_ABOVE = 24;

/** @param {number} x */
const columnName = (x) => (x < 26 ? "" : "a") + String.fromCharCode(97 + (x % 26));

/** In whole degrees. @param {Place} from @param {Place} to */
const bearing = (from, to) =>
  Math.round((Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI);

/** @param {Element} element @param {string} name @param {string | undefined} value */
function mark(element, name, value) {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export class Board {
  /** @type {Map<string, Place>} */
  #squares = new Map();
  /** @type {Map<string, Piece>} */
  #drawn = new Map();
  #shape = "";
  #lines = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  #numbers = document.createElementNS("http://www.w3.org/2000/svg", "svg"); // Above the pieces.
  #linesDrawn = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.classList.add("board");
    element.role = "grid";
    this.#lines.ariaHidden = this.#numbers.ariaHidden = "true";
  }

  /** @param {string} name */
  square(name) {
    return this.#squares.get(name)?.element;
  }

  /** The square's place in the FEN's order. @param {string} name */
  indexOf(name) {
    return this.#squares.get(name)?.index ?? -1;
  }

  /** Changes only what differs from the last view. @param {BoardView} view */
  show(view) {
    const layout = readFen(view.fen);
    const rebuilt = this.#build(layout, view.flipped ?? false);
    mark(this.element, "data-fen", view.fen);
    this.element.classList.toggle("with-coordinates", view.coordinates ?? true);
    if (view.from && view.to) {
      layout.cells[this.indexOf(view.to)] = layout.cells[this.indexOf(view.from)];
      layout.cells[this.indexOf(view.from)] = "";
    }
    const before = new Map(this.#drawn);
    const last = squaresOf(view.lastMove);
    const targets = new Set(view.targets);
    for (const [name, { element, index }] of this.#squares) {
      const piece = layout.cells[index];
      const selected = name === view.from ? "from" : name === view.to ? "to" : "";
      const target = targets.has(name) ? (view.to ? "arrow" : "step") : "";
      const owner = OWNER_OF_LETTER[view.owners?.[index] ?? ""];
      this.#place(name, element, piece);
      mark(element, "data-selected", selected);
      mark(element, "data-target", target);
      mark(element, "data-last", MOVE_PARTS[last.lastIndexOf(name)]);
      mark(element, "data-owner", owner);
      mark(element, "data-judgement", name === last[1] ? view.judgement?.kind : "");
      mark(element, "data-sign", name === last[1] ? view.judgement?.sign : "");
      const moves = view.counts?.[name];
      const drawn = piece && element.querySelector(".piece");
      if (drawn) mark(drawn, "data-moves", moves);
      mark(element, "aria-selected", selected && "true");
      const notes = [target && `legal ${target}`, owner && `${owner}'s territory`];
      if (moves) notes.push(`moves in its region: ${moves}`);
      mark(element, "aria-label", [name, PIECE_WORDS[piece], ...notes.filter(Boolean)].join(", "));
    }
    const { hint, better, worse, lines: [best, second, third] = [] } = view;
    const played = view.from ? "" : view.lastMove;
    this.#drawLines({ last: played, worse, third, second, best, better, hint });
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!rebuilt && !calm && view.animate !== false) this.#animate(before, last);
  }

  /** @param {Layout} layout @param {boolean} flipped @returns {boolean} Whether it had to. */
  #build({ width, height }, flipped) {
    const shape = `${width} ${height} ${flipped}`;
    if (shape === this.#shape) return false;
    this.#shape = shape;
    const [focused] = [...this.#squares].find(([, { element }]) => element.matches(":focus")) ?? [];
    this.#squares.clear();
    this.#drawn.clear();
    this.#linesDrawn = "";
    this.#lines.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#numbers.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.element.style.setProperty("--columns", String(width));
    this.element.style.setProperty("--rows", String(height));
    this.element.classList.toggle("dense", Math.max(width, height) > DENSE_ABOVE);
    this.element.ariaLabel = `Board, ${width} by ${height}`;
    this.element.replaceChildren(this.#lines, this.#numbers);
    for (let y = 0; y < height; y++) {
      const row = this.element.appendChild(document.createElement("div"));
      const rank = flipped ? y + 1 : height - y;
      row.role = "row";
      row.dataset.rank = String(rank);
      for (let x = 0; x < width; x++) {
        const column = flipped ? width - 1 - x : x;
        const name = columnName(column) + rank;
        const element = row.appendChild(document.createElement("div"));
        element.role = "gridcell";
        element.dataset.square = name;
        element.className = (column + rank) % 2 ? "dark" : "light";
        this.#squares.set(name, { element, index: (height - rank) * width + column, x, y });
        if (y < height - 1) continue;
        const label = element.appendChild(document.createElement("span"));
        label.dataset.column = columnName(column);
        label.ariaHidden = "true";
      }
    }
    this.square(focused ?? "")?.setAttribute("tabindex", "0");
    this.square(focused ?? "")?.focus();
    return true;
  }

  /** @param {string} name @param {HTMLElement} square @param {Piece} piece */
  #place(name, square, piece) {
    if ((this.#drawn.get(name) ?? "") === piece) return;
    square.querySelector(".piece")?.remove();
    this.#drawn.delete(name);
    if (!piece) return;
    this.#drawn.set(name, piece);
    square.appendChild(document.createElement("i")).className = `piece ${piece}`;
  }

  /** @param {Record<string, string | undefined>} moves By the class to draw them with. */
  #drawLines(moves) {
    const wanted = JSON.stringify(moves);
    if (wanted === this.#linesDrawn) return;
    this.#linesDrawn = wanted;
    this.#lines.replaceChildren();
    this.#numbers.replaceChildren();
    for (const [kind, move] of Object.entries(moves)) {
      const [from, to, arrow] = squaresOf(move).map((name) => this.#squares.get(name));
      if (!from || !to || !arrow) continue;
      this.#drawLine(from, to, `${kind} step`);
      const turnsBack = bearing(to, arrow) === bearing(to, from);
      this.#drawLine(to, arrow, `${kind} shot`, turnsBack ? BESIDE_THE_STEP : 0);
      if (LINE_KINDS.includes(kind)) this.#drawNumber(arrow, kind);
    }
  }

  /** @param {Element} layer @param {string} tag @param {Record<string, string>} attributes */
  #addShape(layer, tag, attributes) {
    const shape = document.createElementNS(layer.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    return layer.appendChild(shape);
  }

  /** @param {Place} place @param {string} kind */
  #drawNumber({ x, y }, kind) {
    const index = LINE_KINDS.indexOf(kind);
    const [dx, dy] = NUMBER_PLACES[index];
    // Drawn large and scaled down, since a browser may refuse a font smaller than a pixel.
    const transform = `translate(${x + 0.5 + dx} ${y + 0.5 + dy}) scale(.01)`;
    const box = { x: "-16", y: "-16", width: "32", height: "32", rx: "8" };
    this.#addShape(this.#numbers, "rect", { class: `${kind} number`, transform, ...box });
    this.#addShape(this.#numbers, "text", { class: `${kind} number`, transform }).textContent =
      `${index + 1}`;
  }

  /** @param {Place} from @param {Place} to @param {string} classes @param {number} aside */
  #drawLine(from, to, classes, aside = 0) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const tip = Math.hypot(dx, dy) - (classes.startsWith("last") ? 0.44 : 0.1);
    if (tip < 1 && classes.startsWith("last")) return; // Between neighbours it is only clutter.
    const shapes = { shaft: `M0 0H${tip - 0.26}`, head: `M${tip} 0l-.28 -.16v.32z` };
    const turn = `rotate(${bearing(from, to)}) translate(0 ${aside})`;
    const transform = `translate(${from.x + 0.5} ${from.y + 0.5}) ${turn}`;
    for (const [part, d] of Object.entries(shapes)) {
      this.#addShape(this.#lines, "path", { class: `${classes} ${part}`, d, transform });
    }
  }

  /** @param {Map<string, Piece>} before @param {string[]} lastMove */
  #animate(before, [, shooter, arrow]) {
    /** @param {Map<string, Piece>} a @param {Map<string, Piece>} b @param {Piece} piece */
    const onlyIn = (a, b, piece) =>
      [...a.keys()].filter((name) => a.get(name) === piece && b.get(name) !== piece);
    let slid = false;
    for (const side of /** @type {const} */ (["white", "black"])) {
      const [left, came] = [onlyIn(before, this.#drawn, side), onlyIn(this.#drawn, before, side)];
      if (left.length !== 1 || came.length !== 1) continue;
      this.#slide(left[0], came[0], {}, 0);
      slid = true;
    }
    const fresh = onlyIn(this.#drawn, before, "arrow");
    if (fresh.length === 1 && fresh[0] === arrow) {
      this.#slide(shooter, arrow, { scale: 0.3, opacity: 0 }, slid ? SLIDE_MS : 0);
    }
  }

  /** @param {string} origin @param {string} target @param {Keyframe} start @param {number} delay */
  #slide(origin, target, start, delay) {
    const [from, to] = [this.#squares.get(origin), this.#squares.get(target)];
    if (!from || !to) return;
    const translate = `${(from.x - to.x) * 100}% ${(from.y - to.y) * 100}%`;
    to.element.querySelector(".piece")?.animate(
      [
        { ...start, translate, zIndex: 4 },
        { translate: "0 0", zIndex: 4 },
      ],
      { duration: SLIDE_MS, delay, easing: "ease-out", fill: "backwards" },
    );
  }
}
