// The command, and what the server refuses. No browser is needed.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import net from "node:net";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { FILE_BOT, descendants, eventually, scripted } from "./support/host.js";
import { startHost, temporaryFolder } from "./support/host.js";

const MOVE = { from: "d1", to: "d7", arrow: "g7" };

function assertRefused({ status, text }, expected, pattern) {
  assert.equal(status, expected, text);
  assert.match(JSON.parse(text).error, pattern);
}

test("it listens on loopback only", async (t) => {
  const host = await startHost(t);
  const port = Number(host.port).toString(16).toUpperCase().padStart(4, "0");
  const listening = readFileSync("/proc/net/tcp", "utf8").match(`(\\w+):${port} 0+:0000 0A`);
  assert.equal(listening[1], "0100007F");
});

test("the page may run only its own scripts", async (t) => {
  const policy = (await (await startHost(t)).request("")).headers["content-security-policy"];
  assert.match(policy, /^default-src 'self';/);
  assert.doesNotMatch(policy, /unsafe|script-src/);
});

test("a foreign Host or Origin is refused", async (t) => {
  const host = await startHost(t, ["--black", "human"]);
  for (const headers of [
    { Host: `example.test:${host.port}` },
    { Host: "localhost.example.test" },
    { Origin: "http://example.test" },
    { Origin: "http://127.0.0.1:1" },
    { Origin: "null" },
    { "Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script" },
  ]) {
    assertRefused(await host.request("api/save", { headers }), 403, /only its own page/);
    for (const route of ["move", "analyse", "review"]) {
      assertRefused(await host.post(route, MOVE, { headers }), 403, /only its own page/);
    }
  }
  assert.deepEqual((await host.saved()).moves, []);
  const own = { Host: `localhost:${host.port}`, Origin: `http://localhost:${host.port}` };
  assert.equal((await host.post("move", MOVE, { headers: own })).status, 200);
});

test("the body of a refused request is not taken for another request", async (t) => {
  const host = await startHost(t);
  const head = "Host: localhost\r\nContent-Length";
  const body = `POST /api/new HTTP/1.1\r\n${head}: 3\r\n\r\n6x6`;
  const socket = net.connect(host.port, "127.0.0.1").on("error", () => {});
  socket.write(`POST /api/new HTTP/1.1\r\nOrigin: null\r\n${head}: ${body.length}\r\n\r\n`);
  socket.once("data", () => socket.write(body));
  await new Promise((resolve) => socket.on("close", resolve));
  assert.match((await host.saved()).start, /^3q2q3/);
});

test("a connection that is slow to send its request is answered", async (t) => {
  const host = await startHost(t);
  const socket = net.connect(host.port, "127.0.0.1");
  await delay(5000);
  socket.write("GET /api/save HTTP/1.1\r\nHost: localhost\r\n\r\n");
  assert.match(Buffer.concat(await socket.toArray()).toString(), /^HTTP\/1\.1 200/);
});

