// The slider for Otrera's rating.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HOST_ONLY, assertRefused, eventually, mainLine, startHost } from "./support/host.js";
import { openBoard } from "./support/page.js";

// White's only good first move walls Black in.
const WHITE_CAN_WIN = "Q2q w";

test("the slider sets the rating, and a result suggests the next", async (t) => {
  const board = await openBoard(t, ["--board", WHITE_CAN_WIN]);
  const slider = board.page.getByRole("slider", { name: "Black rating" });
  const plays = (rating) =>
    eventually(async () => {
      assert.equal((await (await board.table()).state()).seats.black.rating, rating);
      assert.equal(await slider.inputValue(), String(rating));
    });
  assert.equal(await slider.count(), 0);
  await board.pick("Black player", "Otrera by rating");
  await plays(1000);
  await slider.fill("2700");
  await slider.press("ArrowRight");
  await plays(2750);

  await board.play("a1-b1/c1");
  await board.press("Up to 2800");
  await board.hasPlies(0);
  await plays(2800);
  await board.play("a1-b1/c1");
  await board.says("#headline", /White wins/);
  assert.ok(await board.page.locator("#next-step").isHidden());

  await board.press("Play again");
  await board.hasPlies(0);
  await board.play("a1-b1/a1");
  await board.press("Down to 2700");
  await plays(2700);
});

test("a stored game seats the same rating after a restart", HOST_ONLY, async (t) => {
  const host = await startHost(t, []);
  for (const rating of [150, 1234, 2850])
    assertRefused(await host.post("seat", { side: "black", rating }), 400, /200 to 2800/);
  host.game = await host.gameId();
  await host.send("seat", { side: "black", rating: 1650 });
  await host.play("d1-d7/g7");
  await host.restart();
  await eventually(async () => assert.equal(mainLine(await host.state()).length, 2));
  assert.equal((await host.state()).seats.black.rating, 1650);
  assert.equal((await host.saved()).black, "Rated 1650 (otrera)");
});
