// A game with its side lines. A line is a list of moves from the start.

/** @import {Annotation, FlatTree} from "./types.js" */

/** @type {Annotation} */
const UNANNOTATED = { comment: "", preface: "", marks: [] };

/** How many moves they have in common from the start. @param {string[]} a @param {string[]} b */
export function sharedLength(a, b) {
  const parting = a.findIndex((move, ply) => move !== b[ply]);
  return parting < 0 ? a.length : parting;
}

/** @param {string[]} a @param {string[]} b */
export const isSameLine = (a, b) => a.length === b.length && sharedLength(a, b) === a.length;

/** A node's number changes with the tree, so what must last is named by its moves. */
export class Tree {
  /** @param {FlatTree} flat */
  constructor(flat) {
    this.flat = flat;
    /** @type {number[][]} */
    this.children = flat.moves.map(() => []);
    this.plies = flat.moves.map(() => 0);
    for (let node = 1; node < flat.moves.length; node++) {
      this.children[flat.parents[node]].push(node);
      this.plies[node] = this.plies[flat.parents[node]] + 1;
    }
    /** The game's moves. */
    this.played = this.movesTo(flat.end);
    /** Those, and then the ones that Redo brings back. */
    this.trunk = this.movesTo(flat.endOfUndone);
  }

  /** Without the start. @param {number} node */
  pathTo(node) {
    const path = [];
    for (; node > 0; node = this.flat.parents[node]) path.push(node);
    return path.reverse();
  }

  /** @param {number} node */
  movesTo(node) {
    return this.pathTo(node).map((step) => this.flat.moves[step]);
  }

  /** The last node of this line that the tree has. @param {string[]} moves */
  nearest(moves) {
    let node = 0;
    for (const move of moves) {
      const next = this.children[node].find((child) => this.flat.moves[child] === move);
      if (next === undefined) break;
      node = next;
    }
    return node;
  }

  /** @param {string[]} moves */
  find(moves) {
    const node = this.nearest(moves);
    return this.plies[node] === moves.length ? node : undefined;
  }

  /** @param {number} node */
  annotation(node) {
    return this.flat.annotations[node] ?? UNANNOTATED;
  }

  /** The node and all that follow it, which come straight after it. @param {number} first */
  nodesFrom(first) {
    const nodes = [first];
    for (let node = first + 1; this.plies[node] > this.plies[first]; node++) nodes.push(node);
    return nodes;
  }
}
