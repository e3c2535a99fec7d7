// What only the site has. The board's other tests run against it too: see ./site.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { SITE, START, eventually, startHost } from "./support/host.js";
import { CHROMIUM_ONLY, TWO_PEOPLE, openBoard, openTab } from "./support/page.js";

const MOVES = ["d1-d7/g7", "j7-h5/h1"];
const OFFLINE = { serviceWorkers: "allow" };
const isKept = (board) =>
  eventually(async () =>
    assert.ok(await board.page.evaluate(() => !!navigator.serviceWorker.controller)),
  );

test("a move can be made after 1 MB, before the engine has come, and all is under 8 MB", async (t) => {
  const site = await startHost(t);
  const { serve, sent } = site.files;
  let release;
  const held = new Promise((resolve) => (release = resolve));
  site.files.serve = async (name) => (name.endsWith("engine.bin") && (await held), serve(name));
  const board = await openTab(t, site);
  await board.play(MOVES[0]);
  const sum = (sizes) => sizes.reduce((all, size) => all + size);
  assert.ok(sum([...sent.values()]) < 1e6, `${sum([...sent.values()])} bytes`);
  release();
  await board.hasPlies(2);
  const files = readdirSync(SITE, { recursive: true });
  assert.ok(sum(files.map((name) => statSync(`${SITE}/${name}`).size)) < 8e6);
});

test("what needs the host is left out, and a link says how to get it", async (t) => {
  const board = await openBoard(t);
  await board.counts("#invite:visible, #results:visible", 0);
  await board.press("New game");
  await board.follow("install amazons-host");
  await board.says("body", /# Installing/);
});

test("an engine that could not be loaded forfeits nothing, and can be tried again", async (t) => {
  const site = await startHost(t);
  const { serve } = site.files;
  site.files.serve = (name) => serve(name.replace("engine.bin", "missing"));
  const board = await openTab(t, site);
  await board.play(MOVES[0]);
  await board.says("#status", /cannot be loaded.*404/);
  site.files.serve = serve;
  await board.press("Try again");
  await board.hasPlies(2);
});

test("a long search is stopped for the next one, in the same worker", async (t) => {
  const board = await openBoard(t, ["--black", "otrera"]);
  await board.pick("Bot time", "30 s");
  await board.play(MOVES[0]);
  await eventually(async () => assert.ok((await board.host.state()).seats.black.nodes > 0));
  await board.press("Undo");
  await board.hasFen(START);
  await board.pick("Bot time", "0.1 s");
  await board.play(MOVES[0]);
  // The first search would take longer than this.
  await board.page.locator("#moves [data-ply='2']").waitFor({ timeout: 20_000 });
});

test("tabs share the games, whichever of them closes or crashes", CHROMIUM_ONLY, async (t) => {
  const first = await openBoard(t, TWO_PEOPLE);
  await first.play(MOVES[0]);
  const second = await first.openBeside(await first.address());
  const third = await first.openBeside(await first.address());
  await second.hasPlies(1);
  await second.play(MOVES[1]);
  for (const tab of [first, third]) await tab.hasPlies(2);

  await first.page.close();
  await second.play("a4-a5/a6");
  await third.hasPlies(3);
  const [leader, other] = second.page.workers().length > 0 ? [second, third] : [third, second];
  const control = await leader.page.context().newCDPSession(leader.page);
  await control.send("Debugger.enable");
  await control.send("Debugger.pause");
  await eventually(() => assert.equal(other.page.workers().length, 1));
  await other.play("a7-b7/c7");
  await control.send("Debugger.resume");
  await leader.hasPlies(4);
  await leader.play("j4-j5/j6");
  await other.hasPlies(5);
  await other.page.reload();
  await other.hasPlies(5);
});

test(
  "the page warns while the browser cannot keep a game, and keeps it later",
  CHROMIUM_ONLY,
  async (t) => {
    const board = await openBoard(t, TWO_PEOPLE);
    const worker = board.page.workers().find((one) => /board/.test(one.url()));
    await worker.evaluate(() => {
      self.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("The disk is full", "QuotaExceededError");
      };
    });
    await board.play(MOVES[0]);
    await board.says("#unkept", /cannot keep this game \(The disk is full\)/);
    await worker.evaluate(() => void (IDBObjectStore.prototype.put = self.put));
    await board.counts("#unkept:visible", 0);
    await board.page.reload();
    await board.hasPlies(1);
  },
);

test("a reload gives no time back, and the next visit has the same opponent", async (t) => {
  const board = await openBoard(t, ["--black", "greedy"]);
  await board.turnToNewGame("10x10", { clock: "300+0" });
  await board.play(MOVES[0]);
  await board.hasPlies(2);
  const clock = async () => (await board.host.state()).seats.white.clock;
  const before = await clock();
  await eventually(async () => assert.ok((await clock()) < before - 3500));
  await board.page.reload();
  await board.hasPlies(2);
  assert.ok((await clock()) < before - 2000);

  await board.host.closeBlank();
  await board.page.goto(board.host.files.address);
  await board.hasFen(START);
  assert.equal((await board.host.state()).seats.black.label, "greedy");
});

test("games that are open outlast a clearing of the storage", CHROMIUM_ONLY, async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.play(MOVES[0]);
  await board.newGame("6x6");
  await board.counts("[data-square]", 36);
  await board.page.evaluate(async () => {
    const [{ name }] = await indexedDB.databases();
    await new Promise((go) => (indexedDB.deleteDatabase(name).onsuccess = go));
  });
  await board.play("b1-b4/d4");
  await board.page.reload();
  await board.press("Library");
  await board.counts("#stored li", 2);
});

