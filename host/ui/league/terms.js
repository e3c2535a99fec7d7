// The first page: the templates, the terms in plain words, and the game.
import { Board } from "../shared/board.js";
import { find, make } from "../shared/dom.js";
import { refill } from "../shared/elements.js";
import { readFen } from "../shared/notation.js";
import { countOf, duration, whole } from "../shared/words.js";
import { action } from "./parts.js";
import { ask, league } from "./server.js";
import { drawUpload } from "./upload.js";

const startBoard = new Board(find("#start-board"));

/** @type {Record<string, (value: string) => string>} */
const LIMIT_WORDS = {
  movetime: (ms) => `A bot has ${duration(Number(ms))} for each move.`,
  tc: (tc) => `A bot has ${tc.replace("+", " s for the game, and ")} s more after each move.`,
  nodes: (nodes) => `It is asked to look at ${whole(Number(nodes))} positions a move at most.`,
  depth: (depth) => `It is asked to look ${countOf(Number(depth), "move")} ahead at most.`,
  margin: (ms) => `It loses if it is over ${duration(Number(ms))} late.`,
  timeout: (ms) => `A move may never take over ${duration(Number(ms))}.`,
  memory: (mb) => `It may use ${mb} MB of memory.`,
  processes: (count) => `It may have ${count} processes and threads at once.`,
  disk: (mb) => `It may write ${mb} MB of files.`,
};

function limitsInWords() {
  const sentences = Object.entries(LIMIT_WORDS)
    .filter(([name]) => name in league.limits)
    .map(([name, words]) => words(league.limits[name]));
  if (league.clock === "cpu") sentences.push("Its time is the CPU time of all its threads.");
  return `${sentences.join(" ").replace(/^It/, "A bot")} It runs in a sandbox, with no network.`;
}

/** @returns {[string, import("../shared/elements.js").Child][]} */
function termsInWords() {
  const { board, openingMoves, deadline, marks, defaults } = league;
  const { width, height } = readFen(board);
  const opening = ` Each game begins with ${countOf(openingMoves, "random move")}.`;
  const date = new Date(1000 * (deadline ?? 0));
  const time = date.toLocaleString(undefined, { dateStyle: "full", timeStyle: "long" });
  const final = `${league.finalFormat}, on new openings, between the versions that are playing at the deadline.`;
  const points = marks.map(
    (mark) =>
      `${mark.name}: ${countOf(mark.points, "point")} for winning at least ${mark.wins} of ${mark.games} games.`,
  );
  return [
    ["Board", `${width}×${height}.${openingMoves ? opening : ""}`],
    ["Limits", limitsInWords()],
    [
      "Uploads",
      `${league.uploads} in any 24 hours, of up to ${league.largestUpload / 2 ** 20} MiB each. Each is built and tried at once. If it fails, your last working version plays on.`,
    ],
    [
      "Ladder",
      "A new version plays members’ bots and built-in ones near its strength, until its rating is settled.",
    ],
    [
      "Deadline",
      deadline ? `${time}. The versions are then frozen.` : "None, so there is no final.",
    ],
    ["Final", deadline ? final : ""],
    ["Marks", points.length ? make("ul", ...points.map((text) => make("li", text))) : ""],
    [
      "Privacy",
      `${league.isPublic ? "Anybody" : "Only members"} can see the standings, under ${league.hasPseudonyms ? "pseudonyms" : "members’ names"}. A bot’s source and logs are only for its member and the organiser.`,
    ],
    [
      "Defaults",
      defaults && make("div", "For what your bot.toml leaves out:", make("pre", defaults)),
    ],
  ];
}

export async function drawTerms() {
  if (league.role === "member") drawUpload(await ask("member"), "#view-start");
  refill(
    find("#templates"),
    league.templates.map(({ name, title }) => action("template", title, name)),
  );
  refill(
    find("#terms"),
    termsInWords().flatMap(([name, text]) => (text ? [make("dt", name), make("dd", text)] : [])),
  );
  startBoard.show({ fen: league.board });
}
