// A link that holds a whole game: its record, deflated, after "#game=". No server sees that part.
import { inTurn, request } from "../board/server.js";
import { dialog, field, onClicks } from "../shared/dom.js";
import { callServer } from "../shared/requests.js";
import { copyText, toast } from "../shared/toast.js";
import { messageOf } from "../shared/words.js";

const MARK = "#game=";
const LARGEST_GAME = 2 ** 21; // Twice what the board takes. A short link can unpack to gigabytes.

/** @param {Blob} record */
async function packed(record) {
  const deflated = new Response(record.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await deflated.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

/** @param {string} text */
async function unpacked(text) {
  const letters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const deflated = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]);
  const reader = deflated.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const pieces = [];
  for (let size = 0, piece; (piece = (await reader.read()).value); pieces.push(piece)) {
    if ((size += piece.length) > LARGEST_GAME) throw new RangeError("The game is too large.");
  }
  return new Blob(pieces);
}

/** Puts it into the library, and the address then names it. */
export async function openLinkedGame() {
  if (!location.hash.startsWith(MARK)) return;
  try {
    const body = await unpacked(location.hash.slice(MARK.length)).catch(() => {
      throw new Error(
        "The game in this link is cut short, damaged or too large. Ask for the whole link, or for a file.",
      );
    });
    const response = await callServer("load", { name: "The link", number: 1 }, { body });
    history.replaceState(null, "", `?game=${(await response.json()).id}`);
  } catch (error) {
    toast(messageOf(error));
  }
}

async function offerLink() {
  const record = await (await request("save", { format: "json" })).blob();
  field("share-link").value =
    `${new URL(location.pathname, location.href)}${MARK}${await packed(record)}`;
  dialog("share").showModal();
}

export function bindShare() {
  onClicks({
    share: () => inTurn(offerLink),
    "share-copy": () => copyText(field("share-link").value, "link"),
  });
}
