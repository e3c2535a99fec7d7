// Who played a game and how it ended belong to the game, and not to whoever sits at it now.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HOST_ONLY, eventually, scripted } from "./support/host.js";
import { openBoard } from "./support/page.js";

const MOVES = ["d1-d7/g7", "g10-g8/e8", "a4-b4/c4", "a7-b7/c7"];

const load = (board, game) => board.load("game.json", JSON.stringify(game));
const seats = (board, top, bottom) => board.lists(".seat :checked", [top, bottom]);
const names = async (board) => {
  const { white, black } = await board.host.saved();
  return [white, black];
};

test("a loaded game seats its own players, and turns the board to its person", async (t) => {
  const board = await openBoard(t);
  await load(board, { white: "human", black: "human", moves: MOVES.slice(0, 2) });
  await seats(board, "Person", "Person");
  await board.play(...MOVES.slice(2));

  await load(board, { white: "Novice (otrera)", black: "human", moves: MOVES.slice(0, 1) });
  await board.says("#seat-top :checked", /Level 2 · Novice/);
  await board.says("#seat-bottom :checked", /Person/);
  await board.says("#seat-bottom .side", /^Black$/);
  await board.says("#headline", /Your move/);

  await board.openStored("human – human");
  await seats(board, "Person", "Person");
});

test("each move is credited to who made it, and an undone one to nobody", async (t) => {
  const board = await openBoard(t);
  await load(board, { white: "Ann", black: "Bob", moves: MOVES.slice(0, 2) });
  await board.hasPlies(2);
  await board.play(...MOVES.slice(2));
  assert.deepEqual(await names(board), ["Ann", "Bob"]);

  await board.pick("White player", "random");
  await board.hasPlies(5);
  await board.pick("White player", "Person");
  const shared = await board.host.saved();
  assert.deepEqual([shared.white, shared.black], ["Ann + random", "Bob"]);
  await board.says("#headline", /Black to move/);
  await board.press("Undo");
  await board.hasPlies(4);
  assert.deepEqual(await names(board), ["Ann", "Bob"]);

  await board.play(shared.moves[4]);
  assert.deepEqual(await names(board), ["Ann", "Bob"]);

  await load(board, { ...shared, moves: MOVES.slice(0, 2) });
  await board.hasPlies(2);
  await board.play(MOVES[2]);
  assert.deepEqual(await names(board), ["Ann + random", "Bob"]);
  await load(board, { moves: MOVES });
  await board.hasPlies(4);
  assert.deepEqual(await names(board), [null, null]);
});

test("a loaded forfeit is a result, which no change of player takes away", async (t) => {
  const board = await openBoard(t);
  for (const reason of ["time", "crash"]) {
    const game = { white: "greedy", black: "random", moves: MOVES.slice(0, 1), winner: "white" };
    await load(board, { ...game, reason, detail: "" });
    await board.says("#status", /White wins\s+Black (ran out of time|crashed)\.\s+Play again/);
    await eventually(async () => assert.equal((await board.host.saved()).reason, reason));
    await board.pick("Black player", "Person");
    await board.says(".seat[aria-label=Black] .side", /played by random/);
    const saved = await board.host.saved();
    assert.deepEqual([saved.black, saved.winner, saved.reason], ["random", "white", reason]);
  }
});

test("a forfeit is its own bot's, and is gone if the game goes on", HOST_ONLY, async (t) => {
  const board = await openBoard(t, ["--black", scripted("crashes")]);
  await board.play(MOVES[0]);
  await board.says("#headline", /forfeit/);
  await board.pick("White player", "greedy");
  await board.says("#seat-bottom .side", /played by human/);
  assert.deepEqual(await names(board), ["human", "crashes"]);
  await board.press("Take over");
  await board.play(MOVES[1]);
  assert.equal((await names(board))[1], "human");
  assert.equal((await board.host.saved()).winner, null);
});
