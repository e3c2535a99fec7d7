// The figures of two players: their difference, their pairs, and an SPRT's progress.
import { make } from "../../shared/dom.js";
import { styled, withShares } from "../../shared/elements.js";
import { signed, whole } from "../../shared/words.js";
import { playerTag } from "../students.js";

/** @import {Match, Sprt, Summary} from "../types.js" */

/** @param {Summary} summary @param {Match} match */
function differenceCard({ players: [first, second], played }, { elo, error }) {
  const score = make("b", `${whole(first.wins)} – ${whole(second.wins)}`);
  const difference = played
    ? ["Elo difference ", make("b", `${signed(elo)} ± ${whole(error)}`), " (95%)"]
    : ["No games yet"];
  return styled(
    "div",
    "card wide",
    styled("p", "versus", playerTag(first.name), score, playerTag(second.name)),
    ...(first.rated && second.rated ? [make("p", ...difference)] : []),
  );
}

/** @param {Summary} summary @param {Match} match */
function pairsCard({ players: [first] }, { pairs }) {
  const most = Math.max(...pairs, 1);
  const bars = ["Lost both", "Split", "Won both"].flatMap((title, index) => [
    make("span", title),
    withShares(styled("span", "progress"), { done: pairs[index] / most }),
    make("b", whole(pairs[index])),
  ]);
  return styled(
    "div",
    "card",
    make("h2", "Pairs of ", playerTag(first.name)),
    styled("div", "pairs", ...bars),
    styled("p", "aside", "A pair is two games on one opening, with the colours swapped."),
  );
}

/** @param {Sprt} sprt */
function sprtCard({ elo0, elo1, llr, bound, verdict, model, reason }) {
  const [better, worse] = verdict === "H1" ? [elo1, elo0] : [elo0, elo1];
  const at = (Math.min(Math.max(llr / bound, -1), 1) + 1) / 2;
  const ends = [`H0: ${elo0} Elo`, `LLR ${signed(llr, 2)}`, `H1: ${elo1} Elo`];
  const outcome = verdict
    ? `${verdict} accepted, ${better} Elo fits better than ${worse}`
    : "undecided";
  return styled(
    "div",
    "card",
    make("h2", `SPRT: ${outcome}`),
    ...(reason ? [make("p", `It has ended, since ${reason}.`)] : []),
    withShares(styled("div", "gauge"), { at }),
    styled("p", "gauge-ends", ...ends.map((text) => make("span", text))),
    styled("p", "aside", `${model}.`),
  );
}

/** @param {Summary} summary */
export function matchCards(summary) {
  const { match, sprt } = summary;
  if (!match) return [];
  return [
    ...(sprt ? [sprtCard(sprt)] : []),
    differenceCard(summary, match),
    pairsCard(summary, match),
  ];
}
