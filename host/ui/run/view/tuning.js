// The course of each tuned option, and the values that it has led to.
import { make, makeShape } from "../../shared/dom.js";
import { nameTag, styled } from "../../shared/elements.js";
import { whole } from "../../shared/words.js";

/** @import {TunedOption, Tuning} from "../types.js" */

/** @param {TunedOption} option @param {number} games */
function courseCard({ name, low, high, start, value, course }, games) {
  const height = (/** @type {number} */ at) => (100 * (high - at)) / (high - low);
  const chart = makeShape("svg", {
    viewBox: `0 0 ${course.length - 1} 100`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `${name} went from ${start} to ${value}`,
  });
  chart.append(
    makeShape("line", { x2: course.length - 1, y1: height(value), y2: height(value) }),
    makeShape("polyline", { points: course.map((at, step) => `${step},${height(at)}`).join(" ") }),
  );
  const ends = (/** @type {string[]} */ ...texts) =>
    styled("p", "aside", ...texts.map((text) => make("span", text)));
  return styled(
    "div",
    "card",
    make("h2", nameTag(name), `: ${start} → ${value}`),
    styled("div", "course", ends(`${high}`, `${low}`), chart, ends("0", `${whole(games)} games`)),
  );
}

/** @param {Tuning} tuning @param {number} games */
export const tuningCards = ({ options, settings, test }, games) => [
  ...options.map((option) => courseCard(option, games)),
  styled(
    "div",
    "card tuned",
    make("h2", "For bot.toml"),
    make("pre", settings),
    make("h2", "To test these values"),
    make("pre", test),
  ),
];
