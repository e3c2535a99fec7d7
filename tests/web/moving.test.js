// Entering a move, and the end of a game.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SITE, START } from "./support/host.js";
import { CHROMIUM_ONLY, PHONE, TWO_PEOPLE, openBoard } from "./support/page.js";

const AFTER_D1_D7_G7 = "3q2q3/10/10/q2Q2*2q/10/10/Q8Q/10/10/6Q3 b";

async function centreOf(board, name) {
  const { x, y, width, height } = await board.square(name).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The tint's red and green, and the style of the frame. */
const lookOf = (square) =>
  square.evaluate((element) => {
    const [red, green] = getComputedStyle(element).backgroundImage.match(/\d+/g).map(Number);
    return { red, green, frame: getComputedStyle(element, "::before").borderStyle };
  });

test("a move is three clicks, with the targets dotted and the last move shown", async (t) => {
  const board = await openBoard(t, [...TWO_PEOPLE, "--board", "2q/1*1/Q2 w"]);
  await board.click("a1");
  await board.marks("[data-selected=from]", ["a1"]);
  await board.marks("[data-target]", ["a2", "a3", "b1", "c1"]);
  await board.click("c1");
  await board.marks("[data-selected=to]", ["c1"]);
  await board.marks("[data-target]", ["a1", "b1", "c2"]);
  assert.equal(await board.fen(), "2q/1*1/Q2 w");

  const [from, to] = [await lookOf(board.square("a1")), await lookOf(board.square("c1"))];
  assert.ok(from.green > 2 * from.red && to.red > 2 * to.green);
  assert.notEqual(from.frame, to.frame);

  await board.click("c2");
  await board.hasFen("2q/1**/2Q b");
  await board.marks("[data-selected]", []);
  await board.marks("[data-last]", ["a1", "c1", "c2"]);
  await board.marks("[data-last=arrow]", ["c2"]);
});

test("an invalid click has no effect, another amazon changes the choice, and Esc clears it", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.click("e5", "d10");
  await board.marks("[data-selected]", []);
  await board.click("d1", "e3", "d10", "h1", "d1");
  await board.marks("[data-selected]", ["d1"]);
  await board.click("g1");
  await board.marks("[data-selected]", ["g1"]);
  await board.click("g5", "a4");
  await board.marks("[data-selected]", ["a4"]);
  await board.key("Escape");
  await board.marks("[data-selected]", []);

  await board.click("d1", "d7", "e9", "a7", "d7");
  await board.marks("[data-selected]", ["d1", "d7"]);
  await board.key("Escape");
  await board.marks(":is([data-selected], [data-target])", []);
  assert.equal(await board.fen(), START);

  await board.play("d1-d7/d1");
  assert.deepEqual((await board.host.saved()).moves, ["d1-d7/d1"]);
  assert.equal(await board.page.locator("#toast").innerText(), "");
});

test("clicks that come faster than the server's answers all count", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.page.evaluate(() => {
    for (const name of ["d1", "d7", "g7", "g10", "g8", "e8"]) {
      document.querySelector(`[data-square=${name}]`).click();
    }
  });
  await board.hasPlies(2);
  assert.deepEqual((await board.host.saved()).moves, ["d1-d7/g7", "g10-g8/e8"]);
});

test("the amazon and its arrow can be dragged", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  const drag = (from, to) => board.square(from).dragTo(board.square(to));
  await drag("g1", "h3");
  await board.marks("[data-selected]", ["g1"]);
  await drag("a4", "b4");
  await board.marks("[data-selected]", ["a4", "b4"]);
  await drag("d1", "d7");
  await board.marks("[data-selected]", ["d1", "d7"]);
  await drag("d7", "g7");
  await board.hasFen(AFTER_D1_D7_G7);
});

test("a finger can tap, drag and cancel", CHROMIUM_ONLY, async (t) => {
  const board = await openBoard(t, TWO_PEOPLE, PHONE);
  await board.square("g1").tap();
  await board.marks("[data-selected]", ["g1"]);
  await board.button("Cancel move").tap();
  await board.marks("[data-selected]", []);
  for (const name of ["d1", "d7", "g7"]) await board.square(name).tap();
  await board.hasFen(AFTER_D1_D7_G7);

  const screen = await board.page.context().newCDPSession(board.page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", await centreOf(board, "g10"));
  await touch("touchMove", await centreOf(board, "g8"));
  await touch("touchEnd");
  await board.marks("[data-selected]", ["g10", "g8"]);
});

test("the keyboard alone makes a move", async (t) => {
  const board = await openBoard(t, [...TWO_PEOPLE, "--board", "2q/3/Q2 w"]);
  await board.page.locator("#switch-theme").focus();
  for (const key of ["Tab", "Enter", "ArrowUp", "Space", "ArrowLeft", "ArrowRight", "Enter"]) {
    await board.key(key);
  }
  await board.hasFen("2q/Q*1/3 b");
  await board.says("#announcer", /White moved a1 to a2, arrow to b2/);
});

test("the keys go on working after a choice in a menu, and after a flip", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.play("d1-d7/g7", "g10-g8/e8");
  await board.pick("Black player", "greedy");
  await board.says("#headline", /Your move/);
  await board.page.getByRole("combobox", { name: "Black player" }).focus();
  for (const [key, fen] of Object.entries({ ArrowLeft: AFTER_D1_D7_G7, Home: START })) {
    await board.key(key);
    await board.hasFen(fen);
  }
  await board.lists("#seat-top :checked", ["greedy"]);

  await board.key("f");
  assert.equal(await board.page.locator(":focus").getAttribute("aria-label"), "Black player");
  await board.key("f");

  await board.square("a1").focus();
  await board.key("ArrowUp");
  await board.key("f");
  await board.key("ArrowUp");
  await board.marks(":focus", ["a1"]);
});

test("a double click on Custom or on Play again acts once", CHROMIUM_ONLY, async (t) => {
  const board = await openBoard(t, [...TWO_PEOPLE, "--board", "Q2q w"]);
  await board.play("a1-b1/c1");
  await board.says("#headline", /White wins/);
  await board.button("Play again").dblclick();
  await board.play("a1-b1/a1");
  if (!SITE) assert.equal(board.requests.filter((url) => url.includes("api/again")).length, 1);

  await board.newGame("10x10");
  await board.hasFen(START);
  await board.press("New game");
  await board.page.locator("#custom").dblclick();
  await board.says("#setup-step", /amazon 1 of 4/);
});

test("the game says who won and why, and takes no more moves", async (t) => {
  const board = await openBoard(t, [...TWO_PEOPLE, "--board", "Q2q w"]);
  await board.play("a1-b1/c1");
  await board.says("#status", /White wins\s+Black has no move left/);
  await board.click("b1", "d1");
  await board.marks("[data-selected]", []);
  await board.press("Play again");
  await board.hasFen("Q2q w");
});

test("once walled apart, the squares are counted and the rest is played out", async (t) => {
  const board = await openBoard(t, [...TWO_PEOPLE, "--board", "Q4q/3*2 w"]);
  assert.equal(await board.button("Play out the rest").count(), 0);
  await board.play("a2-b2/d2");
  await board.says("#status", /Walled apart: White has 5 squares and Black has 3/);
  await board.press("Play out the rest");
  await board.says("#status", /White wins\s+Black has no move left/);
  assert.equal((await board.host.saved()).moves.length, 7);
});
