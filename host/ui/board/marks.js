// What people mark a move with, by its number in PGN.

/** A move has at most one of the first six. @type {Record<number, [sign: string, meaning: string]>} */
const MARKS = {
  1: ["!", "Good move"],
  2: ["?", "Mistake"],
  3: ["!!", "Brilliant move"],
  4: ["??", "Blunder"],
  5: ["!?", "Interesting move"],
  6: ["?!", "Dubious move"],
  7: ["□", "Only move"],
  10: ["=", "Even position"],
  13: ["∞", "Unclear position"],
  14: ["⩲", "White is slightly better"],
  15: ["⩱", "Black is slightly better"],
  16: ["±", "White is better"],
  17: ["∓", "Black is better"],
  18: ["+−", "White is winning"],
  19: ["−+", "Black is winning"],
  22: ["⨀", "White is in zugzwang"],
  23: ["⨀", "Black is in zugzwang"],
  146: ["N", "Novelty"],
};

/** From the best to the worst. */
export const MOVE_MARKS = [3, 1, 5, 6, 2, 4];

/** @param {number} mark */
export const describeMark = (mark) => MARKS[mark] ?? [`$${mark}`, `Mark ${mark} of PGN`];
