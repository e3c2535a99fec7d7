// Requests to the server, and its news.
import { find } from "../shared/dom.js";
import { receive, state, update } from "./store.js";
import { messageOf, toast } from "../shared/toast.js";

/** @typedef {Record<string, string | number>} Query */

const RECONNECT_MS = 1000;
let pending = Promise.resolve();

/**
 * Runs after all earlier input, so that quick clicks each see what the last one did.
 * @param {() => unknown} task
 */
export function inTurn(task) {
  pending = pending.then(task).then(
    () => {},
    (error) => toast(messageOf(error)),
  );
}

/**
 * Clicks a button after all earlier input, which may yet enable it. What the click asks for runs
 * before any later input.
 * @param {() => HTMLElement | undefined} choose
 */
export function clickInTurn(choose) {
  inTurn(() => {
    const later = pending;
    pending = Promise.resolve();
    choose()?.click();
    const asked = pending;
    pending = later;
    return asked;
  });
}

/**
 * A POST if there is a body. Throws the server's message if it refuses.
 * @param {string} route
 * @param {Query} [query]
 * @param {BodyInit} [body]
 */
export async function request(route, query = {}, body = undefined) {
  const all = { revision: state.game.revision, ply: state.game.position.ply, ...query };
  const search = new URLSearchParams(Object.entries(all).map(([key, value]) => [key, `${value}`]));
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`api/${route}?${search}`, { method, body }).catch(() => {
    throw new Error("The server does not answer, so nothing was done.");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** @param {Parameters<typeof request>} parts */
export const ask = async (...parts) => (await request(...parts)).json();

/** @param {string} route @param {Query} [query] @param {BodyInit} [body] */
export async function send(route, query = {}, body = "") {
  const { revision } = state.game;
  /** @type {import("./types.js").Game} */
  const game = await ask(route, query, body);
  receive(game);
  // Only this tab's own changes bring it back to the game.
  if (game.revision !== revision && state.browsed) update({ browsed: null, entry: null });
}

/** @param {Parameters<typeof send>} parts */
export const command = (...parts) => inTurn(() => send(...parts));

export function listen() {
  /** @type {EventSource | undefined} */
  let events;
  const connect = () => {
    events?.close();
    // A browser allows a server six connections, so tabs in the background give theirs up.
    if (document.hidden && state.game) return;
    events = new EventSource("api/events");
    events.onmessage = (event) => {
      find("#offline").hidden = true;
      receive(JSON.parse(event.data));
      if (document.hidden) events?.close();
    };
    events.onerror = () => {
      find("#offline").hidden = false;
      events?.close();
      setTimeout(connect, RECONNECT_MS);
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
