// One tab, the leader, runs the board for all the site's tabs, as a server would. If it closes or
// is frozen, the next tab that needs the board takes over, which is like a server's restart.

/** @import {BetweenTabs, Call, FromWorker} from "./types.js" */

const NAME = `amazons ${import.meta.url}`;
const BETWEEN_CALLS_MS = 50;
const BETWEEN_REMINDERS_MS = 1000;
// Plain HTTP has no locks, and there only silence shows that nobody leads.
const PATIENCE_MS = navigator.locks ? 2000 : 300;
export const TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");
const tabs = new BroadcastChannel(NAME);
/** @type {Set<(message: BetweenTabs) => void>} */
export const listeners = new Set();
/** @type {{worker: Worker, term: number, release: AbortController} | null} */
let own = null;
let latestTerm = 0;
/** @type {Promise<string> | null} */
let search = null;

/** To all tabs, this one too. @param {BetweenTabs} message */
function announce(message) {
  if (message.kind !== "piece" || !message.piece.id.startsWith(TAB)) tabs.postMessage(message);
  hear(message);
}

/** @param {string} [problem] */
function resign(problem = "") {
  if (own) announce({ kind: "ended", leader: TAB, problem });
}

/** @param {BetweenTabs} message */
function hear(message) {
  if (message.kind === "began") latestTerm = Math.max(latestTerm, message.term);
  if (own && message.kind === "who") tabs.postMessage({ kind: "me", leader: TAB });
  if (own && "leader" in message && message.leader === TAB) {
    if (message.kind === "call") own.worker.postMessage(message.call);
    if (message.kind === "began") own.term = message.term;
    if (message.kind === "ended") {
      own.worker.terminate();
      own.release.abort();
      own = null;
    }
  }
  for (const listener of listeners) listener(message);
  if (own && own.term < latestTerm) resign();
}

function lead() {
  const worker = new Worker(new URL("workers/board.js", import.meta.url), { type: "module" });
  const { signal } = (own = { worker, term: Infinity, release: new AbortController() }).release;
  worker.addEventListener(
    "message",
    (/** @type {MessageEvent<FromWorker>} */ { data }) => announce({ ...data, leader: TAB }),
    { signal },
  );
  worker.addEventListener("error", ({ message }) => resign(message ?? "it cannot be loaded"), {
    signal,
  });
  const released = new Promise((resolve) => signal.addEventListener("abort", resolve));
  navigator.locks?.request(NAME, { mode: "shared" }, () => released);
}

async function mayHaveLeader() {
  return (await navigator.locks?.query())?.held?.some(({ name }) => name === NAME) ?? true;
}

/** @returns {Promise<string | undefined>} */
function askWhoLeads() {
  return new Promise((resolve) => {
    const finish = (/** @type {string | undefined} */ leader) => {
      listeners.delete(listen);
      resolve(leader);
    };
    const listen = (/** @type {BetweenTabs} */ message) =>
      message.kind === "me" && finish(message.leader);
    listeners.add(listen);
    setTimeout(finish, BETWEEN_CALLS_MS);
    tabs.postMessage({ kind: "who" });
  });
}

async function searchOrLead() {
  for (let waited = 0; waited < PATIENCE_MS; waited += BETWEEN_CALLS_MS) {
    const leader = await askWhoLeads();
    if (leader) return leader;
    if (!(await mayHaveLeader())) break;
  }
  lead();
  return TAB;
}

/** A tab that has just answered, which may be this one. */
export async function findLeader() {
  return own ? TAB : (search ??= searchOrLead().finally(() => (search = null)));
}

/** @param {string} leader @param {Call} call */
export function sendTo(leader, call) {
  if (leader === TAB) own?.worker.postMessage(call);
  else tabs.postMessage({ kind: "call", leader, call });
}

tabs.addEventListener("message", ({ data }) => hear(data));
// A leader that was frozen may have missed the news of its successor.
setInterval(() => {
  if (own && own.term < Infinity) tabs.postMessage({ kind: "began", leader: TAB, term: own.term });
}, BETWEEN_REMINDERS_MS);
addEventListener("pagehide", () => resign());
