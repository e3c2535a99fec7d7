// What has to be on a phone's screen, with no scrolling and no hovering.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { HOST_ONLY, eventually, slowFileBot } from "./support/host.js";
import { PHONE, TWO_PEOPLE, openBoard } from "./support/page.js";
import { TINY, field, named, openReport, play } from "./support/runs.js";

const LONG_NAMES = ["07", "08"].flatMap((number) => [
  `Introduction to Artificial Intelligence group ${number}`,
  `amazons-project-team-${number}`,
  `人工智能导论课程亚马逊棋大作业第${number}小组`,
]);

/** Its middle is on the screen, and nothing lies over it. */
const isSeen = ({ page }, selector) =>
  eventually(async () => {
    const seen = await page.locator(selector).evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
    assert.ok(seen, selector);
  });

async function boardIsSeen(board) {
  for (const square of ["a1", "j10"]) await isSeen(board, `[data-square=${square}]`);
}

/** The last letter of the box is inside it, and on the screen. */
const endIsSeen = ({ page }, selector) =>
  eventually(async () => {
    const seen = await page
      .locator(selector)
      .first()
      .evaluate((box) => {
        const range = new Range();
        range.setStart(box.firstChild, box.firstChild.length - 1);
        range.setEndAfter(box.firstChild);
        const { x, y } = range.getBoundingClientRect();
        return [
          document.elementFromPoint(x + 1, y + 1) === box,
          box.scrollHeight > box.clientHeight,
        ];
      });
    assert.deepEqual(seen, [true, true]);
  });

test("the whole board is in view after a custom start, and while stepping through moves", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE, PHONE);
  await board.key("c");
  await board.press("Use current position");
  await board.press("Start game");
  await isSeen(board, "#headline");
  await boardIsSeen(board);
  await board.play("d1-d7/g7", "g10-g8/e8");
  await isSeen(board, "#previous");
  await board.press("Previous move");
  await isSeen(board, "#return");
  await boardIsSeen(board);
  await board.page.locator("#moves button").last().click();
  await board.says("#headline", /White to move/);
  await boardIsSeen(board);
});

test("a phone on its side keeps the board in view, and an upright one shows what to do next", async (t) => {
  const sideways = await openBoard(t, TWO_PEOPLE, {
    ...PHONE,
    viewport: { width: 664, height: 390 },
  });
  const [table, header] = ["#table", "#new"].map((id) => sideways.page.locator(id).boundingBox());
  assert.ok((await table).x + (await table).width <= (await header).x);
  await sideways.play("d1-d7/g7", "g10-g8/e8");
  await sideways.page.locator("#moves button").first().click();
  await isSeen(sideways, "#return");
  await boardIsSeen(sideways);

  const upright = await openBoard(t, [], PHONE);
  await upright.page.evaluate(() => scrollTo(0, 1000));
  await upright.click("d1");
  await isSeen(upright, "#cancel");
});

test("the board stays put through a game, and the clocks and the result stay in sight", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE, PHONE);
  await board.turnToNewGame("10x10", { clock: "300+3" });
  const top = async () => (await board.square("a10").boundingBox()).y;
  const moves = ["d1-d7/g7", "g10-g8/e8", "a4-b4/c4", "a7-b7/c7"];
  for (const scrolled of [0, 20, 60, 1000]) {
    await board.page.evaluate((y) => scrollTo(0, y), scrolled);
    const before = await top();
    const staysPut = async (headline, explanation = /./) => {
      await board.says("#headline", headline);
      await board.says("#explanation", explanation);
      assert.equal(await top(), before, `${headline} ${explanation}, scrolled by ${scrolled}`);
      for (const seat of ["top", "bottom"]) await isSeen(board, `#seat-${seat} .clock`);
    };
    const squares = moves.shift().split(/[-/]/);
    for (const next of [/dotted/, /shoot an arrow\.$/, /Choose one/]) {
      await board.square(squares.shift()).dispatchEvent("click");
      await staysPut(/to move/, next);
    }
    await board.key("Home");
    await staysPut(/The start/);
    await board.key("End");
    await staysPut(/to move/);
  }
  await board.page.evaluate(() => scrollTo(0, 1000));
  const before = await top();
  await board.host.send("resign", { side: "white" });
  await board.says("#headline", /Black wins/);
  await isSeen(board, "#headline");
  assert.equal(await top(), before);
});

test(
  "a crash is explained on the screen, down to the end of its traceback",
  HOST_ONLY,
  async (t) => {
    const { orders, player } = slowFileBot(t);
    writeFileSync(`${orders}/crash`, "");
    const board = await openBoard(t, ["--black", player], PHONE);
    await board.play("d1-d7/g7");
    await board.says("#detail .stderr", /the real cause$/);
    for (const part of ["#explanation", "#take-over"]) await isSeen(board, part);
    await endIsSeen(board, "#detail .stderr");

    const run = await play(t, "tournament", player, "random", "--nodes", "1");
    const report = await openReport(t, run, "#game=0", PHONE);
    await isSeen(report, "#result .error");
    await endIsSeen(report, "#result .stderr");
  },
);

test("no view cuts a name short", HOST_ONLY, async (t) => {
  for (const format of ["round-robin", "swiss", "knockout"]) {
    const run = await play(t, "tournament", ...LONG_NAMES.map(named), "--format", format, ...TINY);
    const report = await openReport(t, run, "", PHONE);
    for (const view of ["standings", "pairings", "games", "faults"]) {
      await report.page.locator(`#tabs [href="#${view}"]`).click();
      const names = report.page.locator(`#view-${view} .name:visible`);
      await names.first().waitFor();
      const cut = await names.evaluateAll((all) =>
        all
          .filter((name) => {
            const range = new Range();
            range.selectNodeContents(name);
            const text = range.getBoundingClientRect();
            return [name, name.closest("td, th, #result, .card")].some((frame) => {
              const { right, bottom } = frame.getBoundingClientRect();
              return text.right > right + 2 || (frame === name && text.bottom > bottom + 2);
            });
          })
          .map((name) => name.textContent),
      );
      assert.deepEqual(cut, [], `${format} ${view}`);
    }
  }
});

test("Back returns to the place in a long table", HOST_ONLY, async (t) => {
  const run = await play(t, "tournament", ...field(45), ...TINY);
  const report = await openReport(t, run, "", PHONE);
  const comesBackTo = async (selector) => {
    await report.page.locator(selector).click();
    await report.says("#result", /^Game/);
    await report.page.evaluate(() => history.back());
    await isSeen(report, selector);
  };
  await comesBackTo("#ranking tr:nth-child(40) .name");
  await report.follow("Cross table");
  await comesBackTo(".cross tr:nth-child(44) td:nth-child(40) a");
});
