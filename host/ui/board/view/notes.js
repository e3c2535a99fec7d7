// The card in which the move shown gets a comment and a mark.
import { button, field, find, make, onClicks, setText } from "../../shared/dom.js";
import { Refusal } from "../../shared/requests.js";
import { MOVE_MARKS, describeMark } from "../marks.js";
import { command, inTurn, send } from "../server.js";
import { prefer, state, update } from "../store.js";
import { deleteLine, promoteLine, shownMoves } from "../study.js";
import { sharedLength } from "../tree.js";

const TEXTS = /** @type {const} */ (["comment", "preface"]);
const markButtons = MOVE_MARKS.map((mark) => make("button", describeMark(mark)[0]));
/** The move that the card is about. It stays while a text for it is being written or sent. */
let subject = { game: "", moves: /** @type {string[]} */ ([]) };
/** @type {Set<string>} */
const unsent = new Set();
/** The news at which the server last gave no answer. @type {unknown} */
let failedAt = null;

const isOpen = () => state.preferences.notes && state.game.may.write && !state.setup;

/** One request takes all that has been typed meanwhile. @param {string} name */
function sendText(name) {
  inTurn(async () => {
    if (!unsent.has(name)) return;
    const text = field(name).value;
    const query = { game: subject.game, preface: name === "preface" ? 1 : undefined };
    try {
      await send("comment", query, `${subject.moves.join(" ")}\n${text}`);
    } catch (error) {
      if (error instanceof Refusal) unsent.delete(name);
      else failedAt = state.game;
      throw error;
    }
    if (field(name).value === text) unsent.delete(name);
    update({});
  });
}

export function renderNotes() {
  if (failedAt && failedAt !== state.game) {
    failedAt = null;
    unsent.forEach(sendText);
  }
  button("annotate").ariaPressed = String(isOpen());
  find("#notes").hidden = !isOpen();
  if (!isOpen() || unsent.size > 0) return;
  const isWriting = TEXTS.some((name) => field(name) === document.activeElement);
  const stays = isWriting && subject.game === state.game.id;
  if (!stays) subject = { game: state.game.id, moves: shownMoves() };
  const { tree } = state;
  const { moves } = subject;
  const node = tree.find(moves);
  const annotation = tree.annotation(node ?? -1);
  setText(find("#notes h2"), moves.length ? `${moves.length}. ${moves.at(-1)}` : "The start");
  for (const name of TEXTS) {
    field(name).disabled = node === undefined;
    // The server trims a text, which must not take a space from under the cursor.
    if (!stays || field(name).value.trim() !== annotation[name])
      field(name).value = annotation[name];
  }
  find("#before-move").hidden = moves.length === 0 && !annotation.preface;
  markButtons.forEach((element, index) => {
    element.disabled = !node;
    element.ariaPressed = String(annotation.marks.includes(MOVE_MARKS[index]));
  });
  const isInGame = sharedLength(moves, tree.played) === moves.length;
  button("promote").disabled = button("delete-line").disabled = isInGame || !node;
}

export function bindNotes() {
  markButtons.forEach((element, index) => {
    element.title = element.ariaLabel = describeMark(MOVE_MARKS[index])[1];
    element.addEventListener("click", () => {
      const mark = element.ariaPressed === "true" ? 0 : MOVE_MARKS[index];
      command("mark", { mark }, subject.moves);
    });
  });
  find("#move-marks").append(...markButtons);
  for (const name of TEXTS) {
    field(name).addEventListener("input", () => {
      unsent.add(name);
      sendText(name);
    });
    field(name).addEventListener("keydown", ({ key }) => key === "Escape" && field(name).blur());
    field(name).addEventListener("blur", () => inTurn(() => update({})));
  }
  addEventListener("beforeunload", (event) => unsent.size > 0 && event.preventDefault());
  onClicks({
    annotate: () => {
      prefer({ notes: !isOpen() });
      if (isOpen()) field("comment").focus();
    },
    promote: () => promoteLine(subject.moves),
    "delete-line": () => deleteLine(subject.moves),
  });
}
