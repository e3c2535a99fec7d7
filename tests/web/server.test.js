// The command, and what the server refuses. No browser is needed.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import net from "node:net";
import { dirname } from "node:path";
import { test } from "node:test";
import {
  Client,
  FILE_BOT,
  assertRefused,
  descendants,
  eventually,
  scripted,
} from "./support/host.js";
import { startHost, temporaryFolder } from "./support/host.js";

const MOVE = { from: "d1", to: "d7", arrow: "g7" };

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
    { Host: `192.0.2.1:${host.port}` },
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
  const head = `Host: localhost\r\nAuthorization: Bearer ${host.key}\r\nContent-Length`;
  const body = `POST /api/new HTTP/1.1\r\n${head}: 3\r\n\r\n6x6`;
  const socket = net.connect(host.port, "127.0.0.1").on("error", () => {});
  socket.write(`POST /api/new HTTP/1.1\r\nOrigin: null\r\n${head}: ${body.length}\r\n\r\n`);
  socket.once("data", () => socket.write(body));
  await new Promise((resolve) => socket.on("close", resolve));
  assert.match((await host.saved()).start, /^3q2q3/);
});

test("stalled clients hold up nobody, and one that is only slow is answered", async (t) => {
  const host = await startHost(t, ["--black", "human"]);
  const connect = (text) => {
    const socket = net.connect(host.port, "127.0.0.1").on("error", () => {});
    t.after(() => socket.destroy());
    socket.write(text);
    return socket;
  };
  const head = (key) => `Host: localhost\r\nAuthorization: Bearer ${key}\r\n`;
  const watcher = await host.invite("watch");
  const { key } = watcher;
  for (let i = 0; i < 100; i++) {
    connect("GET / HT");
    connect(`POST /api/position HTTP/1.1\r\n${head(key)}Content-Length: 9\r\n\r\nd1`);
  }
  const slow = connect("GET /api/runs HTTP/1.1\r\n");
  await host.play("d1-d7/g7");
  assert.equal((await watcher.saved()).moves.length, 1);
  slow.write(`${head(host.key)}Connection: close\r\n\r\n`);
  const answerOn = async (socket) => Buffer.concat(await socket.toArray()).toString();
  assert.match(await answerOn(slow), /^HTTP\/1\.1 200/);

  assert.match(
    await answerOn(connect(`GET / HTTP/1.1\r\nX: ${"x".repeat(1e6)}`)),
    /^HTTP\/1\.1 431/,
  );
  assert.match(await answerOn(connect("\x16\x03\x01\r\n\r\n")), /^HTTP\/1\.1 400/);
  // Without a key, the answer comes before the body is asked for.
  const upload = "POST /api/load HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 999999\r\n";
  assert.match(await answerOn(connect(`${upload}${head("guess")}\r\n`)), /^HTTP\/1\.1 401/);
  assert.match(
    `${await once(connect(`${upload}${head(host.key)}\r\n`), "data")}`,
    /^HTTP\/1\.1 100/,
  );
});

test("the key lasts, is the user's alone, and its cookie opens nothing but the pages", async (t) => {
  const host = await startHost(t);
  const stranger = new Client(host.address.split("?")[0]);
  const { status, headers } = await stranger.request(host.address);
  assert.equal(status, 200);
  assert.equal(headers["referrer-policy"], "no-referrer");
  const [cookie] = headers["set-cookie"];
  assert.match(cookie, /Max-Age=\d{8}; HttpOnly/);
  assert.ok(!cookie.includes(host.key) && !host.errors().includes(host.key));
  assert.equal(statSync(`${host.data}/amazons`).mode & 0o777, 0o700);

  await host.restart();
  const remembered = { headers: { Cookie: `other=1; ${cookie.split(";")[0]}` } };
  assert.equal((await stranger.request("", remembered)).status, 200);
  assertRefused(await stranger.request("api/runs", remembered), 401, /needs a key/);
  assertRefused(await stranger.request("?key=guess", remembered), 401, /needs a key/);
  assert.equal((await host.request("api/runs")).status, 200);
  assert.notEqual((await startHost(t)).key, host.key);
});

