// What only the organiser sees: the members, the queue and the machine.
import { confirmFirst } from "../shared/confirm.js";
import { find, make, onClicks, setText } from "../shared/dom.js";
import { link, nameTag, refill, styled } from "../shared/elements.js";
import { failureBoxes } from "../shared/failure.js";
import { routeTo } from "../shared/fragment.js";
import { toast } from "../shared/toast.js";
import { countOf, timeOf } from "../shared/words.js";
import { bindInvite, dropLink, showLinks } from "./invite.js";
import { RATING_COLUMN, action, aside, badge, fillLongTable, onActions } from "./parts.js";
import { act, ask, league, post } from "./server.js";

/** @import {Enrolled, Overview} from "./types.js" */

/** @param {Enrolled[]} members */
function nextStep(members) {
  if (members.some(({ uploads }) => uploads > 0)) return "";
  return members.length
    ? "Next, send each member their link. It opens the rules, the templates and the upload. The ladder begins with the first working bot."
    : "Your league is running, and has no members yet. Check its rules and terms, which a contest file sets (--contest FILE), and then invite people below. To enter a bot of your own, invite yourself too.";
}

/** @param {Overview} overview */
function machineParts({ activity, games, queue, challengesWaiting, faults, runs }) {
  const waiting = queue.map(({ version, member, name, problem }) =>
    make(
      "li",
      link(routeTo({ member, version }), "", `Version ${version} of `, nameTag(name)),
      ...failureBoxes(problem ?? ""),
    ),
  );
  const results = runs.map((run) =>
    link(`run.html?run=${run}&league`, "button", `Open the ${run}`),
  );
  const troubles = faults.map(({ time, text }) =>
    make("li", aside(timeOf(time)), styled("p", "error", text)),
  );
  return [
    make("h2", "The machine"),
    make("p", activity),
    styled("p", "row", ...results),
    aside(
      `${countOf(games, "game")} played. The queue has ${countOf(queue.length, "upload")} and ${countOf(challengesWaiting, "challenge")}.`,
    ),
    make("ul", ...waiting),
    faults.length ? make("h3", "Its faults") : aside("It has had no faults since it was started."),
    make("ul", ...troubles),
  ];
}

/** @param {Enrolled} member */
const memberCell = ({ id, name, studentId, pseudonym, isRemoved }) =>
  make(
    "div",
    link(routeTo({ member: id, bot: true }), "", nameTag(name)),
    isRemoved ? badge("removed") : "",
    make("small", [studentId, league.hasPseudonyms && pseudonym].filter(Boolean).join(" · ")),
  );

/** @param {Enrolled} member */
const changesCell = ({ id, name, isRemoved }) =>
  make(
    "div",
    action("renew", isRemoved ? "Invite again" : "Renew link", id, name),
    isRemoved ? "" : action("remove", "Remove", id, name),
  );

export async function drawOrganiser() {
  /** @type {Overview} */
  const overview = await ask("overview");
  setText(find("#next-step"), nextStep(overview.members));
  refill(find("#machine"), machineParts(overview));
  find("#members-part").hidden = overview.members.length === 0;
  fillLongTable(
    "members",
    [
      ["Name", "who", memberCell],
      ["Uploads", "roomy", ({ uploads }) => `${uploads}`],
      ["Latest", "left", ({ latest }) => (latest ? badge(latest) : "–")],
      RATING_COLUMN,
      ["", "", changesCell],
    ],
    overview.members,
  );
}

export function bindOrganiser() {
  bindInvite();
  onActions({
    renew: (member, name) =>
      confirmFirst(
        `Make a new link for ${name}?`,
        "Their old link stops working at once. Their versions and games stay.",
        "Make a new link",
        () => act(async () => showLinks((await post("renew", { member })).members)),
      ),
    remove: (member, name) =>
      confirmFirst(
        `Remove ${name}?`,
        `Their link stops working, and their bot ${league.isFrozen ? "stays in the final" : "leaves the ladder"}. Their versions and games stay, and you can invite them again.`,
        "Remove",
        () => act(() => post("remove", { member }).then(() => dropLink(name))),
      ),
  });
  onClicks({
    "end-keys": () =>
      confirmFirst(
        "End the other organiser keys?",
        "Only the address that this browser has will still open this page. Members’ links stay.",
        "End them",
        () => act(() => post("end-other-keys", {}).then(() => toast("The other keys are ended."))),
      ),
  });
}
