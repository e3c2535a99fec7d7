// Puts the page of a run together. published.js and the server's live.js each start it.
import { field, find } from "../shared/dom.js";
import { refill } from "../shared/elements.js";
import { bindPlaces, changePlace, restorePlace } from "../shared/places.js";
import { VIEWS, currentView } from "./route.js";
import { learnStudents } from "./students.js";
import { crossTable } from "./view/cross-table.js";
import { renderFaults } from "./view/faults.js";
import { bindGameList, openNeighbour, renderGames } from "./view/game-list.js";
import { renderHeading, viewTitles } from "./view/heading.js";
import { bracket, opponentsOfFirst, roundByRound } from "./view/pairings.js";
import { bindReplay, onReplayKey, setAutoplay } from "./view/replay.js";
import { renderStandings } from "./view/standings.js";

/** @import {Source, Summary} from "./types.js" */

const PAIRINGS = {
  none: () => [],
  crossTable,
  opponents: opponentsOfFirst,
  rounds: roundByRound,
  bracket,
};

/** @param {Summary} summary @param {Source} source */
function renderRun(summary, source) {
  const view = viewTitles(summary)[currentView()] ? currentView() : VIEWS[0];
  find("main").hidden = false;
  renderHeading(summary);
  for (const name of VIEWS) find(`#view-${name}`).hidden = name !== view;
  if (view === "games") return renderGames(summary, source);
  setAutoplay(false);
  if (view === "standings") renderStandings(summary);
  if (view === "faults") renderFaults(summary);
  if (view === "pairings") refill(find("#view-pairings"), PAIRINGS[summary.format.view](summary));
}

/**
 * @param {Source} source
 * @param {(error: unknown) => void} onError For when the source fails.
 * @returns {(summary: Summary) => Promise<void>} Shows a summary, now and whenever there is news.
 */
export function startPage(source, onError) {
  /** @type {Summary | undefined} */
  let latest;
  const render = async () => latest && (await renderRun(latest, source));
  const renderOnInput = () => render().catch(onError);
  bindReplay();
  bindGameList(renderOnInput);
  field("search").addEventListener("input", renderOnInput);
  addEventListener(
    "keydown",
    (event) => currentView() === "games" && onReplayKey(event, openNeighbour),
  );
  let view = currentView();
  bindPlaces();
  addEventListener("hashchange", async () => {
    const place = changePlace();
    // A link far down a long view would otherwise land on the new one's foot.
    const away = find("#tabs").getBoundingClientRect().top < 0;
    if (away && (view !== currentView() || view === "faults")) find("#tabs").scrollIntoView();
    view = currentView();
    await renderOnInput();
    if (place) restorePlace(place);
  });
  return (summary) => {
    latest = summary;
    learnStudents(summary.players);
    return render();
  };
}
