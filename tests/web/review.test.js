// The review of a game: its graph and its marks.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { HOST_ONLY, descendants } from "./support/host.js";
import { TWO_PEOPLE, openBoard } from "./support/page.js";
import { host } from "./support/runs.js";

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
  await board.counts("#board .better", 0); // It is no legal move here.
  await board.key("ArrowLeft");
  await board.counts("#board .better.head", 2);
  await board.counts("#board .worse.head", 2);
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

test(
  "a long review draws as it goes, and stops unfinished when it is closed",
  HOST_ONLY,
  async (t) => {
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
  },
);

test("the advice is for the move clicked, and a lesson asks for better moves", async (t) => {
  // Each side in turn could shut the other in, and lets the chance go.
  const board = await openBoard(t, [...TWO_PEOPLE, "--board", "Q7q w"]);
  await board.play("a1-b1/a1", "i1-h1/i1", "b1-c1/b1");
  await board.key("g");
  await isDone(board);
  await board.lists("#moves i", ["??", "??", "??"]);
  await board.openMove("i1-h1/i1");
  await board.says("#remark", /^Blunder\. Better was i1-/);
  await board.openMove("a1-b1/a1");
  await board.says("#remark", /^Blunder\. Better was a1-/);
  await board.says("#try-better", /Try a1-/);

  const game = await board.host.saved();
  await board.key("a");
  await board.press("Learn from your mistakes");
  await board.says("#status", /Find a better move \(1 of 2\)\s+White played 1\. a1-b1\/a1\?\?/);
  await board.counts("#board :is(.better, .best), #analysis:not([hidden])", 0);
  await board.click("a1", "b1", "a1");
  await board.says("#explanation", /is the game’s move/);
  await board.click("a1", "c1", "b1");
  await board.says("#explanation", /a1-c1\/b1\?\? is not good enough/);
  await board.hasFen("Q7q w");
  await board.click("a1", "f1", "g1"); // It wins too, though not at once.
  await board.says("#status", /Good move \(1 of 2\)\s+a1-f1\/g1 holds/);
  await board.press("Next");
  await board.says("#explanation", /White played 3\./);
  await board.key("ArrowLeft");
  await board.press("Back to the exercise");
  await board.press("Show the answer");
  await board.says("#status", /The answer \(2 of 2\)\s+Better was b1-/);
  await board.press("Next");
  await board.says("#explanation", /for White in 1 of 2 positions/);
  await board.press("The other side’s");
  await board.says("#explanation", /Black played 2\./);
  await board.press("Stop learning");
  await board.says("#headline", /Black to move/);
  assert.deepEqual(await board.host.saved(), game);
});

test("a lesson begins with the worst mistake", HOST_ONLY, async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  const moves = ["d1-d7/g7", "g10-g8/e8", "a4-b4/c4"];
  const point = { score: "0.0", chances: 0, move: "", judgement: "", better: "" };
  const points = [point, ...moves.map((move) => ({ ...point, move }))];
  Object.assign(points[1], { judgement: "mistake", better: "d1-d6/g6", fall: 0.3 });
  Object.assign(points[3], { judgement: "mistake", better: "a4-b4/b5", fall: 0.35 });
  await board.page.route(/api\/review/, (route) =>
    route.fulfill({ json: { points, problem: "" } }),
  );
  await board.load("game.txt", moves.join(" "));
  await board.hasPlies(3);
  await board.key("g");
  await board.press("Learn from your mistakes");
  await board.says("#status", /1 of 2\)\s+White played 3\./);
});

test(
  "the review agrees with `analyse`, which leaves a match's opening moves alone",
  HOST_ONLY,
  async (t) => {
    // The first two are blunders that nobody chose, and the third is one that somebody did.
    const moves = ["a1-b1/a1", "i1-h1/i1", "b1-c1/b1"];
    const game = JSON.stringify({ start: "Q7q w", moves, times_ms: [null, null, 5] });
    const board = await openBoard(t, TWO_PEOPLE);
    writeFileSync(`${board.host.scratch}/game.json`, game);
    const { stdout } = await host(board.host.scratch, "analyse", "game.json", "--json");
    const judged = JSON.parse(stdout)
      .moves.filter(({ judgement }) => judgement)
      .map(({ move }) => move);
    assert.deepEqual(judged, [moves[2]]);
    await board.load("game.json", game);
    await board.hasPlies(3);
    await board.key("g");
    await isDone(board);
    await board.lists("#moves button:has(i) span", judged);
  },
);
