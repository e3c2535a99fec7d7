// Requests about the game on the board, in the order of the input that makes them.
import { callServer } from "../shared/requests.js";
import { toast } from "../shared/toast.js";
import { messageOf } from "../shared/words.js";
import { receive, state } from "./store.js";

/** Tells the server's engines and uploads which tab asks. */
export const TAB = crypto.getRandomValues(new Uint32Array(1))[0];
let pending = Promise.resolve();
let connection = new AbortController();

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
 * Acts after all earlier input, which may yet enable its button. What the action asks for in turn
 * runs before any later input.
 * @param {() => unknown} act
 */
export function clickInTurn(act) {
  inTurn(() => {
    const later = pending;
    pending = Promise.resolve();
    act();
    const asked = pending;
    pending = later;
    return asked;
  });
}

/** On a dead connection they would hold up all later input for minutes. */
export function giveUpRequests() {
  connection.abort();
  connection = new AbortController();
}

/**
 * @param {string} route
 * @param {import("../shared/requests.js").Query} [query]
 * @param {BodyInit | string[]} [body] A list is the moves that name a position.
 */
export function request(route, query = {}, body = undefined) {
  return callServer(
    route,
    { game: state.game?.id, revision: state.game?.revision, ...query },
    { body: Array.isArray(body) ? body.join(" ") : body, signal: connection.signal },
  );
}

/** @param {Parameters<typeof request>} parts */
export const ask = async (...parts) => (await request(...parts)).json();

/** For a route that answers with the game. @param {Parameters<typeof request>} parts */
export const send = async (...[route, query, body = ""]) => receive(await ask(route, query, body));

/** @param {Parameters<typeof send>} parts */
export const command = (...parts) => inTurn(() => send(...parts));
