// The ladder and the final's ranks, and what a name in them opens.
import { dialog, find, make, setText } from "../shared/dom.js";
import { link, nameTag, refill, styled, withShares } from "../shared/elements.js";
import { routeTo } from "../shared/fragment.js";
import { toast } from "../shared/toast.js";
import { ratingAndHistory } from "./graph.js";
import {
  GAMES_COLUMN,
  RATING_COLUMN,
  action,
  aside,
  badge,
  fillLongTable,
  onActions,
  secondsLeft,
} from "./parts.js";
import { ask, league, post } from "./server.js";

/** @import {Standing} from "./types.js" */

/** The bot whose history was last asked for. */
let chosen = 0;
let isOpening = false;
const showsHistory = () => isOpening || dialog("history").open;

/** @param {Standing} standing */
function nameCell({ name, bot, version, mine }) {
  const opener = action("history", nameTag(name), bot);
  opener.className = version === null ? "level" : "";
  return make("span", opener, mine ? badge("you", "mine") : "");
}

/** @param {Standing[]} standings */
function drawLadder(standings) {
  /** Only people have ranks, and those with one rating share theirs. @type {Map<number, number>} */
  const ranks = new Map();
  const people = standings.filter(({ version }) => version !== null);
  people.forEach(({ rating }, index) => ranks.has(rating) || ranks.set(rating, index + 1));
  const ratings = standings.map(({ rating }) => rating);
  const [low, high] = [Math.min(...ratings) - 100, Math.max(...ratings) + 100];
  const place = (/** @type {number} */ at) => Math.min(Math.max((at - low) / (high - low), 0), 1);
  const bar = (/** @type {Standing} */ { rating, error }) => {
    const shares = { from: place(rating - error), at: place(rating), to: place(rating + error) };
    return withShares(styled("div", "plot", error ? make("i") : "", make("b")), shares);
  };
  fillLongTable(
    "ladder",
    [
      ["#", "rank", ({ version, rating }) => (version === null ? "" : `${ranks.get(rating)}`)],
      ["Player", "who", nameCell],
      RATING_COLUMN,
      GAMES_COLUMN,
      ["", "chart", bar],
    ],
    standings,
  );
  const uses =
    league.role === "member" && secondsLeft() > 0 ? ", to challenge it, or to play it" : "";
  const hint = people.length ? `Choose a name for its history${uses}.` : "No bot has a rating yet.";
  setText(find("#ladder-hint"), hint);
  const scale = league.hasFixedScale ? "on a fixed scale" : "on a scale for this board";
  setText(
    find("#ladder-note"),
    `Ratings are in Elo, ${scale}, with 95% intervals. Otrera is the built-in engine: its levels are opponents to pass, and have no rank.`,
  );
}

/** @param {Standing} standing */
async function drawHistory(standing) {
  const { name, bot, mine } = standing;
  const parts = await ratingAndHistory(standing);
  if (bot !== chosen || !showsHistory()) return;
  if (league.role === "member") {
    const offers = styled("p", "row", link(routeTo({ play: bot }), "button", "Play it in person"));
    parts.push(offers);
    if (!mine && secondsLeft() > 0) {
      offers.prepend(action("challenge", "Challenge it", bot));
      parts.push(aside("In a challenge, your bot plays it in two games that are not rated."));
    }
  }
  setText(find("#history-title"), name);
  refill(find("#history"), /** @type {Node[]} */ (parts));
  if (isOpening) dialog("history").showModal();
  isOpening = false;
}

function closeHistory() {
  isOpening = false;
  dialog("history").close();
}

export async function drawStandings() {
  /** @type {{standings: Standing[]}} */
  const { standings } = await ask("standings");
  drawLadder(standings);
  find("#final-part").hidden = !league.final?.length;
  fillLongTable(
    "final",
    [
      ["#", "rank", ({ rank }) => `${rank}`],
      [
        "Player",
        "who",
        ({ name, mine }) => make("span", nameTag(name), mine ? badge("you", "mine") : ""),
      ],
      ["Won", "", ({ wins }) => `${wins}`],
      ["Lost", "", ({ losses }) => `${losses}`],
    ],
    league.final ?? [],
  );
  const open = standings.find(({ bot }) => bot === chosen);
  if (open && showsHistory()) return drawHistory(open);
  if (showsHistory()) toast("That version no longer plays. Choose its member anew.");
  closeHistory();
}

export function bindStandings() {
  addEventListener("hashchange", closeHistory);
  onActions({
    history: (bot) => ([chosen, isOpening] = [Number(bot), true]),
    challenge: async (bot) => {
      await post("challenge", { bot });
      const { versions } = await ask("member");
      const playing = versions.find(
        (/** @type {{state: string}} */ one) => one.state === "playing",
      );
      location.hash = routeTo({ version: playing?.id, kind: "challenge" });
      toast("The challenge is in the queue. Its two games will appear here.");
    },
  });
}
