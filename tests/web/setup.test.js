// New games, and the custom set-up.
import assert from "node:assert/strict";
import { test } from "node:test";
import { START } from "./support/host.js";
import { TWO_PEOPLE, openBoard } from "./support/page.js";

async function fill(board, fields) {
  for (const [name, value] of Object.entries(fields)) {
    await board.page.getByLabel(name, { exact: true }).press("Control+a");
    await board.page.keyboard.type(String(value));
  }
}

test("a new game on each named board keeps the one that it replaces", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.play("d1-d7/g7");
  const played = await board.fen();
  const starts = {
    "8x8": "2q2q2/8/q6q/8/8/Q6Q/8/2Q2Q2 w",
    "6x6": "1q2q1/q4q/6/6/Q4Q/1Q2Q1 w",
    "10x10": START,
  };
  for (const [name, fen] of Object.entries(starts)) {
    await board.newGame(name);
    await board.hasFen(fen);
  }
  await board.openStored("1 move");
  await board.hasFen(played);
});

test("a shortcut opens the set-up: White's amazons, then Black's, then arrows", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.key("c");
  await fill(board, { Width: 5, Height: 3, "White amazons": 2, "Black amazons": 1 });
  await board.says("#setup-step", /White’s amazon 1 of 2/);
  await board.click("a1", "a1", "b2", "b2");
  await board.says("#setup-step", /Black’s amazon 1 of 1/);
  assert.ok(await board.button("Start game").isDisabled());
  await board.click("e3", "c2", "d1", "d1");
  await board.hasFen("4q/1Q*2/Q4 w");

  await board.press("Erase");
  await board.click("b2");
  await board.press("Erase");
  await board.click("b1");
  await board.pick("First to move", "Black");
  await board.key("Escape");
  await board.hasFen(START);
  await board.press("New game");
  await board.page.getByRole("button", { name: "Custom" }).click();
  await board.press("Start game");
  await board.says("#headline", /Black to move/);
  await board.play("e3-e1/d1");
  assert.equal((await board.host.saved()).start, "4q/2*2/QQ3 b");
});

test("a FEN is pasted and copied, and a bad one is explained", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await board.key("c");
  await fill(board, { FEN: "Q2/q3 w" });
  await board.says("#setup-error", /rank 1 has 4 squares, but rank 2 has 3/);
  assert.ok(await board.button("Start game").isDisabled());
  await fill(board, { FEN: "  Q*2/3q b - - 0 1\n" });
  await board.hasFen("Q*2/3q b");
  await board.press("Start game");
  await board.says("#headline", /Black to move/);
  await board.press("Copy FEN");
  await board.says("#toast", /copied/);
  assert.equal(await board.page.evaluate(() => navigator.clipboard.readText()), "Q*2/3q b");
});

test("sizes past the limits are refused, and 52x52 is played", async (t) => {
  const board = await openBoard(t, ["--black", "random"]);
  await board.key("c");
  await fill(board, { Width: 53 });
  await board.says("#setup-error", /Width must be a whole number from 1 to 52/);
  await fill(board, { Width: 2, Height: 2 });
  await board.says("#setup-error", /8 amazons do not fit on 4 squares/);
  await fill(board, { "White amazons": 1, "Black amazons": 1, Width: 52, Height: 52 });
  await board.click("a1", "az52");
  await board.press("Start game");
  await board.says("#headline", /Your move/);
  const small = (await board.square("a1").boundingBox()).width;
  await board.press("Zoom");
  assert.ok((await board.square("a1").boundingBox()).width > 2 * small);
  await board.play("a1-aa27/az27");
  await board.hasPlies(2);
});
