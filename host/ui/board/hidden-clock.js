// A person's clock does not run while the set-up or a dialog hides it.
import { inTurn, send } from "./server.js";
import { state } from "./store.js";

let wasHidden = false;
let pausedSerial = 0;

const isHidden = () =>
  state.game.hasClock &&
  state.game.awaitsPerson &&
  Boolean(state.setup ?? document.querySelector("dialog[open]"));

async function pauseOrResume() {
  const { mode, outcome, serial } = state.game;
  if (isHidden() && mode === "play") {
    await send("mode", { mode: "paused" });
    pausedSerial = serial;
  } else if (!isHidden() && pausedSerial === serial) {
    pausedSerial = 0;
    if (mode === "paused" && !outcome) await send("mode", { mode: "play" });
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
