// The kinds of bad move. Each has a sign, so that none is told by its colour alone.

export const JUDGEMENTS = {
  inaccuracy: { sign: "?!", title: "Inaccuracy", plural: "inaccuracies" },
  mistake: { sign: "?", title: "Mistake", plural: "mistakes" },
  blunder: { sign: "??", title: "Blunder", plural: "blunders" },
};
