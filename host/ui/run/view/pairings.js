// The views that draw a card for each pairing: rounds, a bracket, and one entry's opponents.
import { make } from "../../shared/dom.js";
import { link, styled } from "../../shared/elements.js";
import { numberInRoute, routeTo } from "../../shared/fragment.js";
import { routeToGames } from "../route.js";
import { playerTag } from "../students.js";
import { chooser } from "./cross-table.js";

/** @import {Pairing, Player, Summary} from "../types.js" */

const MOST_ROUNDS_IN_BRACKET = 6; // A seventh would have 64 pairings, one above another.
const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

/** @param {Player} player @param {string} score @param {boolean} won */
const pairingLine = (player, score, won) =>
  styled("span", won ? "side won" : "side", playerTag(player.name), make("b", score));

/** @param {Omit<Pairing, "round">} pairing @param {Map<number, Player>} entries */
function pairingCard({ first, second, wins, finished, goesOn }, entries) {
  const [player, opponent] = [first, second].map((entry) => entries.get(entry ?? -1));
  if (!player) return "";
  if (!opponent) {
    return styled(
      "div",
      "card pairing bye",
      pairingLine(player, "", false),
      styled("span", "side", "Bye"),
    );
  }
  const lines = [player, opponent].map((one, index) => {
    const won = goesOn === null ? finished && wins[index] > wins[1 - index] : goesOn === one.entry;
    const score = wins[0] + wins[1] === 0 ? "" : `${wins[index]}`;
    return pairingLine(one, won && wins[0] === wins[1] ? `tie-break ${score}` : score, won);
  });
  return link(routeToGames({ player, opponent }), "card pairing", ...lines);
}

/** @param {Summary} summary */
const byEntry = ({ players }) => new Map(players.map((player) => [player.entry, player]));

/** @param {Summary} summary @param {number} round */
function cardsOfRound(summary, round) {
  const entries = byEntry(summary);
  const pairings = summary.pairings.filter((pairing) => pairing.round === round);
  return pairings.map((pairing) => pairingCard(pairing, entries));
}

/** @param {string} title @param {number} rounds @param {number} shown */
function roundChooser(title, rounds, shown) {
  const labels = Array.from({ length: rounds }, (_, index) => `${index + 1}`);
  return chooser(title, labels, shown, (round) => routeTo({ pairings: true, round }));
}

/** @param {Summary} summary */
const latestRound = ({ pairings }) => pairings.at(-1)?.round ?? 1;

/** @param {Summary} summary */
export function roundByRound(summary) {
  const latest = latestRound(summary);
  const round = Math.min(numberInRoute("round") || latest, latest);
  return [
    roundChooser("Round", latest, round),
    styled("div", "pairings", ...cardsOfRound(summary, round)),
  ];
}

/** @param {Summary} summary @param {number} round */
function bracketColumn(summary, round) {
  const later = summary.rounds - round;
  const cards = cardsOfRound(summary, round);
  const slots = Array.from({ length: 2 ** later }, (_, index) =>
    make("li", cards[index] ?? styled("div", "card pairing open", "To be decided")),
  );
  return make("div", make("h3", LAST_ROUNDS[later] ?? `Round ${round}`), make("ol", ...slots));
}

/** @param {Summary} summary */
export function bracket(summary) {
  const { rounds } = summary;
  const latest = latestRound(summary);
  const firstThatFits = Math.max(rounds - MOST_ROUNDS_IN_BRACKET + 1, 1);
  const usual = Math.max(rounds - MOST_ROUNDS_IN_BRACKET + 2, 1);
  const from = Math.min(numberInRoute("round") || (firstThatFits > 1 ? usual : 1), latest);
  const choice = rounds > LAST_ROUNDS.length ? [roundChooser("From round", latest, from)] : [];
  if (from < firstThatFits)
    return [...choice, styled("div", "pairings", ...cardsOfRound(summary, from))];
  const columns = [];
  for (let round = from; round <= rounds; round++) columns.push(bracketColumn(summary, round));
  return [...choice, styled("div", "bracket scrolls", ...columns)];
}

/** Every game is the first entry's, so the others' totals are their scores against it. */
export function opponentsOfFirst(/** @type {Summary} */ summary) {
  const entries = byEntry(summary);
  const cards = summary.players
    .filter(({ entry }) => entry !== 0)
    .map(({ entry, wins, losses }) =>
      pairingCard(
        { first: 0, second: entry, wins: [losses, wins], finished: true, goesOn: null },
        entries,
      ),
    );
  return [styled("div", "pairings", ...cards)];
}