test("a malformed, oversized, stale or out-of-turn request changes nothing", async (t) => {
  const host = await startHost(t, ["--black", scripted("deaf")]);
  const { revision } = await host.state();
  writeFileSync(`${host.scratch}/position.txt`, "Q2q w");
  const longEvent = JSON.stringify({ moves: [], event: "a".repeat(2 ** 20) });
  const chunked = { body: "6x6", headers: { "Transfer-Encoding": "chunked" } };
  for (const [status, pattern, ...request] of [
    [400, /lacks 'from'/, "move"],
    [400, /must be a square/, "move", { ...MOVE, to: "\u0000ÿ" }],
    [400, /off the 10x10 board/, "move", { ...MOVE, arrow: "az99" }],
    [400, /blocked at d10/, "move", { ...MOVE, arrow: "d10" }],
    [400, /player/, "seat", { side: "black", player: "uci:true" }],
    [400, /player/, "seat", { side: "black", player: 999 }],
    [400, /white or black/, "resign", { side: "red" }],
    [400, /move 2, d1-d7\/g7, is illegal/, "play-on", {}, { body: "d1-d7/g7 d1-d7/g7" }],
    [400, /not a move/, "analyse", { tab: 1 }, { body: "d1" }],
    [400, /no move to judge/, "judge", { tab: 1 }],
    [400, /plain text/, "invite", { role: "black", name: "a\u001bb" }],
    [400, /no role/, "invite", { role: "owner" }],
    [400, /limit of 1 MiB/, "load", { name: "a", number: 1 }, { body: longEvent }],
    [400, /over 1000 games/, "read-file", { name: "a" }, { body: `[${"{},".repeat(2e6)}{}]` }],
    [400, /tab/, "analyse", { tab: "mine" }],
    [400, /no mode/, "mode", { mode: "backwards" }],
    [400, /delay/, "tempo", { delay: -1, think: 100 }],
    [400, /the clock/, "new", { clock: "soon" }, { body: "6x6" }],
    [400, /not a position/, "new", {}, { body: "position.txt" }],
    [400, /limit of 52/, "new", {}, { body: "Q51q w" }],
    [400, /JSON is broken/, "load", { name: "a", number: 1 }, { body: '{"moves":' }],
    [404, /There is no/, "nothing"],
    [405, /only GET and POST/, "new", {}, { method: "PUT" }],
    [409, /changed meanwhile/, "resign", { side: "white", revision: revision - 1 }],
    [409, /changed meanwhile/, "move", MOVE, { body: "a4-a5/a6 j7-j5/h3" }],
    [409, /changed meanwhile/, "comment", {}, { body: "a4-a5/a6\nIt is not in the game." }],
    [409, /part of the game/, "delete-line"],
    [409, /cannot be asked/, "offer", { proposal: "takeback" }],
    [409, /no move to undo/, "undo"],
    [409, /no move to redo/, "redo"],
    [409, /Only a person/, "resign", { side: "black" }],
    [409, /person's turn/, "mode", { mode: "step" }],
    [409, /not walled apart/, "mode", { mode: "fill" }],
    [404, /no such game/, "open", { id: "0123456789ab" }],
    [404, /no such game/, "delete", { id: "../key" }],
    [411, /Content-Length/, "new", {}, chunked],
    [413, /limit of 64 KiB/, "new", {}, { body: Buffer.alloc(2 ** 16 + 1) }],
    [413, /limit of 8 MiB/, "load", {}, { body: Buffer.alloc(8 * 2 ** 20 + 1) }],
  ]) {
    assertRefused(await host.post(...request), status, pattern);
  }
  assertRefused(await host.request("position.txt"), 404, /There is no/);
  assert.equal((await host.state()).revision, revision);

  assert.equal((await host.post("move", MOVE)).status, 200);
  assertRefused(await host.post("move", { from: "g10", to: "g8", arrow: "e8" }), 409, /bot's turn/);
  assert.deepEqual((await host.saved()).moves, ["d1-d7/g7"]);
});

test("a port that is freed in a moment is waited for", async (t) => {
  const host = await startHost(t);
  await host.stop("SIGKILL");
  const holder = net.createServer().listen(host.port, "127.0.0.1");
  await once(holder, "listening");
  setTimeout(() => holder.close(), 300);
  await host.restart();
  assert.ok((await host.state()).id);
});

test("bad arguments and a busy port are exit 2, with the way out", async (t) => {
  const { port } = await startHost(t);
  for (const [words, pattern] of [
    [["--port", port], /exit 2: .*is in use.*--port 0/],
    [["--port", "70000"], /exit 2: .*--port/],
    [["--black", "gredy"], /exit 2: .*Did you mean 'greedy'/],
    [["--white", "legacy:python3 gone.py"], /exit 2: .*gone cannot play: there is no file/],
    [["--listen", "192.0.2.1"], /exit 2: .*--listen.*0\.0\.0\.0/],
    [["--url", "example.test"], /exit 2: .*--url.*https:/],
    [["--board", "9x9"], /exit 2: .*--board/],
  ]) {
    await assert.rejects(startHost(t, words), pattern);
  }
  await assert.rejects(startHost(t, [], { data: "/dev/null" }), /exit 2: .*XDG_DATA_HOME/);
});

test("hundreds of tabs follow a game, and leave nothing behind", async (t) => {
  const host = await startHost(t, ["--black", "human"]);
  const watcher = await host.invite("watch");
  const count = (kind) => readdirSync(`/proc/${host.child.pid}/${kind}`).length;
  const [threads, files] = [count("task"), count("fd")];
  const streams = await Promise.all(Array.from({ length: 300 }, () => watcher.openStream()));
  const heard = streams.map(() => "");
  streams.forEach((stream, i) => stream.on("data", (text) => (heard[i] += text)));
  await host.play("d1-d7/g7");
  await eventually(() => assert.ok(heard.every((text) => text.includes("d1-d7/g7"))));
  assert.equal(count("task"), threads);
  for (const stream of streams) stream.destroy();
  await eventually(() => assert.ok(count("fd") <= files));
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
  assert.ok(!address.includes(host.key)); // Every user can read a command's arguments.
  assert.ok(readFileSync(address, "utf8").includes(`url=${host.address}"`));
  assert.equal(statSync(dirname(address)).mode & 0o777, 0o700);
  process.kill(-host.child.pid, "SIGINT");
  await once(host.child, "close");
  assert.match(readFileSync(`/proc/${pid}/status`, "utf8"), /State:\s+[RSD]/);
});
