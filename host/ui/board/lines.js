// Lines of play, each a list of moves from the start of the game.

const MOST_SIDE_LINES = 200;

/** How many moves they have in common from the start. @param {string[]} a @param {string[]} b */
export function sharedLength(a, b) {
  const parting = a.findIndex((move, ply) => move !== b[ply]);
  return parting < 0 ? a.length : parting;
}

/** @param {string[]} line @param {string[]} start */
export const startsWith = (line, start) => sharedLength(start, line) === start.length;

/** A line takes the place of one that it continues. @param {string[][]} lines @param {string[]} line */
export function withLine(lines, line) {
  if (lines.some((known) => startsWith(known, line))) return lines;
  const continued = lines.findIndex((known) => startsWith(line, known));
  return continued < 0 ? [...lines, line].slice(-MOST_SIDE_LINES) : lines.with(continued, line);
}

/**
 * @typedef {object} Branch
 * @property {string[]} moves The whole line.
 * @property {number} from The ply at which it leaves its parent.
 * @property {number} leaves The ply at which it leaves the game.
 * @property {number} depth 0 if its parent is the game.
 */

/** As a tree, with each branch after its parent. @param {string[][]} lines @param {string[]} game */
export function branchesOf(lines, game) {
  /** @type {Branch[]} */
  const branches = [];
  for (const moves of lines) {
    const leaves = sharedLength(moves, game);
    const shared = branches.map((branch) => sharedLength(moves, branch.moves));
    const from = Math.max(leaves, ...shared);
    if (from === moves.length) continue;
    const parent = from > leaves ? shared.indexOf(from) : -1;
    const depth = parent < 0 ? 0 : branches[parent].depth + 1;
    const after = branches.findIndex((branch, index) => index > parent && branch.depth < depth);
    branches.splice(after < 0 ? branches.length : after, 0, { moves, from, leaves, depth });
  }
  return branches;
}
