// Each side's card: who plays it, its clock, and what its bot is thinking.
import { find, make, setText } from "../../shared/dom.js";
import { opponent } from "../../shared/notation.js";
import { countOf } from "../../shared/words.js";
import { command, inTurn } from "../server.js";
import { SIDE_NAMES, nearSide, playerName, state, troubledSide } from "../store.js";
import { backToGame } from "../study.js";
import { bindRating, renderRating } from "./rating.js";

/** @import {Seat, Side} from "../types.js" */

const TICK_MS = 100;
const LOW_MS = 10_000;
const cards = { bottom: find("#seat-bottom"), top: find("#seat-top") };
let playersListed = "";
let wasFlipped = false;

/** @param {HTMLElement} card */
const sideOf = (card) => (card === cards.bottom ? nearSide() : opponent(nearSide()));

/** @param {HTMLElement} card @returns {HTMLSelectElement} */
const pickerOf = (card) => find("select", card);

/** @param {HTMLSelectElement} picker */
function listPlayers(picker) {
  /** @type {Map<string, HTMLElement>} */
  const groups = new Map([["", picker]]);
  picker.replaceChildren();
  state.game.players.forEach(({ label, group }, id) => {
    if (!groups.has(group)) {
      groups.set(group, picker.appendChild(Object.assign(make("optgroup"), { label: group })));
    }
    groups.get(group)?.append(new Option(label, String(id)));
  });
  delete picker.dataset.shown;
}

/** @param {number} ms */
function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return ms < LOW_MS ? `${text}.${Math.floor(ms / 100) % 10}` : text;
}

/** @param {number} ms */
const secondsText = (ms) => `${(ms / 1000).toFixed(ms < LOW_MS ? 1 : 0)} s`;

/** Its clock, and how long its bot has been thinking. @param {HTMLElement} card */
function renderTimes(card) {
  const { seats, clockRuns, position, timeRunning, timeAllowed } = state.game;
  const side = sideOf(card);
  const { clock, thinking } = seats[side];
  const spent = clockRuns && position.toMove === side ? performance.now() - state.receivedAt : 0;
  const thought = `${secondsText(timeRunning + spent)} of ${secondsText(timeAllowed)}`;
  setText(find(".thought", card), thinking ? thought : "");
  const face = find(".clock", card);
  face.hidden = clock === null;
  if (clock === null) return;
  const left = Math.max(clock - spent, 0);
  face.classList.toggle("low", left < LOW_MS);
  setText(face, clockText(left));
}

/** @param {Seat} seat */
function figuresOf({ depth, score, nodes, remark }) {
  const figures = [depth && `depth ${depth}`, score && `score ${score}`];
  return [...figures, nodes && countOf(nodes, "node"), remark].filter(Boolean).join(" · ");
}

/** @param {Seat} seat @param {boolean} toMove */
function activityOf(seat, toMove) {
  if (seat.isGuest && !seat.hasCome && !state.game.outcome) return "invited";
  if (seat.starting) return "starting…";
  if (seat.thinking) return "thinking…";
  return toMove && !seat.problem ? "to move" : "";
}

/** @param {HTMLElement} card */
function renderSeat(card) {
  const { seats, outcome, position, may } = state.game;
  const side = sideOf(card);
  const seat = seats[side];
  const toMove = !outcome && position.toMove === side;
  card.ariaLabel = SIDE_NAMES[side];
  card.classList.toggle("to-move", toMove);
  card.classList.toggle("thinking", seat.thinking || seat.starting);
  find(".piece", card).className = `piece ${side}`;
  const earlier = seat.playedBy && ` · played by ${seat.playedBy}`;
  setText(find(".side", card), SIDE_NAMES[side] + earlier);
  setText(find(".turn", card), outcome?.winner === side ? "winner" : activityOf(seat, toMove));

  // Setting it on any other news would disturb someone who is choosing.
  const picker = pickerOf(card);
  picker.hidden = !may.own || seat.isGuest;
  find(".name", card).hidden = !picker.hidden;
  setText(find(".name", card), playerName(side) + (seat.isGuest && seat.isMine ? " (you)" : ""));
  picker.ariaLabel = `${SIDE_NAMES[side]} player`;
  if (picker.dataset.shown !== `${side} ${seat.player}`) picker.value = String(seat.player);
  picker.dataset.shown = `${side} ${seat.player}`;
  renderRating(card, side);

  // Its room is kept between searches, so that the page does not jump.
  const troubled = troubledSide() === side;
  const isSilent = seat.isPerson || !seat.searches || !may.analyse;
  find(".search", card).hidden = isSilent || (troubled && !figuresOf(seat));
  setText(find(".figures", card), figuresOf(seat) || "Its search shows here, if it reports one.");
  setText(find(".line", card), seat.line.join(" "));
  find(".search", card).title = `${figuresOf(seat)}\n${seat.line.join(" ")}`.trim();
  find(".search", card).dataset.side = find("summary", card).dataset.side = SIDE_NAMES[side];
  /** @type {HTMLDetailsElement} */
  const stderr = find("details", card);
  stderr.hidden = !seat.errors;
  setText(find("pre", card), seat.errors.trimEnd());
  renderTimes(card);
}

export function renderSeats() {
  const players = JSON.stringify(state.game.players);
  for (const card of Object.values(cards)) {
    if (players !== playersListed) listPlayers(pickerOf(card));
    renderSeat(card);
  }
  playersListed = players;
  // A flip swaps what the cards show, and the focus stays with its side.
  const [top, bottom] = [pickerOf(cards.top), pickerOf(cards.bottom)];
  if (
    state.preferences.flipped !== wasFlipped &&
    [top, bottom].some((one) => one.matches(":focus"))
  ) {
    (top.matches(":focus") ? bottom : top).focus();
  }
  wasFlipped = state.preferences.flipped;
}

export function bindSeats() {
  /** @type {HTMLTemplateElement} */
  const template = find("#seat");
  for (const card of Object.values(cards)) {
    card.append(template.content.cloneNode(true));
    const picker = pickerOf(card);
    picker.addEventListener("change", () => {
      backToGame(); // The new player moves there.
      command("seat", { side: sideOf(card), player: picker.value });
      inTurn(() => {
        delete picker.dataset.shown; // If it was refused, the old choice must come back.
        renderSeat(card);
      });
    });
    bindRating(card, () => sideOf(card));
    setInterval(() => state.game?.clockRuns && renderTimes(card), TICK_MS);
  }
}
