// Puts the league's page together. The #fragment says what is shown.
import { setAutoplay } from "../run/view/replay.js";
import { drawIcons, find, onClicks, setText } from "../shared/dom.js";
import { fragment } from "../shared/fragment.js";
import { bindPlaces, changePlace, restorePlace } from "../shared/places.js";
import { Refusal, forgetKey } from "../shared/requests.js";
import { bindTheme } from "../shared/theme-switch.js";
import { countOf } from "../shared/words.js";
import { bindGame, drawGame } from "./game.js";
import { bindOrganiser, drawOrganiser } from "./organiser.js";
import { bindLongTables, memberInRoute, secondsLeft, setServerTime } from "./parts.js";
import { ask, keepDrawing, league, refresh } from "./server.js";
import { bindStandings, drawStandings } from "./standings.js";
import { bindTables, drawMyTurn, drawTables } from "./tables.js";
import { drawTerms } from "./terms.js";
import { bindUpload } from "./upload.js";
import { bindVersion, drawVersion } from "./version.js";
import { bindVersions, drawVersions } from "./versions.js";

const TERMS_GOOD_FOR_MS = 30_000;
/** Each is told whether the user has just come to it. @type {Record<string, (isNew: boolean) => unknown>} */
const VIEWS = {
  game: drawGame,
  version: drawVersion,
  bot: drawVersions,
  play: drawTables,
  organise: drawOrganiser,
  start: drawTerms,
  standings: drawStandings,
};
const TABS_OF_ROLE = {
  visitor: ["standings", "start"],
  member: ["start", "standings", "bot", "play", "version", "game"],
  organiser: ["organise", "standings", "start", "game"],
};
let drawnRoute = "";

let told = {};

async function fetchLeague() {
  const awaitsFinal = secondsLeft() <= 0 && !league.final;
  const answer = await ask("league", {}, awaitsFinal ? 0 : TERMS_GOOD_FOR_MS).catch((error) => {
    if (error instanceof Refusal && error.status === 401) find("main").hidden = true;
    throw error;
  });

  if (answer !== told) setServerTime((told = answer).now);
  Object.assign(league, answer);
}

function drawCountdown() {
  const left = Math.ceil(secondsLeft());
  const [days, hours, minutes] = [left / 86_400, (left / 3600) % 24, (left / 60) % 60].map(
    Math.floor,
  );
  const rest = hours ? `${hours} h ${minutes} min` : `${minutes} min ${left % 60} s`;
  const text = `Deadline in ${days ? `${countOf(days, "day")} ${hours} h` : rest}`;
  const ending = league.final?.length ? "The final is over" : "Too few bots for a final";
  const over = league.final ? ending : "The deadline has passed";
  setText(find("#countdown"), left === Infinity ? "" : left > 0 ? text : over);
}

async function wantedView() {
  const allowed = [...TABS_OF_ROLE[league.role], ...(memberInRoute() ? ["bot", "version"] : [])];
  const wanted = Object.keys(VIEWS).find((view) => allowed.includes(view) && fragment().has(view));
  if (wanted) return wanted;
  const hasBot = league.role === "member" && (await ask("member")).versions.length > 0;
  const view = hasBot ? "bot" : allowed[0];
  history.replaceState(history.state, "", `#${view}`);
  return view;
}

/** @param {string} [view] */
function showOnly(view) {
  for (const name of Object.keys(VIEWS)) find(`#view-${name}`).hidden = name !== view;
  const home = league.role === "member" ? "bot" : "organise";
  const tab = ["game", "version", "bot"].includes(view ?? "") ? home : view;
  for (const one of find("#tabs").querySelectorAll("a"))
    one.ariaCurrent = one.hash === `#${tab}` ? "page" : null;
  if (view !== "game") setAutoplay(false);
  find("main").hidden = false;
}

async function draw() {
  await fetchLeague();
  document.body.dataset.role = league.role;
  let viewer = "";
  if (league.role === "member") {
    const { name, pseudonym } = await ask("member", {}, TERMS_GOOD_FOR_MS);
    viewer = league.hasPseudonyms ? `${name}, whom others see as ${pseudonym}` : name;
  }
  setText(find("#title"), league.title);
  setText(find("#viewer"), league.role === "organiser" ? "Organiser" : viewer);
  drawCountdown();
  const view = await wantedView();
  const [route, isNew] = [location.hash, location.hash !== drawnRoute];
  try {
    await VIEWS[view](isNew);
  } catch (error) {
    if (isNew && error instanceof Refusal) showOnly();
    throw error;
  }
  if (route !== location.hash) return;
  drawnRoute = route;
  const focused = document.activeElement;
  showOnly(view);
  if (isNew && !focused?.checkVisibility()) find(`#view-${view}`).focus({ preventScroll: true });
  const waiting = league.role === "member" ? await drawMyTurn() : 0;
  document.title = `${waiting ? "Your move · " : ""}${league.title}`;
}

drawIcons();
bindTheme();
onClicks({
  "sign-out": () => {
    forgetKey();
    location.replace("./");
  },
});
for (const section of document.querySelectorAll("section")) section.tabIndex = -1;
bindPlaces();
bindLongTables();
bindUpload();
bindVersions();
bindVersion();
bindGame();
bindStandings();
bindTables();
bindOrganiser();
addEventListener("hashchange", async () => {
  const place = changePlace();
  await refresh();
  restorePlace(place ?? []);
});
setInterval(drawCountdown, 1000);
keepDrawing(draw);
