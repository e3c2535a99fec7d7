// Sends a member's new version, from a button or a drop.
import { button, field, find, onClicks, onFileChosen, setText } from "../shared/dom.js";
import { ownKey } from "../shared/requests.js";
import { copyText } from "../shared/toast.js";
import { countOf } from "../shared/words.js";
import { onActions, secondsLeft } from "./parts.js";
import { act, download, league } from "./server.js";

/** @type {HTMLProgressElement} */
const progress = find("#progress");

/** @param {string} key */
const curlLine = (key) =>
  `curl -H "Authorization: Bearer ${key}" --data-binary @bot.zip "${new URL("api/versions?file=bot.zip", location.href)}"`;

const drawCurl = () =>
  setText(find("#curl"), curlLine(field("show-key").checked ? ownKey() : "KEY"));

/** Two views have the form. @param {import("./types.js").Member} member @param {string} view */
export function drawUpload({ uploadsLeft }, view) {
  if (!find(view).contains(find("#upload"))) find(view).children[0].after(find("#upload"));
  const isFrozen = secondsLeft() <= 0;
  find("#drop").hidden = find("#terminal").hidden = isFrozen;
  const quota = `You have ${countOf(uploadsLeft, "upload")} left, of ${league.uploads} in any 24 hours.`;
  setText(
    find("#quota"),
    isFrozen ? "The deadline has passed, so the versions are frozen." : quota,
  );
}

/** `fetch` cannot tell how far an upload has come. @param {File} file */
async function send(file) {
  const request = new XMLHttpRequest();
  request.open("POST", `api/versions?${new URLSearchParams({ file: file.name })}`);
  request.setRequestHeader("Authorization", `Bearer ${ownKey()}`);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
  progress.value = 0;
  progress.hidden = false;
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(file);
  });
  progress.hidden = true;
  if (request.status === 202) return;
  throw new Error(
    request.response?.error ??
      (request.status
        ? `The upload failed with status ${request.status}. Try again, or tell the organiser.`
        : "No answer came. Check your connection, and send it again unless it is among your versions."),
  );
}

/** @param {File[]} files @param {boolean} [isFolder] */
function upload([file, ...others], isFolder = false) {
  // A refusal must be seen, wherever the file was dropped.
  if (!find("#upload").checkVisibility()) location.hash = "bot";
  const task = async () => {
    if (!progress.hidden) throw new Error("Another upload is on its way. Wait for it.");
    if (isFolder || others.length)
      throw new Error("An upload is one file. Zip your bot’s folder, and send the archive.");
    if (file.size === 0) throw new Error(`${file.name} is empty. Save it, and send it again.`);
    if (file.size > league.largestUpload) {
      const limit = league.largestUpload / 2 ** 20;
      throw new Error(`${file.name} is over the limit of ${limit} MiB. Leave out what is built.`);
    }
    await send(file);
    location.hash = "bot";
  };
  act(task, "#upload-problem");
}

/** @param {DragEvent} event */
function onDrag(event) {
  const given = event.dataTransfer;
  if (!given?.types.includes("Files")) return;
  event.preventDefault(); // Or the browser would leave the page for the file.
  document.body.classList.toggle("dragging", event.type === "dragover");
  if (event.type === "drop" && league.role === "member" && given.files.length)
    upload([...given.files], given.items[0].webkitGetAsEntry()?.isDirectory);
}

export function bindUpload() {
  onFileChosen("bot-file", (file) => upload([file]));
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    addEventListener(type, onDrag);
  button("show-key").addEventListener("change", drawCurl);
  onClicks({
    "choose-bot": () => field("bot-file").click(),
    "copy-curl": () => copyText(curlLine(ownKey()), "command"),
  });
  onActions({ template: (lang) => download(`mybot-${lang}.zip`, "template", { lang }) });
  drawCurl();
}
