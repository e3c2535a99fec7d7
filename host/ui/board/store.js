// The page's one state object, and what follows from it.
import { startsWith, withLine } from "./lines.js";

/** @import {Game, Preferences, Side, State} from "./types.js" */

const PREFERENCES_KEY = "amazons-preferences";
// For this tab only: each can face its own way, and a new one sets no engine to work.
const OF_THIS_TAB = /** @type {const} */ (["flipped", "analysis", "reviewed"]);
export const SIDES = /** @type {const} */ (["white", "black"]);
export const SIDE_NAMES = { white: "White", black: "Black" };

/** @param {string} name @returns {unknown} Null if this tab has not chosen. */
const tabChoice = (name) => JSON.parse(sessionStorage.getItem(`amazons-${name}`) ?? "null");

/** @param {string} name @param {unknown} value */
const keepForTab = (name, value) =>
  sessionStorage.setItem(`amazons-${name}`, JSON.stringify(value));

/** Nothing is drawn, and no input is taken, until the first `game` has come. */
export const state = /** @type {State} */ ({
  receivedAt: 0,
  browsed: null,
  cameFrom: 0,
  sideLines: /** @type {string[][]} */ ([]),
  held: null,
  entry: null,
  dragging: false,
  setup: null,
  analysis: null,
  review: null,
  preferences: {
    coordinates: true,
    territory: false,
    zoom: false,
    theme: "",
    clock: "",
    ...JSON.parse(localStorage.getItem(PREFERENCES_KEY) ?? "{}"),
    flipped: tabChoice("flipped") ?? false,
    analysis: tabChoice("analysis") ?? false,
    reviewed: tabChoice("reviewed") ?? 0,
  },
});

/** @type {(() => void)[]} */
const renderers = [];

/** @param {(() => void)[]} more */
export function renderWith(...more) {
  renderers.push(...more);
}

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const render of renderers) render();
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  update({ preferences: { ...state.preferences, ...changes } });
  localStorage.setItem(PREFERENCES_KEY, JSON.stringify(state.preferences));
  for (const name of OF_THIS_TAB) {
    if (name in changes) keepForTab(name, changes[name]);
  }
}

/** Turns the board to the person, if there is just one. */
export function facePerson() {
  if (people().length === 1) prefer({ flipped: people()[0] === "black" });
}

/** @param {string[][]} lines */
export function setSideLines(lines) {
  keepForTab("side-lines", { serial: state.game.serial, lines });
  update({ sideLines: lines });
}

/** Those that this tab had before a reload. @param {Game} game */
function storedSideLines(game) {
  const stored = /** @type {{serial: number, lines: string[][]} | null} */ (
    tabChoice("side-lines")
  );
  return stored?.serial === game.serial ? stored.lines : [];
}

/** News comes both as answers and as events, and so not always in order. @param {Game} game */
export function receive(game) {
  /** @type {Game | undefined} */
  const old = state.game;
  if (old && game.version <= old.version) return;
  const sameGame = old?.revision === game.revision;
  const sameSerial = old?.serial === game.serial;
  const sameTurn = sameGame && old.position.ply === game.position.ply;
  const keepsEntry = state.browsed
    ? sameSerial
    : sameTurn && old.awaitsPerson === game.awaitsPerson;
  const hidesMoves = game.mode === "end" && !game.outcome && !mover(game).problem;
  update({
    game,
    receivedAt: performance.now(),
    browsed: sameSerial ? state.browsed : null,
    held: hidesMoves ? (state.held ?? game.position) : null,
    entry: keepsEntry ? state.entry : null,
    sideLines: sameSerial ? state.sideLines : storedSideLines(game),
  });
  // The game has taken another course, and the old one is kept as a side line.
  if (sameSerial && !startsWith(game.moves, old.moves)) {
    setSideLines(withLine(state.sideLines, old.moves));
  }
  if (!old && tabChoice("flipped") === null) facePerson();
}

export const shownPosition = () => state.browsed ?? state.held ?? state.game.position;

export const isAnalysing = () => state.preferences.analysis && !state.setup;

/** Nothing while the latest news is still of another position. */
export const shownAnalysis = () =>
  isAnalysing() && state.analysis?.fen === shownPosition().fen ? state.analysis : null;

export const isReviewing = () => state.preferences.reviewed === state.game.serial && !state.setup;

/** One for each position from the start, as far as the review has got with these moves. */
export function reviewedPoints() {
  const points = (isReviewing() && state.review?.points) || [];
  const parting = points.findIndex(({ move }, ply) => ply && move !== state.game.moves[ply - 1]);
  return parting < 0 ? points : points.slice(0, parting);
}

/** @param {Game} game */
export const mover = (game) => game.seats[game.position.toMove];

/** @param {Side} side @returns {Side} */
export const opponent = (side) => (side === "white" ? "black" : "white");

export const people = () => SIDES.filter((side) => state.game.seats[side].isPerson);

/** @param {Side} side */
export const playerName = (side) => state.game.players[state.game.seats[side].player].label;

/** The side whose bot has forfeited or cannot start, if any. @returns {Side | undefined} */
export function troubledSide() {
  const { outcome, seats, position } = state.game;
  if (!outcome) return [position.toMove, opponent(position.toMove)].find((s) => seats[s].problem);
  return outcome.isOpen ? opponent(outcome.winner) : undefined;
}
