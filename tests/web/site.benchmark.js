// Otrera's speed on the site, in Chromium, beside the server's on the same positions.
//   AMAZONS_SITE=DIR node tests/web/site.benchmark.js, and the same without AMAZONS_SITE
import { test } from "node:test";
import { eventually } from "./support/host.js";
import { TWO_PEOPLE, openBoard } from "./support/page.js";

const SECONDS = 5; // Of an analysis.
const MOVES = ["d1-d7/g7", "j7-h5/h1", "a4-c4/c9"];

test("nodes a second in an analysis", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  for (let plies = 0; plies <= MOVES.length; plies++) {
    const began = performance.now();
    const analyse = () => board.host.send("analyse", { tab: 1 }, MOVES.slice(0, plies).join(" "));
    await eventually(async () => (await analyse()).lines[0].moves);
    const first = performance.now() - began;
    let analysis;
    while (!(analysis = await analyse()).done) await board.page.waitForTimeout(500);
    console.log(
      `After ${plies} moves: ${Math.round(analysis.nodes / SECONDS)}; first line in ${Math.round(first)} ms`,
    );
  }
});
