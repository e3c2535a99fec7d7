// The #fragment says what is shown, so that every view has a link and Back works.

/** @import {Filter, Player, Summary} from "./types.js" */

/** @typedef {Record<string, string | number | boolean | undefined>} RouteFields */

export const VIEWS = ["standings", "pairings", "games", "faults"];

export const fragment = () => new URLSearchParams(location.hash.slice(1));

export function currentView() {
  const fields = fragment();
  return fields.has("game") ? "games" : (VIEWS.find((view) => fields.has(view)) ?? VIEWS[0]);
}

/** @param {string} key */
export function numberInRoute(key) {
  const text = fragment().get(key) ?? "";
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

/**
 * By an entry's name, or else by its student's. In any letter case, unless that fits several.
 * @param {Summary} summary
 * @param {string} wanted
 */
function playersCalled({ players }, wanted) {
  const exact = (/** @type {string} */ name) => name;
  const plain = (/** @type {string} */ name) => name.normalize().trim().toLowerCase();
  for (const key of /** @type {const} */ (["name", "student"])) {
    for (const form of [exact, plain]) {
      const found = players.filter((one) => one[key] && form(one[key]) === form(wanted));
      if (found.length) return found;
    }
  }
  return [];
}

/** Players go by name, which lasts when the ranks change. @param {Summary} summary */
export function filterInRoute(summary) {
  const fields = fragment();
  let problem = "";
  const [player, opponent] = ["player", "opponent"].map((key) => {
    const name = fields.get(key);
    if (!name) return undefined;
    const found = playersCalled(summary, name);
    if (found.length === 1) return found[0];
    problem ||= found.length
      ? `Several players are called “${name}”. Link to one of ${found.map((one) => one.name).join(", ")}.`
      : `No player here is called “${name}”. Check the link’s spelling.`;
    return undefined;
  });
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
