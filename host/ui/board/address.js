// The address names the game, and the place in it: #24 is the game's 24th move, and
// #24,d1-d7/g7 a side line from there.
import { onClicks } from "../shared/dom.js";
import { guest } from "../shared/requests.js";
import { toast } from "../shared/toast.js";
import { ask, inTurn } from "./server.js";
import { enter, state, update } from "./store.js";
import { showTrouble, statesOf } from "./stream.js";
import { gamePly, show } from "./study.js";

const RETRY_MS = 1000;
let followings = 0;
let retry = 0;

const gameInAddress = () => new URLSearchParams(location.search).get("game") ?? undefined;

/** @param {boolean} isStep Back then leads to the address that it replaces. */
function writeAddress(isStep) {
  const address = new URL(location.href);
  const place = state.browsed && [gamePly(), ...state.browsed.moves.slice(gamePly())];
  address.searchParams.set("game", state.game.id);
  address.hash = place?.join(",") ?? "";
  clearTimeout(retry);
  if (address.href === location.href) return;
  // A browser refuses many changes in a row, as while an arrow key is held, with or without an error.
  retry = setTimeout(renderAddress, RETRY_MS);
  try {
    history[isStep ? "pushState" : "replaceState"](null, "", address);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function renderAddress() {
  if (followings === 0) writeAddress(gameInAddress() !== state.game.id);
}

/** Puts a game that exists on the board. @param {string | undefined} id */
export async function turnTo(id) {
  if (!guest) return enter(await ask("open", { id }, ""));
  for await (const game of statesOf(id ?? "")) return enter(game);
  throw new Error("The game has just been closed. Reload the page.");
}

/** @param {string} hash */
async function showPlace(hash) {
  if (!/^#\d+(,|$)/.test(hash)) return update({ browsed: null, entry: null });
  const [ply, ...sideLine] = hash.slice(1).split(",");
  const { tree } = state;
  const isInGame = Number(ply) <= tree.trunk.length;
  const moves = [...tree.trunk.slice(0, Number(ply)), ...(isInGame ? sideLine : [])];
  const known = tree.movesTo(tree.nearest(moves));
  if (!isInGame || known.length < moves.length) {
    toast("The game does not have the move in this address. This is the nearest position.");
  }
  await show(known);
}

function followAddress() {
  const [id, { hash }] = [gameInAddress(), location];
  followings++;
  inTurn(async () => {
    try {
      if (!state.game || id !== state.game.id) await turnTo(id);
      await showPlace(hash);
    } catch (error) {
      if (state.game) throw error;
      showTrouble(error);
      if (!document.body.matches(".refused")) setTimeout(followAddress, RETRY_MS);
    } finally {
      if (--followings === 0 && state.game) writeAddress(false);
    }
  });
}

export function bindAddress() {
  onClicks({ "to-league": () => location.assign(`./?${new URLSearchParams({ guest })}#play`) });
  addEventListener("popstate", followAddress);
  followAddress();
}
