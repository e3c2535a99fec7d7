// report.html, opened from its file with no network.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fixed } from "../../host/ui/shared/words.js";
import { ROOT, eventually, scripted, startHost, temporaryFolder } from "./support/host.js";
import { CHROMIUM_ONLY, PHONE, openPage } from "./support/page.js";
import { HOSTILE_NAMES, QUICK, TINY, cutShort, field, host, named } from "./support/runs.js";
import { openReport, play } from "./support/runs.js";

const VIEWS = ["standings", "pairings", "games", "faults"];
const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(0)}`;
const show = (report, fragment) => report.page.evaluate((hash) => (location.hash = hash), fragment);
const titlesOf = (games) => games.map(({ id }) => `Game ${id}`);
const listsGames = (report, games) => report.lists("#game-list small:first-child", titlesOf(games));

async function visitEachView(report, check) {
  for (const view of VIEWS) {
    await show(report, view);
    await report.page.locator(`#view-${view}`).waitFor();
    if (view === "games") await report.says("#page-range", /./);
    await check(view);
  }
}

test("it has the standings and their chart, and makes no request", async (t) => {
  const run = await play(t, "tournament", "random", "greedy", "mcts", "--games", "6", ...QUICK);
  const report = await openReport(t, run);
  await report.says("h1", /cup Finished/);
  await report.lists(
    "#ranking .name",
    run.players.map(({ name }) => name),
  );
  await report.lists(
    "#ranking td.elo b",
    run.players.map(({ elo }) => signed(elo)),
  );
  await report.lists(
    "#ranking td:nth-child(3)",
    run.players.map((p) => `${p.wins}–${p.losses}`),
  );

  const bars = await report.page.locator(".plot i").all();
  const boxes = await Promise.all(bars.map((bar) => bar.boundingBox()));
  const [first, , last] = run.players;
  const pixelsPerElo = boxes[0].width / (2 * first.elo_error);
  const middle = ({ x, width }) => x + width / 2;
  const gap = middle(boxes[0]) - middle(boxes[2]);
  assert.ok(Math.abs(gap - pixelsPerElo * (first.elo - last.elo)) < 2);

  await visitEachView(report, () =>
    assert.deepEqual(
      report.requests.filter((url) => !/^data:|\/report\.html$/.test(url)),
      [],
    ),
  );
  assert.ok(await report.page.locator("#switch-theme use").evaluate((use) => use.getBBox().width));
});

test("a cell of the cross table opens its games, and Back returns", async (t) => {
  const run = await play(t, "tournament", ...field(4), "--games", "4", ...QUICK);
  const report = await openReport(t, run, "#pairings");
  const [a, , b] = run.players.map(({ name }) => name);
  const games = run.games.filter((game) =>
    [a, b].every((n) => [game.white, game.black].includes(n)),
  );
  const wins = games.filter((game) => game[game.winner] === a).length;
  const cell = report.page.locator(".cross tbody tr:first-child td").nth(2);
  assert.equal(await cell.innerText(), `${wins}–${4 - wins}`);
  await cell.click();
  await listsGames(report, games);
  await report.says("#result", new RegExp(`^Game ${games[0].id} `));
  await report.key("j");
  await report.says("#result", new RegExp(`^Game ${games[1].id} `));
  await report.pick("Opponent", "Any opponent");
  await listsGames(
    report,
    run.games.filter(({ white, black }) => white === a || black === a),
  );
  for (let step = 0; step < 3; step++) await report.page.goBack();
  await cell.waitFor();
});

