// Choosing, switching and watching bots.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { HOST_ONLY, FILE_BOT, ROOT, START, descendants, eventually } from "./support/host.js";
import { scripted, slowFileBot, temporaryFolder } from "./support/host.js";
import { openBoard } from "./support/page.js";
import { host } from "./support/runs.js";

const MARKUP = /<img src=x onerror=alert\(1\)>/;
const TWO_BOTS = ["--white", "random", "--black", "greedy"];

test("by default a person plays White against a level of Otrera, and others can take over", async (t) => {
  const board = await openBoard(t, ["--board", "8x8"]);
  const seats = await board.page.locator(".seat :checked").allInnerTexts();
  assert.match(seats.join(), /^Level 2 · Novice \(\d{3}\),Person$/);
  await board.pick("Speed", "Fastest");
  const levels = await board.page.locator("#seat-top [label=Otrera] option").allInnerTexts();
  assert.equal(levels.length, 12);
  for (const [index, player] of ["mcts", levels[0], levels[5]].entries()) {
    await board.pick("Black player", player);
    await board.playAnyMove();
    await board.hasPlies(2 * index + 2);
  }
  await board.says("#seat-top .figures", /score/);
  assert.equal((await board.host.saved()).black, "mcts + Beginner (otrera) + Strong (otrera)");
});

test("a person who plays Black sits at the bottom, and undo waits at the start", async (t) => {
  const board = await openBoard(t, ["--white", "random", "--black", "human"]);
  await board.hasPlies(1);
  await board.says("#seat-bottom .side", /Black/);
  await board.page.getByRole("combobox", { name: "White player" }).focus();
  await board.key("u");
  await board.says("#status", /Paused/);
  await board.key("p");
  await board.hasPlies(1);
  assert.equal((await board.host.saved()).white, "random");
});

test(
  "the board and a match take turns with a bot that plays in its own folder",
  HOST_ONLY,
  async (t) => {
    const cwd = temporaryFolder(t);
    const example = `${ROOT}/adapters/legacy/example/oldbot.py`;
    // The first move that anyone asks for lasts until the test lets it go.
    const script = `mkdir held && until [ -e go ]; do sleep 0.02; done; exec python3 "${example}"`;
    writeFileSync(`${cwd}/bot.sh`, script);
    const bot = `legacy:sh "${cwd}/bot.sh",in-place=true`;
    const flags = ["--games", "1", "--openings", "none", "--timeout", "60000", "--json"];
    const match = host(cwd, "match", bot, scripted("cheats"), ...flags);
    t.after(() => match.child.kill());
    await eventually(() => assert.ok(existsSync(`${cwd}/held`)));
    const question = readFileSync(`${cwd}/amazons.in`, "utf8");

    const board = await openBoard(t, ["--black", bot]);
    await board.play("d1-d7/g7");
    await eventually(async () =>
      assert.match(JSON.stringify(await board.host.state()), /Another game is using its folder/),
    );
    assert.equal(readFileSync(`${cwd}/amazons.in`, "utf8"), question);
    writeFileSync(`${cwd}/go`, "");
    assert.equal(JSON.parse((await match).stdout).games[0].reason, "illegal-move");
    await board.hasPlies(2);
  },
);

test("a whole game against a file bot, with a switch of sides midway", HOST_ONLY, async (t) => {
  const board = await openBoard(t, ["--black", FILE_BOT]);
  await board.pick("Speed", "Fastest");
  for (let turn = 0; turn < 6; turn++) await board.playAnyMove();
  await board.hasPlies(12);

  await board.pick("White player", "oldbot");
  await board.pick("Black player", "Person");
  await board.hasPlies(13);
  while (!/wins/.test(await board.says("#headline", /Your move|wins/))) await board.playAnyMove();

  const game = await board.host.saved();
  assert.deepEqual(
    [game.white, game.black, game.reason],
    ["human + oldbot", "oldbot + human", "no-moves"],
  );
  assert.equal(game.winner, game.moves.length % 2 ? "white" : "black");
  await board.says("#headline", new RegExp(`${game.winner} wins`, "i"));
});

test("a person who takes a side from two waiting bots gets the other's move", async (t) => {
  const board = await openBoard(t, TWO_BOTS);
  await board.pick("Black player", "Person");
  await board.hasPlies(1);
});

test(
  "a file bot that is interrupted, or has crashed, plays on with its own files",
  HOST_ONLY,
  async (t) => {
    const { orders, player } = slowFileBot(t);
    const board = await openBoard(t, ["--black", player]);
    const hasStarted = (times) =>
      eventually(() => assert.equal(readFileSync(`${orders}/starts`, "utf8"), `${times}`));
    writeFileSync(`${orders}/wait`, "");
    await board.play("d1-d7/g7");
    await hasStarted(1);
    await board.says("#seat-top .activity", /thinking…\s+[\d.]+ s of 60 s/);
    await board.press("Pause");
    await board.host.runsProcesses(0);
    await board.press("Fast Forward");
    await hasStarted(2);
    await board.press("Undo");
    await board.hasFen(START);
    await board.play("d1-d6/g6");
    await hasStarted(3);

    renameSync(`${orders}/wait`, `${orders}/crash`);
    await board.says("#headline", /forfeit/);
    rmSync(`${orders}/crash`);
    await board.press("Undo");
    await board.hasFen(START);
    await board.play("d1-d5/g5");
    await board.hasPlies(2);
    await hasStarted(4);
    await board.newGame("10x10");
    await board.hasFen(START);
    await board.play("d1-d7/g7");
    await hasStarted(1);
  },
);

