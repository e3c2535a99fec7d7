// Takes a request to the board in the leader's worker, and brings back what fetch would.
import { TAB, findLeader, listeners, sendTo } from "./leader.js";

/** @import {Piece} from "./types.js" */

const BETWEEN_CHECKS_MS = 1000;
/** @type {Map<string, {leader: string, take: (piece: Piece) => void, cut: (problem?: string) => void}>} */
const calls = new Map();
let count = 0;

/** @param {string} problem */
function failure(problem) {
  const error = `The board has stopped: ${problem.replace(/\.$/, "")}. Reload the page, or try a newer browser.`;
  return new Response(JSON.stringify({ error }), { status: 500 });
}

/** @param {string} address @param {RequestInit} options @returns {Promise<Response>} */
export async function carry(address, { method, body, signal }) {
  const bytes = await new Response(body).arrayBuffer();
  const leader = await findLeader();
  signal?.throwIfAborted();
  const id = `${TAB} ${++count}`;
  return new Promise((resolve, reject) => {
    /** @type {ReadableStreamDefaultController} */
    let pieces;
    const stream = new ReadableStream({ start: (controller) => (pieces = controller) });
    const end = () => {
      calls.delete(id);
      signal?.removeEventListener("abort", abort);
      pieces.close();
    };
    // A stream of news that ends is asked for again, so only a call with no answer has failed.
    const cut = (problem = "") => {
      sendTo(leader, { id });
      end();
      if (problem) resolve(failure(problem));
      else reject(new Error("The call was cut off."));
    };
    const abort = () => cut();
    const take = (/** @type {Piece} */ piece) => {
      if (piece.head) resolve(new Response(stream, piece.head));
      if (piece.bytes.length > 0) pieces.enqueue(piece.bytes);
      if (piece.isLast) end();
    };
    signal?.addEventListener("abort", abort);
    calls.set(id, { leader, take, cut });
    sendTo(leader, { id, method, target: `/${address}`, body: bytes });
  });
}

/** A tab that has crashed or is frozen says nothing of it. */
async function checkLeader() {
  const waiting = [...calls];
  const leader = waiting.length > 0 && (await findLeader());
  for (const [id, call] of waiting) if (call.leader !== leader) calls.get(id)?.cut();
}

listeners.add((message) => {
  if (message.kind === "piece") calls.get(message.piece.id)?.take(message.piece);
  if (message.kind !== "ended") return;
  for (const call of calls.values()) if (call.leader === message.leader) call.cut(message.problem);
});
setInterval(checkLeader, BETWEEN_CHECKS_MS);
addEventListener("pagehide", () => calls.forEach((call) => call.cut()));