test("a replay follows the keys and links, with each move's time and score", async (t) => {
  const openings = `${temporaryFolder(t)}/openings.txt`;
  writeFileSync(openings, "Q27/28/26*q b\n");
  const words = ["--openings", openings, "--nodes", "30", "--seed", "1"];
  const run = await play(t, "tournament", "mcts", "mcts", ...words);
  const { start, moves, scores, times_ms: times } = run.games[1];
  const report = await openReport(t, run, "#game=1&move=0");
  await report.hasFen(start);
  await report.lists("#moves .piece + span", moves);
  await report.says(
    "#moves li:first-child .time",
    times[0] < 1000 ? new RegExp(`^${times[0]} ms`) : / s/,
  );
  // Black moves first here, and scores are shown for White.
  const shown = await report.says("#moves li:first-child .score", /\d/);
  assert.ok(Math.abs(Number(shown.replace("−", "-")) + scores[0].cp / 100) < 0.051);

  await report.key("ArrowRight");
  const [, to, arrow] = moves[0].split(/[-/]/);
  await report.marks(":has(.piece.black)", [to]);
  await report.marks(":has(.piece.arrow)", ["aa1", arrow]);
  const afterOne = await report.fen();
  // The page goes to the linked move on this event, which must not overtake the next key.
  await report.page.evaluate(() => {
    window.linked = new Promise((done) => addEventListener("hashchange", () => done(true)));
  });
  await report.follow("Link to this move");
  await report.page.evaluate(() => window.linked);
  await report.key("End");
  const end = await report.fen();
  assert.match((await host(run.cwd, "perft", "1", "--board", end)).stdout, /(^|\n)0\n$/);
  await report.page.reload();
  await report.hasFen(afterOne);

  await report.page
    .locator("#moves button")
    .nth(moves.length - 2)
    .click();
  await report.key("p");
  await report.hasFen(end);
  await report.button("Play").waitFor();
  await report.key("f");
  assert.equal(
    await report.page.locator("[data-square]").first().getAttribute("data-square"),
    "ab1",
  );
  await show(report, "game=99");
  await report.says("#no-game", /Game 99 has not been played/);
});

test("forfeits and broken entries are explained, without the organiser's paths", async (t) => {
  const entry = `${temporaryFolder(t)}/my class/ken`;
  mkdirSync(entry, { recursive: true });
  writeFileSync(
    `${entry}/bot.toml`,
    `kind = "uci"\ncommand = "./bot"\nbuild = "cat '${entry}/gone.c'"`,
  );
  const run = await play(t, "tournament", "greedy", scripted("rants"), entry, ...QUICK);
  const report = await openReport(t, run);
  await report.lists("#ranking .player:has(.fault) .name", ["rants", "ken"]);
  await report.follow("Faults and time");
  await report.says(".trouble:last-child", /cannot start[^]*\.\.\.\/ken\/gone\.c/);
  await report.says(
    ".trouble:first-child li",
    /<!--<script><\/script>\ufffd+ in (\.\/)?scripted_bot/,
  );
  await report.says("#view-faults tbody tr:nth-child(2)", /rants\s+broken\s+2\s+–\s+–\s+2\s+–/);
  await report.page.locator(".trouble li a").click();
  await report.says("#result", /rants crashed[^]*<!--<script>/);
  await listsGames(report, run.games.slice(0, 2));
  await report.pick("Player", "ken");
  await report.says("#result", /ken could not start[^]*gone\.c/);

  const html = readFileSync(`${run.folder}/report.html`, "utf8");
  for (const path of [ROOT, "my class", "amazons-web-"]) assert.ok(!html.includes(path), path);
});

