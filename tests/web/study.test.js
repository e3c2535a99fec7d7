// Comments, marks and the explorer, and that the list, the board and the saved file agree.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HOST_ONLY, START, eventually, startHost } from "./support/host.js";
import { CHROMIUM_ONLY, TWO_PEOPLE, openBoard, openTab } from "./support/page.js";
import { QUICK, field, play } from "./support/runs.js";

const MOVES = ["d1-d7/g7", "g10-g8/e8", "a4-b4/c4"];

test(
  "comments and marks are written, listed as text, and kept in each format",
  CHROMIUM_ONLY,
  async (t) => {
    const board = await openBoard(t, TWO_PEOPLE);
    const write = (id, text) => board.page.locator(`#${id}`).fill(text);
    await board.key("d");
    await board.says("#notes h2", /The start/);
    await board.page.keyboard.type("A new game");
    // A move that is made meanwhile does not take the comment over.
    await board.host.play(MOVES[0]);
    await board.hasPlies(1);
    await board.page.keyboard.type(" <b>begins</b>");
    await board.key("Escape");
    await board.says("#notes h2", /1\. d1-d7/);
    await board.press("Blunder");
    await board.press("Good move");
    await board.play(MOVES[1]);
    await board.key("u");
    await board.hasPlies(1);
    await board.key("l");
    await board.play("a7-b7/c7");
    await write("preface", "Or else");
    await write("comment", "Zoë’s idea");
    await board.press("Dubious move");
    const rows = [
      "A new game <b>begins</b>",
      "1d1-d7/g7!",
      "2g10-g8/e8",
      "×↑Or else2a7-b7/c7?!Zoë’s idea",
    ];
    await board.lists("#moves li", rows);

    const files = { JSON: await board.downloaded(() => board.press("Save")) };
    for (const format of ["PGN", "SGF"]) {
      await board.press("Save in another format");
      files[format] = await board.downloaded(() =>
        board.page.getByRole("button", { name: format }).click(),
      );
    }
    assert.match(files.PGN, /^\[/);
    assert.match(files.SGF, /^\(;/);
    for (const [format, text] of Object.entries(files)) {
      const before = await board.gameId();
      await board.load("game", text);
      await eventually(async () => assert.notEqual(await board.gameId(), before, format));
      // A file knows no undone moves: they come back as a side line.
      await board.lists("#moves li", rows.with(2, `×↑${rows[2]}`));
    }

    await board.load("a.pgn", "1. d1-d7/g7 $14 $200 *");
    await board.lists("#moves li", ["1d1-d7/g7⩲$200"]);

    await board.turnToNewGame("6x6", { clock: "300+3" });
    await board.host.send("line", {}, "b1-b4/d4");
    await board.press("Save in another format");
    await board.page.getByRole("button", { name: "SGF" }).click();
    await board.says("#toast", /Saved, but sgf cannot hold/);
  },
);

test(
  "the explorer takes a file in pieces or a run, and its moves make side lines",
  HOST_ONLY,
  async (t) => {
    const run = await play(t, "tournament", ...field(2), ...QUICK, "--games", "6");
    const board = await openTab(t, await startHost(t, TWO_PEOPLE, { cwd: run.cwd }));
    const explore = (name, text) =>
      board.page.setInputFiles("#explorer-file", {
        name,
        mimeType: "text/plain",
        buffer: Buffer.from(text),
      });
    await board.key("x");
    await board.says("#explorer", /Choose a file of games/);
    await explore("notes.txt", "hello");
    await board.says("#explorer [role=alert]", /notes\.txt/);

    const game = (winner, ...moves) =>
      JSON.stringify({ moves, winner, reason: winner && "resign" });
    // The second is the first one's mirror image.
    const games = [
      game("white", ...MOVES),
      game("black", "g1-g7/d7"),
      game(null, "j4-j5/j6"),
      game(null, "a1-a2/a3"),
    ];
    await explore("mine.jsonl", games.join("\n"));
    await board.says(
      "#explorer",
      /mine\.jsonl[^]*3 of 3 games[^]*1 game could not be read[^]*a1-a2/,
    );
    await board.says("#explored li:first-child", /^[dg]1-[dg]7\/[dg]7\s+2\s+50%\s+50%$/);
    await board.page.locator("#explored button").first().click();
    await board.says("#headline", /Side line, move 1/);
    await board.says("#explorer-summary", /^1 of 3 games/);
    assert.deepEqual((await board.host.saved()).moves, []);

    // With a smaller limit, a small file needs several pieces.
    await board.page.evaluate(async () => {
      (await import("./board/store.js")).state.game.largestFile = 100;
    });
    await explore("pieces.jsonl", games.join("\n"));
    await board.says("#explorer", /^pieces\.jsonl[^]*1 of 3 games/);
    assert.ok(board.requests.some((url) => /explorer\/piece.*at=200/.test(url)));

    await board.newGame("6x6");
    await board.says("#explorer-summary", /None of its 3 games/);
    await board.pick("Run to explore", "cup");
    await board.says("#explorer", /cup[^]*6 of 6 games/);
    await board.newGame("10x10");
    await board.hasFen(START);
  },
);

/** Runs in the page: uses a control that `seed` picks, and tells what the page then shows. */
async function useControl(seed) {
  const { inTurn } = await import("./board/server.js");
  const settle = async () => {
    for (let turn = 0; turn < 4; turn++) await new Promise(inTurn);
  };
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const click = (selector) => {
    pick(
      [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility()),
    )?.click();
    return settle();
  };
  const move = ["[data-movable]", "[data-target]", "[data-target]"];
  const keys = ["ArrowLeft", "ArrowRight", "Home", "End", "u", "u", "r", "l", "v"];
  const others = [
    "#moves [data-ply]",
    "#moves [data-ply]",
    ".promote",
    ".remove",
    "#play-on",
    "#resign",
    "#return",
  ];
  const action = pick([...Array(9).fill(move), ...keys, ...others.map((one) => [one, "#confirm"])]);
  const wasBrowsing = document.querySelector("#return").checkVisibility();
  if (Array.isArray(action)) for (const selector of action) await click(selector);
  else dispatchEvent(new KeyboardEvent("keydown", { key: action }));
  await settle();

  // The list is read as a person would: a line replaces the move of its number in the line above.
  const [lines, byDepth] = [[], [[]]];
  let [played, shown] = [[], []];
  for (const row of document.querySelectorAll("#moves li")) {
    const depth = row.matches(".side-line") ? 1 + Number(row.style.getPropertyValue("--depth")) : 0;
    if (row.matches(".begins")) byDepth[depth] = byDepth[depth - 1];
    for (const button of row.querySelectorAll("[data-ply]")) {
      const line = [
        ...byDepth[depth].slice(0, button.dataset.ply - 1),
        button.querySelector("span").textContent,
      ];
      lines.push((byDepth[depth] = line).join(" "));
      if (depth === 0 && !button.matches(".undone")) played = line;
      if (button.ariaCurrent) shown = line;
    }
  }
  const { fen } = document.querySelector("#board").dataset;
  const toast = document.querySelector("#toast").textContent;
  return { action: String(action), wasBrowsing, lines: lines.sort(), played, shown, fen, toast };
}

/** Of a board whose ranks have one digit. */
function fenAfter(start, moves) {
  const ranks = start
    .split(" ")[0]
    .replace(/\d/g, (run) => ".".repeat(run))
    .split("/")
    .map((rank) => [...rank]);
  for (const move of moves) {
    const [from, to, arrow] = move
      .split(/[-/]/)
      .map(([x, y]) => [ranks.length - y, x.charCodeAt(0) - 97]);
    ranks[to[0]][to[1]] = ranks[from[0]][from[1]];
    ranks[from[0]][from[1]] = ".";
    ranks[arrow[0]][arrow[1]] = "*";
  }
  const text = ranks
    .map((rank) => rank.join(""))
    .join("/")
    .replace(/\.+/g, (run) => run.length);
  return `${text} ${moves.length % 2 ? "b" : "w"}`;
}

test("the list, the board and the saved file agree after any sequence of controls", async (t) => {
  const start = "3q/4/4/Q3 w";
  const board = await openBoard(t, [...TWO_PEOPLE, "--board", start]);
  const linesOf = ({ tree: { moves, parents } }) => {
    const lines = [""];
    for (let node = 1; node < moves.length; node++)
      lines.push(`${lines[parents[node]]} ${moves[node]}`.trim());
    return lines.slice(1).sort();
  };
  let mostLines = 0;
  for (const seed of [1, 2, 3]) {
    const table = await board.table();
    const history = [];
    let [before, page] = [await table.saved()];
    for (let step = 1; step <= 40; step++) {
      page = await board.page.evaluate(useControl, seed * 1_000_003 + step * 7919);
      history.push(page.action);
      const where = `seed ${seed}: ${history.join(" | ")}`;
      const saved = await table.saved();
      assert.equal(page.toast, "", where);
      assert.deepEqual(page.played, saved.moves, where);
      assert.equal(page.fen, fenAfter(start, page.shown), where);
      assert.deepEqual(page.lines, linesOf(await table.state()), where);
      if (page.wasBrowsing && !/promote|play-on|resign/.test(page.action)) {
        assert.deepEqual([saved.moves, saved.winner], [before.moves, before.winner], where);
      }
      before = saved;
      mostLines = Math.max(mostLines, page.lines.length - page.played.length);
    }
    const body = JSON.stringify(before);
    assert.deepEqual(
      linesOf(await board.host.send("load", { name: "saved", number: 1 }, body)),
      page.lines,
    );
    await board.turnToNewGame(start);
  }
  assert.ok(mostLines > 5, "side lines were made");
});
