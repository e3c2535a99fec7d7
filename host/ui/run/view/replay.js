// One game on the board, a move at a time.
import { Board } from "../../shared/board.js";
import { button, find, make, onClicks, setText } from "../../shared/dom.js";
import { refill, styled } from "../../shared/elements.js";
import { failureBoxes } from "../../shared/failure.js";
import { numberInRoute, routeTo } from "../../shared/fragment.js";
import { opponent } from "../../shared/notation.js";
import { howItLost } from "../../shared/reasons.js";
import { countOf, duration } from "../../shared/words.js";
import { viewAfter } from "../positions.js";
import { playerTag } from "../students.js";
import { isForfeit, moverOf, scoreOf } from "../words.js";

/** @import {Game, Side, Summary} from "../types.js" */

const AUTOPLAY_MS = 600;
const replayBoard = new Board(find("#board"));
const replay = { game: /** @type {Game | null} */ (null), ply: 0, flipped: false, timer: 0 };

export const replayedGame = () => replay.game;

/** @param {Game} game @param {Side} side */
export const sideLine = (game, side) =>
  styled(
    "span",
    game.winner === side ? "side won" : "side",
    Object.assign(styled("i", `piece ${side}`), { role: "img", ariaLabel: side }),
    playerTag(game[side]),
    make("b", game.winner ? `${Number(game.winner === side)}` : ""),
  );

/** @param {Game} game @param {Pick<Summary, "players">} summary */
function resultParts(game, { players }) {
  const round = game.round ? ` · round ${game.round}` : "";
  const title = styled(
    "p",
    "aside",
    `Game ${game.id}${round} · ${countOf(game.moves.length, "move")}`,
  );
  const parts = [title, sideLine(game, "white"), sideLine(game, "black")];
  if (game.interrupted) return [...parts, make("p", "Interrupted. It does not count.")];
  if (!game.winner) return [...parts, make("p", "In progress.")];
  const loser = game[opponent(game.winner)];
  const entry = players.find(({ name }) => name === loser);
  const absent = entry && !entry.canStart;
  const how = absent ? "could not start" : howItLost(game.reason ?? "");
  const detail = absent ? entry.problem : (game.cause ?? game.detail);
  const ending = styled("p", isForfeit(game) ? "error" : "", playerTag(loser), ` ${how}.`);
  return [...parts, ending, ...failureBoxes(detail ?? "", (absent ? entry : game).stderr)];
}

/** @param {Game} game @param {number} index */
function moveItem(game, index) {
  const time = game.times_ms[index];
  const item = make(
    "button",
    make("small", `${index + 1}`),
    styled("i", `piece ${moverOf(game, index)}`),
    make("span", game.moves[index]),
    styled("span", "score", scoreOf(game, index)),
    styled("small", "time", time === null ? "opening" : time === undefined ? "" : duration(time)),
  );
  item.tabIndex = -1; // The arrow keys go through them.
  item.value = `${index + 1}`;
  return make("li", item);
}

/** @param {number} wanted @param {boolean} [animate] */
function showPly(wanted, animate = true) {
  const { game, flipped } = replay;
  if (!game) return;
  const ply = Math.min(Math.max(wanted, 0), game.moves.length);
  const moved = ply !== replay.ply || !animate;
  replay.ply = ply;
  replayBoard.show({ ...viewAfter(game, ply), flipped, animate });
  button("to-start").disabled = button("move-back").disabled = ply === 0;
  button("to-end").disabled = button("move-on").disabled = ply === game.moves.length;
  // A league's page needs these two for its way back.
  const [version, member] = ["version", "member"].map(numberInRoute);
  find("#permalink").setAttribute("href", routeTo({ game: game.id, move: ply, version, member }));
  setText(find("#announcer"), ply ? `Move ${ply}: ${game.moves[ply - 1]}` : "The start");
  const list = find("#moves");
  const items = list.querySelectorAll("button");
  items.forEach((item, index) => (item.ariaCurrent = index === ply - 1 ? "step" : null));
  // Not scrollIntoView, which on a phone would also scroll the board away.
  if (moved) list.scrollTop = (items[ply - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

/** @param {boolean} on */
export function setAutoplay(on) {
  clearInterval(replay.timer);
  replay.timer = on ? setInterval(autoplayStep, AUTOPLAY_MS) : 0;
  button("autoplay").ariaLabel = on ? "Pause" : "Play";
  const icon = find("#autoplay use");
  icon.setAttribute("href", `${icon.getAttribute("href")?.split("#")[0]}#${on ? "pause" : "step"}`);
}

function autoplayStep() {
  showPly(replay.ply + 1);
  if (replay.ply === replay.game?.moves.length) setAutoplay(false);
}

/** @param {number} ply */
export function goToPly(ply) {
  setAutoplay(false);
  showPly(ply);
}

/**
 * Another game opens at its end. The same one keeps its place, or keeps up if it was at its end.
 * @param {Game | null} game
 * @param {Pick<Summary, "players">} summary
 */
export function showGame(game, summary) {
  const before = replay.game;
  replay.game = game;
  find("#replay").hidden = !game;
  const same = game !== null && before?.id === game.id;
  if (!same) setAutoplay(false);
  if (!game) return;
  refill(find("#result"), resultParts(game, summary));
  refill(
    find("#moves"),
    game.moves.map((_, index) => moveItem(game, index)),
  );
  showPly(same && replay.ply < before.moves.length ? replay.ply : Infinity, same);
}

/** @type {Record<string, string>} */
const BUTTON_OF_KEY = {
  arrowleft: "move-back",
  arrowright: "move-on",
  home: "to-start",
  end: "to-end",
  p: "autoplay",
  f: "turn-board",
};

/** @param {KeyboardEvent} event @param {(step: 1 | -1) => void} [openNeighbour] */
export function onReplayKey(event, openNeighbour) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const target = /** @type {Element} */ (event.target);
  // A menu keeps the focus after a choice. Letters find a name in it, but the rest are the replay's.
  if (target.matches(event.key.length === 1 ? "select, pre" : "pre")) return;
  const key = event.key.toLowerCase();
  if (key in BUTTON_OF_KEY) button(BUTTON_OF_KEY[key]).click();
  else if (key === "j" || key === "k") openNeighbour?.(key === "j" ? 1 : -1);
  else return;
  event.preventDefault();
}

export function bindReplay() {
  onClicks({
    "to-start": () => goToPly(0),
    "move-back": () => goToPly(replay.ply - 1),
    "move-on": () => goToPly(replay.ply + 1),
    "to-end": () => goToPly(Infinity),
    autoplay: () => {
      if (!replay.timer && replay.ply === replay.game?.moves.length) showPly(0);
      setAutoplay(!replay.timer);
    },
    "turn-board": () => {
      replay.flipped = !replay.flipped;
      showPly(replay.ply);
    },
  });
  find("#moves").addEventListener("click", ({ target }) => {
    const item = /** @type {Element} */ (target).closest("button");
    if (item) goToPly(Number(item.value));
  });
}