test("the explorer takes a file, up to the site's limit", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  const explore = (buffer) =>
    board.page.setInputFiles("#explorer-file", { name: "games", mimeType: "text/plain", buffer });
  await board.key("x");
  await explore(Buffer.from(JSON.stringify({ moves: MOVES })));
  await board.says("#explorer", /1 of 1 game/);
  await explore(Buffer.alloc(2 ** 25 + 1));
  await board.says("#explorer [role=alert]", /limit of 32 MiB/);
});

test("the library lasts, with each file's encoding, and so does a deletion", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  const sgf = "(;GM[18]FF[4]CA[GBK]SZ[10]PB[\xd5\xc5]PW[Ren\xa8\xa6e];B[djddgd])";
  await board.load("a.sgf", Buffer.from(sgf, "latin1"));
  await board.says("#seat-bottom", /张/);
  await board.load("b.json", JSON.stringify({ white: "Straße", moves: MOVES }));
  await board.hasPlies(2);
  await board.newGame("6x6");
  await board.counts("[data-square]", 36);
  await board.page.reload();
  await board.press("Library");
  await board.says("#stored", /^Straße[^]*张 – Renée/);
  await board.page.getByRole("searchbox").fill("STRASSE");
  await board.counts("#stored li", 1);
  await board.press("Delete");
  await board.page.locator("#confirm").click();
  await board.counts("#stored li", 0);
  await board.page.reload();
  await board.press("Library");
  await board.says("#stored", /^张[^]*unfinished[^\n]*$/);
});

test("a link holds the whole game, and a bad one says what is wrong", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.load(
    "a.pgn",
    `[White "<b>Zoë"]\n\n1. ${MOVES[0]} {Bold.} (1. a4-a5/a6) ${MOVES[1]} *`,
  );
  await board.hasPlies(2);
  await board.press("Share");
  await board.counts("#share-dialog[open]", 1);
  const link = await board.page.locator("#share-link").inputValue();

  const elsewhere = await startHost(t);
  const opened = (hash) => openTab(t, elsewhere, {}, elsewhere.address + hash);
  const friend = await opened(new URL(link).hash);
  await friend.hasPlies(2);
  assert.deepEqual(await (await friend.table()).saved(), await board.host.saved());

  const packed = (text) => `#game=${deflateSync(text).toString("base64url")}`;
  for (const [hash, problem] of [
    [new URL(link).hash.slice(0, -3), /cut short/],
    ["#game=%%%", /damaged/],
    [
      packed(JSON.stringify({ moves: [], variations: [{ ply: 2 ** 32, moves: [MOVES[0]] }] })),
      /variation|ply/,
    ],
    [packed(" ".repeat(2 ** 25)), /too large/],
    [packed(JSON.stringify({ moves: ["a1-a2/a3"] })), /a1-a2/],
  ]) {
    const tab = await opened(hash);
    await tab.says("#toast", problem);
    await tab.page.close();
  }
});

test("after one visit it plays with no connection", async (t) => {
  const site = await startHost(t, TWO_PEOPLE);
  const board = await openTab(t, site, OFFLINE);
  await board.play(MOVES[0]);
  await isKept(board);
  await board.page.evaluate(async () => caches.delete((await caches.keys())[0]));
  await board.page.reload();
  await board.hasPlies(1);
  const all =
    readdirSync(SITE, { recursive: true }).filter((name) => name.includes(".")).length - 1;
  const kept = async () => (await (await caches.open((await caches.keys())[0])).keys()).length;
  await eventually(async () => assert.equal(await board.page.evaluate(kept), all));
  site.files.stop();
  await board.page.reload();
  await board.hasPlies(1);
  await board.pick("Black", "greedy");
  await board.hasPlies(2);
});

test(
  "a whole update takes over at a later load, and the game is still there",
  CHROMIUM_ONLY,
  async (t) => {
    const site = await startHost(t, TWO_PEOPLE);
    const board = await openTab(t, site, OFFLINE);
    await board.play(MOVES[0]);
    await isKept(board);

    const { serve } = site.files;
    const old = readFileSync(`${SITE}/board/main.js`, "utf8");
    const digest = (text) => createHash("sha256").update(text).digest("base64");
    const script = `${old}\nself.isNew = true;`;
    const list = `${await serve("offline.js")}`
      .replace(digest(old), digest(script))
      .replace('VERSION = "', "$&next");
    const updateTo = (files) => {
      site.files.serve = async (name) => files[name] ?? serve(name);
      return board.page.evaluate(async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing;
        while (worker.state === "installing")
          await new Promise((go) => (worker.onstatechange = go));
        return worker.state;
      });
    };
    assert.equal(await updateTo({ "offline.js": list }), "redundant");
    assert.equal(await updateTo({ "offline.js": list, "board/main.js": script }), "installed");
    await board.play(MOVES[1]);
    await board.page.reload();
    await eventually(async () => assert.ok(await board.page.evaluate(() => self.isNew)));
    await board.hasPlies(2);
    await eventually(async () =>
      assert.equal((await board.page.evaluate(() => caches.keys())).length, 1),
    );
  },
);

test("its manifest names a page and icons that are there", CHROMIUM_ONLY, async (t) => {
  const { page } = await openBoard(t);
  const { url, errors, data } = await (
    await page.context().newCDPSession(page)
  ).send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const { start_url, icons } = JSON.parse(data);
  for (const file of [start_url, ...icons.map(({ src }) => src)])
    assert.ok((await fetch(new URL(file, url))).ok, file);
});
