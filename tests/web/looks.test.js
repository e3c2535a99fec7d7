// How the page looks and reads.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { HOST_ONLY, ROOT } from "./support/host.js";
import { CHROMIUM_ONLY, PHONE, TWO_PEOPLE, openBoard } from "./support/page.js";

const styleOf = (locator, property, part) =>
  locator.evaluate((element, [p, name]) => getComputedStyle(element, name)[p], [property, part]);

test("flip and coordinates work, and last over a reload", async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  const a1IsBottomLeft = async () => {
    const [a1, j10] = await Promise.all(["a1", "j10"].map((at) => board.square(at).boundingBox()));
    return [a1.x < j10.x, a1.y > j10.y];
  };
  const label = async () =>
    (await styleOf(board.page.locator("[data-column=a]"), "content", "::before")) !== "none";
  assert.deepEqual([await a1IsBottomLeft(), await label()], [[true, true], true]);
  await board.press("Flip");
  await board.press("Coordinates");
  await board.page.reload();
  await board.play("d1-d7/g7");
  assert.deepEqual([await a1IsBottomLeft(), await label()], [[false, false], false]);
  await board.says("#seat-bottom .side", /Black/);
});

test("the theme follows the system until it is switched", CHROMIUM_ONLY, async (t) => {
  const board = await openBoard(t, TWO_PEOPLE, { colorScheme: "dark" });
  const brightness = async () =>
    Number((await styleOf(board.page.locator("body"), "backgroundColor")).match(/\d+/)[0]);
  assert.ok((await brightness()) < 60);
  await board.press("Switch between light and dark");
  assert.ok((await brightness()) > 200);
});

test("a tab does not undo what was chosen in another", HOST_ONLY, async (t) => {
  const board = await openBoard(t, TWO_PEOPLE, { colorScheme: "light" });
  const other = await board.page.context().newPage();
  await other.goto(board.page.url());
  await other.locator("[data-square=a1]").waitFor();
  await other.locator("#switch-theme").click();
  await board.press("Coordinates");
  await board.page.reload();
  await board.page.locator("html[data-theme=dark]").waitFor();
});

test("nothing sticks out of a 390 px phone", HOST_ONLY, async (t) => {
  const board = await openBoard(t, ["--black", `greedy,name=${"long".repeat(40)}`], PHONE);
  const width = () => board.page.evaluate(() => document.documentElement.scrollWidth);
  await board.play("d1-d7/g7");
  await board.hasPlies(2);
  assert.ok((await width()) <= 390);
  assert.ok((await board.square("a1").boundingBox()).width >= 34);
  await board.press("Analysis");
  await board.press("Review");
  await board.counts("#lines button:not(.empty)", 3);
  assert.ok((await width()) <= 390);
  await board.key("c");
  await board.page.getByLabel("Width").fill("52");
  assert.ok((await width()) <= 390);
});

test("moves are animated, unless motion is to be reduced", CHROMIUM_ONLY, async (t) => {
  const board = await openBoard(t, TWO_PEOPLE);
  await board.page.evaluate(() => {
    const { animate } = Element.prototype;
    window.animations = 0;
    Element.prototype.animate = function (...parts) {
      window.animations++;
      return animate.apply(this, parts);
    };
  });
  await board.play("d1-d7/g7");
  assert.equal(await board.page.evaluate(() => window.animations), 0);
  await board.page.emulateMedia({ reducedMotion: "no-preference" });
  await board.play("g10-g8/e8");
  assert.equal(await board.page.evaluate(() => window.animations), 2);
});

test("squares and controls have names, and the rules are at hand", async (t) => {
  const board = await openBoard(t);
  await board.click("d1");
  for (const name of ["d1, white amazon", "d10, black amazon", "d2, empty, legal step"]) {
    await board.page.getByRole("gridcell", { name, exact: true }).waitFor();
  }
  const tree = await board.page.locator("body").ariaSnapshot();
  assert.doesNotMatch(tree, /- (button|combobox|gridcell)(?! ")/);
  await board.key("?");
  await board.says("dialog[open]", /Whoever cannot move loses[^]*Custom set-up/);
});

test("the board draws itself and its pieces with no server and no picture file", async (t) => {
  const { page } = await openBoard(t, TWO_PEOPLE);
  const source = (name) => readFileSync(`${ROOT}/host/ui/shared/${name}`, "utf8");
  await page.goto("about:blank");
  await page.setContent(`<style>${source("board.css")}</style><div></div><script type="module">
    ${source("notation.js")}
    ${source("board.js").replace(/^import .*/m, "")}
    new Board(document.querySelector("div")).show({ fen: "1Q*q b", lastMove: "a1-b1/c1" });
  </script>`);
  await page.locator("[data-square=c1][data-last=arrow]").waitFor();
  const pictures = await page.locator(".piece").evaluateAll((pieces) =>
    Promise.all(
      pieces.map(async (piece) => {
        const image = new Image();
        image.src = getComputedStyle(piece).backgroundImage.slice('url("'.length, -2);
        await image.decode();
        return image.src;
      }),
    ),
  );
  assert.equal(new Set(pictures).size, 3);
});
