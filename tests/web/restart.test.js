// The board's games outlast their server. No browser is needed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { Client, HOST, assertRefused, eventually, mainLine } from "./support/host.js";
import { startHost, temporaryFolder } from "./support/host.js";

const PEOPLE = ["--black", "human"];
const [FIRST, SECOND, THIRD] = ["d1-d7/g7", "g10-g8/e8", "a4-a5/a6"];
const run = (...words) => JSON.parse(execFileSync(HOST, words, { stdio: "pipe" }));
const gamesOf = (host) => `${host.data}/amazons/games`;
const at = (host, game) => Object.assign(new Client(host.address), { game });
const begin = async (host, query = {}) => {
  const route = `api/new?${new URLSearchParams(query)}`;
  return at(host, (await host.json(route, { method: "POST", body: "10x10" })).id);
};
const listed = async (host, query = "") => (await host.json(`api/library?${query}`)).games;

test("no acknowledged move is lost when the server is killed at seeded moments", async (t) => {
  const host = await startHost(t, PEOPLE);
  const match = ["random", "random", "--games", "4", "--seed", "1", "--out", temporaryFolder(t)];
  const { games } = run("match", ...match, "--json");
  const tables = [];
  let seed = 30;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

  const playOn = async (table) => {
    for (const move of table.moves.slice(table.known)) {
      const [from, to, arrow] = move.split(/[-/]/);
      const query = new URLSearchParams({ game: table.game, from, to, arrow });
      const body = table.moves.slice(0, table.known).join(" ");
      const answer = await host
        .request(`api/move?${query}`, { method: "POST", body })
        .catch(() => {});
      if (!answer) return;
      assert.equal(answer.status, 200, answer.text);
      table.known++;
    }
  };
  let cutOff = 0;
  for (let kill = 0; kill < Number(process.env.AMAZONS_KILLS ?? 15); kill++) {
    const open = () => tables.filter(({ known, moves }) => known < moves.length);
    while (open().length < games.length) {
      const { moves } = games[tables.length % games.length];
      tables.push({ game: (await begin(host, { clock: "600+1" })).game, moves, known: 0 });
    }
    const playing = open();
    const plays = playing.map(playOn);
    await delay(2 + 40 * random());
    await host.stop("SIGKILL");
    await Promise.all(plays);
    cutOff += open().length;
    await host.restart();
    for (const table of playing) {
      const found = mainLine(await at(host, table.game).state());
      assert.ok([0, 1].includes(found.length - table.known), `after kill ${kill}`);
      assert.deepEqual(found, table.moves.slice(0, (table.known = found.length)));
    }
  }
  assert.ok(cutOff > 0);
  const begun = tables.filter(({ known }) => known > 0);
  const files = begun.map(({ game }) => `${gamesOf(host)}/${game}.json`);
  assert.deepEqual(
    run("convert", ...files, "--to", "json").games.map(({ moves }) => moves),
    begun.map(({ moves, known }) => moves.slice(0, known)),
  );
});

test("a game goes on with its clocks, lines, undone moves and guest", async (t) => {
  const host = await startHost(t, PEOPLE);
  const table = await begin(host, { clock: "600+30" });
  await table.play(FIRST, SECOND, THIRD);
  await table.send("undo");
  await table.send("line", {}, THIRD);
  await table.send("comment", {}, `${THIRD}\n{Quiet}\n]`);
  const before = await table.state();
  await host.restart();
  const after = await table.state();
  assert.deepEqual([after.tree, after.may], [before.tree, before.may]);
  assert.ok(after.clockRuns && Math.abs(after.seats.black.clock - before.seats.black.clock) <= 1);

  const guest = await table.invite("white");
  await host.restart();
  await guest.play("d7-d8/d9");
  assert.deepEqual(mainLine(await host.state()), []);
  assert.deepEqual(
    (await listed(host, "unfinished=1")).map(({ id }) => id),
    [table.game],
  );
});

test("a bot answers after a restart, and its game waits if it is no longer offered", async (t) => {
  const host = await startHost(t, ["--black", "greedy,name=mine"]);
  const table = await begin(host);
  await table.play(FIRST);
  await host.restart();
  await eventually(async () => assert.equal(mainLine(await table.state()).length, 2));
  await host.restart([]);
  const { seats } = await table.state();
  assert.deepEqual([seats.black.isPerson, seats.black.playedBy], [true, "mine"]);
});

