// Stands in for a test's server. Its requests go through a blank tab of the same browser profile.
import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { parseArgs } from "node:util";
import { newContext } from "./browser.js";
import { serveFiles } from "./file_server.js";
import { Client, eventually } from "./host.js";

/** Of a stream it gives the first piece. It runs in the page. */
async function carryInPage([route, method, body]) {
  const { carry } = await import(new URL("site/carrier.js", location.href));
  const hangUp = new AbortController();
  const response = await carry(route, { method, body, signal: hangUp.signal });
  const { value } = await response.body.getReader().read();
  hangUp.abort();
  const headers = Object.fromEntries(response.headers);
  return { statusCode: response.status, headers, text: new TextDecoder().decode(value) };
}

class Site extends Client {
  constructor(t, files, words) {
    super(files.address);
    Object.assign(this, { t, files, words, site: this });
  }

  /** All of a test's tabs share it, since it holds the games. */
  async profile(options = {}) {
    if (this.context) return this.context;
    this.context = await newContext(this.t, { serviceWorkers: "block", ...options });
    if (this.words.length > 0) await this.setUp();
    return this.context;
  }

  /** As `serve` does by its flags. The blank tab then leaves the board to the test's own. */
  async setUp() {
    const text = { type: "string" };
    const options = { board: text, white: text, black: text };
    const { values } = parseArgs({ args: this.words, options });
    const { id, players } = await this.send("new", {}, values.board ?? "10x10");
    for (const side of ["black", "white"].filter((name) => values[name])) {
      const wanted = values[side] === "human" ? "Person" : values[side];
      await this.send("seat", { side, player: players.findIndex(({ label }) => label === wanted) });
    }
    await this.closeBlank();
    this.address = `${this.files.address}?game=${id}`;
  }

  async openBlank() {
    const page = await this.context.newPage();
    await page.goto(`${this.files.address}licences.txt`);
    return page;
  }

  async closeBlank() {
    await (await this.blank).close();
    this.blank = null;
  }

  async open(route, { method = "GET", body } = {}) {
    await this.site.profile();
    const page = await (this.site.blank ??= this.site.openBlank());
    const { text, ...head } = await page.evaluate(carryInPage, [route, method, body]);
    return Object.assign(Readable.from([Buffer.from(text)]), head);
  }

  atGame(game) {
    return Object.assign(new Client(this.address), { game, site: this, open: this.open });
  }

  workers = () => this.context.pages().flatMap((page) => page.workers());

  /** A bot is a worker here. */
  runsProcesses = (count) =>
    eventually(() =>
      assert.equal(this.workers().filter((one) => /engine/.test(one.url())).length, count),
    );
}

export const startSite = async (t, words = []) => new Site(t, await serveFiles(t), words);
