// Starts `amazons-host serve` for one test, and talks to it without a browser.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const PATIENCE_MS = 30_000;
export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const HOST = path.resolve(process.env.AMAZONS_HOST ?? `${ROOT}/build/bin/amazons-host`);
/** With this folder of host/packaging/site, the site takes the server's place. */
export const SITE = process.env.AMAZONS_SITE;
/** For a test that needs a bot's process, the server's files or another machine. */
export const HOST_ONLY = { skip: Boolean(SITE) && "the site has no host" };
export const START = "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w";
export const FILE_BOT = `legacy:python3 "${ROOT}/adapters/legacy/example/oldbot.py"`;

// Every host that a test starts inherits this, and so leaves the user's own cache alone.
const cache = mkdtempSync(path.join(tmpdir(), "amazons-web-cache-"));
process.env.XDG_CACHE_HOME = cache;
process.on("exit", () => rmSync(cache, { recursive: true, force: true, maxRetries: 5 }));

/** A player that behaves as scripted_bot.py describes. */
export const scripted = (behaviour, keys = `name=${behaviour}`) =>
  `uci:python3 "${ROOT}/tests/web/support/scripted_bot.py" ${behaviour},${keys}`;

/** The command of a script in this folder that sees the real `paths`, and not the host's copies. */
export function withLivePaths(t, script, ...paths) {
  const launcher = `${temporaryFolder(t)}/${script}`;
  const words = JSON.stringify([`${ROOT}/tests/web/support/${script}`, ...paths]);
  const run = 'runpy.run_path(sys.argv[0], run_name="__main__")';
  writeFileSync(launcher, `import runpy, sys\nsys.argv = ${words}\n${run}\n`);
  return `python3 "${launcher}"`;
}

/** As slow_file_bot.py describes, with `orders` for its folder. */
export function slowFileBot(t) {
  const orders = temporaryFolder(t);
  const example = `${ROOT}/adapters/legacy/example/oldbot.py`;
  const command = withLivePaths(t, "slow_file_bot.py", orders, example);
  return { orders, player: `legacy:${command},name=slow` };
}

