// How long after a move is drawn the analysis shows its first line, in a game at Fast Forward's
// normal speed. The target is 100 ms. Run it with `node`.
import { test } from "node:test";
import { openBoard } from "./support/page.js";

function watchPage() {
  const board = document.querySelector("#board");
  const line = document.querySelector("#lines button");
  let drawnAt = 0;
  window.waits = [];
  new MutationObserver(() => {
    drawnAt = performance.now();
    window.waits.push(Infinity);
  }).observe(board, { attributeFilter: ["data-fen"] });
  new MutationObserver(() => {
    if (line.classList.contains("empty") || window.waits.at(-1) !== Infinity) return;
    window.waits[window.waits.length - 1] = performance.now() - drawnAt;
  }).observe(line, { attributeFilter: ["class"] });
}

test("the first line of analysis", async (t) => {
  const board = await openBoard(t, ["--white", "greedy", "--black", "greedy"]);
  await board.key("a");
  await board.counts("#lines button:not(.empty)", 3);
  await board.page.evaluate(watchPage);
  await board.press("Fast Forward");
  await board.page.getByRole("heading", { name: /wins/ }).waitFor({ timeout: 0 });
  // The last position has no move.
  const waits = (await board.page.evaluate(() => window.waits.slice(0, -1))).sort((a, b) => a - b);
  const at = (share) => waits[Math.ceil(share * waits.length) - 1].toFixed(0);
  const inTime = waits.filter((ms) => ms <= 100).length;
  t.diagnostic(`${inTime} of ${waits.length} positions within 100 ms`);
  t.diagnostic(`median ${at(0.5)} ms, slowest ${at(1)} ms`);
});
