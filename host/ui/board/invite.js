// The links with which others take a seat, or watch.
import { dialog, find, onClicks, setText } from "../shared/dom.js";
import { opponent } from "../shared/notation.js";
import { isLoopback } from "../shared/requests.js";
import { copyText } from "../shared/toast.js";
import { ask, inTurn, send } from "./server.js";
import { SIDE_NAMES, facePerson, nearSide, playerName, state, update } from "./store.js";

const ROLES = /** @type {const} */ (["white", "black", "watch"]);
let links = { white: "", black: "", watch: "" };

/** @param {string} role */
const rowOf = (role) => find(`#invite-${role}`);

/** @param {string} selector @param {string} role @returns {HTMLInputElement} */
const partOf = (selector, role) => find(selector, rowOf(role));

/** @param {(typeof ROLES)[number]} role */
function remarkOf(role) {
  if (role === "watch") return "Anyone with this link sees the game.";
  const { seats, outcome } = state.game;
  if (links[role])
    return `${playerName(role)} has ${seats[role].hasCome ? "" : "not yet "}opened the link.`;
  return outcome
    ? "The game is over."
    : `In place of ${seats[role].isPerson ? "you" : playerName(role)}.`;
}

export function renderInvite() {
  if (!dialog("invite").open) return;
  for (const role of ROLES) {
    setText(partOf(".aside", role), remarkOf(role));
    partOf("form", role).hidden = Boolean(links[role]);
    partOf("form button", role).disabled = role !== "watch" && Boolean(state.game.outcome);
    partOf(".link", role).hidden = !links[role];
    if (partOf(".link input", role).value !== links[role])
      partOf(".link input", role).value = links[role];
  }
  const link = Object.values(links).find(Boolean);
  find("#loopback").hidden = !link || !isLoopback(link);
}

async function fetchLinks() {
  links = await ask("links");
  if (!dialog("invite").open) dialog("invite").showModal();
  update({});
}

/** @param {string} route @param {string} role @param {string} focused What the keys go to then. */
function change(route, role, focused) {
  inTurn(async () => {
    await send(route, { role, name: partOf("form input", role).value });
    if (role !== "watch") facePerson();
    await fetchLinks();
    partOf(focused, role).focus();
  });
}

export function bindInvite() {
  /** @type {HTMLTemplateElement} */
  const template = find("#invitation");
  for (const role of ROLES) {
    rowOf(role).append(template.content.cloneNode(true));
    const title = role === "watch" ? "To watch" : `To play ${SIDE_NAMES[role]}`;
    rowOf(role).ariaLabel = partOf("h3", role).textContent = title;
    partOf("form input", role).hidden = role === "watch";
    partOf("form", role).addEventListener("submit", (event) => {
      event.preventDefault();
      change("invite", role, ".copy");
    });
    partOf(".link input", role).addEventListener("focus", () =>
      partOf(".link input", role).select(),
    );
    partOf(".copy", role).addEventListener("click", () => copyText(links[role], "link"));
    partOf(".withdraw", role).addEventListener("click", () =>
      change("withdraw", role, "form button"),
    );
  }
  onClicks({
    invite: () =>
      inTurn(async () => {
        await fetchLinks();
        const side = opponent(nearSide());
        partOf(links[side] ? ".copy" : "form input", side).focus();
      }),
  });
}
