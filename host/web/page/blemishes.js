// The kinds of bad move. Each has a sign, so that none is told by its colour alone.

export const BLEMISHES = {
  inaccuracy: { sign: "?!", phrase: "an inaccuracy", plural: "inaccuracies" },
  mistake: { sign: "?", phrase: "a mistake", plural: "mistakes" },
  blunder: { sign: "??", phrase: "a blunder", plural: "blunders" },
};
