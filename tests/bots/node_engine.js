// A stdio engine for the standard start, which steps one square and shoots back.
const board = new Map();
const name = ([x, y]) => `${"abcdefghij"[x]}${y + 1}`;
const squares = Array.from({ length: 100 }, (_, i) => [i % 10, Math.floor(i / 10)]);
let side = "Q";

function setPosition(line) {
  board.clear();
  for (const square of ["a4", "d1", "g1", "j4"]) board.set(square, "Q");
  for (const square of ["a7", "d10", "g10", "j7"]) board.set(square, "q");
  side = "Q";
  for (const [, from, to, arrow] of line.matchAll(/(\w+)-(\w+)\/(\w+)/g)) {
    board.delete(from);
    board.set(to, side).set(arrow, "*");
    side = side === "Q" ? "q" : "Q";
  }
}

function chooseMove() {
  for (const from of squares.filter((square) => board.get(name(square)) === side)) {
    const touches = ([x, y]) => Math.abs(x - from[0]) <= 1 && Math.abs(y - from[1]) <= 1;
    const to = squares.find((square) => touches(square) && !board.has(name(square)));
    if (to) return `${name(from)}-${name(to)}/${name(from)}`;
  }
  return "none";
}

import("node:readline").then(({ createInterface }) =>
  createInterface({ input: process.stdin }).on("line", (line) => {
    if (line === "uci") console.log("id boards 10x10\nuciok");
    if (line === "isready") console.log("readyok");
    if (line.startsWith("position")) setPosition(line);
    if (line.startsWith("go")) console.log(`bestmove ${chooseMove()}`);
  }),
);
