// The #fragment says what is shown, so that every view has a link and Back works.

/** @import {Filter, Player, Summary} from "./types.js" */

/** @typedef {Record<string, string | number | boolean | undefined>} RouteFields */

export const VIEWS = ["standings", "pairings", "games", "faults"];

const fragment = () => new URLSearchParams(location.hash.slice(1));

export function currentView() {
  const fields = fragment();
  return fields.has("game") ? "games" : (VIEWS.find((view) => fields.has(view)) ?? VIEWS[0]);
}

/** @param {string} key */
export function numberInRoute(key) {
  const text = fragment().get(key) ?? "";
  return /^\d{1,7}$/.test(text) ? Number(text) : undefined;
}

/** In any letter case, unless that fits several. @param {Summary} summary @param {string} wanted */
function playerCalled({ players }, wanted) {
  const plain = (/** @type {string} */ name) => name.normalize().trim().toLowerCase();
  const alike = players.filter(({ name }) => plain(name) === plain(wanted));
  return alike.length === 1 ? alike[0] : alike.find(({ name }) => name === wanted);
}

/** Players go by name, which lasts when the ranks change. @param {Summary} summary */
export function filterInRoute(summary) {
  const fields = fragment();
  const names = ["player", "opponent"].map((key) => fields.get(key) ?? "");
  const [player, opponent] = names.map((name) => (name ? playerCalled(summary, name) : undefined));
  const unknown = names.find((name) => name && !playerCalled(summary, name));
  const problem = unknown
    ? `No player here is called “${unknown}”. Check the link’s spelling.`
    : "";
  return { player, opponent, forfeits: fields.has("forfeits"), problem };
}

/** True makes a bare key; false and undefined make none. @param {RouteFields} fields */
export function routeTo(fields) {
  const parts = Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([key, value]) => (value === true ? key : `${key}=${encodeURIComponent(`${value}`)}`));
  return `#${parts.join("&")}`;
}

/** @param {Partial<Filter>} filter @param {number} [game] */
export const routeToGames = ({ player, opponent, forfeits }, game) =>
  routeTo({
    games: game === undefined,
    game,
    player: player?.name,
    opponent: opponent?.name,
    forfeits,
  });

/** @param {Player} player */
export const routeToFaults = (player) => routeTo({ faults: true, player: player.name });
