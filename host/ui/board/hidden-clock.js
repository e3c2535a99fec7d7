// A person's clock does not run while the set-up or a dialog hides it.
import { inTurn, send } from "./server.js";
import { people, state } from "./store.js";

let wasHidden = false;
let pausedSerial = 0;

const isHidden = () => Boolean(state.setup ?? document.querySelector("dialog[open]"));

async function pauseOrResume() {
  const { hasClock, outcome, mode, serial } = state.game;
  if (outcome) return;
  if (isHidden() && hasClock && people().length > 0 && mode === "play") {
    await send("mode", { mode: "paused" });
    pausedSerial = serial;
  } else if (!isHidden() && pausedSerial === serial) {
    pausedSerial = 0;
    if (mode === "paused") await send("mode", { mode: "play" });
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
