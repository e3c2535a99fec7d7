// The order of the move list: each side line comes under the move that it replaces.

/**
 * @typedef {object} Row
 * @property {"move" | "comment" | "preface" | "line"} kind A move and its texts are the game's own.
 * @property {number[]} nodes
 * @property {number} depth Of a side line. 0 if it leaves the game itself.
 * @property {boolean} begins It does not go on after the lines that have interrupted it.
 */

/**
 * It does not recurse, since lines can be nested thousands deep.
 * @param {import("../tree.js").Tree} tree
 * @param {number[]} firsts
 * @param {Row[]} rows Which it adds to.
 */
function addSideLines({ children, flat }, firsts, rows) {
  const waiting = firsts.map((node) => ({ node, depth: 0, begins: true })).reverse();
  for (let next; (next = waiting.pop());) {
    const { depth, begins } = next;
    const nodes = [];
    /** @type {number[]} */
    let others = [];
    let { node } = next;
    for (; node !== undefined && others.length === 0; node = children[node][0]) {
      if (nodes.length > 0 || !begins) others = children[flat.parents[node]].slice(1);
      nodes.push(node);
    }
    rows.push({ kind: "line", nodes, depth, begins });
    if (node !== undefined) waiting.push({ node, depth, begins: false });
    for (const other of others.reverse())
      waiting.push({ node: other, depth: depth + 1, begins: true });
  }
}

/** @param {import("../tree.js").Tree} tree @param {number} most Of the game's moves. */
export function rowsOf(tree, most) {
  /** @type {Row[]} */
  const rows = [];
  /** @param {"move" | "comment" | "preface"} kind @param {number} node */
  const add = (kind, node) => {
    if (kind === "move" || tree.annotation(node)[kind])
      rows.push({ kind, nodes: [node], depth: 0, begins: true });
  };
  add("preface", 0);
  add("comment", 0);
  let before = 0;
  for (const node of tree.pathTo(tree.flat.endOfUndone).slice(0, most)) {
    add("preface", node);
    add("move", node);
    add("comment", node);
    addSideLines(
      tree,
      tree.children[before].filter((other) => other !== node),
      rows,
    );
    before = node;
  }
  if (before === tree.flat.endOfUndone) addSideLines(tree, tree.children[before], rows);
  return rows;
}
