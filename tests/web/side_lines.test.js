// Trying moves without changing the game.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HOST_ONLY, START, eventually, scripted } from "./support/host.js";
import { CHROMIUM_ONLY, TWO_PEOPLE, openBoard } from "./support/page.js";

const MOVES = ["d1-d7/g7", "g10-g8/e8", "a4-b4/c4"];
const BEST_LINE = "#lines li:first-child button:not(.empty)";

test("moves from an earlier position make side lines, which nest, last and can be removed", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.play(...MOVES);
  const [game, latest] = [await board.host.saved(), await board.fen()];
  await board.openMove(MOVES[0]);
  await board.says("#headline", /Move 1 of 3/);
  await board.play("a7-b7/c7", "j4-i4/h4");
  const tried = await board.fen();
  await board.key("ArrowLeft");
  await board.says("#headline", /Side line, move 2/);
  await board.play("j4-j5/j6");
  await board.key("Home");
  await board.hasFen(START);
  await board.play(MOVES[0], "j7-i7/h7");
  const lines = ["2a7-b7/c73j4-i4/h4", "3j4-j5/j6", "2j7-i7/h7"];
  await board.hasSideLines(...lines);

  const place = await board.fen();
  const other = await board.openBeside(await board.address());
  await board.page.reload();
  for (const tab of [board, other]) {
    await tab.hasFen(place);
    await tab.hasSideLines(...lines);
  }
  await other.openMove("j4-j5/j6");
  await board.key("v");
  await board.says("#moves [aria-current]", /g10-g8/);
  await board.openMove("a7-b7/c7");
  await board.key("ArrowRight");
  await board.hasFen(tried);
  await board.says("#moves [aria-current]", /j4-i4\/h4/);
  await board.press("Delete this side line");
  await board.says("dialog[open]", /Its 3 moves cannot be brought back/);
  await board.press("Delete");
  await other.says("#headline", /Move 1 of 3/);
  await board.hasSideLines(lines[2]);
  await board.says("#headline", /Move 1 of 3/);
  await board.press("Back to the game");
  await board.hasFen(latest);
  assert.deepEqual((await board.host.saved()).moves, game.moves);

  await board.newGame("6x6");
  await board.hasSideLines();
  await other.hasSideLines(lines[2]);
  await board.page.goBack();
  await board.hasFen(latest);
  await board.hasSideLines(lines[2]);
  await board.page.goForward();
  await board.hasPlies(0);
});

test("a move in another tab leaves a side line as it is, and in sight", async (t) => {
  const board = await openBoard(t, ["--white", "greedy", "--black", "greedy"]);
  await board.press("Forward to End");
  await board.says("#headline", /wins/);
  await board.page.locator('#moves [data-ply="40"]').click();
  for (const ply of [41, 42]) {
    await board.says("#headline", new RegExp(`ove ${ply - 1}`));
    for (const offered of ["[data-movable]", "[data-target=step]", "[data-target=arrow]"]) {
      await board.page.locator(offered).last().dispatchEvent("click");
    }
  }
  await board.says("#headline", /Side line, move 42/);
  await eventually(async () =>
    assert.ok(await board.page.locator("#moves").evaluate((list) => list.scrollTop)),
  );
  // Undo goes back along the side line, and leaves the game and its result alone.
  const game = await board.host.saved();
  for (const [key, ply] of [
    ["u", 41],
    ["r", 42],
  ]) {
    await board.key(key);
    await board.says("#headline", new RegExp(`Side line, move ${ply}`));
  }
  assert.deepEqual(await board.host.saved(), game);
  await board.host.post("undo");
  await board.counts("#moves .undone", 1);
  await board.says("#headline", /Side line, move 42/);
});

test(
  "a side line can move for a bot that is thinking, and can become the game",
  HOST_ONLY,
  async (t) => {
    const board = await openBoard(t, ["--black", scripted("deaf"), scripted("crashes")]);
    await board.play(MOVES[0]);
    await board.says("#seat-top", /thinking/);
    await board.press("Side line");
    await board.play(MOVES[1]);
    await board.key("ArrowLeft");
    await board.says("#headline", /Move 1 of 1/);
    await board.play("a7-b7/c7");
    assert.deepEqual((await board.host.saved()).moves, [MOVES[0]]);

    // A crash in the game is told here too.
    await board.lists("#news", [""]);
    const player = (await board.host.state()).players.findIndex(({ label }) => label === "crashes");
    await board.host.send("seat", { side: "black", player });
    await board.says("#status", /White wins: Black crashed[^]*Side line, move 2/);
    await board.press("Play on from here");
    await board.says("#headline", /Your move/);
    const { black, moves, times_ms: times } = await board.host.saved();
    assert.equal(times[1], null);
    assert.deepEqual([black, moves], ["human", [MOVES[0], "a7-b7/c7"]]);
    await board.hasSideLines(`2${MOVES[1]}`);
  },
);

test(
  "a best line is tried from any position, once for a double click, and analysis follows",
  CHROMIUM_ONLY,
  async (t) => {
    const board = await openBoard(t, TWO_PEOPLE);
    await board.play("j4-j5/j6");
    await board.key("Home");
    await board.hasFen(START);
    await board.key("a");
    await board.page.locator(BEST_LINE).press("Enter");
    await board.says("#headline", /Side line, move 1/);
    await board.says(`${BEST_LINE} strong`, /^(a7|d10|g10|j7)-/);

    // The second click comes only when there is another line under it.
    const { mouse } = board.page;
    await board.page.locator(BEST_LINE).click();
    await board.says("#headline", /Side line, move 2/);
    await board.page.locator(BEST_LINE).waitFor();
    await mouse.down({ clickCount: 2 });
    await mouse.up({ clickCount: 2 });
    await board.key("ArrowLeft");
    await board.says("#headline", /Side line, move 1/);
    await board.counts("#moves .side-line [data-ply]", 2);
    assert.deepEqual((await board.host.saved()).moves, ["j4-j5/j6"]);
  },
);

test("a marked move offers the better one, and the game and its review stay as they were", async (t) => {
  const board = await openBoard(t, [...TWO_PEOPLE, "--board", "Q3q w"]);
  await board.play("a1-b1/a1", "e1-d1/c1");
  const game = await board.host.saved();
  await board.press("Review the game");
  await board.counts("#report[aria-busy=false]", 1);
  await board.press("White: 1 blunder");
  const [better] = (await board.says("#remark", /Better was/)).match(/\w+-\w+\/\w+/);
  await board.key("ArrowLeft");
  await board.hasFen("Q3q w");
  await board.says("#remark", new RegExp(`1\\. a1-b1/a1\\?\\? Better was ${better}`));
  await board.counts("#board .better.head", 2);
  await board.key("ArrowRight");
  await board.says("#headline", /Move 1 of 2/);

  await board.lists("#offers .primary", [`Try ${better}`]);
  await board.press(`Try ${better}`);
  await board.says("#status", /Side line, move 1\s+Black has no move left/);
  await board.counts("[data-sign]", 0);
  await board.press("Back to move 1");
  await board.marks('[data-sign="??"]', ["b1"]);
  await board.lists("#marks i", ["??"]);
  const { moves, winner } = await board.host.saved();
  assert.deepEqual([moves, winner], [game.moves, game.winner]);
});
