// One Chromium or Firefox for all the tests of a file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";
import { PATIENCE_MS } from "./host.js";

export const IN_FIREFOX = process.env.AMAZONS_BROWSER === "firefox";

// The headless shell is the same browser without its windows, and takes half the CPU.
const FIND_CHROMIUM = "command -v chromium-headless-shell || command -v chromium";

const pathOf = (search) => execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
// Playwright 1.65 and later need a newer Firefox than Debian has.
const browser = await (IN_FIREFOX
  ? firefox.launch({ channel: "moz-firefox", executablePath: pathOf("command -v firefox-esr") })
  : chromium.launch({
      executablePath: pathOf(FIND_CHROMIUM),
      args: ["--disable-gpu", "--disable-quic"],
    }));
after(() => browser.close());

/** Any error in one of its pages fails the test. */
export async function newContext(t, options) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  context.on("weberror", (failure) => errors.push(failure.error()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context;
}
