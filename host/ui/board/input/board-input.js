// Turns clicks, drags, touches and keys on the board into choices of squares.

const DRAG_PIXELS = 6;
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Handlers
 * @property {(square: string) => void} choose
 * @property {(square: string) => void} pickUp
 * @property {(square: string | undefined) => void} drop
 * @property {() => void} cancel
 */

/** @param {EventTarget | null} target @returns {HTMLElement | null} */
const squareAt = (target) => (target instanceof Element ? target.closest("[data-square]") : null);

/** @param {HTMLElement} board @param {Handlers} handlers */
function bindPointer(board, handlers) {
  /** @type {{square: HTMLElement, x: number, y: number, piece: HTMLElement | null} | null} */
  let press = null;
  let dragged = false;

  board.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const square = squareAt(event.target);
    dragged = false;
    if (!square?.hasAttribute("data-movable")) return;
    press = { square, x: event.clientX, y: event.clientY, piece: square.querySelector(".piece") };
  });
  addEventListener("pointermove", (event) => {
    if (!press?.piece || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (!dragged && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    if (!dragged) handlers.pickUp(press.square.dataset.square ?? "");
    dragged = true;
    press.piece.classList.add("dragged");
    press.piece.style.translate = `${dx}px ${dy}px`;
  });
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!press || !event.isPrimary) return;
    press.piece?.classList.remove("dragged");
    press.piece?.style.removeProperty("translate");
    press = null;
    if (!dragged) return;
    const under = document.elementFromPoint(event.clientX, event.clientY);
    handlers.drop(event.type === "pointerup" ? squareAt(under)?.dataset.square : undefined);
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);

  board.addEventListener("click", (event) => {
    const name = squareAt(event.target)?.dataset.square;
    const endsDrag = dragged && event.detail > 0; // A screen reader's click has no press.
    if (name && !endsDrag) handlers.choose(name);
  });
  board.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    handlers.cancel();
  });
  // The mouse leaves the focus off the board, so that the arrow keys still go through the moves.
  board.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}

/** @param {HTMLElement} board @param {Handlers} handlers */
function bindKeys(board, handlers) {
  board.addEventListener("keydown", (event) => {
    const square = squareAt(event.target);
    if (!square || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" || event.key === " ") {
      handlers.choose(square.dataset.square ?? "");
    } else if (event.key in STEPS) {
      const [dx, dy] = STEPS[event.key];
      const rows = [...board.querySelectorAll("[role=row]")];
      const y = rows.findIndex((row) => row.contains(square));
      const next = squareAt(rows[y + dy]?.children[[...rows[y].children].indexOf(square) + dx]);
      if (next) {
        next.tabIndex = 0;
        next.focus();
        square.removeAttribute("tabindex");
      }
    } else {
      return;
    }
    event.preventDefault();
  });
}

/** @param {HTMLElement} board @param {Handlers} handlers */
export function bindBoardInput(board, handlers) {
  bindPointer(board, handlers);
  bindKeys(board, handlers);
}

/** The board is one stop for Tab, at first its bottom left square. @param {HTMLElement} board */
export function keepTabStop(board) {
  if (board.querySelector("[tabindex]")) return;
  board.lastElementChild?.firstElementChild?.setAttribute("tabindex", "0");
}
