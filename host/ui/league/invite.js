// Inviting members. Their links exist only on this page, since the server keeps no keys.
import { field, find, make, onClicks, onFileChosen, saveFile, setText } from "../shared/dom.js";
import { nameTag } from "../shared/elements.js";
import { isLoopback } from "../shared/requests.js";
import { copyText } from "../shared/toast.js";
import { countOf } from "../shared/words.js";
import { action, onActions } from "./parts.js";
import { act, post } from "./server.js";

/** By name. @type {Map<string, string>} */
const links = new Map();
/** The names whose links have been neither copied nor saved. @type {Set<string>} */
const unsaved = new Set();

/** A spreadsheet would run some names as formulas, quoted or not. @param {string} text */
const cellOf = (text) => `"${text.replace(/^(?=\s*[=+@-])/, "'").replaceAll('"', '""')}"`;

/** @param {string} separator */
function takeLinks(separator) {
  unsaved.clear();
  const rows = [["Name", "Link"], ...links];
  return rows.map((row) => `${row.map(cellOf).join(separator)}\r\n`).join("");
}

function drawLinks() {
  const items = [...links].map(([name, value]) => {
    const box = Object.assign(make("input"), {
      value,
      readOnly: true,
      ariaLabel: `The link of ${name}`,
    });
    box.addEventListener("focus", () => box.select());
    box.addEventListener("copy", () => unsaved.delete(name));
    return make("li", nameTag(name), box, action("copy-link", "Copy", name, name));
  });
  find("#links").replaceChildren(...items);
  find("#links-part").hidden = links.size === 0;
  find("#loopback").hidden = ![...links.values()].some(isLoopback);
}

/** @param {{name: string, link: string}[]} members */
export function showLinks(members) {
  for (const { name, link } of members) {
    links.set(name, link);
    unsaved.add(name);
  }
  drawLinks();
  if (members.length) find("#links-part").focus();
}

/** @param {string} name */
export function dropLink(name) {
  links.delete(name);
  unsaved.delete(name);
  drawLinks();
}

/** @param {string | File} list */
function invite(list) {
  const task = async () => {
    const roster = list instanceof File ? list.name : undefined;
    const {
      members,
      already_members: already,
      namesakes,
    } = await post("members", { roster }, list);
    if (!roster) field("names").value = "";
    const kept = already.length
      ? ` ${already.length} had been invited before, and got no new link.`
      : "";
    const doubt = namesakes.length
      ? ` These have another member’s name, so remove one if it is the same person: ${namesakes.join("; ")}.`
      : "";
    setText(find("#invite-note"), `${countOf(members.length, "member")} invited.${kept}${doubt}`);
    showLinks(members);
  };
  act(task, "#invite-problem");
}

export function bindInvite() {
  find("#invite").addEventListener("submit", (event) => {
    event.preventDefault();
    invite(field("names").value);
  });
  onFileChosen("roster", invite);
  onClicks({
    "choose-roster": () => field("roster").click(),
    "copy-links": () => copyText(takeLinks("\t"), "list of links"),
    // The byte-order mark tells a spreadsheet that the names are in UTF-8.
    "save-links": () => saveFile("links.csv", new Blob(["\ufeff", takeLinks(",")])),
  });
  onActions({
    "copy-link": (name) => {
      unsaved.delete(name);
      copyText(links.get(name) ?? "", "link");
    },
  });
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
}
