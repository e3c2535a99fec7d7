// Going back and forth in a game, and the aids to a person.
import assert from "node:assert/strict";
import { test } from "node:test";
import { START } from "./support/host.js";
import { TWO_PEOPLE, openBoard } from "./support/page.js";

const MOVES = ["d1-d7/g7", "g10-g8/e8", "a4-b4/c4"];

test("the move list is clicked and arrowed through without changing the game", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  const fens = [START];
  for (const move of MOVES) {
    await board.play(move);
    fens.push(await board.fen());
  }
  await board.page.getByRole("button", { name: MOVES[0] }).click();
  await board.hasFen(fens[1]);
  for (const [key, ply] of Object.entries({ ArrowRight: 2, Home: 0, End: 3, ArrowLeft: 2 })) {
    await board.key(key);
    await board.hasFen(fens[ply]);
  }
  await board.press("Back to the game");
  await board.hasFen(fens[3]);
  assert.deepEqual((await board.host.saved()).moves, MOVES);
});

test("keys that come faster than the server answers all count, in their order", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  const fens = [START];
  for (const move of MOVES) {
    await board.play(move);
    fens.push(await board.fen());
  }
  const pressAtOnce = (...keys) =>
    board.page.evaluate((all) => {
      for (const key of all) dispatchEvent(new KeyboardEvent("keydown", { key }));
    }, keys);
  await pressAtOnce("Home", "ArrowRight");
  await board.hasFen(fens[1]);
  await pressAtOnce("End", "u", "r", "Home", "ArrowRight", "ArrowRight", "f");
  await board.says("#seat-bottom .side", /Black/);
  assert.equal(await board.fen(), fens[2]);
  assert.equal(await board.plies(), 3);

  await pressAtOnce("Home", "?", "f");
  await board.counts("dialog[open]", 1);
  await board.says("#seat-bottom .side", /Black/);
});

test("undo goes back to the person's turn, and redo brings the same moves back", async (t) => {
  const board = await openBoard(t, ["--black", "random"]);
  for (let turn = 0; turn < 2; turn++) await board.playAnyMove();
  await board.hasPlies(4);
  const game = await board.host.saved();
  for (const [button, plies] of [
    ["Undo", 2],
    ["Undo", 0],
    ["Redo", 2],
    ["Redo", 4],
  ]) {
    await board.press(button);
    await board.hasPlies(plies);
    await board.says("#headline", /Your move/);
  }
  assert.deepEqual(await board.host.saved(), game);
  assert.ok(await board.button("Redo").isDisabled());
});

test("playing on from an earlier move keeps the line that it replaces", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.play(...MOVES);
  await board.page.getByRole("button", { name: MOVES[0] }).click();
  await board.press("Play on from here");
  await board.hasPlies(1);
  await board.play("a7-b7/c7");
  assert.deepEqual((await board.host.saved()).moves, [MOVES[0], "a7-b7/c7"]);

  await board.says("#moves .side-line", /g10-g8\/e8\s+3\s*a4-b4\/c4/);
  await board.press("Promote this side line");
  await board.hasPlies(3);
  assert.deepEqual((await board.host.saved()).moves, MOVES);
  await board.hasSideLines("2a7-b7/c7");
});

test("playing an undone move by hand keeps the moves after it", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.play(...MOVES);
  for (const plies of [2, 1]) {
    await board.press("Undo");
    await board.hasPlies(plies);
  }
  await board.play(MOVES[1]);
  await board.press("Redo");
  await board.hasPlies(3);
  await board.hasSideLines();

  // A bot is not asked again for an answer that it has given.
  await board.pick("Black player", "random");
  await board.hasPlies(4);
  await board.playAnyMove();
  await board.hasPlies(6);
  const { moves } = await board.host.saved();
  for (const plies of [4, 2]) {
    await board.press("Undo");
    await board.hasPlies(plies);
  }
  await board.play(moves[2]);
  await board.hasPlies(4);
  await board.press("Redo");
  await board.hasPlies(6);
  assert.deepEqual((await board.host.saved()).moves, moves);
});

test("a resignation ends the game, and can be taken back", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.play(MOVES[0]);
  await board.key("Home");
  await board.press("Resign");
  await board.says("dialog[open]", /Resign for Black\?\s+White then wins/);
  await board.says("#headline", /Black to move/);
  await board.press("Cancel");
  assert.equal((await board.host.saved()).winner, null);
  await board.resign("Black");
  await board.says("#status", /White wins\s+Black resigned/);
  await board.press("Undo");
  await board.says("#headline", /Black to move/);
  await board.hasPlies(1);
  await board.press("Redo");
  await board.says("#headline", /White wins/);

  await board.press("Undo");
  await board.newGame("6x6");
  await board.hasPlies(0);
  await board.press("Library");
  await board.says("#stored", /^human – human\s+10×10 · 1 move · unfinished[^\n]*$/);
});

test("a hint is the winning move, is not played, and is given in a side line too", async (t) => {
  const board = await openBoard(t, [...TWO_PEOPLE, "--board", "Q3q w"]);
  await board.press("Hint");
  const [move] = (await board.says("#explanation", /Hint/)).match(/\w+-\w+\/\w+/);
  assert.equal(await board.page.locator("#board .hint.head").count(), 2);
  assert.equal(await board.plies(), 0);
  await board.key("a");
  const colourOf = (kind) =>
    board.page
      .locator(`#board .${kind}.head`)
      .first()
      .evaluate((head) => getComputedStyle(head).color);
  assert.notEqual(await colourOf("hint"), await colourOf("best"));
  await board.click(...move.split(/[-/]/).slice(0, 2));
  await board.says("#explanation", /Now shoot an arrow\. Hint/);
  await board.key("Escape");
  await board.play(move);
  await board.says("#headline", /White wins/);
  assert.equal(await board.page.locator("#board .hint").count(), 0);

  await board.key("Home");
  await board.play("a1-b1/a1");
  await board.key("h");
  await board.says("#explanation", /Hint: e1-/);
});

test("the territory overlay marks who reaches each square first", async (t) => {
  const board = await openBoard(t, [...TWO_PEOPLE, "--board", "Q2*1q/1***** w"]);
  await board.marks("[data-owner]", []);
  await board.press("Territory");
  await board.marks("[data-owner=white]", ["a1", "b2", "c2"]);
  await board.marks("[data-owner=black]", ["e2"]);
  await board.says("#squares", /White 3\s+Black 1/);
});
