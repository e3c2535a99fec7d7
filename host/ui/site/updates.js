// Has the browser keep the site's files and its games, and turns to a new version of the files.
import { find, setText } from "../shared/dom.js";
import { toast } from "../shared/toast.js";
import { renderWith, state } from "../board/store.js";
import { listeners } from "./leader.js";

const PATIENCE_MS = 1000;
let isRegistered = false;
let hasAskedToKeep = false;

/**
 * A version that has come earlier takes over, unless something has been done with this one. The
 * board should wait for it, since Chromium can put it off for minutes if files are being loaded.
 */
export async function takeUpdate() {
  let isUsed = false;
  for (const input of ["pointerdown", "keydown"]) addEventListener(input, () => (isUsed = true));
  const workers = navigator.serviceWorker;
  const waiting = (await workers?.getRegistration())?.waiting;
  if (!waiting || isUsed) return;
  await new Promise((goOn) => {
    const patience = setTimeout(goOn, PATIENCE_MS); // With other tabs open, it never takes over.
    workers.addEventListener("controllerchange", () => {
      if (isUsed) return;
      clearTimeout(patience);
      location.reload();
    });
    waiting.postMessage("take over");
  });
}

function followGame() {
  // Not sooner, so that the board has the connection to itself. It works online without.
  if (!isRegistered) navigator.serviceWorker?.register("offline.js").catch(console.warn);
  isRegistered = true;
  if (hasAskedToKeep || state.game.tree.moves.length < 2) return;
  hasAskedToKeep = true;
  navigator.storage?.persist?.(); // Or the games may be dropped when the disk fills.
}

export function keepOffline() {
  renderWith(followGame);
  listeners.add((message) => {
    if (message.kind === "ended" && !find("#unkept").hidden) {
      find("#unkept").hidden = true;
      toast("The tab that held your latest moves has closed, and the browser could not keep them.");
    }
    if (message.kind !== "kept") return;
    find("#unkept").hidden = !message.problem;
    setText(
      find("#unkept"),
      `The browser cannot keep this game (${message.problem}). It is lost if one of its tabs closes, so save it.`,
    );
  });
}