test("names stay text in every view, and fit a phone", async (t) => {
  const names = [...HOSTILE_NAMES, "long".repeat(15)];
  for (const format of ["round-robin", "swiss", "knockout", "gauntlet"]) {
    const run = await play(t, "tournament", ...names.map(named), "--format", format, ...QUICK);
    assert.deepEqual(run.players.map(({ name }) => name).sort(), [...names].sort());
    const report = await openReport(t, run, "", PHONE);
    await visitEachView(report, async (view) => {
      const shown = await report.page.locator(`#view-${view} .name`).allTextContents();
      assert.deepEqual([...new Set(shown)].sort(), [...names].sort(), `${format} ${view}`);
      assert.ok((await report.page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
    });
    assert.equal(await report.page.locator("img").count(), 0);
    await show(report, "standings");
    await report.follow(names[2]);
    await listsGames(
      report,
      run.games.filter((game) => [game.white, game.black].includes(names[2])),
    );
  }
});

test("a Swiss has points, Buchholz and its rounds", async (t) => {
  const run = await play(
    t,
    "tournament",
    ...field(5),
    "--format",
    "swiss",
    "--rounds",
    "3",
    ...QUICK,
  );
  const report = await openReport(t, run);
  await report.lists(
    "#ranking td:nth-child(3)",
    run.players.map(({ points }) => `${points}`),
  );
  await report.lists(
    "#ranking td:nth-child(4)",
    run.players.map(({ buchholz }) => `${buchholz}`),
  );
  await report.follow("Rounds");
  await report.follow("2");
  const firstGames = run.games.filter(({ round, id }) => round === 2 && id % 2 === 0);
  await report.lists(
    "a.pairing .name",
    firstGames.flatMap(({ white, black }) => [white, black]),
  );
  await report.says(".bye", /p\d\s+Bye/);
});

test("a knockout has its bracket, also before it is over and before it has begun", async (t) => {
  const run = await play(t, "tournament", ...field(6), "--format", "knockout", ...QUICK);
  const report = await openReport(t, run, "#pairings");
  await report.lists(".bracket h3", ["Quarter-finals", "Semi-finals", "Final"]);
  await report.lists(".bracket > :last-child .won .name", [run.players[0].name]);
  for (const games of [2, 0]) {
    await cutShort(run, games);
    await report.page.reload();
    await report.says("h1", /Unfinished/);
    await report.lists(".pairing.open", Array(3).fill("To be decided"));
  }
  await visitEachView(report, async () =>
    assert.doesNotMatch(
      await report.page.locator("main").innerText(),
      /NaN|undefined|null|Infinity/,
    ),
  );
  await report.follow("Games");
  await report.says("#no-game", /No games yet/);
});

test("a match has its difference, its pairs and its SPRT", CHROMIUM_ONLY, async (t) => {
  const run = await play(t, "match", "greedy", "random", "--sprt", "0,100", ...QUICK);
  await host(run.cwd, "report", run.folder);
  const report = await openReport(t, run, "", { colorScheme: "dark" });
  const text = await report.says("#match", /SPRT: H1 accepted/);
  assert.ok(text.includes(`${signed(run.match.elo_diff)} ± ${run.match.elo_error.toFixed(0)}`));
  assert.ok(text.includes(`LLR +${run.sprt.llr.toFixed(2)}`));
  await report.lists(".pairs b", run.match.pairs.map(String));
  await report.press("Switch between light and dark");
  assert.equal(await report.page.locator("html").getAttribute("data-theme"), "light");
});

test("an SPRT leads with its verdict, and a match lists its players by rank", async (t) => {
  for (const [verdict, ...words] of [
    ["Failed", "random", "greedy"],
    ["Undecided", "greedy", "random", "--games", "2"],
  ]) {
    const run = await play(t, "match", ...words, "--sprt", "0,100", ...QUICK);
    await host(run.cwd, "report", run.folder);
    const report = await openReport(t, run);
    await report.says("#tiles", new RegExp(`^SPRT\\s+${verdict}`));
    assert.doesNotMatch(await report.page.locator("main").innerText(), /Winner|Leader/);
    await report.lists("#ranking .name", ["greedy", "random"]);
  }
});

test("a link's player is found in any letter case, and an unknown one is named", async (t) => {
  const run = await play(t, "tournament", ...["ada", "bob", "cat"].map(named), ...TINY);
  const report = await openReport(t, run, "#games&player=Ada");
  await listsGames(
    report,
    run.games.filter(({ white, black }) => [white, black].includes("ada")),
  );
  for (const view of ["games", "faults"]) {
    await show(report, `${view}&player=Eve`);
    await report.says(`#view-${view}`, /No player here is called “Eve”/);
    await report.counts(`#view-${view} .name:visible`, 0);
  }
});

test("a grading shows its marks, and its anonymous page works without the names", async (t) => {
  const folder = temporaryFolder(t);
  const marks = '[[marks]]\nname = "<b>Plays</b>"\nopponent = "random"\nwins = 0\npoints = 7';
  writeFileSync(`${folder}/contest.toml`, `games = 2\n${marks}`);
  cpSync(`${ROOT}/sdk/templates/python/bot.py`, `${folder}/doedan_LATE_11_5_bot.py`);
  writeFileSync(`${folder}/roeann_12_6_essay.pdf`, "");
  const run = await play(t, "grade", folder, ...QUICK);
  const report = await openReport(t, run, "", PHONE);
  await report.says("#tiles", /^Mean points\s+3\.5 of 7/);
  await report.says("#ranking", /<b>Plays<\/b>[^]*doedan 11\s+late\s+7[^]*roeann 12/);

  await host(run.cwd, "report", run.folder, "--anonymous");
  await report.page.reload();
  const aliases = await eventually(async () => {
    const names = await report.page.locator("#ranking .name").allTextContents();
    assert.match(names.join(), /^Entry \d{4},Entry \d{4}$/);
    return names;
  });
  assert.notEqual(aliases[0], aliases[1]);
  await host(run.cwd, "report", run.folder);
  await report.page.reload();
  await report.lists("#ranking .name", aliases);
  await report.page.locator("#ranking .earned").click();
  await report.says("#page-range", /of 2$/);
  await report.says("#result", /Entry \d[^]*no move left|no move left[^]*Entry \d/);
});

/** A Canvas download of bots that play their first move, and one essay. */
async function gradeClass(t, students) {
  const folder = temporaryFolder(t);
  const mark = (n) => `[[marks]]\nname = "Mark ${n}"\nopponent = "random"\nwins = 0\npoints = ${n}`;
  writeFileSync(`${folder}/contest.toml`, ["games = 2", ...[1, 2, 3, 4, 5].map(mark)].join("\n"));
  for (const [index, student] of students.entries()) {
    const file = `${folder}/${student}_${11 + index}_${500 + index}`;
    if (index < 2) cpSync(`${ROOT}/sdk/templates/python/bot.py`, `${file}_bot.py`);
    else writeFileSync(`${file}_essay.pdf`, "");
  }
  return { ...(await play(t, "grade", folder, ...QUICK)), handIns: folder };
}

test("a grading goes by its students' names, unless it is anonymous", async (t) => {
  const run = await gradeClass(t, ["doedan", "roeann", "leekim", "leekim"]);
  appendFileSync(`${run.handIns}/doedan_11_500_bot.py`, "# Better.\n");
  await host(run.cwd, "resume", run.folder, "--refresh");
  const report = await openReport(t, run, "#games&player=DoeDan");
  await report.says("#page-range", /of 2$/);
  await report.says("#result", /doedan 11/);
  await report.says("#game-list", /doedan 11/);
  await report.pick("Player", "roeann (12)");
  await report.says("#result", /roeann 12/);
  await show(report, "games&player=leekim");
  await report.says("#no-game", /Several players are called “leekim”.*13, 14/);
  await show(report, "faults");
  await report.lists(".trouble h3 .name", ["leekim 13", "leekim 14"]);
  await show(report, "standings");
  await report.says("#ranking tbody tr:first-child", /Version 2 counts; version 1 had 15 points/);

  await host(run.cwd, "report", run.folder, "--anonymous");
  const data = readFileSync(`${run.folder}/report.html`, "utf8").match(/id="run-data">[^<]*/)[0];
  assert.doesNotMatch(data, /doedan|roeann|leekim|Version/);
});

test("a half-played grading has no mean, and its names and headings stay in sight", async (t) => {
  const run = await gradeClass(t, [..."abcdefghijklmnopqrstuvwx"]);
  await cutShort(run, 1);
  const report = await openReport(t, run, "", PHONE);
  await report.says("#tiles", /^Graded\s+22 of 24/);
  const frame = report.page.locator("#ranking-frame");
  await frame.evaluate((part) => part.scrollTo(9999, 9999));
  assert.ok(await frame.evaluate((part) => part.scrollLeft > 100 && part.scrollTop > 100));
  const { x, y } = await frame.boundingBox();
  const boxOf = (selector) => report.page.locator(selector).last().boundingBox();
  assert.ok(Math.abs((await boxOf("#ranking td.who")).x - x) < 2);
  assert.ok(Math.abs((await boxOf("#ranking th")).y - y) < 2);
});

test("on a phone, a bracket of 60 opens on its latest round", async (t) => {
  const run = await play(t, "tournament", ...field(60), "--format", "knockout", ...TINY);
  const report = await openReport(t, run, "#pairings", PHONE);
  const isInSight = async (selector) => {
    const { x, y, width, height } = await report.page.locator(selector).first().boundingBox();
    return x >= 0 && x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height;
  };
  assert.ok(await isInSight(".bracket > :last-child .won"));
  await cutShort(run, 3);
  await report.page.reload();
  assert.ok(await isInSight(".bracket .side"));
});

test("the page rounds as the terminal does", async (t) => {
  const run = await play(t, "match", "random", "random", "--games", "16", ...QUICK);
  const { stdout } = await host(run.cwd, "report", run.folder);
  const shares = stdout.match(/\d+\.\d%/g);
  assert.equal(run.players[0].wins % 2, 1, "An odd share of 16 ends in an exact half.");
  await (await openReport(t, run)).lists("#ranking td:nth-child(4)", shares);

  // Python rounds as the terminal's library does.
  const numbers = Array.from({ length: 2001 }, (_, n) => [n / 16, n / 100, n / 1000]).flat();
  const script = "import sys\nfor x in sys.stdin: print(*(f'{float(x):.{n}f}' for n in range(3)))";
  assert.equal(
    numbers.map((x) => `${[0, 1, 2].map((digits) => fixed(x, digits)).join(" ")}\n`).join(""),
    execFileSync("python3", ["-c", script], { input: numbers.join("\n"), encoding: "utf8" }),
  );
});

test("a class's stderr is in the live view and the feedback, and not on its page", async (t) => {
  const folder = temporaryFolder(t);
  cpSync(`${ROOT}/sdk/templates/python/bot.py`, `${folder}/ada.py`);
  writeFileSync(`${folder}/bob.py`, 'input()\nraise SystemExit("a private remark")\n');
  const run = await play(t, "tournament", folder, ...QUICK);
  const report = await openReport(t, run, "#faults");
  await report.says(".trouble", /bob[^]*cannot start/);
  assert.doesNotMatch(readFileSync(`${run.folder}/report.html`, "utf8"), /a private remark/);
  assert.match(readFileSync(`${run.folder}/feedback/bob.txt`, "utf8"), /a private remark/);

  const server = await startHost(t, [run.folder]);
  const live = await openPage(t, `${server.address}#faults`);
  await live.says(".trouble .stderr", /a private remark/);
});

test("60 players have all their games in it", async (t) => {
  const run = await play(t, "tournament", ...field(60), ...TINY);
  const report = await openReport(t, run, "#game=3539");
  await report.lists("#moves .piece + span", run.games[3539].moves);
  await report.says("#page-range", /^3,501–3,540 of 3,540$/);
  await report.says("#game-list [aria-current]", /^Game 3539/);
  await report.lists("#cap", [""]);
  await report.press("Previous page");
  await listsGames(report, run.games.slice(3450, 3500));
  await report.follow("Standings");
  await report.page.getByLabel("Find a player").fill("P59");
  await report.lists("#ranking .name", ["p59"]);
});

test("a run over the cap says so, and keeps the forfeits that it lists", async (t) => {
  // It is started anew after each of its 208 forfeits, and a shell starts quickly.
  const answers = "uci) echo uciok;; isready) echo readyok;; go*) echo bestmove a1-a2/a3;;";
  const cheat = `uci:sh -c 'while read l; do case $l in ${answers} esac; done',name=cheats`;
  const run = await play(t, "tournament", ...field(104), cheat, ...TINY);
  const report = await openReport(t, run, "#games");
  await report.says("#cap", /holds 10,00\d of the 10,920 games/);
  await show(report, "faults&player=cheats");
  const links = report.page.locator(".trouble li a");
  await eventually(async () => assert.equal(await links.count(), 10));
  for (const href of await links.evaluateAll((all) => all.map((link) => link.hash))) {
    await show(report, href);
    await report.says("#result", new RegExp(`^Game ${href.match(/\d+/)} [^]*illegal move`));
  }
  await report.follow("Cross table");
  await report.follow("54–105");
  await report.lists(
    ".cross tbody .name",
    run.players.slice(53).map(({ name }) => name),
  );
});

test("a report that cannot be written is an error that names it", async (t) => {
  const run = await play(t, "tournament", ...field(2), ...TINY);
  rmSync(`${run.folder}/report.html`);
  mkdirSync(`${run.folder}/report.html`);
  await assert.rejects(host(run.cwd, "report", run.folder), {
    code: 1,
    stderr: /cannot write .*report\.html/,
  });
});
