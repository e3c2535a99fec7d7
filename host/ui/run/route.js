// The views of a run's page, and their #fragments.
import { fragment, routeTo } from "../shared/fragment.js";

/** @import {Filter, Player, Summary} from "./types.js" */

export const VIEWS = ["standings", "pairings", "games", "faults"];

export function currentView() {
  const fields = fragment();
  return fields.has("game") ? "games" : (VIEWS.find((view) => fields.has(view)) ?? VIEWS[0]);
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
