// A league from an empty folder on, as its organiser, its members and a visitor meet it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { Client, ROOT, startHost, temporaryFolder } from "./support/host.js";
import { CHROMIUM_ONLY, PHONE, openPage } from "./support/page.js";

const CONTEST = `board = "6x6"
nodes = 20
[league]
title = "<i>Club</i> league"
public = true
deadline = 2099-01-01T00:00:00Z
`;
const MARKUP = '=<img src="x"> & "Bo"';
const TALKER = readFileSync(`${ROOT}/sdk/templates/c/bot.c`, "utf8")
  .replace("#include", "#include <stdio.h>\n#include")
  .replace("size_t count = 0;", 'size_t count = 0; fputs("<img src=x> thinking\\n", stderr);');

const fileOf = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
const upload = ({ page }, name, content) => page.setInputFiles("#bot-file", fileOf(name, content));

const pollNow = ({ page }) =>
  page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

async function download(tab, name) {
  const [file] = await Promise.all([tab.page.waitForEvent("download"), tab.press(name)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Nothing is too wide for the screen, and no text has become markup. */
async function isSound({ page }) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `${page.url()} is ${width} wide`);
  assert.equal(await page.locator("img, h1 i").count(), 0);
}

test("a league", CHROMIUM_ONLY, async (t) => {
  const folder = temporaryFolder(t);
  writeFileSync(`${folder}/contest.toml`, CONTEST);
  const words = ["club", "--contest", `${folder}/contest.toml`, "--concurrency", "1"];
  const host = await startHost(t, words, { command: "league" });
  const bare = new URL(".", host.address).href;
  const organiser = await openPage(t, host.address);
  const linkOf = (name) => organiser.page.getByLabel(`The link of ${name}`).inputValue();
  let ada, bo, visitor;

  await t.test("the organiser invites by name and by roster", async () => {
    await organiser.says("#next-step", /no members yet/);
    await organiser.page.fill("#names", `Ada\n${MARKUP}\n`);
    await organiser.press("Invite");
    await organiser.says("#loopback:visible", /--listen.*--url/);
    await organiser.page.setInputFiles("#roster", fileOf("class.csv", "Name,ID\nAda,1\nCleo,2\n"));
    await organiser.says("#invite-note", /1 member invited. 1 had been/);
    const lines = `${(await download(organiser, "Download as CSV")).bytes}`.split("\r\n");
    assert.equal(lines[2], `"'=<img src=""x""> & ""Bo""","${await linkOf(MARKUP)}"`);
    assert.equal(lines.length, 5);
    await isSound(organiser);
    ada = await openPage(t, await linkOf("Ada"));
    bo = await openPage(t, await linkOf(MARKUP), PHONE);
  });

  await t.test("a template is uploaded, and is rated", async () => {
    await ada.says("#terms", /6×6.*20 positions.*209[89]/s);
    await ada.says("#countdown", /Deadline in [\d,]+ days/);
    const { key } = new Client(await linkOf("Ada"));
    assert.ok(!(await ada.page.content()).includes(key) && !ada.page.url().includes(key));
    await ada.page.getByText("From a terminal").click();
    await ada.page.getByLabel("Show my key").check();
    await ada.says("#curl", new RegExp(`Bearer ${key}.*${bare}api/versions`));
    const { name, bytes } = await download(ada, "C");
    await upload(ada, name, bytes);
    await ada.says("#summary", /Version 1 is playing.*\d ± \d+ after/s);
    await ada.follow("Standings");
    await ada.says("#ladder tr:has(.mine)", /^1\s+Ada\s*you\s+-?\d+\s*± \d+/);
    await ada.says("#ladder", /\n\s+Otrera level 1/);
  });

  await t.test("a broken upload is explained, and the last version plays on", async () => {
    await ada.page.goto(`${bare}${new URL(ada.page.url()).search}`);
    await ada.says("#news", /Version 1 is playing/);
    await upload(ada, "empty.c", "");
    await ada.says("#upload-problem", /empty.c is empty/);
    const dataTransfer = await ada.page.evaluateHandle(() => {
      const given = new DataTransfer();
      given.items.add(new File(["#error <img src=x>\nint main() {}\n"], "bot.c"));
      return given;
    });
    await ada.page.dispatchEvent("#drop", "drop", { dataTransfer });
    await ada.says("#news", /Version 2 does not work.*Version 1 plays on/s);
    await ada.says("#latest-problem", /error: #error <img src=x>/);
    await ada.counts("#upload-problem:visible", 0);
    await isSound(ada);
  });

  await t.test(
    "a second version has a verdict, weak spots, and a replay with its log",
    async () => {
      await upload(ada, "bot.c", TALKER);
      await ada.says("#news", /Version 3 is playing. It is .* version 1\./);
      await ada.counts("#figures circle", 2);
      await ada.follow("Version 3");
      assert.equal(`${(await download(ada, "Download the source: bot.c")).bytes}`, TALKER);
      await ada.page.locator("#own-games a").nth(1).waitFor();
      await ada.press("Find weak spots");
      await ada.says("#spots", /opening.*middle.*ending.*filling.*Worst moves/s);
      await ada.page.locator("#own-games a").first().click();
      await ada.says("#logs", /<img src=x> thinking/);
      const record = JSON.parse((await download(ada, "Download the record")).bytes);
      await ada.key("Home");
      await ada.key("ArrowRight");
      await ada.lists("#announcer", [`Move 1: ${record.moves[0]}`]);
      await isSound(ada);
    },
  );

  await t.test("a member goes back, and challenges a level", async () => {
    await ada.follow("My bot");
    await ada.press("Go back: version 1");
    await ada.says("#news", /Version 1 is playing/);
    await ada.follow("Standings");
    await ada.press("Otrera level 1");
    await ada.press("Challenge it");
    await ada.counts('#own-games tr:has-text("challenge")', 2);
    await ada.counts("#own-games tbody tr", 2);
  });

  await t.test("a member plays a bot and another member in person", async () => {
    await bo.says("#terms", /6×6/);
    await isSound(bo);
    await bo.follow("Standings");
    await bo.press("Ada");
    await bo.counts("#history circle", 2);
    await isSound(bo);
    await bo.follow("Play it in person");
    await bo.press("Begin the game");
    await bo.playAnyMove();
    await bo.hasPlies(2);
    await bo.press("League");
    await bo.says("#my-turn", /Your move: =<img.* – Ada, version 1/);
    await isSound(bo);
    await bo.pick("Opponent", "Ada");
    await bo.pick("Your side", "Black");
    await bo.press("Begin the game");
    await bo.says("#headline", /to move/);
    await ada.page.reload();
    await ada.page.locator("#my-turn a").click();
    await ada.playAnyMove();
    await bo.says("#headline", /Your move/);
    await bo.press("Resign");
    await bo.page.click("#confirm");
    await ada.says("#status", /White wins/);
    await ada.lists("#offers button:visible", ["Ask for a rematch"]);
    await bo.press("League");
    await ada.press("League");
  });

  await t.test("a visitor sees only the terms and the standings", async () => {
    visitor = await openPage(t, `${bare}#organise`, PHONE);
    await visitor.says("#ladder", /Ada/);
    await visitor.lists("#tabs a:visible", ["Rules and terms", "Standings"]);
    await visitor.press("Ada");
    await visitor.counts("#history circle", 2);
    await visitor.counts("#history :is(button, a)", 0);
    await visitor.key("Escape");
  });

  await t.test("news in a long ladder leaves the focus and the scrolling alone", async () => {
    const standings = Array.from({ length: 2000 }, (_, index) => ({
      name: `Member ${index + 1}`,
      bot: index,
      version: index,
      rating: 3000 - index,
      error: 60,
      games: 9,
      mine: index === 1499,
    }));
    await visitor.page.route("**/api/standings*", (route) =>
      route.fulfill({ json: { standings } }),
    );
    await pollNow(visitor);
    await visitor.says("#ladder tr:has(.mine)", /^1500\s+Member 1500/);
    await visitor.counts("#ladder tbody tr", 105);
    await visitor.page.getByText("Member 50").locator("..").focus();
    const place = () => visitor.page.evaluate(() => [document.activeElement.textContent, scrollY]);
    const before = await place();
    standings.unshift({ ...standings.pop(), rating: 3100 });
    await pollNow(visitor);
    await visitor.says("#ladder tbody tr:first-child", /Member 2000/);
    assert.deepEqual(await place(), ["Member 50", before[1]]);
    await visitor.page.getByLabel("Find a name").fill("ber 777");
    await visitor.says("#ladder tbody", /^778\s+Member 777\s+2224\s*± 60\s+9\s*$/);
  });

  await t.test("the final's ranks come at the deadline, and stay", async () => {
    const terms = await host.json("api/league");
    const json = { ...terms, role: "visitor", deadline: terms.now };
    await visitor.page.clock.install();
    await visitor.page.route("**/api/league*", (route) => route.fulfill({ json }));
    await visitor.page.reload();
    await visitor.says("#countdown", /deadline has passed/);
    json.final = [{ name: MARKUP, rank: 1, wins: 2, losses: 0 }];
    await visitor.page.clock.fastForward(4000);
    await visitor.says("#final", /1\s+=<img/);
    await visitor.follow("Rules and terms");
    await visitor.says("#terms", /6×6/);
    await visitor.lists("#countdown", ["The final is over"]);
  });

  await t.test(
    "the organiser withdraws a version, renews a link and removes a member",
    async () => {
      await organiser.press("Renew link: Ada");
      await organiser.press("Make a new link");
      await organiser.press(`Remove: ${MARKUP}`);
      await organiser.press("Remove");
      await organiser.follow("Ada");
      await organiser.press("Withdraw: version 1");
      await organiser.press("Withdraw");
      await organiser.says("#news", /Version 3 is playing/);
      await organiser.follow("Version 2");
      await organiser.says("#version", /#error <img src=x>/);
      for (const tab of [ada, bo]) {
        await pollNow(tab);
        await tab.says("#notice", /link has been withdrawn/);
      }
      await ada.page.goto(await linkOf("Ada"));
      await ada.says("#versions", /Version 1.*withdrawn/s);
      const own = ada.page.url();
      await ada.press("Sign out");
      await ada.page.waitForURL((address) => !address.search);
      await ada.page.goto(own);
      await ada.counts("body[data-role=visitor]", 1);
    },
  );
});
