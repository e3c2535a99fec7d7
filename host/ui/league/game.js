// The replay of a bot's game, with its own log.
import { bindReplay, goToPly, onReplayKey, replayedGame, showGame } from "../run/view/replay.js";
import { find, make, onClicks, saveFile } from "../shared/dom.js";
import { refill } from "../shared/elements.js";
import { failureBoxes } from "../shared/failure.js";
import { numberInRoute } from "../shared/fragment.js";
import { aside, routeOfMember } from "./parts.js";
import { ask } from "./server.js";

/** A finished game has no news. @param {boolean} isNew */
export async function drawGame(isNew) {
  if (!isNew) return;
  /** @type {{game: import("../run/types.js").Game, logs: Record<string, string>}} */
  const { game, logs } = await ask("game", { id: numberInRoute("game") ?? 0 });
  const version = numberInRoute("version");
  Object.assign(find("#to-version"), {
    href: routeOfMember(version ? { version } : { bot: true }),
    textContent: version ? `‹ Version ${version}` : "‹ Back",
  });
  const boxes = Object.entries(logs).flatMap(([side, log]) => [
    make("h2", `The log of ${side === "white" ? "White" : "Black"}`),
    ...failureBoxes(log),
  ]);
  const none = aside("There is no log of this game. What a bot writes to stderr appears here.");
  refill(find("#logs"), boxes.length ? boxes : [none]);
  find("#view-game").hidden = false; // A hidden list cannot be scrolled to its move.
  showGame(game, { players: [] });
  goToPly(numberInRoute("move") ?? Infinity);
}

export function bindGame() {
  bindReplay();
  addEventListener("keydown", (event) => find("#view-game").hidden || onReplayKey(event));
  onClicks({
    "save-game": () => {
      const game = replayedGame();
      saveFile(`game-${game?.id}.json`, new Blob([JSON.stringify(game), "\n"]));
    },
  });
}
