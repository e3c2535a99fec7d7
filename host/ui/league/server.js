// Asks the server for what is shown, again and again, and sends it what the user does.
import { find, saveFile, setText } from "../shared/dom.js";
import { callServer } from "../shared/requests.js";
import { toast } from "../shared/toast.js";
import { messageOf } from "../shared/words.js";

/** @import {Query} from "../shared/requests.js" */

const POLL_MS = 3000;
const EAGER_POLL_MS = 700;
const EAGER_FOR_MS = 20_000; // After the user has acted, and waits for what comes of it.
const LONGEST_ANSWER_MS = 30_000;

export const league = /** @type {import("./types.js").League} */ ({});
/** The latest of each route. @type {Map<string, {at: number, answer: unknown}>} */
const answers = new Map();
let round = new AbortController();
let timer = 0;
let eagerUntil = 0;
let render = async () => {};

/**
 * For drawing: it fails if a later drawing has begun, so an old answer never covers a new one.
 * @param {string} route
 * @param {Query} [query]
 * @param {number} [goodForMs] With no query: how old an answer will do, if the user has not acted.
 * @returns {Promise<any>}
 */
export async function ask(route, query = {}, goodForMs = 0) {
  const known = answers.get(route);
  if (known && Date.now() - known.at < goodForMs) return known.answer;
  const answer = await (await callServer(route, query, { signal: round.signal })).json();
  answers.set(route, { at: Date.now(), answer });
  return answer;
}

/** @param {string} route @param {Query} query @param {BodyInit} [body] */
export const post = async (route, query, body = "") =>
  (await callServer(route, query, { body })).json();

/** @param {string} name @param {string} route @param {Query} query */
export const download = async (name, route, query) =>
  saveFile(name, await (await callServer(route, query)).blob());

export async function refresh() {
  round.abort();
  const mine = (round = new AbortController());
  clearTimeout(timer);
  timer = setTimeout(refresh, LONGEST_ANSWER_MS);
  const problem = await render().then(() => "", messageOf);
  if (mine !== round) return;
  setText(find("#notice"), problem);
  if (problem) answers.clear(); // A server that was started again may have other terms.
  clearTimeout(timer);
  const wait = Date.now() < eagerUntil && !problem ? EAGER_POLL_MS : POLL_MS;
  timer = setTimeout(() => document.hidden || refresh(), wait);
}

function refreshAll() {
  answers.clear();
  return refresh();
}

/** @param {() => Promise<void>} draw */
export function keepDrawing(draw) {
  render = draw;
  document.addEventListener("visibilitychange", () => document.hidden || refreshAll());
  refresh();
}

/** @param {() => unknown} task @param {string} [place] Where a refusal stays, and is no toast. */
export async function act(task, place) {
  const tell = (/** @type {string} */ text) => (place ? setText(find(place), text) : toast(text));
  if (place) tell("");
  try {
    await task();
    eagerUntil = Date.now() + EAGER_FOR_MS;
  } catch (error) {
    tell(messageOf(error));
  }
  await refreshAll();
}
