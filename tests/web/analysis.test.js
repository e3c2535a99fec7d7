// The evaluation bar and the best lines.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { HOST_ONLY, eventually, startHost, startHostWithoutPlugins } from "./support/host.js";
import { TWO_PEOPLE, openBoard, openTab } from "./support/page.js";

const LINES = "#lines button:not(.empty)";
const CORRIDOR = [...TWO_PEOPLE, "--board", "Q3q w"]; // Whoever shuts the other in first wins.

const barShows = (board, share) => board.counts(`#evaluation[aria-valuenow="${share}"]`, 1);

test("it is off at first, and its key shows a bar and three lines with arrows", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  assert.equal(await board.page.getByRole("meter").count(), 0);
  assert.ok(!board.requests.some((url) => url.includes("api/analyse")));

  await board.key("a");
  await board.counts(LINES, 3);
  await board.says("#lines li:first-child", /1\s+[+-]?\d+\.\d\s+\w+-\w+\/\w+/);
  await board.lists("#board text", ["3", "2", "1"]);
  await board.counts("#board .best.head", 2);
  const bar = await board.page.getByRole("meter", { name: "Evaluation" }).boundingBox();
  const squares = await board.page.locator("#board").boundingBox();
  assert.ok(bar.x > squares.x + squares.width && Math.abs(bar.height - squares.height) < 1);

  await board.click("d1");
  await board.counts("#board .best", 0);
  await board.key("Escape");
  await board.counts("#board .best.head", 2);
  await board.key("a");
  await board.counts("#board .best", 0);
  assert.equal(await board.page.getByRole("meter").count(), 0);
  await board.host.runsProcesses(0);
});

test("it follows the position shown, with scores for White, and a line can be played", async (t) => {
  const board = await openBoard(t, CORRIDOR);
  await board.press("Analysis");
  await board.says("#analysis", /White has a proven win[^]*#\+\d/);
  await barShows(board, 100);
  await board.play("a1-b1/a1");
  await board.says("#analysis", /Black has a proven win[^]*#-\d/);
  await barShows(board, 0);

  await board.key("ArrowLeft");
  await barShows(board, 100);
  await board.key("End");
  await barShows(board, 0);
  await board.page.locator(LINES).first().click();
  await board.says("#headline", /Black wins/);
  await board.says("#assessment", /White has no move left/);
  await board.counts(LINES, 0);
});

test("a solved position shows each region's moves, and can be played against", async (t) => {
  // White can fill only one of its two squares on the top rank.
  const board = await openBoard(t, [...TWO_PEOPLE, "--board", "1*1*q2/*Q*****/*******/Q4q1 b"]);
  await board.press("Analysis");
  await board.says("#assessment", /Solved: Black has a proven win/);
  await board.says("#regions", /own regions: White 1, Black 2\. Both can reach 4 squares/);
  await board.counts('[data-square="b3"] [data-moves="1"]', 1);
  await board.counts('[data-square="e4"] [data-moves="2"]', 1);
  await board.counts("[data-moves]", 2);

  await board.press("Play against the proof");
  await board.hasPlies(1);
  const { seats } = await board.host.state();
  assert.deepEqual([seats.white.isPerson, seats.black.label], [true, "Otrera with 20 s a move"]);
  await board.says("#assessment", /Solved: Black has a proven win/);
  await board.key("a");
  await board.counts("[data-moves]", 0);
});

test("an unsolved position has no counts and no proof to play against", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.press("Analysis");
  await board.counts(LINES, 3);
  assert.ok(await board.page.locator("#solved").isHidden());
});

test("two tabs each get their own position's lines, and closing them ends the engine", async (t) => {
  const host = await startHost(t, TWO_PEOPLE);
  const [first, second] = [await openTab(t, host), await openTab(t, host)];
  await first.play("d1-d7/g7");
  await second.hasPlies(1);
  await second.key("Home");
  for (const tab of [first, second]) await tab.key("a");
  await first.says("#lines li:first-child strong", /^(a7|d10|g10|j7)-/);
  await second.says("#lines li:first-child strong", /^(a4|d1|g1|j4)-/);
  for (const tab of [first, second]) await tab.page.close();
  await host.runsProcesses(0);
});

test(
  "a search that nobody asks about again leaves no process and no thread",
  HOST_ONLY,
  async (t) => {
    const host = await startHost(t, TWO_PEOPLE);
    const threads = () => readdirSync(`/proc/${host.child.pid}/task`).length;
    const countThreadsAfterSearch = async (board) => {
      await host.send("new", {}, board);
      await eventually(async () => {
        const { lines } = JSON.parse((await host.post("analyse", { tab: 1 })).text);
        assert.ok(lines.length > 0);
      });
      const searching = threads();
      await host.runsProcesses(0);
      await eventually(() => assert.equal(threads(), searching - 1));
      return searching;
    };
    assert.equal(await countThreadsAfterSearch("10x10"), await countThreadsAfterSearch("8x8"));
  },
);

test("without Otrera it says why, and the game goes on", HOST_ONLY, async (t) => {
  const board = await openTab(t, await startHostWithoutPlugins(t, TWO_PEOPLE));
  await board.key("a");
  await board.says("#analysis", /Otrera cannot analyse[^]*otrera/);
  await board.play("d1-d7/g7");
  await board.key("g");
  await board.says("#remark", /Otrera cannot review[^]*otrera/);
});
