// Plays the matches and tournaments that the tests then look at.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { HOST, temporaryFolder } from "./host.js";
import { openPage } from "./page.js";

export const QUICK = ["--board", "6x6", "--nodes", "30", "--seed", "1"];
export const TINY = ["--board", "Q2/3/2q w", "--openings", "none", "--nodes", "1", "--seed", "1"];
export const HOSTILE_NAMES = [
  "</script><img src=x onerror=alert(1)>",
  "<!--<script>",
  `a"b'c\\&amp;#game=1&%`,
  "__proto__",
  "\u202eשלום\u2028x",
];

/** A random mover. Adjacent quotes join, as in a shell. */
export const named = (name) => `random,in-process=true,name="${name.replaceAll('"', `"'"'"`)}"`;
export const field = (count) => Array.from({ length: count }, (_, index) => named(`p${index}`));

/** A promise of its output, with the process as `child`. */
export const host = (cwd, ...words) =>
  promisify(execFile)(HOST, words, { cwd, maxBuffer: Infinity });

/** Into results/cup. An SPRT's exit status is a verdict, not a failure. */
export async function play(t, ...words) {
  const cwd = temporaryFolder(t);
  const { stdout } = await host(cwd, ...words, "--out", "results/cup", "--json").catch((error) => {
    if (![3, 4].includes(error.code)) throw error;
    return error;
  });
  return { cwd, folder: `${cwd}/results/cup`, ...JSON.parse(stdout) };
}

export const openReport = (t, run, fragment = "", options = {}) =>
  openPage(t, `${pathToFileURL(`${run.folder}/report.html`)}${fragment}`, {
    offline: true,
    ...options,
  });

/** As if the run had been stopped after that many games. */
export async function cutShort(run, games) {
  const journal = `${run.folder}/games.jsonl`;
  const lines = readFileSync(journal, "utf8").split("\n");
  writeFileSync(journal, `${lines.slice(0, games + 1).join("\n")}\n`);
  await host(run.cwd, "report", run.folder);
}