test("Step Forward, Fast Forward with a pause, and Forward to End", async (t) => {
  const board = await openBoard(t, TWO_BOTS);
  await board.says("#status", /Paused/);
  for (const plies of [1, 2]) {
    await board.press("Step Forward");
    await board.hasPlies(plies);
    await board.says("#status", /Paused/);
  }
  await board.press("Fast Forward");
  await eventually(async () => assert.ok((await board.plies()) >= 4));
  await board.press("Pause");
  await board.says("#status", /Paused/);
  const paused = await board.plies();
  await board.press("Step Forward");
  await board.hasPlies(paused + 1);

  await board.page.locator("[data-fen]").evaluate((element) => {
    window.drawn = 0;
    new MutationObserver(() => window.drawn++).observe(element, { attributeFilter: ["data-fen"] });
  });
  await board.press("Forward to End");
  await board.says("#status", /wins\s+\w+ has no move left/);
  await board.hasPlies((await board.host.saved()).moves.length);
  assert.ok((await board.page.evaluate(() => window.drawn)) <= 2, "only the result is drawn");
});

test("a thinking bot shows its search, as text, and undo stops it", HOST_ONLY, async (t) => {
  const board = await openBoard(t, ["--black", scripted("ponders", "name=<b>bold</b>")]);
  await board.pick("Bot time", "30 s");
  await board.play("d1-d7/g7");
  await board.says("#seat-top", /depth 7 · score -2\.5 · 1,234 nodes .* go movetime 30000/);
  await board.says("#seat-top", /g10-g8\/e8 a4-b4\/c4/);
  await board.says("#seat-top", MARKUP);
  await board.says("#status", /<b>bold<\/b> is thinking/);
  assert.equal(await board.page.locator("main :is(img, b)").count(), 0);
  await board.click("g10");
  await board.marks("[data-selected]", []);

  await board.press("Undo");
  await board.page.getByText("stderr").filter({ visible: true }).click();
  await board.says("#seat-top pre", /told to stop/);
  assert.equal(await board.fen(), START);
  assert.deepEqual((await board.host.saved()).moves, []);
});

test("a side is taken from a bot that ignores stop, and given back", HOST_ONLY, async (t) => {
  const board = await openBoard(t, ["--black", scripted("deaf")]);
  await board.play("d1-d7/g7");
  await board.says("#seat-top", /thinking/);
  await board.pick("Black player", "Person");
  await board.says("#headline", /Black to move/);
  await eventually(() => assert.equal(descendants(board.host.child.pid).size, 0));
  await board.play("g10-g8/e8", "a4-b4/c4");
  await board.pick("Black player", "greedy");
  await board.hasPlies(4);
});

test(
  "a forfeit shows its detail and stderr, and the side can be handed over",
  HOST_ONLY,
  async (t) => {
    const board = await openBoard(t, ["--black", scripted("crashes"), scripted("cheats")]);
    await board.play("d1-d7/g7");
    await board.says("#status", /White wins by forfeit\s+Black crashed[^]*SIGABRT/);
    await board.says("#detail .stderr", MARKUP);
    assert.equal((await board.host.saved()).reason, "crash");

    await board.pick("Black player", "cheats");
    await board.says("#status", /illegal move[^]*there is no amazon on a1/);
    await board.press("Take over");
    await board.play("g10-g8/e8");
    assert.equal((await board.host.saved()).winner, null);
  },
);

test("a bot that overruns its own time forfeits", HOST_ONLY, async (t) => {
  const board = await openBoard(t, ["--white", scripted("deaf", "movetime=20,margin=10")]);
  await board.press("Step Forward");
  await board.says("#status", /White ran out of time[^]*30 ms were allowed/);
});

test(
  "a player that cannot play says why, and the game goes on without it",
  HOST_ONLY,
  async (t) => {
    const folder = temporaryFolder(t);
    writeFileSync(`${folder}/torn.so`, "not a library");
    for (const name of ["unbuilt", "garbled"]) mkdirSync(`${folder}/${name}`);
    writeFileSync(`${folder}/garbled/bot.toml`, "kind = ");
    writeFileSync(
      `${folder}/unbuilt/bot.toml`,
      `kind = "uci"\ncommand = "./bot"\nbuild = "sh -c 'echo no compiler; exit 3'"\n`,
    );
    const board = await openBoard(t, ["--plugins", folder, "--board", "6x6", FILE_BOT]);
    const causes = {
      torn: /torn\.so/,
      garbled: /bot\.toml/,
      unbuilt: /exited with status 3[^]*no compiler/,
      oldbot: /only from the start of 10x10/,
    };
    for (const [name, cause] of Object.entries(causes)) {
      await board.pick("Black player", name);
      await board.says("#headline", new RegExp(`${name} cannot play`));
      await board.says("#detail", cause);
    }
    await board.newGame("10x10");
    await board.hasFen(START);
    await board.play("d1-d7/g7");
    await board.hasPlies(2);
  },
);