export function temporaryFolder(t) {
  const folder = mkdtempSync(path.join(tmpdir(), "amazons-web-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Repeats a check until it passes. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await delay(15)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** The command lines of a process's descendants, by their ids. */
export function descendants(pid) {
  const found = new Map();
  for (const thread of readdirSync(`/proc/${pid}/task`)) {
    const children = readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8");
    for (const child of children.split(" ").filter(Boolean)) {
      found.set(child, readFileSync(`/proc/${child}/cmdline`, "utf8"));
      for (const entry of descendants(child)) found.set(...entry);
    }
  }
  return found;
}

export function assertRefused({ status, text }, expected, pattern) {
  assert.equal(status, expected, text);
  assert.match(JSON.parse(text).error, pattern);
}

/** The moves of the main line, from a table's state. */
export function mainLine({ tree }) {
  const moves = [];
  for (let node = tree.end; node > 0; node = tree.parents[node]) moves.unshift(tree.moves[node]);
  return moves;
}

/** Whoever holds the key in `address`. A guest's link also names a game. */
export class Client {
  constructor(address) {
    const { port, searchParams } = new URL(address);
    Object.assign(this, { address, port, key: searchParams.get("key") });
    this.game = searchParams.get("game");
  }

  async open(route, { method = "GET", headers = {}, body } = {}) {
    const key = this.key ? { Authorization: `Bearer ${this.key}` } : {};
    const options = { method, headers: { ...key, ...headers }, agent: false };
    const request = http.request(new URL(route, this.address), options);
    request.end(body);
    return (await once(request, "response"))[0];
  }

  async request(route, options) {
    const response = await this.open(route, options);
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, headers: response.headers, text };
  }

  async json(route, options) {
    const { status, text } = await this.request(route, options);
    assert.equal(status, 200, text);
    return JSON.parse(text);
  }

  /** Without a `game` of its own, it is at the one that the owner has last turned to. */
  gameId = async () => this.game ?? (await this.json("api/open", { method: "POST" })).id;

  async openStream() {
    const stream = await this.open(`api/events?game=${await this.gameId()}`);
    assert.equal(stream.statusCode, 200);
    return stream.on("error", () => {}); // It ends only by being cut off.
  }

  async state() {
    const stream = await this.openStream();
    const lines = createInterface(stream);
    const [line] = await once(lines, "line");
    lines.close();
    stream.destroy();
    return JSON.parse(line.slice("data: ".length));
  }

  /** For the game as it stands, unless the query or the body says otherwise. */
  async post(route, query = {}, options = {}) {
    const state = await this.state();
    const search = new URLSearchParams({ game: state.id, revision: state.revision, ...query });
    const body = mainLine(state).join(" ");
    return this.request(`api/${route}?${search}`, { method: "POST", body, ...options });
  }

  /** As post, but it must succeed. */
  async send(route, query, body) {
    const { status, text } = await this.post(route, query, body === undefined ? {} : { body });
    assert.equal(status, 200, text);
    return JSON.parse(text);
  }

  async play(...moves) {
    for (const move of moves) {
      const [from, to, arrow] = move.split(/[-/]/);
      await this.send("move", { from, to, arrow });
    }
  }

  /** The same holder, at that game. */
  atGame(game) {
    return Object.assign(new Client(this.address), { game });
  }

  saved = async () => this.json(`api/save?game=${await this.gameId()}`);

  /** `role` is white, black or watch. */
  async invite(role, name = "") {
    const { id } = await this.send("invite", { role, name });
    return new Client((await this.json(`api/links?game=${id}`))[role]);
  }
}

class Host extends Client {
  runsProcesses = (count) =>
    eventually(() => assert.equal(descendants(this.child.pid).size, count));

  async stop(signal = "SIGINT") {
    const runs = this.child.exitCode === null && this.child.signalCode === null;
    if (runs && this.child.kill(signal)) await once(this.child, "exit");
    return this.child.exitCode;
  }

  /** Kills it, and starts another with the same port and games. */
  async restart(words) {
    await this.stop("SIGKILL");
    this.child = (await this.launch(this.port, words)).child;
  }
}

/** `data` is its XDG_DATA_HOME, which is otherwise a new folder. */
export async function startHost(
  t,
  usualWords = [],
  { open = false, env = {}, cwd, program = HOST, data, command = "serve" } = {},
) {
  if (SITE) return (await import("./site.js")).startSite(t, usualWords);
  const started = {};
  let errors = "";
  // This comes first, so that the server has ended when its folders are removed.
  t.after(async () => {
    const status = await started.host?.stop();
    if (started.host && status !== 130)
      throw new Error(`the server ended with ${status}: ${errors}`);
  });
  const scratch = temporaryFolder(t);
  data ??= temporaryFolder(t);
  const launch = async (port, words = usualWords) => {
    const all = [command, "--port", port, ...(open ? [] : ["--no-open"]), ...words];
    const child = spawn(program, all, {
      cwd: cwd ?? scratch,
      env: { ...process.env, AMAZONS_PLUGINS: "", TMPDIR: scratch, XDG_DATA_HOME: data, ...env },
      stdio: ["ignore", "pipe", "pipe"],
      detached: true, // Its own process group, as in a terminal.
    });
    child.stderr.on("data", (text) => (errors += text));
    const address = await new Promise((resolve, reject) => {
      createInterface(child.stdout).once("line", resolve);
      child.once("close", (status) => reject(new Error(`exit ${status}: ${errors}`)));
    });
    return { child, address };
  };
  const { child, address } = await launch("0");
  started.host = new Host(address);
  return Object.assign(started.host, { child, scratch, data, launch, errors: () => errors });
}

/** As if the bundled plugins had not been installed. */
export function startHostWithoutPlugins(t, words) {
  const program = `${temporaryFolder(t)}/bin/amazons-host`;
  cpSync(HOST, program);
  return startHost(t, words, { program });
}
