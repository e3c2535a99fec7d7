// The page's one state object, and what follows from it.
import { opponent } from "../shared/notation.js";
import { Tree } from "./tree.js";
import { storePreferences, storedPreferences } from "../shared/preferences.js";

/** @import {Game, Preferences, Side, State} from "./types.js" */

// For this tab only: each can face its own way, and a new one sets no engine to work.
const TAB_KEY = "amazons-tab";
const OF_THIS_TAB = {
  flipped: false,
  faced: "",
  analysis: false,
  explorer: false,
  notes: false,
  reviewed: "",
};
export const SIDES = /** @type {const} */ (["white", "black"]);
export const SIDE_NAMES = { white: "White", black: "Black" };

/** Nothing is drawn, and no input is taken, until the first `game` has come. */
export const state = /** @type {State} */ ({
  receivedAt: 0,
  browsed: null,
  held: null,
  entry: null,
  dragging: false,
  setup: null,
  analysis: null,
  review: null,
  hint: null,
  lesson: null,
  explored: null,
  unfinished: null,
  preferences: {
    coordinates: true,
    territory: false,
    zoom: false,
    clock: "",
    ...storedPreferences(),
    ...OF_THIS_TAB,
    ...JSON.parse(sessionStorage.getItem(TAB_KEY) ?? "{}"),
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
  if (state.hint && (state.hint.fen !== shownPosition().fen || !state.game.may.analyse))
    state.hint = null;
  if (!state.browsed) state.lesson = null;
  for (const render of renderers) render();
}

/** @param {Partial<Preferences>} changes */
export function prefer(changes) {
  update({ preferences: { ...state.preferences, ...changes } });
  storePreferences(changes);
  sessionStorage.setItem(TAB_KEY, JSON.stringify(state.preferences, Object.keys(OF_THIS_TAB)));
}

/** Turns the board to this tab's person, if there is just one. */
export function facePerson() {
  const flipped = mySides().length === 1 ? mySides()[0] === "black" : state.preferences.flipped;
  prefer({ flipped, faced: state.game.id });
}

/** @param {Game} game @param {Partial<State>} changes */
function take(game, changes) {
  const hidesMoves = game.mode === "end" && !game.outcome && !mover(game).problem;
  const held = hidesMoves ? (game.id === state.game?.id && state.held) || game.position : null;
  update({ game, receivedAt: performance.now(), held, ...changes });
}

/** Puts a game on the board, at its latest position. @param {Game} game */
export function enter(game) {
  take(game, { tree: new Tree(game.tree), browsed: null, entry: null, review: null, hint: null });
  if (state.preferences.faced !== game.id) facePerson();
}

/** News comes both as answers and as events, and so not always in order. @param {Game} game */
export function receive(game) {
  const old = state.game;
  if (game.id !== old.id || game.version < old.version) return;
  // A thinking bot sends much news, which must not cost a long list of moves anything.
  const isSameTree = JSON.stringify(game.tree) === JSON.stringify(old.tree);
  const isSameTurn = old.position.fen === game.position.fen && old.may.move === game.may.move;
  const keepsEntry = state.browsed ? game.may.analyse : isSameTurn;
  take(game, {
    tree: isSameTree ? state.tree : new Tree(game.tree),
    entry: keepsEntry ? state.entry : null,
  });
}

/** Its place in the menu of players. */
export const PERSON = 0;

export const shownPosition = () => state.browsed ?? state.held ?? state.game.position;

const mayStudy = () => state.game.may.analyse && !state.setup;

/** A lesson waits for an answer, which nothing may give away. */
export const isPuzzling = () => ["asking", "judging"].includes(state.lesson?.phase ?? "");

export const isAnalysing = () => state.preferences.analysis && mayStudy() && !isPuzzling();

export const isExploring = () => state.preferences.explorer && mayStudy() && state.game.may.write;

/** Nothing while the latest news is still of another position. */
export const shownAnalysis = () =>
  isAnalysing() && state.analysis?.fen === shownPosition().fen ? state.analysis : null;

export const isReviewing = () => state.preferences.reviewed === state.game.id && mayStudy();

/** One for each position from the start, as far as the review has got with these moves. */
export function reviewedPoints() {
  const points = (isReviewing() && state.review?.points) || [];
  const parting = points.findIndex(({ move }, ply) => ply && move !== state.tree.played[ply - 1]);
  return parting < 0 ? points : points.slice(0, parting);
}

/** @param {Game} game */
export const mover = (game) => game.seats[game.position.toMove];

export const people = () => SIDES.filter((side) => state.game.seats[side].isPerson);

/** Those for which this tab makes the moves. */
export const mySides = () => people().filter((side) => state.game.seats[side].isMine);

/** @returns {Side} */
export const nearSide = () => (state.preferences.flipped ? "black" : "white");

/** Who makes it. The first is 1. @param {number} ply */
export const sideOfMove = (ply) =>
  ply % 2 ? state.game.firstToMove : opponent(state.game.firstToMove);

/** @param {Side} side */
export function playerName(side) {
  const { label, isPerson, isGuest } = state.game.seats[side];
  return isPerson && !isGuest && !state.game.may.own ? "Your host" : label;
}

/** The side whose bot has forfeited or cannot start, if any. @returns {Side | undefined} */
export function troubledSide() {
  const { outcome, seats, position } = state.game;
  if (!outcome) return [position.toMove, opponent(position.toMove)].find((s) => seats[s].problem);
  return outcome.isOpen ? opponent(outcome.winner) : undefined;
}
