// The board's side of the bots' workers, for WorkerBot.
import { messageOf } from "../../shared/words.js";
import { compile } from "./programs.js";

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

/**
 * @param {string} plugin
 * @param {{hear: (lines: string) => void, fail: (cause: string) => void}} bot
 */
export function startEngine(plugin, bot) {
  const worker = new Worker(new URL("engine.js", import.meta.url), { type: "module" });
  let [address, hasQuit] = ["", false];
  // After that the bot is gone, and must not be called.
  const fail = (/** @type {string} */ cause) => hasQuit || bot.fail(cause);
  const failToLoad = (/** @type {string} */ cause) =>
    fail(`it cannot be loaded (${cause}). Check your connection.`);
  worker.addEventListener("error", ({ message }) => failToLoad(message ?? "its script is missing"));
  worker.addEventListener("message", ({ data }) => {
    if (data.problem) fail(`it has stopped (${data.problem}). Closing other tabs may help.`);
    else if (!hasQuit) bot.hear(data.lines);
  });
  const started = (compiled ??= compile("engine")).then((module) =>
    worker.postMessage({ plugin, module }),
  );
  started.catch((error) => {
    compiled = null;
    failToLoad(messageOf(error));
  });
  const stop = () => URL.revokeObjectURL(address);
  return {
    stop,
    /** @param {string} lines */
    send(lines) {
      stop();
      const order = { lines, address: (address = URL.createObjectURL(new Blob(["."]))) };
      started.then(
        () => worker.postMessage(order),
        () => {},
      );
    },
    quit() {
      hasQuit = true;
      stop(); // A browser lets a busy worker go on for seconds.
      worker.terminate();
    },
  };
}
