// Shows a hand-in under its student's name.
import { nameTag, styled } from "../shared/elements.js";

/** @import {Player} from "./types.js" */

/** By the names of their entries, which is all that a game has. @type {Map<string, string>} */
const students = new Map();

/** @param {Player[]} players */
export function learnStudents(players) {
  students.clear();
  for (const { name, student } of players) students.set(name, student);
}

/** A hand-in goes by its student, with its ID after that. @param {string} name */
export function playerTag(name) {
  const student = students.get(name);
  if (!student) return nameTag(name);
  const tag = nameTag(student);
  tag.append(" ", styled("bdi", "id", name));
  return tag;
}
