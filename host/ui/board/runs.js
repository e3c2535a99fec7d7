// Offers the matches and tournaments that the server can show.
import { dialog, find, make, onClicks } from "../shared/dom.js";
import { ask, inTurn } from "./server.js";

/** @typedef {{name: string, page: string, description: string, running: boolean, ageMs: number}} Run */

/** @param {Run} run */
function makeItem({ name, page, description, running, ageMs }) {
  const written = new Date(Date.now() - ageMs);
  const when = written.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const title = make("span", make("b", name), ` · ${running ? "running" : when}`);
  return make("li", Object.assign(make("a", title, make("small", description)), { href: page }));
}

async function offerRuns() {
  /** @type {Run[]} */
  const runs = await ask("runs");
  runs.sort((a, b) => Number(b.running) - Number(a.running) || a.ageMs - b.ageMs);
  find("#runs").replaceChildren(...runs.map(makeItem));
  find("#no-runs").hidden = runs.length > 0;
  dialog("runs").showModal();
}

export function bindRuns() {
  onClicks({ results: () => inTurn(offerRuns) });
}
