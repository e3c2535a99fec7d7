// The live view of a run that another process plays.
import assert from "node:assert/strict";
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, readdirSync } from "node:fs";
import { renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { HOST, eventually, startHost, temporaryFolder, withLivePaths } from "./support/host.js";
import { openPage, openTab } from "./support/page.js";
import { HOSTILE_NAMES, QUICK, TINY, field, host, named, play } from "./support/runs.js";

const PLAYED = "#tiles > :nth-child(2) dt + dd";

async function watch(t, cwd, fragment = "") {
  const server = await startHost(t, ["results/cup"], { cwd });
  return openPage(t, server.address + fragment, {}, server);
}

/** A tournament of six games, which goes only as far as `allow` lets it. */
async function startGated(t) {
  let stop = () => {};
  t.after(() => stop()); // Before its folder is removed.
  const cwd = temporaryFolder(t);
  const folder = `${cwd}/results/cup`;
  const allow = (games, moves) => {
    writeFileSync(`${cwd}/gate.new`, `${games} ${moves}`);
    renameSync(`${cwd}/gate.new`, `${cwd}/gate`);
  };
  allow(0, 4);
  const bot = withLivePaths(t, "gated_bot.py", HOST, `${cwd}/gate`, `${folder}/games.jsonl`);
  const players = ["ann", "bob", "cat"].map((name) => `uci:${bot},name=${name}`);
  const flags = [...QUICK, "--concurrency", "1", "--timeout", "600000", "--out", "results/cup"];
  const running = host(cwd, "tournament", ...players, ...flags);
  const ended = running.catch((error) => error);
  stop = (signal) => (running.child.kill(signal), ended);
  await eventually(() => assert.ok(existsSync(`${folder}/.playing-0.json`)));
  return { cwd, folder, allow, ended, stop };
}

test("a running tournament's moves, games and standings appear without a reload", async (t) => {
  const run = await startGated(t);
  const live = await watch(t, run.cwd);
  await live.says("h1", /cup Live/);
  await live.says("#now-playing", /ann\s+bob\s+Game 0 · move 4/);
  await live.page.locator("#now-playing a").click();
  await live.says("#result", /4 moves[^]*In progress/);
  run.allow(0, 6);
  await live.says("#moves [aria-current]", /^6\s/);

  await live.key("ArrowLeft");
  const fen = await live.page.locator("#board").getAttribute("data-fen");
  run.allow(3, 2);
  await live.lists("#game-list small:first-child", ["Game 2", "Game 1", "Game 0"]);
  await live.says("#result", /^Game 0 [^]*has no move left/);
  await live.says("#moves [aria-current]", /^5\s/);
  assert.equal(await live.page.locator("#board").getAttribute("data-fen"), fen);

  await live.follow("Standings");
  await live.says("#now-playing", /Game 3 · move 2/);
  run.allow(6, 0);
  const { stderr } = await run.ended;
  await live.says("h1", /cup Finished/);
  await live.page.locator("#now-playing").waitFor({ state: "hidden" });
  const { players } = JSON.parse((await host(run.cwd, "report", run.folder, "--json")).stdout);
  await live.lists(
    "#ranking .name",
    players.map(({ name }) => name),
  );
  await live.lists(
    "#ranking td:nth-child(3)",
    players.map((p) => `${p.wins}–${p.losses}`),
  );
  assert.match(
    stderr.split("Game 0")[0],
    /To watch it in a browser: .*amazons-host serve results\/cup\n/,
  );
  assert.deepEqual(
    readdirSync(run.folder).filter((name) => name.startsWith(".playing")),
    [],
  );
  assert.equal(live.requests.filter((url) => url.includes("run.html")).length, 1);
});

test("the snapshot of a killed host, or a damaged one, is ignored", async (t) => {
  const run = await startGated(t);
  const live = await watch(t, run.cwd);
  await live.says("#now-playing", /move 4/);
  const replay = await openPage(t, `${live.host.address}#game=0`);
  await replay.says("#result", /In progress/);
  const stopped = run.stop("SIGKILL");
  run.allow(6, 0);
  await stopped;
  utimesSync(`${run.folder}/.playing-0.json`, 0, 0);
  await live.says("h1", /Unfinished/);
  await live.page.locator("#now-playing").waitFor({ state: "hidden" });
  await replay.says("#result", /Interrupted/);
  writeFileSync(`${run.folder}/.playing-0.json`, '[{"moves":["a1-a1/a1"]}]');
  const { text } = await live.host.request("api/run/playing?run=cup");
  assert.deepEqual(JSON.parse(text).games, []);
});

test("a server that has stopped is not taken for a run that has", async (t) => {
  const live = await watch(t, (await startGated(t)).cwd);
  await live.says("h1", /Live/);
  assert.doesNotMatch(await live.address(), /key=/);
  await live.page.evaluate(() => localStorage.clear());
  await live.says("#notice", /needs a key/);
  await live.host.stop();
  await live.says("h1", /Offline/);
  await live.says("#notice", /The server does not answer/);
});

test("a link opens its game's page of the list, and a withdrawn game leaves the board", async (t) => {
  const run = await play(t, "tournament", ...field(3), "--games", "40", ...TINY);
  const live = await watch(t, run.cwd, "#game=3");
  await live.says("#page-range", /^101–120 of 120$/);
  await live.says("#game-list [aria-current]", /^Game 3\b/);
  await live.page.goto(`${live.host.address}#game=119`);
  await live.says("#result", /^Game 119 /);
  await host(run.cwd, "resume", run.folder, "--drop", "p2");
  await live.page.locator("#board").waitFor({ state: "hidden" });
  await live.says("#no-game", /Game 119 .* withdrawn/);
});

test("a snapshot that cannot be written is no fault", async (t) => {
  const cwd = temporaryFolder(t);
  mkdirSync(`${cwd}/cup/.playing-0.new/in-the-way`, { recursive: true });
  const { stdout } = await host(cwd, "tournament", ...field(3), ...QUICK, "--out", "cup", "--json");
  assert.equal(JSON.parse(stdout).games.length, 6);
});

test("shards, a changed field and a new run in the same folder are followed", async (t) => {
  const cwd = temporaryFolder(t);
  const tournament = (...words) =>
    host(cwd, "tournament", ...words, ...QUICK, "--out", "results/cup");
  await tournament(...field(4), "--shard", "0/2");
  const live = await watch(t, cwd, "#games");
  await live.lists(PLAYED, ["6"]);
  await live.says("#result", /^Game 9 /);
  await tournament(...field(4), "--shard", "1/2");
  await live.says("#page-range", /of 12$/);
  await live.says("#result", /^Game 9 /);

  await live.follow("Standings");
  await host(cwd, "resume", "results/cup", "--drop", "p0");
  await live.lists(PLAYED, ["6"]);
  await host(cwd, "resume", "results/cup", "--add", named("late"));
  await live.lists(PLAYED, ["12"]);
  await live.says("#ranking", /late/);

  rmSync(`${cwd}/results/cup`, { recursive: true });
  await live.says("#notice", /results\/cup is not a folder/);
  await tournament(...field(5), "--format", "swiss", "--rounds", "4");
  await live.lists(PLAYED, ["16"]);
  await live.lists("#notice", [""]);
});

test("a line is waited for while it is written, and a damaged one is named", async (t) => {
  const run = await play(t, "tournament", ...field(3), ...QUICK);
  const journal = `${run.folder}/games.jsonl`;
  const whole = readFileSync(journal, "utf8");
  writeFileSync(journal, whole.slice(0, -50));
  const live = await watch(t, run.cwd);
  await live.lists(PLAYED, ["5"]);
  appendFileSync(journal, whole.slice(-50));
  await live.lists(PLAYED, ["6"]);
  appendFileSync(journal, "{oops\n");
  await live.says("#notice", /games\.jsonl, line 8: it is damaged/);
  writeFileSync(journal, whole);
  await live.lists("#notice", [""]);
});

test("a last game with no line end counts, as it does for `report`", async (t) => {
  const run = await play(t, "tournament", ...field(3), ...QUICK);
  const journal = `${run.folder}/games.jsonl`;
  writeFileSync(journal, readFileSync(journal, "utf8").trimEnd());
  const { stdout } = await host(run.cwd, "report", run.folder, "--json");
  assert.equal(JSON.parse(stdout).games.length, 6);
  await (await watch(t, run.cwd)).lists(PLAYED, ["6"]);
});

test("the board offers the runs under results/, and names stay text", async (t) => {
  const run = await play(t, "tournament", ...HOSTILE_NAMES.map(named), ...QUICK);
  const board = await openTab(t, await startHost(t, [], { cwd: run.cwd }));
  const odd = "<img src=x> & ?#%é";
  cpSync(run.folder, `${run.cwd}/results/${odd}`, { recursive: true });
  mkdirSync(`${run.cwd}/results/not-a-run`);
  await board.press("Results");
  await board.lists("#runs b", [odd, "cup"]);
  await board.page.locator("#runs a").first().click();
  await board.lists("#run-name", [odd]);
  await board.lists(
    "#ranking .name",
    run.players.map(({ name }) => name),
  );
  const name = HOSTILE_NAMES[2];
  await board.follow(name);
  const own = run.games.filter(({ white, black }) => white === name || black === name);
  await board.lists("#game-list small:first-child", own.map(({ id }) => `Game ${id}`).reverse());
  await board.page.getByLabel("Forfeits only").check();
  await board.says("#no-game", /No game fits/);
  assert.equal(await board.page.locator("img").count(), 0);
  await board.follow("Board");
  await board.play("d1-d7/g7");
});

test("a request cannot name a path, and a folder with no run is explained", async (t) => {
  const run = await play(t, "tournament", ...field(2), ...TINY);
  cpSync(run.folder, `${run.cwd}/private`, { recursive: true });
  const server = await startHost(t, [], { cwd: run.cwd });
  const news = (name) => server.request(`api/run/news?seen=&run=${encodeURIComponent(name)}`);
  assert.equal((await news("cup")).status, 200);
  for (const name of ["../private", "private", run.folder, "cup/", "cup/../cup", ""]) {
    const { status, text } = await news(name);
    assert.deepEqual([status, /no run called/.test(text)], [400, true], name);
  }
  assert.equal((await server.request("api/run/games?run=cup&skip=0&most=101")).status, 400);
  for (const folder of ["results", "results/cpu"]) {
    await assert.rejects(startHost(t, [folder], { cwd: run.cwd }), /exit 2: [^]*hold a run/);
  }
});

test("a followed run is not read again while nothing is added to it", async (t) => {
  const run = await play(t, "tournament", ...field(2), "--games", "2000", ...TINY);
  const live = await watch(t, run.cwd);
  await live.lists(PLAYED, ["2,000"]);
  const bytesRead = () =>
    Number(readFileSync(`/proc/${live.host.child.pid}/io`, "utf8").match(/\d+/));
  const before = bytesRead();
  for (let turn = 0; turn < 2; turn++) {
    const answer = await live.page.waitForResponse(/run\/news/);
    assert.deepEqual(await answer.json(), {});
  }
  assert.ok(bytesRead() - before < readFileSync(`${run.folder}/games.jsonl`).length / 2);
});
