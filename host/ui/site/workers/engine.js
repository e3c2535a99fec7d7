// Runs one bot. A search keeps this worker from hearing messages, and shared memory needs special
// headers. So each search has a blob's address, which the board revokes to stop it.
import { messageOf } from "../../shared/words.js";
import { instantiate } from "./programs.js";

const BETWEEN_LOOKS_MS = 25;
let [input, wanted, nextLook] = ["", "", 0];
/** @type {Promise<{obey: () => void}>} */
let engine;

function isRevoked() {
  const request = new XMLHttpRequest();
  request.open("GET", wanted, false);
  try {
    request.send();
  } catch {
    return true;
  }
  return request.status !== 200;
}

function read() {
  const lines = input;
  input = "";
  if (lines || performance.now() < nextLook) return lines;
  const stops = isRevoked();
  nextLook = stops ? Infinity : performance.now() + BETWEEN_LOOKS_MS;
  return stops ? "stop\n" : "";
}

/** @param {{plugin: string, module: WebAssembly.Module}} setup */
async function start({ plugin, module }) {
  const write = (/** @type {string} */ lines) => postMessage({ lines });
  return new (await instantiate("engine", module, { read, write })).Engine(plugin);
}

/** @param {{lines: string, address: string}} order */
async function obey({ lines, address }) {
  const started = await engine;
  [input, wanted, nextLook] = [lines, address, performance.now() + BETWEEN_LOOKS_MS];
  started.obey();
}

addEventListener("message", ({ data }) => {
  if (data.module) engine = start(data);
  else obey(data).catch((error) => postMessage({ problem: messageOf(error) }));
});
