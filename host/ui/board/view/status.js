// The card that says where the game stands.
import { find, onClicks, setText } from "../../shared/dom.js";
import { failureBoxes } from "../../shared/failure.js";
import { opponent, squaresOf } from "../../shared/notation.js";
import { countOf } from "../../shared/words.js";
import { playAgain, playersOf } from "../games.js";
import { cancelEntry } from "../input/move-entry.js";
import { command } from "../server.js";
import {
  PERSON,
  SIDE_NAMES,
  reviewedPoints,
  shownPosition,
  state,
  troubledSide,
} from "../store.js";
import { advisedPly, backToGame, browse, gamePly, playOn, tryBetterMove } from "../study.js";
import { inGame } from "./controls.js";
import { nextStep, takeNextStep } from "./rating.js";
import { currentStatus } from "./status-text.js";

let shownDetail = "";

function renderSquares() {
  const { squares, walledApart } = shownPosition();
  const total = squares.white + squares.black;
  find("#squares").hidden = !state.preferences.territory && !(walledApart && total > 0);
  setText(find("#squares-white"), `White ${squares.white}`);
  setText(find("#squares-black"), `Black ${squares.black}`);
  find("#squares-bar").style.setProperty(
    "--share",
    `${total ? (100 * squares.white) / total : 50}%`,
  );
}

function announceMove() {
  const { lastMove, toMove } = shownPosition();
  const [from, to, arrow] = squaresOf(lastMove);
  const words = `${SIDE_NAMES[opponent(toMove)]} moved ${from} to ${to}, arrow to ${arrow}.`;
  setText(find("#announcer"), lastMove && words);
}

export function renderStatus() {
  const { headline, explanation, detail = "", stderr, tone = "", offers = [] } = currentStatus();
  find("#status").dataset.tone = tone;
  setText(find("#headline"), headline);
  setText(find("#explanation"), explanation);
  if (detail + stderr !== shownDetail)
    find("#detail").replaceChildren(...failureBoxes(detail, stderr));
  shownDetail = detail + stderr;
  find("#detail").hidden = !detail;
  for (const offer of find("#offers").querySelectorAll("button")) {
    offer.hidden = !offers.includes(offer.id);
    offer.classList.toggle("primary", offer.id === offers[0]);
  }
  find("#cancel").hidden = !state.entry;
  setText(find("#try-better"), `Try ${reviewedPoints()[advisedPly()]?.better ?? ""}`);
  setText(find("#leave-line"), `Back to move ${gamePly() + 1}`);
  setText(find("#next-step"), nextStep()?.label ?? "");
  const { unfinished } = state;
  setText(
    find("#continue span"),
    unfinished ? `${playersOf(unfinished)}, ${countOf(unfinished.moves, "move")}` : "",
  );
  renderSquares();
  announceMove();
}

export function bindStatus() {
  onClicks({
    cancel: cancelEntry,
    "try-better": tryBetterMove,
    "leave-line": () => browse((ply) => ply + 1),
    "play-on": playOn,
    return: backToGame,
    fill: inGame(() => command("mode", { mode: "fill" })),
    "take-over": () => command("seat", { side: troubledSide() ?? "", player: PERSON }),
    retry: () => {
      const side = troubledSide();
      if (!side) return;
      const { player, rating } = state.game.seats[side];
      command("seat", rating ? { side, rating } : { side, player });
    },
    resume: inGame(() => command("mode", { mode: "play" })),
    "next-step": takeNextStep,
    again: playAgain,
  });
}
