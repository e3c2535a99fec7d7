// Has the browser keep the site's files and its games, and turns to a new version of the files.
import { find, setText } from "../shared/dom.js";
import { renderWith, state } from "../board/store.js";
import { listeners } from "./leader.js";

let isRegistered = false;
let hasAskedToKeep = false;

async function register() {
  const workers = navigator.serviceWorker;
  const { waiting } = await workers.register("offline.js");
  // A version that has come earlier takes over now, before anything has been done with this one.
  if (!waiting) return;
  workers.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("take over");
}

function followGame() {
  // Not sooner, so that the board has the connection to itself. It works online without.
  if (!isRegistered && "serviceWorker" in navigator) register().catch(console.warn);
  isRegistered = true;
  if (hasAskedToKeep || state.game.tree.moves.length < 2) return;
  hasAskedToKeep = true;
  navigator.storage?.persist?.(); // Or the games may be dropped when the disk fills.
}

export function keepOffline() {
  renderWith(followGame);
  listeners.add((message) => {
    if (message.kind !== "kept") return;
    find("#unkept").hidden = !message.problem;
    setText(
      find("#unkept"),
      `The browser cannot keep this game (${message.problem}). It is lost if the page closes, so save it.`,
    );
  });
}
