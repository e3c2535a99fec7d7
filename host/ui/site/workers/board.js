// Runs board.wasm. Its files are in memory, and each change is stored before anybody is told of it.
import { messageOf } from "../../shared/words.js";
import { startEngine } from "./engines.js";
import { compile, instantiate } from "./programs.js";
import { beginTerm, keep } from "./storage.js";

/** @import {Call, FromWorker, Piece} from "../types.js" */

const FOLDER = "/library";
const BETWEEN_TRIES_MS = 1000;
/** @type {Set<string>} */
const changed = new Set();
/** @type {Set<string>} */
const known = new Set();
/** @type {Piece[]} */
const unsent = [];
let sending = Promise.resolve();
let [problem, retry] = ["", 0];

const tell = (/** @type {FromWorker} */ message) => postMessage(message);
const stop = (/** @type {unknown} */ error) => tell({ kind: "ended", problem: messageOf(error) });

/** False if another tab has taken over. */
async function keepChanges() {
  const { FS, term } = await started;
  const paths = [...changed];
  changed.clear();
  const read = (/** @type {string} */ path) =>
    FS.analyzePath(path).exists
      ? { path, bytes: FS.readFile(path), written: FS.stat(path).mtime.getTime() }
      : { path };
  const hadProblem = problem;
  try {
    if (!(await keep(term, paths.map(read), () => [...known].map(read)))) return false;
    problem = "";
  } catch (error) {
    for (const path of paths) changed.add(path);
    problem = error instanceof Error ? error.message || error.name : "it gives no reason";
    clearTimeout(retry);
    retry = setTimeout(sendSoon, BETWEEN_TRIES_MS);
  }
  if (problem || hadProblem) tell({ kind: "kept", problem });
  return true;
}

async function sendAll() {
  const pieces = unsent.splice(0);
  if (changed.size > 0 && !(await keepChanges())) return tell({ kind: "ended", problem: "" });
  for (const piece of pieces) tell({ kind: "piece", piece });
}

function sendSoon() {
  sending = sending.then(sendAll).catch(stop);
}

/** @param {string} id @param {ResponseInit | undefined} head @param {Uint8Array} bytes @param {boolean} isLast */
function send(id, head, bytes, isLast) {
  unsent.push({ id, head, bytes: bytes.slice(), isLast });
  sendSoon();
}

/** @param {string} path */
function noteChange(path) {
  known.add(path);
  changed.add(path);
  sendSoon();
}

/** Undefined for an unknown encoding, and null for bad bytes. @param {Uint8Array} bytes @param {string} encoding */
function decode(bytes, encoding) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    return error instanceof RangeError ? undefined : null;
  }
}

async function start() {
  const functions = { decode, noteChange, send, startEngine };
  const [{ Board, FS }, { term, files }] = await Promise.all([
    instantiate("board", compile("board"), functions),
    beginTerm(),
  ]);
  tell({ kind: "began", term });
  for (const { path, bytes, written } of files) {
    known.add(path);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes);
    FS.utime(path, written, written);
  }
  return { board: new Board(FOLDER), FS, term };
}

const started = start();
started.catch(stop);

/** @param {Call} call */
async function answer({ id, method, target, body }) {
  const { board } = await started;
  if (target) board.answer(id, method, target, body);
  else board.hangUp(id);
}

addEventListener("message", ({ data }) => answer(data).catch(stop));
