// The review of a game: its graph and its marks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { descendants } from "./support/host.js";
import { TWO_PEOPLE, openBoard } from "./support/page.js";

// White could shut Black in, but lets Black do it. All is proven, so no mark depends on time.
const CORRIDOR = [...TWO_PEOPLE, "--board", "Q3q w"];
const [BLUNDER, REFUTATION] = ["a1-b1/a1", "e1-d1/c1"];

const isDone = (board) => board.counts("#report[aria-busy=false]", 1);

async function openReviewedGame(t) {
  const board = await openBoard(t, CORRIDOR);
  assert.ok(await board.button("Review").isDisabled());
  await board.play(BLUNDER, REFUTATION);
  await board.press("Review the game");
  await isDone(board);
  return board;
}

test("a blunder has a sign on the graph, in the list and on the board, and a better move", async (t) => {
  const board = await openReviewedGame(t);
  await board.lists("#marks i", ["??"]);
  await board.page.getByRole("button", { name: `${BLUNDER} blunder` }).waitFor();
  await board.lists("#moves i", ["??"]);
  assert.ok(await board.button("Black: 0 blunders").isDisabled());

  await board.press("White: 1 blunder");
  await board.says("#remark", /Blunder\. Better was a1-\w+\/\w+\./);
  await board.marks('[data-sign="??"]', ["b1"]);
  await board.counts("#board .better.head", 2);
  await board.host.runsProcesses(0);

  await board.press("Close the review");
  await board.counts("#moves i, #board .better, [data-sign]", 0);
});

test("the graph has White above the middle, and a click on it goes to that move", async (t) => {
  const board = await openReviewedGame(t);
  assert.equal(await board.page.locator("#curve").getAttribute("d"), "M0 10L50 90L100 90");
  await board.page.locator("#graph").click({ position: { x: 2, y: 20 } });
  await board.hasFen("Q3q w");
  await board.page.locator("#marks i").click();
  await board.says("#headline", /Move 1 of 2/);
  await board.says("#graph-tip", /1\. a1-b1\/a1\?\? · #-\d/);
});

test("it lasts over a reload, follows another move, and closes with the game", async (t) => {
  const board = await openReviewedGame(t);
  await board.page.reload();
  await board.lists("#marks i", ["??"]);
  await board.key("u");
  await board.hasPlies(1);
  await board.key("u");
  await board.hasPlies(0);
  await board.play("a1-c1/d1");
  await board.says("#remark", /finds no mistakes/);
  await board.counts("#moves i, #marks i", 0);

  await board.newGame("6x6");
  await board.page.locator("#report").waitFor({ state: "hidden" });
});

test("a long review draws as it goes, and stops unfinished when it is closed", async (t) => {
  const large = `q4q4q4q4/${"20/".repeat(18)}Q4Q4Q4Q4 w`;
  const board = await openBoard(t, ["--white", "random", "--black", "random", "--board", large]);
  await board.press("Forward to End");
  await board.says("#headline", /wins/);
  const ofPlayers = descendants(board.host.child.pid).size;
  await board.key("g");
  await board.says("#progress", /^[1-9]\d* of \d+/);
  await board.counts("#curve[d*=L]", 1);
  await board.key("Home");
  await board.hasFen(large);
  await board.key("g");
  await board.host.runsProcesses(ofPlayers);
  const { points } = JSON.parse((await board.host.post("review")).text);
  assert.ok(points.length > 1 && points.length < (await board.plies()));
});
