// Offers the matches and tournaments that the server can show.
import { dialog, find, make, onClicks } from "../shared/dom.js";
import { ask, inTurn } from "./server.js";
import { timeAgo } from "../shared/words.js";

/** @typedef {{name: string, page: string, description: string, running: boolean, ageMs: number}} Run */

/** Those that are running, and then the latest. */
export async function listRuns() {
  /** @type {Run[]} */
  const runs = await ask("runs");
  return runs.sort((a, b) => Number(b.running) - Number(a.running) || a.ageMs - b.ageMs);
}

/** @param {Run} run */
function makeItem({ name, page, description, running, ageMs }) {
  const title = make("span", make("b", name), ` · ${running ? "running" : timeAgo(ageMs)}`);
  return make("li", Object.assign(make("a", title, make("small", description)), { href: page }));
}

async function offerRuns() {
  const runs = await listRuns();
  find("#runs").replaceChildren(...runs.map(makeItem));
  find("#no-runs").hidden = runs.length > 0;
  dialog("runs").showModal();
}

export function bindRuns() {
  onClicks({ results: () => inTurn(offerRuns) });
}
