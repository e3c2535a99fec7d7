// What stands above every view: the run's name, its main figures and the tabs.
import { find, make, setText } from "../../shared/dom.js";
import { link, refill, styled, withShares } from "../../shared/elements.js";
import { countOf, fixed, percent, signed, whole } from "../../shared/words.js";
import { VIEWS, currentView } from "../route.js";
import { playerTag } from "../students.js";

/** @import {Child} from "../../shared/elements.js" */
/** @import {Grades, Sprt, Summary} from "../types.js" */

const PAIRINGS_TITLES = {
  none: "",
  crossTable: "Cross table",
  opponents: "Pairings",
  rounds: "Rounds",
  bracket: "Bracket",
};

/** @param {string} title @param {Child} figure @param {Child[]} notes */
const tile = (title, figure, ...notes) =>
  styled("div", "card", make("dt", title), make("dd", figure), styled("dd", "aside", ...notes));

/** @param {Summary} summary */
function leaderTile({ players, played, left, format }) {
  if (played === 0) return tile("Leader", "–", "No games yet");
  const leaders = players.filter(({ rank }) => rank === 1);
  const title = left === 0 ? "Winner" : "Leader";
  if (leaders.length > 1)
    return tile(title, "Level", `${leaders.length} players share first place`);
  const [{ name, wins, losses, elo, scores }] = leaders;
  const merit = format.scoreColumns.length ? countOf(scores[0], "point") : `Elo ${signed(elo)}`;
  return tile(title, playerTag(name), `${whole(wins)}–${whole(losses)} · ${merit}`);
}

/** A lead in the games is not what a test is asked for. @param {Summary} summary @param {Sprt} sprt */
function verdictTile({ players: [patch], left }, { verdict, elo0, elo1 }) {
  const name = playerTag(patch.name);
  if (verdict === "H1") return tile("SPRT", "Passed", name, ` is over ${signed(elo0)} Elo`);
  if (verdict === "H0") return tile("SPRT", "Failed", name, ` is short of ${signed(elo1)} Elo`);
  return tile("SPRT", "Undecided", left === 0 ? "It ended with no verdict" : "No verdict yet");
}

/** @param {Summary} summary @param {Grades} grades */
function meanTile({ left }, { rows, mostPoints }) {
  const totals = rows.flatMap(({ points }) => (points === null ? [] : [points]));
  // Broken entries have their marks first, so an early mean would be far too low.
  if (left !== 0)
    return tile("Graded", `${totals.length} of ${rows.length}`, "No mean until the end");
  const mean = totals.reduce((sum, points) => sum + points, 0) / totals.length;
  const figure = totals.length ? `${Number(fixed(mean, 1))} of ${mostPoints}` : "–";
  return tile("Mean points", figure, `${totals.length} of ${rows.length} graded`);
}

/** @param {Summary} summary */
function mainTile(summary) {
  if (summary.grades) return meanTile(summary, summary.grades);
  if (summary.tuning)
    return tile("Tuning", countOf(summary.tuning.options.length, "option"), "by SPSA");
  const rated = summary.players.find(({ entry }) => entry === summary.ratedEntry);
  if (rated)
    return tile("Rating", `${fixed(rated.elo)} ± ${fixed(rated.error)}`, playerTag(rated.name));
  return summary.sprt ? verdictTile(summary, summary.sprt) : leaderTile(summary);
}

/** @param {Summary} summary */
function gamesTile({ played, left, players }) {
  if (left === 0) return tile("Games", whole(played), `among ${countOf(players.length, "player")}`);
  if (left === null) return tile("Games", whole(played), "until there is a verdict");
  const bar = withShares(styled("span", "progress"), { done: played / (played + left) });
  return tile("Games", whole(played), `${whole(left)} to play`, bar);
}

/** @param {Summary} summary */
function forfeitsTile({ players }) {
  const forfeits = players.reduce((sum, player) => sum + player.forfeits, 0);
  const broken = players.filter(({ problem, byMachine }) => problem && !byMachine).length;
  const note = `${broken || "no"} broken ${broken === 1 ? "entry" : "entries"}`;
  return tile("Forfeits", whole(forfeits), note);
}

/** @param {Summary} summary @returns {Record<string, string>} Empty for a view that it lacks. */
export const viewTitles = ({ format, grades }) => ({
  standings: grades ? "Marks" : "Standings",
  pairings: PAIRINGS_TITLES[format.view],
  games: "Games",
  faults: "Faults and time",
});

/** @param {Summary} summary @param {"Live" | "Unfinished" | "Offline"} unlessFinished */
export function renderRunState({ left, sprt }, unlessFinished) {
  const state = left === 0 || sprt?.verdict ? "Finished" : unlessFinished;
  setText(find("#run-state"), state);
  find("#run-state").dataset.state = state;
}

/** @param {Summary} summary */
export function renderHeading(summary) {
  document.title = `${summary.name} · Amazons`;
  setText(find("#run-name"), summary.name);
  setText(find("#description"), summary.description);
  const { whiteWins, played } = summary;
  const colours = `${whole(whiteWins)} to Black’s ${whole(played - whiteWins)}`;
  refill(find("#tiles"), [
    mainTile(summary),
    gamesTile(summary),
    tile("White wins", percent(whiteWins, played), played ? colours : ""),
    forfeitsTile(summary),
  ]);
  const titles = viewTitles(summary);
  const tabs = VIEWS.filter((view) => titles[view]).map((view) => {
    const tab = link(`#${view}`, "", titles[view]);
    if (view === currentView()) tab.ariaCurrent = "page";
    return tab;
  });
  refill(find("#tabs"), tabs);
}
