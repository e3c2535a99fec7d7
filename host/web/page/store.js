// The page's one state object, and what follows from it.

/** @import {Game, Preferences, Side, State} from "./types.js" */

const PREFERENCES_KEY = "amazons-preferences";
const FLIPPED_KEY = "amazons-flipped"; // For this tab only: each can face its own way.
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
  preferences: {
    coordinates: true,
    territory: false,
    zoom: false,
    theme: "",
    clock: "",
    ...JSON.parse(localStorage.getItem(PREFERENCES_KEY) ?? "{}"),
    flipped: sessionStorage.getItem(FLIPPED_KEY) === "true",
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
  if ("flipped" in changes) sessionStorage.setItem(FLIPPED_KEY, String(changes.flipped));
}

/** Turns the board to the person, if there is just one. */
export function facePerson() {
  if (people().length === 1) prefer({ flipped: people()[0] === "black" });
}

/** News comes both as answers and as events, and so not always in order. @param {Game} game */
export function receive(game) {
  /** @type {Game | undefined} */
  const old = state.game;
  if (old && game.version <= old.version) return;
  const sameGame = old?.revision === game.revision;
  const sameTurn = sameGame && old.position.ply === game.position.ply;
  const hidesMoves = game.mode === "end" && !game.outcome && !mover(game).problem;
  update({
    game,
    receivedAt: performance.now(),
    browsed: sameGame ? state.browsed : null,
    held: hidesMoves ? (state.held ?? game.position) : null,
    entry: sameTurn && state.entry && game.steps[state.entry.from] ? state.entry : null,
  });
  if (!old && sessionStorage.getItem(FLIPPED_KEY) === null) facePerson();
}

export const shownPosition = () => state.browsed ?? state.held ?? state.game.position;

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
  const loser = opponent(outcome.winner);
  return outcome.isFault && !seats[loser].isPerson ? loser : undefined;
}
