// Asks before something that cannot be taken back.
import { button, dialog, find } from "./dom.js";

/** @param {string} question @param {string} consequence @param {string} yes @param {() => void} act */
export function confirmFirst(question, consequence, yes, act) {
  find("#confirm-title").textContent = question;
  find("#consequence").textContent = consequence;
  button("confirm").textContent = yes;
  button("confirm").onclick = () => {
    dialog("confirm").close();
    queueMicrotask(act); // After a clock that the dialog has stopped is started again.
  };
  button("deny").onclick = () => dialog("confirm").close();
  dialog("confirm").showModal();
}
