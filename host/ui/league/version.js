// One version: its source, its trial, its games and its weak spots.
import { FAULT_NAMES } from "../run/words.js";
import { find, make, onClicks } from "../shared/dom.js";
import { link, nameTag, refill, styled } from "../shared/elements.js";
import { fragment, numberInRoute } from "../shared/fragment.js";
import { opponent } from "../shared/notation.js";
import { Refusal } from "../shared/requests.js";
import { timeOf } from "../shared/words.js";
import {
  action,
  aside,
  badge,
  fillTable,
  memberInRoute,
  onActions,
  routeOfMember,
} from "./parts.js";
import { act, ask, download, post } from "./server.js";
import { changesOf, problemAndNotes, stateOf } from "./versions.js";
import { drawWeakSpots } from "./weak-spots.js";

/** @import {Member, OwnGame} from "./types.js" */

const KINDS = { All: undefined, Ladder: "ladder", Challenges: "challenge", Final: "final" };

/** @param {OwnGame} game */
function resultCell({ winner, side, reason }) {
  const result = winner === side ? badge("won") : badge("lost");
  const fault = styled("small", winner === side ? "" : "error", ` ${FAULT_NAMES[reason] ?? ""}`);
  return make("span", result, fault);
}

/** @param {number} version @param {string | undefined} kind @param {{games: OwnGame[], hasMore: boolean}} page */
function drawGames(version, kind, { games, hasMore }) {
  refill(
    find("#kinds"),
    Object.entries(KINDS).map(([title, one]) =>
      Object.assign(link(routeOfMember({ version, kind: one }), "", title), {
        ariaCurrent: one === kind ? "true" : null,
      }),
    ),
  );
  const opponentCell = (/** @type {OwnGame} */ game) =>
    make(
      "div",
      link(routeOfMember({ version, game: game.id }), "", nameTag(game[opponent(game.side)])),
      make("small", `${game.kind} · ${timeOf(game.played)}`),
    );
  fillTable(
    "own-games",
    [
      ["Against", "who", opponentCell],
      ["As", "left", ({ side }) => side],
      ["Moves", "", ({ moves }) => `${moves}`],
      ["Result", "left", resultCell],
    ],
    games,
  );
  const pages = [];
  if (!games.length) pages.push(styled("span", "aside", "It has had no such games yet."));
  if (fragment().has("before"))
    pages.push(link(routeOfMember({ version, kind }), "", "Latest games"));
  if (hasMore)
    pages.push(link(routeOfMember({ version, kind, before: games.at(-1)?.id }), "", "Older games"));
  refill(find("#pages"), pages);
}

export async function drawVersion() {
  const id = numberInRoute("version") ?? 0;
  const kind = fragment().get("kind") ?? undefined;
  const [member, details, games] = await Promise.all([
    /** @type {Promise<Member>} */ (ask("member", { member: memberInRoute() })),
    ask("details", { version: id }),
    ask("games", { version: id, kind, before: numberInRoute("before") }),
  ]);
  const version = member.versions.find((one) => one.id === id);
  if (!version) throw new Refusal("This member has no such version.", 404);
  const { file, uploaded, rating, error, bot } = version;
  const title = make("h2", `Version ${id} `, stateOf(version));
  const rated = rating === null ? "" : ` · rated ${rating} ± ${error}`;
  refill(find("#version"), [
    link(routeOfMember({ bot: true }), "", "‹ All versions of ", nameTag(member.name)),
    styled(
      "div",
      "row",
      title,
      action("source", "Download the source", id, file),
      ...changesOf(version),
    ),
    aside(nameTag(file), ` · ${timeOf(uploaded)}${rated}`),
    ...problemAndNotes(details),
  ]);
  find("#of-working").hidden = bot === null;
  drawGames(id, kind, games);
  drawWeakSpots(id, details);
}

export function bindVersion() {
  onActions({ source: (version, file) => download(file, "source", { version }) });
  onClicks({ review: () => act(() => post("weak-spots", { version: numberInRoute("version") })) });
}
