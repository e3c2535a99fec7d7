// The card that says where the game stands.
import { find, onClicks, setText } from "../../shared/dom.js";
import { playAgain } from "../games.js";
import { cancelEntry } from "../input/move-entry.js";
import { command } from "../server.js";
import { SIDE_NAMES, opponent, shownPosition, state, troubledSide, update } from "../store.js";
import { currentStatus } from "./status-text.js";

const PERSON = 0;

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
  const [from, to, arrow] = lastMove.split(/[-/]/);
  const words = `${SIDE_NAMES[opponent(toMove)]} moved ${from} to ${to}, arrow to ${arrow}.`;
  setText(find("#announcer"), lastMove && words);
}

export function renderStatus() {
  const { headline, explanation, detail = "", tone = "", offers = [] } = currentStatus();
  find("#status").dataset.tone = tone;
  setText(find("#headline"), headline);
  setText(find("#explanation"), explanation);
  setText(find("#detail"), detail);
  find("#detail").hidden = !detail;
  for (const offer of find("#offers").querySelectorAll("button")) {
    offer.hidden = !offers.includes(offer.id);
  }
  document.title = `${headline} · Amazons`;
  renderSquares();
  announceMove();
}

export function bindStatus() {
  onClicks({
    cancel: cancelEntry,
    "play-on": () => command("play-on", { ply: shownPosition().ply }),
    return: () => update({ browsed: null }),
    fill: () => command("mode", { mode: "fill" }),
    "take-over": () => command("seat", { side: troubledSide() ?? "", player: PERSON }),
    retry: () => {
      const side = troubledSide();
      if (side) command("seat", { side, player: state.game.seats[side].player });
    },
    resume: () => command("mode", { mode: "play" }),
    again: playAgain,
  });
}