test("a malformed, oversized, stale or out-of-turn request changes nothing", async (t) => {
  const host = await startHost(t, ["--black", scripted("deaf")]);
  const { revision } = await host.state();
  writeFileSync(`${host.scratch}/position.txt`, "Q2q w");
  const chunked = { body: "6x6", headers: { "Transfer-Encoding": "chunked" } };
  for (const [status, pattern, ...request] of [
    [400, /lacks 'from'/, "move"],
    [400, /must be a square/, "move", { ...MOVE, to: "\u0000ÿ" }],
    [400, /off the 10x10 board/, "move", { ...MOVE, arrow: "az99" }],
    [400, /blocked at d10/, "move", { ...MOVE, arrow: "d10" }],
    [400, /player/, "seat", { side: "black", player: "uci:true" }],
    [400, /player/, "seat", { side: "black", player: 999 }],
    [400, /white or black/, "resign", { side: "red" }],
    [400, /ply/, "play-on", { ply: 1 }],
    [400, /move 2, d1-d7\/g7, is illegal/, "play-on", { line: "d1-d7/g7 d1-d7/g7" }],
    [400, /ply/, "analyse", { ply: 1, tab: 1 }],
    [400, /tab/, "analyse", { tab: "mine" }],
    [400, /no mode/, "mode", { mode: "backwards" }],
    [400, /delay/, "tempo", { delay: -1, think: 100 }],
    [400, /the clock/, "new", { clock: "soon" }, { body: "6x6" }],
    [400, /not a position/, "new", {}, { body: "position.txt" }],
    [400, /limit of 52/, "new", {}, { body: "Q51q w" }],
    [400, /JSON is broken/, "load", { name: "a", game: 1 }, { body: '{"moves":' }],
    [404, /There is no/, "nothing"],
    [405, /only GET and POST/, "new", {}, { method: "PUT" }],
    [409, /changed meanwhile/, "move", { ...MOVE, revision: revision - 1 }],
    [409, /changed meanwhile/, "move", { ...MOVE, ply: 2 }],
    [409, /changed meanwhile/, "analyse", { tab: 1, revision: revision - 1 }],
    [409, /no move to undo/, "undo"],
    [409, /no move to redo/, "redo"],
    [409, /Only a person/, "resign", { side: "black" }],
    [409, /person's turn/, "mode", { mode: "step" }],
    [409, /not walled apart/, "mode", { mode: "fill" }],
    [409, /no longer in the list/, "restore", { game: 1 }],
    [411, /Content-Length/, "new", {}, chunked],
    [413, /limit of 8 MiB/, "new", {}, { body: Buffer.alloc(8 * 2 ** 20 + 1) }],
  ]) {
    assertRefused(await host.post(...request), status, pattern);
  }
  assertRefused(await host.request("position.txt"), 404, /There is no/);
  assert.equal((await host.state()).revision, revision);

  assert.equal((await host.post("move", MOVE)).status, 200);
  assertRefused(await host.post("move", { from: "g10", to: "g8", arrow: "e8" }), 409, /bot's turn/);
  assert.deepEqual((await host.saved()).moves, ["d1-d7/g7"]);
});

test("bad arguments and a busy port are exit 2, with the way out", async (t) => {
  const { port } = await startHost(t);
  for (const [words, pattern] of [
    [["--port", port], /exit 2: .*is in use.*--port 0/],
    [["--port", "70000"], /exit 2: .*--port/],
    [["--black", "gredy"], /exit 2: .*Did you mean 'greedy'/],
    [["--white", "legacy:python3 gone.py"], /exit 2: .*gone cannot play: there is no file/],
    [["--board", "9x9"], /exit 2: .*--board/],
  ]) {
    await assert.rejects(startHost(t, words), pattern);
  }
});

test("closed tabs free their threads, and too many open ones cannot block a click", async (t) => {
  const host = await startHost(t, ["--black", "human"]);
  const threads = () => readdirSync(`/proc/${host.child.pid}/task`).length;
  const counts = [];
  for (let round = 0; round < 3; round++) {
    const streams = [];
    while (streams.length < 24) streams.push(await host.openStream());
    assertRefused(await host.request("api/events"), 429, /24 tabs/);
    assert.equal((await host.request("api/save")).status, 200);
    counts.push(threads());
    for (const stream of streams) stream.destroy();
  }
  assert.equal(new Set(counts).size, 1);
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`${signal} is exit 130, and leaves no bot and no scratch folder`, async (t) => {
    const host = await startHost(t, ["--white", scripted("deaf"), "--black", FILE_BOT]);
    await host.post("mode", { mode: "play" });
    await eventually(async () => {
      const { white, black } = (await host.state()).seats;
      assert.ok(white.thinking && !black.starting);
    });
    await host.openStream();
    const before = descendants(host.child.pid).size;
    await eventually(async () => {
      await Promise.all([host.post("analyse", { tab: 1 }), host.post("review")]);
      assert.ok(descendants(host.child.pid).size > before);
    });
    const bots = [...descendants(host.child.pid).keys()];
    assert.ok(bots.length >= 2 && readdirSync(host.scratch).length > 0);
    assert.equal(await host.stop(signal), 130);
    assert.deepEqual(
      bots.filter((pid) => existsSync(`/proc/${pid}`)),
      [],
    );
    assert.deepEqual(readdirSync(host.scratch), []);
  });
}

test("the browser is opened at the address, and outlives a Ctrl-C", async (t) => {
  const folder = temporaryFolder(t);
  const script = `#!/bin/sh\necho "$$ $1" >"${folder}/opened"\nexec sleep 60\n`;
  writeFileSync(`${folder}/xdg-open`, script, { mode: 0o755 });
  const env = { PATH: `${folder}:${process.env.PATH}` };
  const host = await startHost(t, [], { open: true, env });
  const [, pid, address] = await eventually(() => [
    ...readFileSync(`${folder}/opened`, "utf8").match(/(\d+) (.*)\n/),
  ]);
  t.after(() => process.kill(Number(pid)));
  assert.equal(address, host.address);
  process.kill(-host.child.pid, "SIGINT");
  await once(host.child, "close");
  assert.match(readFileSync(`/proc/${pid}/status`, "utf8"), /State:\s+[RSD]/);
});
