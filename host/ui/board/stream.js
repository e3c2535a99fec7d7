// The server's news of the game on the board. EventSource cannot send a key.
import { find, setText } from "../shared/dom.js";
import { Refusal, callServer, carrier, guest } from "../shared/requests.js";
import { giveUpRequests } from "./server.js";
import { receive, state } from "./store.js";

const RECONNECT_MS = 700;
const LONGEST_SILENCE_MS = 25_000; // The server sends a heartbeat every 10 s.
const BETWEEN_GLANCES_MS = 3000;
const FINAL_STATUSES = [401, 403, 404];
let followed = "";
let stream = new AbortController();
let timer = 0;

/**
 * Each state of a game, until the stream ends.
 * @param {string} id
 * @param {AbortController} controller
 * @returns {AsyncGenerator<import("./types.js").Game>}
 */
export async function* statesOf(id, controller = new AbortController()) {
  const watch = () =>
    setTimeout(() => {
      controller.abort();
      giveUpRequests();
    }, LONGEST_SILENCE_MS);
  let watchdog = watch();
  try {
    const { body } = await callServer("events", { game: id }, { signal: controller.signal });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", piece; (piece = (await reader?.read())?.value) !== undefined;) {
      clearTimeout(watchdog);
      watchdog = watch();
      const lines = piece.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      const latest = lines.findLast((line) => line.startsWith("data:"));
      if (latest) yield JSON.parse(latest.slice("data:".length));
    }
  } finally {
    clearTimeout(watchdog);
    controller.abort();
  }
}

/** Says why there is no news. A refusal takes the board's place. @param {unknown} [error] */
export function showTrouble(error) {
  const isRefused = error instanceof Refusal;
  document.body.classList.toggle("refused", isRefused);
  find("#offline").hidden = !error || isRefused;
  setText(find("#offline"), carrier.noAnswer);
  find("#refusal").hidden = !isRefused;
  setText(find("#refusal p"), isRefused ? error.message : "");
  find("#refusal a").hidden = Boolean(guest) || (isRefused && error.status === 401);
}

/**
 * A browser allows a server six connections, so a tab in the background gives its own up. It only
 * glances at a game with guests, so that its title says whose move it is.
 */
function letGo() {
  stream.abort();
  stream = new AbortController();
  clearTimeout(timer);
  if (!state.game.may.control) timer = setTimeout(connect, BETWEEN_GLANCES_MS);
}

async function connect() {
  stream.abort();
  clearTimeout(timer);
  const mine = (stream = new AbortController());
  try {
    for await (const game of statesOf(followed, mine)) {
      if (stream !== mine) return;
      showTrouble();
      receive(game);
      if (document.hidden) return letGo();
    }
  } catch (error) {
    if (stream !== mine) return;
    showTrouble(error);
    if (error instanceof Refusal && FINAL_STATUSES.includes(error.status)) return;
  }
  if (stream === mine) timer = setTimeout(connect, RECONNECT_MS);
}

export function followStream() {
  if (state.game.id === followed) return;
  followed = state.game.id;
  showTrouble();
  connect();
}

export function bindStream() {
  document.addEventListener(
    "visibilitychange",
    () => followed && (document.hidden ? letGo() : connect()),
  );
  addEventListener("online", () => followed && connect());
}
