// The card of the custom set-up.
import { button, field, find, onClicks, setText } from "../../shared/dom.js";
import { startGame } from "../games.js";
import { inTurn } from "../server.js";
import {
  adoptShownPosition,
  adoptText,
  clearBoard,
  closeSetup,
  countPieces,
  editSetup,
  fenOf,
  resize,
  sideToPlace,
} from "../setup.js";
import { SIDE_NAMES, state } from "../store.js";
import { copyText } from "../../shared/toast.js";

/** @import {Setup} from "../types.js" */

const NUMBERS = ["width", "height", "white", "black"].map((name) => field(`setup-${name}`));
/** @type {Setup | null} */
let drawn = null;

/** @param {Setup} setup @returns {[piece: string, prompt: string]} */
function promptOf(setup) {
  const side = sideToPlace(setup);
  if (setup.tool === "erase") return ["", "Click a piece to remove it."];
  if (setup.tool === "arrows") return ["arrow", "Click squares to place or remove arrows."];
  if (!side) return ["arrow", "Ready. Click squares to add arrows, or start the game."];
  const which = `${countPieces(setup.layout, side) + 1} of ${setup.amazons[side]}`;
  return [side, `Place ${SIDE_NAMES[side]}’s amazon ${which}.`];
}

/** @param {Setup} setup */
function lackOfRoom({ layout, amazons }) {
  const wanted = amazons.white + amazons.black;
  const room = layout.cells.length - countPieces(layout, "arrow");
  if (wanted <= room) return "";
  return `${wanted} amazons do not fit on ${room} squares. Use fewer, or a larger board.`;
}

export function renderSetup() {
  const { setup } = state;
  find("#main").classList.toggle("setting-up", setup !== null);
  find("#setup").hidden = !setup;
  for (const id of ["setup-clock", "new-clock"]) {
    if (document.activeElement !== field(id)) field(id).value = state.preferences.clock;
  }
  if (setup === drawn) return;
  drawn = setup;
  if (!setup) return;

  const { layout, amazons, error } = setup;
  // What is being typed, or has just been refused, stays for its author to finish.
  const fill = (/** @type {HTMLInputElement} */ input, /** @type {string | number} */ value) => {
    if (!error && document.activeElement !== input) input.value = String(value);
  };
  [layout.width, layout.height, amazons.white, amazons.black].forEach((n, i) =>
    fill(NUMBERS[i], n),
  );
  fill(field("setup-fen"), fenOf(setup));
  field("setup-turn").value = setup.turn;

  const [piece, prompt] = promptOf(setup);
  find("#setup-piece").className = piece && `piece ${piece}`;
  setText(find("#setup-prompt"), prompt);
  setText(find("#setup-error"), error || lackOfRoom(setup));
  button("setup-arrows").ariaPressed = String(setup.tool === "arrows");
  button("setup-erase").ariaPressed = String(setup.tool === "erase");
  button("setup-start").disabled = !isReady(setup);
}

/** @param {Setup} setup */
const isReady = (setup) => !setup.error && !sideToPlace(setup);

/** @param {(setup: Setup) => void} act */
const withSetup = (act) => () => state.setup && act(state.setup);

/** @param {Setup["tool"]} tool */
const toggleTool = (tool) => withSetup((now) => editSetup({ tool: now.tool === tool ? "" : tool }));

export function bindSetup() {
  /** Typing "12" passes through "1", which must not cost any piece. @type {Setup | null} */
  let beforeTyping = null;
  const readNumbers = withSetup((setup) => {
    const wrong = NUMBERS.find((input) => !input.validity.valid);
    if (wrong) {
      const name = wrong.parentElement?.textContent?.trim();
      editSetup({ error: `${name} must be a whole number from ${wrong.min} to ${wrong.max}.` });
      return;
    }
    const [width, height, white, black] = NUMBERS.map((input) => input.valueAsNumber);
    resize((beforeTyping ??= setup), width, height, { white, black });
  });
  for (const input of NUMBERS) {
    input.addEventListener("input", readNumbers);
    input.addEventListener("blur", () => (beforeTyping = null));
  }
  const [fen, turn] = [field("setup-fen"), field("setup-turn")];
  fen.addEventListener("input", () => adoptText(fen.value));
  turn.addEventListener("change", () => editSetup({ turn: turn.value }));
  onClicks({
    "setup-arrows": toggleTool("arrows"),
    "setup-erase": toggleTool("erase"),
    "setup-clear": withSetup(clearBoard),
    "setup-copy": withSetup((setup) => copyText(fenOf(setup), "FEN")),
    "setup-current": adoptShownPosition,
    "setup-cancel": () => closeSetup(true),
    "setup-start": () => inTurn(withSetup((setup) => isReady(setup) && startGame(fenOf(setup)))),
  });
}
