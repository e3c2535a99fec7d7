// Saving and loading, and the game across tabs.
import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { HOST_ONLY, START } from "./support/host.js";
import { CHROMIUM_ONLY, TWO_PEOPLE, openBoard, openTab } from "./support/page.js";

test("a saved game loads again, however it has been encoded", CHROMIUM_ONLY, async (t) => {
  const board = await openBoard(t, [...TWO_PEOPLE, "--board", "6x6"]);
  await board.play("b1-b4/d4", "e6-e3/c3");
  await board.resign("White");
  await board.says("#headline", /Black wins/);
  const fen = await board.fen();
  const text = await board.downloaded(() => board.press("Save"));
  const game = JSON.parse(text);
  assert.deepEqual(
    [game.start, game.moves, game.winner, game.reason],
    ["1q2q1/q4q/6/6/Q4Q/1Q2Q1 w", ["b1-b4/d4", "e6-e3/c3"], "black", "resign"],
  );

  const windows = `\ufeff${JSON.stringify(game, null, 2).replaceAll("\n", "\r\n")}`;
  for (const content of [text, windows, Buffer.from(windows, "utf16le")]) {
    await board.newGame("10x10");
    await board.hasFen(START);
    await board.load("game.json", content);
    await board.hasFen(fen);
    assert.deepEqual(await board.host.saved(), game);
  }
});

test("a file with several games offers them, with their names as text", async (t) => {
  const board = await openBoard(t);
  const games = [{ moves: [] }, { white: "<b>Zoë</b>", moves: ["d1-d7/g7"] }];
  await board.load("run.jsonl", JSON.stringify({ games }));
  await board.page.getByRole("button", { name: "<b>Zoë</b>" }).click();
  await board.hasPlies(1);
  await board.says("#seat-bottom", /played by <b>Zoë<\/b>/);
  await board.says("#status", /Paused/);
});

test("a bad game does not block the others of its file", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.load("two.sgf", "(;W[a1-a2/a3])\n(;EV[null];W[d10-d9/e9])");
  await board.says("#games button:disabled", /Cannot be read.*a1-a2\/a3, is illegal/s);
  await board.page.click("#games button:enabled");
  await board.hasFen("6Q3/3Q*5/10/q8q/10/10/q8q/10/10/3Q2Q3 b");
});

test("a UTF-16 file keeps its names, and a reader's note is shown", async (t) => {
  const board = await openBoard(t);
  await board.load("a.pgn", Buffer.from('\ufeff[White "Иван"]\n1. d1-d7/g7 {好棋} *', "utf16le"));
  await board.says("#seat-bottom", /played by Иван/);
  await board.load("bot.txt", "1\n5 0 5 6 2 3\nseed=7");
  await board.says("#toast", /bot\.txt has lines after the last request/);
});

test("a game can be pasted as text, or dropped as a file", CHROMIUM_ONLY, async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.page.context().grantPermissions(["clipboard-write"]);
  const paste = async (text) => {
    await board.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await board.key("Control+V");
  };
  await paste("1. d1–d7,g7; g10–g8,e8;\n2. a4–a5,a6; 0-1");
  await board.hasPlies(3);
  await board.says("#explanation", /White lost, by the record/);
  await paste("hello");
  await board.says("#toast", /The pasted text holds no position or game/);

  const dataTransfer = await board.page.evaluateHandle(() => {
    const given = new DataTransfer();
    given.items.add(new File(["(;GM[18]SZ[6];B[bfbcdc])"], "game.sgf"));
    return given;
  });
  await board.square("e5").dispatchEvent("drop", { dataTransfer });
  await board.hasFen("1q2q1/q4q/1Q1*2/6/Q4Q/4Q1 b");
});

test("a bad or oversized file is explained, and changes nothing", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.play("d1-d7/g7");
  const game = await board.host.saved();
  await board.load("bad.txt", "d1-d7/g7 d10-d5/d4");
  await board.says(
    "#toast",
    /bad\.txt, game 1, line 1: move 2, d10-d5\/d4, is illegal: .* blocked at d7/,
  );
  await board.load("empty.txt", "");
  await board.says("#toast", /empty\.txt holds no position or game/);
  await board.load("huge.txt", Buffer.alloc(8 * 2 ** 20 + 1));
  await board.says("#toast", /huge\.txt is over the limit of 8 MiB/);
  assert.deepEqual(await board.host.saved(), game);
});

