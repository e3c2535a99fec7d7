// Drives the board in Chromium or Firefox, as a user would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { IN_FIREFOX, newContext } from "./browser.js";
import { eventually, startHost } from "./host.js";

/** For a test that needs touch, a double click, downloads, the clipboard or a system setting. */
export const CHROMIUM_ONLY = { skip: IN_FIREFOX && "Playwright cannot drive this in Firefox" };
export const TWO_PEOPLE = ["--black", "human"];
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

// Squares never move, so there is no need to wait some frames for them to settle.
const AT_ONCE = { force: true };

class BoardPage {
  constructor(page, host) {
    Object.assign(this, { page, host });
  }

  /** Another tab of the same browser. */
  async openBeside(address) {
    const tab = new BoardPage(await this.page.context().newPage(), this.host);
    await tab.page.goto(address);
    return tab;
  }

  square = (name) => this.page.locator(`[data-square="${name}"]`);
  button = (name) => this.page.getByRole("button", { name, exact: true }).filter({ visible: true });
  fen = () => this.page.locator("[data-fen]").getAttribute("data-fen");
  press = (name) => this.button(name).first().click();
  key = (key) => this.page.keyboard.press(key);
  pick = (label, option) =>
    this.page.getByRole("combobox", { name: label }).selectOption({ label: option });

  async click(...squares) {
    for (const name of squares) await this.square(name).click(AT_ONCE);
  }

  async play(...moves) {
    for (const move of moves) {
      const before = await this.fen();
      await this.click(...move.split(/[-/]/));
      await eventually(async () => assert.notEqual(await this.fen(), before));
    }
  }

  /** The names of the squares that match, sorted. */
  squares = (selector) =>
    this.page
      .locator(`[data-square]${selector}`)
      .evaluateAll((all) => all.map((square) => square.dataset.square).sort());

  /** Plays the first move that the page offers. */
  async playAnyMove() {
    await this.says("#headline", /Your move/);
    const plies = await this.plies();
    for (const offered of ["[data-movable]", "[data-target=step]", "[data-target=arrow]"]) {
      await this.page.locator(offered).first().dispatchEvent("click");
    }
    await eventually(async () => assert.ok((await this.plies()) > plies));
  }

  plies = () => this.page.locator("#moves li:not(.side-line) > button:not(.undone)").count();
  hasPlies = (count) => eventually(async () => assert.equal(await this.plies(), count));
  hasFen = (fen) => eventually(async () => assert.equal(await this.fen(), fen));
  marks = (selector, names) =>
    eventually(async () => assert.deepEqual(await this.squares(selector), [...names].sort()));
  says = (selector, pattern) =>
    eventually(async () => {
      const text = await this.page.locator(selector).innerText();
      assert.match(text, pattern);
      return text;
    });

  counts = (selector, count) =>
    eventually(async () => assert.equal(await this.page.locator(selector).count(), count));

  follow = (name) => this.page.getByRole("link", { name, exact: true }).first().click();

  /** The text of everything that matches, exactly. */
  lists = (selector, texts) =>
    eventually(async () =>
      assert.deepEqual(await this.page.locator(selector).allTextContents(), texts),
    );

  async newGame(board) {
    await this.press("New game");
    await this.page.locator(`[data-board="${board}"]`).click();
  }

  /** With what the dialog does not offer. */
  async turnToNewGame(board, query = {}) {
    const { id } = await this.host.send("new", query, board);
    await this.page.goto(new URL(`?game=${id}`, this.host.address).href);
    await this.page.locator("[data-fen]").waitFor();
  }

  gameId = () =>
    eventually(async () => new URL(await this.address()).searchParams.get("game") ?? assert.fail());
  address = () => this.page.evaluate(() => location.href);

  /** The owner, at the game that this tab shows. */
  table = async () => this.host.atGame(await this.gameId());

  async resign(side) {
    await this.press("Resign");
    await this.press(`${side} resigns`);
  }

  openMove = (move) => this.page.locator("#moves [data-ply]", { hasText: move }).first().click();

  /** Each row of side lines, without its buttons. */
  hasSideLines = (...lines) =>
    eventually(async () => {
      const rows = await this.page.locator("#moves .side-line").allTextContents();
      assert.deepEqual(
        rows.map((row) => row.replace("×↑", "")),
        lines,
      );
    });

  async openStored(text) {
    await this.press("Library");
    await this.page.locator("#stored .game", { hasText: text }).first().click();
  }

  /** The text of the file that `act` downloads. */
  async downloaded(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return readFileSync(await download.path(), "utf8");
  }

  load = (name, content) =>
    this.page.setInputFiles("#file", {
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(content),
    });
}

export async function openPage(t, address, options = {}, host = undefined) {
  const context = await (host?.profile?.(options) ?? newContext(t, options));
  const page = await context.newPage();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(address ?? host.address);
  return Object.assign(new BoardPage(page, host), { requests });
}

export async function openTab(t, host, options = {}, address = undefined) {
  const board = await openPage(t, address, options, host);
  await board.page.locator("[data-fen]").waitFor();
  return board;
}

export const openBoard = async (t, words, options) =>
  openTab(t, await startHost(t, words), options);
