// A person's clock does not run while the set-up or a dialog hides it, unless a guest plays.
import { inTurn, send } from "./server.js";
import { state } from "./store.js";

let wasHidden = false;
let pausedGame = "";

const isHidden = () =>
  state.game.may.control &&
  state.game.hasClock &&
  state.game.awaitsPerson &&
  Boolean(state.setup ?? document.querySelector("dialog[open]"));

async function pauseOrResume() {
  const { mode, outcome, id, may } = state.game;
  if (isHidden() && mode === "play") {
    await send("mode", { mode: "paused" });
    pausedGame = id;
  } else if (!isHidden() && pausedGame === id) {
    pausedGame = "";
    if (mode === "paused" && !outcome && may.control) await send("mode", { mode: "play" });
  }
}

export function followHiddenClock() {
  if (!state.game || isHidden() === wasHidden) return;
  wasHidden = isHidden();
  inTurn(pauseOrResume);
}

export function bindHiddenClock() {
  const observer = new MutationObserver(followHiddenClock);
  observer.observe(document.body, { subtree: true, attributeFilter: ["open"] });
}