test(
  "a reload and a second tab keep the game, and the page warns while it is not written",
  HOST_ONLY,
  async (t) => {
    const first = await openBoard(t, TWO_PEOPLE);
    const file = `${first.host.data}/amazons/games/${await first.gameId()}.json`;
    mkdirSync(file);
    await first.play("d1-d7/g7");
    await first.says("#unsaved", /cannot write this game/);
    rmSync(file, { recursive: true });
    await first.lists("#unsaved", [""]);
    const fen = await first.fen();
    await first.page.reload();
    await first.hasFen(fen);

    const second = await openTab(t, first.host);
    await second.hasFen(fen);
    await first.click("a7");
    await second.play("g10-g8/e8");
    await first.hasFen(await second.fen());
    await first.marks("[data-selected]", []);
  },
);

test(
  "an open tab goes on after the server is killed, with its clocks and side lines",
  HOST_ONLY,
  async (t) => {
    const board = await openBoard(t, TWO_PEOPLE);
    await board.turnToNewGame("10x10", { clock: "300+3" });
    await board.play("d1-d7/g7", "g10-g8/e8");
    await board.key("ArrowLeft");
    await board.says("#headline", /Move 1 of 2/);
    await board.play("a7-b7/c7");
    await board.key("d");
    const [fen, table] = [await board.fen(), await board.table()];
    const { clock } = (await table.state()).seats.black;

    await board.host.stop("SIGKILL");
    await board.says("#offline", /The server does not answer/);
    await board.page.locator("#comment").fill("Typed meanwhile");
    await board.host.restart();
    await board.page.locator("#offline").waitFor({ state: "hidden" });
    await board.hasSideLines("2a7-b7/c7Typed meanwhile");
    assert.equal(await board.fen(), fen);
    assert.ok(Math.abs((await table.state()).seats.black.clock - clock) <= 1);
    await board.press("Back to the game");
    await board.says("#headline", /^White to move$/);
    await board.play("a4-b4/c4");
    assert.equal((await table.saved()).moves.length, 3);

    // The address needs no key now. It starts afresh, and offers that game.
    const fresh = await board.openBeside(new URL("/", board.host.address).href);
    await fresh.hasFen(START);
    await fresh.press("Continue human – human, 3 moves");
    await fresh.hasPlies(3);
    assert.equal(await fresh.address(), await board.address());
    assert.doesNotMatch(await fresh.address(), /key/);
  },
);

test(
  "the library is searched, paged, downloaded from and deleted from",
  HOST_ONLY.skip ? HOST_ONLY : CHROMIUM_ONLY,
  async (t) => {
    const board = await openBoard(t, TWO_PEOPLE);
    await board.load("a.json", JSON.stringify({ white: "<b>Zoë</b>", moves: ["d1-d7/g7"] }));
    await board.hasPlies(1);
    const other = await board.openBeside(await board.address());
    await other.hasPlies(1);
    for (let index = 0; index < 51; index++) {
      const file = `${board.host.data}/amazons/games/${String(index).padStart(12, "0")}.json`;
      writeFileSync(
        file,
        index ? JSON.stringify({ white: `p${index}`, moves: ["j4-j5/j6"] }) : "{",
      );
    }
    await board.press("Library");
    await board.counts("#stored li", 50);
    await board.press("More games");
    await board.counts("#stored li", 52);
    await board.says("#stored .game:disabled", /Cannot be read/);
    await board.page.getByRole("searchbox").fill("nobody");
    await board.says("#no-games", /No game has all these words/);
    await board.page.getByRole("searchbox").fill("zoë");
    await board.says(
      "#stored",
      /^<b>Zoë<\/b> – human\s+10×10 · 1 move · unfinished · on the board$/,
    );
    await board.pick("Download as", "PGN");
    assert.match(await board.downloaded(() => board.press("Download")), /\[White "<b>Zoë/);

    await board.press("Delete");
    await board.page.locator("#confirm").click();
    await board.counts("#stored li", 0);
    await board.hasFen(START);
    await other.says("#refusal", /no such game. It may have been deleted/);
    await other.page.reload();
    await other.follow("Go to the board");
    await other.hasFen(START);
  },
);
