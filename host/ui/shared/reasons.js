// Why a side has lost, in words that follow its name.

/** @type {Record<string, string>} */
const LOSING_WORDS = {
  "no-moves": "has no move left",
  resign: "resigned",
  adjudicated: "agreed that the game was lost",
  time: "ran out of time",
  "illegal-move": "played an illegal move",
  crash: "crashed",
  protocol: "broke the protocol",
  unknown: "lost, by the record",
};

/** @param {string} reason */
export const howItLost = (reason) => LOSING_WORDS[reason] ?? `lost: ${reason}`;
