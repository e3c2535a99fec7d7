// A member's ratings, version by version, with their error band and the levels near them.
import { make, makeShape } from "../shared/dom.js";
import { styled } from "../shared/elements.js";
import { countOf } from "../shared/words.js";
import { ask } from "./server.js";

/** @import {Point, Rating, Standing} from "./types.js" */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [420, 190, 40, 370, 8, 168];
const MOST_LABELS = 8;
const MOST_DOTS = 40;
const LEAST_GAP = 13; // Between two levels' lines, for their labels.
const LEVELS_GOOD_FOR_MS = 60_000;

/** @param {Point[]} points @param {Standing[]} levels */
function graphOf(points, levels) {
  const low =
    100 * Math.floor(Math.min(...points.map((one) => one.rating - one.error)) / 100 - 0.2);
  const high =
    100 * Math.ceil(Math.max(...points.map((one) => one.rating + one.error)) / 100 + 0.2);
  const y = (/** @type {number} */ rating) =>
    BOTTOM - ((rating - low) / (high - low)) * (BOTTOM - TOP);
  const x = (/** @type {number} */ index) =>
    LEFT + ((index + 0.5) / points.length) * (RIGHT - LEFT);
  /** It runs on to both edges, so that a single version has a band too. @param {number} errors */
  const course = (errors) => {
    const heights = points.map(({ rating, error }) => y(rating + errors * error));
    const inner = heights.map((height, index) => [x(index), height]);
    return [[LEFT, heights[0]], ...inner, [RIGHT, heights.at(-1)]];
  };
  const lines = [{ rating: high, name: "" }];
  for (const level of levels) {
    const room = Math.min(
      y(level.rating) - y(lines[lines.length - 1].rating),
      BOTTOM - y(level.rating),
    );
    if (room >= LEAST_GAP) lines.push(level);
  }
  const grid = [...lines, { rating: low, name: "" }].flatMap(({ rating, name }) => [
    makeShape("line", { x1: LEFT, x2: RIGHT, y1: y(rating), y2: y(rating) }),
    makeShape("text", { x: LEFT - 5, y: y(rating) + 4, "text-anchor": "end" }, `${rating}`),
    makeShape("text", { x: RIGHT + 5, y: y(rating) + 4 }, name.replace(/^\S+ /, "")),
  ]);
  const words = points.map((one) => `Version ${one.version}: ${one.rating} ± ${one.error}`);
  const every = Math.ceil(points.length / MOST_LABELS);
  const marks = points.flatMap(({ version, rating, state }, index) => {
    const r = points.length > MOST_DOTS && state !== "playing" ? 1 : 4;
    const dot = { cx: x(index), cy: y(rating), r, class: state };
    const label = (points.length - 1 - index) % every ? "" : `v${version}`;
    return [
      makeShape("circle", dot, makeShape("title", {}, words[index])),
      makeShape("text", { x: x(index), y: HEIGHT - 5, "text-anchor": "middle" }, label),
    ];
  });
  return makeShape(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": words.join(". "),
    },
    ...grid,
    makeShape("polygon", { points: [...course(1), ...course(-1).reverse()].join(" ") }),
    makeShape("polyline", { points: course(0).join(" ") }),
    ...marks,
  );
}

/** The bot's rating, and the graph of its member. A level has no graph. @param {Rating} rated */
export async function ratingAndHistory({ bot, rating, error, games }) {
  /** @type {[{versions: Point[]}, {standings: Standing[]}]} */
  const [{ versions }, { standings }] = await Promise.all([
    ask("history", { bot }),
    ask("standings", {}, LEVELS_GOOD_FOR_MS),
  ]);
  const points = versions.filter((one) => one.rating !== null);
  const levels = standings.filter(({ version }) => version === null);
  const evidence = error ? ` ± ${error} after ${countOf(games, "game")}` : " is its fixed rating";
  const figure = make("p", styled("b", "figure", `${rating}`), make("small", evidence));
  return points.length ? [figure, graphOf(points, levels)] : [figure];
}
