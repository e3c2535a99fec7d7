// People who play each other, and watch, from browsers of their own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { START, eventually } from "./support/host.js";
import { CHROMIUM_ONLY, PHONE, openBoard, openTab } from "./support/page.js";

const MOVES = ["d1-d7/g7", "g10-g8/e8", "a4-b4/c4"];
const buttonsOf = ({ page }, within) =>
  page.locator(`${within} button:visible`).evaluateAll((all) => all.map(({ id }) => id));

async function invite(owner, title, name) {
  const row = owner.page.getByRole("region", { name: title });
  if (name) await row.getByLabel("Your friend’s name").fill(name);
  await row.getByRole("button", { name: "Make a link" }).click();
  await row.getByRole("button", { name: "Copy" }).waitFor();
  return row.getByLabel("Link").inputValue();
}

test("a friend is invited, plays, takes back, gets a rematch and is shut out", async (t) => {
  const owner = await openBoard(t);
  await owner.turnToNewGame("10x10", { clock: "300+3" });
  await owner.press("Invite");
  const link = await invite(owner, "To play Black", "<b>Zoë</b>");
  const linkToWatch = await invite(owner, "To watch");
  await owner.says("#loopback", /Only this machine[^]*--listen/);
  await owner.key("Escape");
  await owner.says("#seat-top", /<b>Zoë<\/b>\s+invited/);
  await owner.says("#explanation", /off the clock/);

  const guest = await openTab(t, owner.host, PHONE, link);
  // The owner's browser holds this key beside its own.
  const watcher = await owner.openBeside(linkToWatch);
  await guest.says("#seat-bottom", /Black\s+<b>Zoë<\/b> \(you\)/);
  assert.doesNotMatch(await guest.address(), /key=/);
  assert.deepEqual(await buttonsOf(guest, "nav"), ["save", "save-as", "rules", "switch-theme"]);
  for (const tab of [owner, guest]) {
    assert.deepEqual(await buttonsOf(tab, "#controls"), ["takeback", "resign"]);
    assert.deepEqual(await buttonsOf(tab, ".toolbar:has(#first)"), [
      "first",
      "previous",
      "next",
      "last",
    ]);
  }
  for (const key of "nchagdxlu") await guest.key(key);
  await guest.click("d1", "a7");
  await guest.counts("[data-selected], dialog[open], #setup:visible", 0);

  await owner.play(MOVES[0]);
  await guest.says("#headline", /Your move/);
  await guest.page.reload();
  await guest.play(MOVES[1]);
  await watcher.hasPlies(2);
  await watcher.counts("[data-movable], #controls:visible", 0);

  // A dialog stops no clock, and hides no offer. Nor does an earlier position.
  await owner.says("#headline", /Your move/);
  await owner.key("?");
  await guest.press("Ask to take back");
  await owner.says("#toast", /Zoë<\/b> has asked for a takeback/);
  assert.ok((await owner.host.state()).clockRuns);
  await owner.key("Escape");
  await owner.press("Decline");
  await owner.key("Home");
  await owner.says("#news", /your clock is running/);
  await owner.counts("[data-movable]", 0);
  await guest.press("Ask to take back");
  await guest.says("#offer", /You have asked/);
  await owner.press("Accept");
  for (const tab of [owner, guest, watcher]) await tab.hasPlies(1);

  await owner.host.restart();
  await guest.says("#headline", /Your move/);
  await guest.page.locator("#offline").waitFor({ state: "hidden" });
  await guest.play("a7-b7/c7");
  await owner.hasPlies(2);
  await guest.resign("Black");
  await owner.says("#status", /White wins\s+Black resigned/);

  // Now the guest may study, but leaves no trace.
  const game = await (await owner.table()).saved();
  await guest.button("Analysis").waitFor();
  await guest.play(MOVES[2]);
  await guest.says("#status", /Side line, move 3[^]*not kept/);
  assert.deepEqual(await (await owner.table()).saved(), game);

  await owner.press("Ask for a rematch");
  await guest.press("Accept");
  await guest.says("#seat-bottom .side", /White/);
  await owner.says("#seat-bottom .side", /Black/);
  await watcher.hasFen(START);
  await guest.play(MOVES[0]);
  for (const tab of [owner, watcher]) await tab.hasPlies(1);

  // A tab in the background keeps no connection, but its title follows the game.
  await owner.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await owner.play(MOVES[1]);
  await guest.hasPlies(2);
  await guest.play(MOVES[2]);
  await eventually(async () => assert.match(await owner.page.title(), /^Your move/));

  await guest.page.goBack();
  await guest.press("Go to the rematch");
  await guest.hasPlies(3);

  await owner.press("Invite");
  await owner.page.locator("#invite-white .withdraw").click();
  await guest.says("#refusal", /withdrawn/);
  await guest.counts("#board:visible, #offline:visible", 0);
  await watcher.counts("#refusal:visible", 0);
});

test(
  "a link is copied with no secure context, and silence ends a connection",
  CHROMIUM_ONLY,
  async (t) => {
    const owner = await openBoard(t, [], { permissions: ["clipboard-read"] });
    const { page } = owner;
    await page.clock.install();
    await page.reload();
    await page.evaluate(() => {
      window.read = navigator.clipboard.readText.bind(navigator.clipboard);
      delete Navigator.prototype.clipboard;
    });
    await owner.press("Invite");
    const link = await invite(owner, "To watch");
    await owner.press("Copy");
    assert.equal(await page.evaluate(() => window.read()), link);

    const streams = () => owner.requests.filter((url) => url.includes("api/events")).length;
    const before = streams();
    await page.clock.fastForward(26_000);
    await eventually(() => assert.equal(streams(), before + 1));
    await owner.host.play(MOVES[0]);
    await owner.says("#moves", /d1-d7/);
    assert.ok(
      owner.requests.every((url) => !url.includes("api/") || !url.includes(owner.host.key)),
    );
  },
);
