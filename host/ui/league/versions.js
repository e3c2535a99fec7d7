// A member's bot: how it stands, what became of the latest upload, and all its versions.
import { confirmFirst } from "../shared/confirm.js";
import { find, make } from "../shared/dom.js";
import { link, nameTag, refill } from "../shared/elements.js";
import { failureBoxes } from "../shared/failure.js";
import { toast } from "../shared/toast.js";
import { countOf, timeOf } from "../shared/words.js";
import { ratingAndHistory } from "./graph.js";
import {
  GAMES_COLUMN,
  RATING_COLUMN,
  action,
  aside,
  badge,
  fillTable,
  memberInRoute,
  onActions,
  routeOfMember,
  secondsLeft,
} from "./parts.js";
import { act, ask, league, post } from "./server.js";
import { drawUpload } from "./upload.js";

/** @import {Details, Member, Rating, Version} from "./types.js" */

/** @type {Record<string, string>} */
const VERDICTS = {
  "too-early": "It is too early to say whether it is stronger than",
  stronger: "It is stronger than",
  weaker: "It is weaker than",
  alike: "The games show no difference from",
};

/** @param {Version} version */
export const stateOf = ({ state, isWithdrawn }) => badge(isWithdrawn ? "withdrawn" : state);

/** @param {Version} version */
export function changesOf({ id, state, bot, isWithdrawn }) {
  if (isWithdrawn || league.isFrozen) return [];
  if (league.role === "organiser") return [action("withdraw", "Withdraw", id, `version ${id}`)];
  const canPlay = state === "retired" && bot !== null && secondsLeft() > 0;
  return canPlay ? [action("go-back", "Go back", id, `version ${id}`)] : [];
}

/** @param {Details} details */
export const problemAndNotes = ({ problem, notes }) => [
  ...failureBoxes(problem ?? ""),
  ...(notes ? [make("h3", "Notes"), ...failureBoxes(notes)] : []),
];

/** @param {Member} member @param {Version | undefined} playing */
function newsOf({ versions: [latest], comparison, challengesWaiting }, playing) {
  const news = [];
  if (!latest) return [make("p", "Nothing has been uploaded yet.")];
  if (latest.state === "waiting" || (latest.state === "broken" && !latest.isWithdrawn)) {
    const waits = latest.hasProblem ? "is waiting" : "is being built and tried…";
    const fate = latest.state === "broken" ? "does not work." : waits;
    news.push(make("p", stateOf(latest), " ", make("b", `Version ${latest.id} ${fate}`)));
  }
  if (!playing) return [...news, make("p", "No version is playing.")];
  const plays = `Version ${playing.id} ${news.length ? "plays on" : "is playing"}.`;
  const verdict = comparison ? ` ${VERDICTS[comparison.verdict]} version ${comparison.with}.` : "";
  const challenges = `${countOf(challengesWaiting, "challenge")} still to be played.`;
  return [...news, make("p", plays, verdict), ...(challengesWaiting ? [aside(challenges)] : [])];
}

/** @param {Version} playing */
async function figuresOf(playing) {
  if (playing.rating === null) return [aside("It gets a rating with its first game.")];
  const games = link(routeOfMember({ version: playing.id }), "", "Its games, logs and weak spots");
  return [...(await ratingAndHistory(/** @type {Rating} */ (playing))), games];
}

/** @param {Version} version */
const versionCell = ({ id, file }) =>
  make(
    "div",
    link(routeOfMember({ version: id }), "", `Version ${id}`),
    make("small", nameTag(file)),
  );

export async function drawVersions() {
  /** @type {Member} */
  const member = await ask("member", { member: memberInRoute() });
  const [latest] = member.versions;
  const playing = member.versions.find(({ state }) => state === "playing");
  const figures = playing ? await figuresOf(playing) : [];
  const trouble =
    latest?.hasProblem && !latest.isWithdrawn
      ? problemAndNotes(await ask("details", { version: latest.id }))
      : [];
  if (trouble.length) trouble.unshift(make("h2", `What stopped version ${latest.id}`));
  if (league.role === "member") drawUpload(member, "#view-bot");
  const title = make("h2", league.role === "member" ? "Your bot" : nameTag(member.name));
  refill(find("#news"), [title, ...newsOf(member, playing)]);
  refill(find("#figures"), figures);
  refill(find("#latest-problem"), trouble);
  fillTable(
    "versions",
    [
      ["Version", "who", versionCell],
      ["Uploaded", "roomy left", ({ uploaded }) => timeOf(uploaded)],
      ["State", "left", stateOf],
      RATING_COLUMN,
      GAMES_COLUMN,
      ["", "", (version) => changesOf(version)[0] ?? ""],
    ],
    member.versions,
  );
}

export function bindVersions() {
  onActions({
    "go-back": async (version) => {
      await post("go-back", { version });
      toast(`Version ${version} is playing again.`);
    },
    withdraw: (version) =>
      confirmFirst(
        `Withdraw version ${version}?`,
        "It stops playing, and its member cannot go back to it. If it was playing, their latest other working version takes its place.",
        "Withdraw",
        () => act(() => post("withdraw", { version })),
      ),
  });
}
