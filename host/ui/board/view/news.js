// What happens in the game itself, told whichever position is shown and whatever covers it.
import { button, find, onClicks, setText } from "../../shared/dom.js";
import { opponent } from "../../shared/notation.js";
import { howItLost } from "../../shared/reasons.js";
import { toast } from "../../shared/toast.js";
import { turnTo } from "../address.js";
import { command, inTurn } from "../server.js";
import { SIDES, SIDE_NAMES, mySides, playerName, state, troubledSide } from "../store.js";
import { backToGame } from "../study.js";

let last = { id: "", news: "", offer: "", rematch: "", revealedFor: "" };
/** What was true when the game's own position was last shown. */
let seen = "";

const myClockRuns = () => state.game.may.move && state.game.hasClock && state.game.clockRuns;

function newsText() {
  const { outcome, may, position } = state.game;
  if (outcome) {
    const loser = SIDE_NAMES[opponent(outcome.winner)];
    return `${SIDE_NAMES[outcome.winner]} wins: ${loser} ${howItLost(outcome.reason)}.`;
  }
  const troubled = troubledSide();
  if (troubled) return `${playerName(troubled)} cannot play.`;
  if (!may.move) return "";
  if (myClockRuns()) return "It is your move, and your clock is running.";
  return `It is your move in the game${position.lastMove && `, after ${position.lastMove}`}.`;
}

function renderOffer() {
  const { offer, seats, rematch } = state.game;
  const isMine = Boolean(offer && seats[offer.by].isMine);
  const isForMe = Boolean(offer && seats[opponent(offer.by)].isMine);
  const asks = offer?.proposal === "rematch" ? "a rematch" : "a takeback";
  let text = offer
    ? `${isMine ? "You have" : `${playerName(offer.by)} has`} asked for ${asks}.`
    : "";
  if (rematch) text = "A rematch has begun.";
  setText(find("#offer p"), text);
  find("#offer").hidden = !text;
  button("accept").hidden = button("decline").hidden = !isForMe;
  button("retract").hidden = !isMine;
  button("to-rematch").hidden = !rematch;
  return isForMe ? text : "";
}

/** On a phone the card may have been scrolled away. The board must not move from under a finger. */
function revealStatus() {
  const card = find("#status");
  if (card.dataset.tone === "fault" && !state.entry)
    return card.scrollIntoView({ block: "nearest" });
  const covers = ["#table", "#seat-top .who"]
    .map((id) => find(id))
    .filter((cover) => getComputedStyle(cover).position === "sticky");
  const edge = Math.max(...covers.map((cover) => cover.getBoundingClientRect().bottom));
  scrollBy(0, Math.min(card.getBoundingClientRect().top - edge, 0));
}

export function renderNews() {
  const { id, rematch, unsaved, may, outcome, seats } = state.game;
  const [news, offer] = [newsText(), renderOffer()];
  if (!state.browsed) seen = news;
  const missed = state.browsed && (news !== seen || myClockRuns()) ? news : "";
  setText(find("#news"), missed);
  setText(
    find("#unsaved"),
    unsaved &&
      `The server cannot write this game: ${unsaved}. It is lost if the server stops, so save it.`,
  );
  document.title = `${offer || missed || find("#headline").textContent} · Amazons`;

  const { entry, hint, browsed, lesson } = state;
  const revealedFor = [
    find("#status").dataset.tone,
    entry?.from,
    hint?.done,
    !browsed,
    missed,
    offer,
    lesson?.phase,
    lesson?.index,
  ].join();
  const before = last;
  last = { id, news, offer, rematch, revealedFor };
  if (revealedFor !== before.revealedFor && !state.setup) revealStatus();
  if (id !== before.id) return;

  if (state.setup || document.querySelector("dialog[open]")) {
    if (offer && offer !== before.offer) toast(offer);
    else if (news && news !== before.news && (outcome || troubledSide() || !may.control))
      toast(news);
  }
  const plays = SIDES.some((side) => seats[side].isMine);
  if (rematch && !before.rematch && (plays || !browsed)) inTurn(() => turnTo(rematch));
}

export function bindNews() {
  /** @param {number} accept */
  const answer = (accept) => () => {
    const proposal = state.game.offer?.proposal;
    if (accept && mySides().length > 0) backToGame();
    command("answer", { proposal, accept });
  };
  onClicks({
    accept: answer(1),
    decline: answer(0),
    retract: answer(0),
    rematch: () => command("offer", { proposal: "rematch" }),
    "to-rematch": () => inTurn(() => turnTo(state.game.rematch)),
  });
}