test("the library lists, searches, downloads and deletes, and shows what is damaged", async (t) => {
  const host = await startHost(t, PEOPLE);
  const load = (record) => host.send("load", { name: "a", number: 1 }, JSON.stringify(record));
  const { id } = await load({ white: "Łukasz", black: "Ann", moves: [FIRST] });
  const file = readFileSync(`${gamesOf(host)}/${id}.json`);
  for (let i = 0; i < 55; i++) writeFileSync(`${gamesOf(host)}/${1e11 + i}.json`, file);
  writeFileSync(`${gamesOf(host)}/${2e11}.json`, file.subarray(0, 40));
  const first = await host.json("api/library");
  const all = [...first.games, ...(await listed(host, `skip=${first.next}`))];
  assert.deepEqual([first.games.length, new Set(all.map((game) => game.id)).size], [50, 57]);
  assert.match(all.find(({ problem }) => problem).problem, /200000000000.json.*damaged/);

  const { id: won } = await load({ white: "Émile", moves: [FIRST, SECOND], winner: "black" });
  const found = async (words) => (await listed(host, `search=${words}`)).map((game) => game.id);
  assert.deepEqual(await found("10x10+émile"), [won]);
  assert.deepEqual(await found("BLACK+won"), [won]);
  const downloaded = await host.json(`api/download?id=${won}`);
  assert.deepEqual([downloaded.moves, downloaded.table], [[FIRST, SECOND], undefined]);

  await host.json(`api/delete?id=${won}`, { method: "POST" });
  assertRefused(await host.request(`api/save?game=${won}`), 404, /deleted/);
  assert.deepEqual(await found("Émile"), []);
  assert.deepEqual(mainLine(await host.state()), []);
});

test("a result and its players come back with their line, also after a restart", async (t) => {
  const host = await startHost(t, ["--board", "Q2q/4 w"]);
  const record = { white: "Ann", black: "mcts", moves: [FIRST, SECOND], winner: "black" };
  const table = at(
    host,
    (await host.send("load", { name: "a", number: 1 }, JSON.stringify(record))).id,
  );
  const other = `${FIRST} j7-j6/j5`;
  for (const [away, back] of [
    [["undo"], ["redo"]],
    [
      ["play-on", {}, other],
      ["promote", {}, `${FIRST} ${SECOND}`],
    ],
    [
      ["promote", {}, other],
      ["promote", {}, `${FIRST} ${SECOND}`],
    ],
  ]) {
    assert.equal((await table.send(...away)).outcome, null);
    await host.restart();
    await table.send(...back);
    const { white, black, moves, winner } = await table.saved();
    assert.deepEqual({ white, black, moves, winner }, record);
  }
  await table.send("play-on");
  // The finished game is there once, and each start's untouched game is not.
  assert.deepEqual((await listed(host)).map(({ winner }) => winner).sort(), ["", "black"]);
});

test("a game that is left does not run out of time, and two bots play on", async (t) => {
  const host = await startHost(t, ["--white", "random", "--black", "random"]);
  const bots = await begin(host);
  await bots.send("mode", { mode: "play" });
  const timed = at(host, (await bots.send("new", { clock: "600+0" }, "6x6")).id);
  await timed.send("seat", { side: "white", player: 0 });
  await timed.send("new", {}, "8x8");
  assert.deepEqual([(await bots.state()).mode, (await timed.state()).mode], ["play", "paused"]);
});

test("two servers share the library, but never a game", async (t) => {
  const one = await startHost(t, PEOPLE);
  const two = await startHost(t, PEOPLE, { data: one.data });
  await one.play(FIRST);
  await two.play(THIRD);
  const id = await one.gameId();
  assert.deepEqual([one.key, (await listed(two)).length], [two.key, 2]);
  for (const route of ["open", "delete"]) {
    assertRefused(await two.post(route, { id }), 409, /open in another server/);
  }
  await one.stop();
  assert.deepEqual(mainLine(await two.send("open", { id })), [FIRST]);
  await two.stop();
  assert.ok(readdirSync(gamesOf(one)).every((name) => /^\w{12}\.json$/.test(name)));
});

test("a move that cannot be written is not acknowledged, and is written later", async (t) => {
  const host = await startHost(t, PEOPLE);
  const table = await begin(host);
  const file = `${gamesOf(host)}/${table.game}.json`;
  mkdirSync(file);
  assertRefused(
    await table.post("move", { from: "d1", to: "d7", arrow: "g7" }),
    507,
    /cannot be written/,
  );
  assert.ok((await table.state()).unsaved);
  rmSync(file, { recursive: true });
  await eventually(() => assert.deepEqual(JSON.parse(readFileSync(file)).moves, [FIRST]));
});
