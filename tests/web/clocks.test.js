// The clocks belong to the game: no step but a move back in it hands time back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HOST_ONLY, START, eventually, scripted } from "./support/host.js";
import { TWO_PEOPLE, openBoard } from "./support/page.js";

const MOVES = ["d1-d7/g7", "g10-g8/e8"];
const clockOf = async (board, side) => (await board.host.state()).seats[side].clock;
const clockRuns = (board, runs) =>
  eventually(async () => assert.equal((await board.host.state()).clockRuns, runs));

/** White has used over 0.3 s of its five minutes. */
async function openTimedGame(t, words = TWO_PEOPLE) {
  const board = await openBoard(t, words);
  await board.turnToNewGame("10x10", { clock: "300+3" });
  await eventually(async () => assert.ok((await clockOf(board, "white")) < 299_700));
  await board.says("#seat-bottom .clock", /^4:/);
  return board;
}

test("clocks run, gain their increment, pause, and lose the game at zero", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  assert.equal(await board.page.getByRole("timer").count(), 0);
  await board.press("New game");
  await board.pick("Clock", "15 min + 10 s");
  await board.page.locator("[data-board='10x10']").click();
  await board.says("#seat-bottom .clock", /^14:/);
  await board.says("#seat-top .clock", /^15:00$/);
  await board.play(MOVES[0]);
  const [used] = (await board.host.saved()).times_ms;
  assert.ok(Math.abs((await board.host.state()).seats.white.clock - (910_000 - used)) <= 1);

  await board.press("Pause");
  await board.says("#headline", /paused/);
  const blackClock = async () => (await board.host.state()).seats.black.clock;
  const stopped = await blackClock();
  await board.press("Flip");
  assert.equal(await blackClock(), stopped);
  await board.press("Resume");
  await eventually(async () => assert.ok((await blackClock()) < stopped));

  // A flag that falls is told while an earlier position is shown.
  await board.load("game.json", JSON.stringify({ moves: MOVES, clock: { tc: "0.2" } }));
  await board.hasPlies(2);
  await board.key("Home");
  await board.hasFen(START);
  await board.host.send("mode", { mode: "play" });
  await board.says("#status", /Black wins: White ran out of time[^]*The start/);
  await board.key("End");
  await board.says("#status", /^Black wins\s+White ran out of time/);
});

test(
  "the time of a turn stays spent over a resignation, an undo and a change of player",
  HOST_ONLY,
  async (t) => {
    const board = await openTimedGame(t, [...TWO_PEOPLE, scripted("deaf")]);
    await board.resign("White");
    await board.says("#headline", /Black wins/);
    const left = await clockOf(board, "white");
    assert.ok(left < 299_700);
    await board.press("Undo");
    await board.says("#headline", /White to move/);
    assert.ok((await clockOf(board, "white")) <= left);
    await board.pick("White player", "deaf");
    await board.press("Pause");
    await clockRuns(board, false);
    assert.ok((await clockOf(board, "white")) <= left);
  },
);

test("an earlier game and a saved one come back paused, with their clocks as they were", async (t) => {
  const board = await openTimedGame(t);
  await board.play(...MOVES);
  await board.press("Pause");
  await clockRuns(board, false);
  const clocks = async () => [await clockOf(board, "white"), await clockOf(board, "black")];
  const [before, saved] = [await clocks(), await board.host.saved()];
  assert.equal(saved.clock.tc, "300+3");
  await board.press("Resume");
  await eventually(async () => assert.ok((await clockOf(board, "white")) < before[0] - 300));

  await board.newGame("6x6");
  await board.counts(".clock:visible", 0);
  await board.openStored("2 moves");
  await board.says("#headline", /paused/);
  await clockRuns(board, false);
  assert.ok((await clockOf(board, "white")) < before[0] - 300);

  await board.load("game.json", JSON.stringify(saved));
  await eventually(async () =>
    (await clocks()).forEach((ms, index) => assert.ok(Math.abs(ms - before[index]) <= 3)),
  );
  await clockRuns(board, false);
  await board.load("game.json", JSON.stringify({ ...saved, clock: { tc: "blitz" } }));
  await board.says("#toast", /the clock.*blitz/);
});

test("no move is made while the clock is paused, and a begun one can be cancelled", async (t) => {
  const board = await openTimedGame(t);
  await board.press("Pause");
  await board.says("#headline", /paused/);
  await board.click("d1", "d7", "g7");
  await board.says("#toast", /The clock is paused/);
  await board.press("Cancel move");
  await board.marks("[data-selected]", []);
  assert.deepEqual((await board.host.saved()).moves, []);
  await board.press("Resume");
  await board.play(MOVES[0]);
});

test("neither a change of player nor an undo ends a pause", async (t) => {
  const board = await openTimedGame(t);
  await board.play(...MOVES);
  await board.press("Pause");
  await board.pick("Black player", "random");
  await board.says("#headline", /Your move \(paused\)/);
  await board.press("Undo");
  await board.hasFen(START);
  await board.pick("White player", "greedy");
  await board.pick("Black player", "Person");
  await board.says("#seat-top :checked", /Person/);
  await eventually(async () => {
    const { mode, seats } = await board.host.state();
    assert.deepEqual([mode, seats.black.isPerson], ["paused", true]);
  });
});

test("the clock stops while the set-up or a dialog hides it", async (t) => {
  const board = await openTimedGame(t);
  for (const key of ["c", "?"]) {
    await board.key(key);
    await clockRuns(board, false);
    await board.key("Escape");
    await clockRuns(board, true);
  }
});

test(
  "a fallen flag is final whoever takes the seat, and Play again keeps the game's clock",
  HOST_ONLY,
  async (t) => {
    const board = await openBoard(t, [...TWO_PEOPLE, scripted("deaf")]);
    await board.press("New game");
    await board.pick("Clock", "15 min + 10 s");
    await board.key("Escape");
    for (const [loser, next] of [
      ["Person", "deaf"],
      ["deaf", "Person"],
    ]) {
      await board.pick("White player", loser);
      await board.says(".seat[aria-label=White] :checked", new RegExp(loser));
      await board.turnToNewGame("6x6", { clock: "0.1" });
      await eventually(async () => assert.equal((await board.host.saved()).reason, "time"));
      await board.says("#status", /Black wins\s+White ran out of time/);
      assert.equal(await board.button("Take over").count(), 0);
      await board.pick("White player", next);
      await board.says(".seat[aria-label=White] .side", /played by/);
      assert.equal((await board.host.saved()).reason, "time");
      assert.equal(await clockOf(board, "white"), 0);
    }
    const { id } = await board.host.state();
    await board.press("Play again");
    await eventually(async () => assert.notEqual((await board.host.state()).id, id));
    assert.equal((await board.host.saved()).clock.tc, "0.1");
  },
);
