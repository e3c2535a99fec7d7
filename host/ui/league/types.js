// What the server tells the league's page (host/league/routes). Only the type checker reads this file.

/**
 * @typedef {{name: string, mine: number, rank: number, wins: number, losses: number}} Finalist
 *
 * @typedef {object} League Times are in seconds since 1970.
 * @property {string} title
 * @property {"visitor" | "member" | "organiser"} role
 * @property {number} now
 * @property {number | null} deadline
 * @property {string} board
 * @property {boolean} hasFixedScale
 * @property {number} openingMoves
 * @property {Record<string, string>} limits By their flags' names.
 * @property {"cpu" | "wall"} clock
 * @property {string} defaults
 * @property {number} uploads
 * @property {number} largestUpload
 * @property {boolean} isPublic
 * @property {boolean} hasPseudonyms
 * @property {boolean} isFrozen The final has begun.
 * @property {string} finalFormat
 * @property {Finalist[] | null} final
 * @property {{name: string, wins: number, games: number, points: number}[]} marks
 * @property {{name: string, title: string}[]} templates
 *
 * @typedef {{bot: number | null, rating: number | null, error: number | null, games: number}} Rated
 * @typedef {{bot: number, rating: number, error: number, games: number}} Rating
 * @typedef {Rating & {name: string, version: number | null, mine: boolean}} Standing
 * @typedef {Rating & {version: number, state: string}} Point Of a member's history.
 * @typedef {Rated & {id: number, file: string, uploaded: number, state: string,
 *   isWithdrawn: number, hasProblem: number}} Version
 *
 * @typedef {object} Member
 * @property {string} name
 * @property {string} pseudonym
 * @property {Version[]} versions The latest comes first.
 * @property {{version: number, with: number, verdict: string} | null} comparison
 * @property {number} uploadsLeft
 * @property {number} challengesWaiting
 *
 * @typedef {{cp?: number, mate?: number}} Score
 * @typedef {{game: number, number: number, fen: string, move: string, score: Score, best: string,
 *   best_score: Score}} BadMove
 * @typedef {{moves: number, squares_per_move: number, error: number, mistakes: number,
 *   weak: boolean}} Phase
 * @typedef {{games: number, losses: number, forfeits: number, phases: Record<string, Phase>,
 *   wins_thrown_away: BadMove[], worst_moves: BadMove[]}} WeakSpots
 * @typedef {{problem: string | null, notes: string | null, weakSpots: WeakSpots | null,
 *   isBeingReviewed: number}} Details
 *
 * @typedef {{id: number, kind: string, white: string, black: string, side: "white" | "black",
 *   winner: string, reason: string, moves: number, played: number}} OwnGame
 * @typedef {{id: string, white: string, black: string, winner: string, moves: number,
 *   begun: number, side: string, isMyTurn: boolean}} Table
 *
 * @typedef {Rated & {id: number, name: string, pseudonym: string, studentId: string | null,
 *   isRemoved: number, uploads: number, latest: string | null}} Enrolled
 *
 * @typedef {object} Overview
 * @property {Enrolled[]} members
 * @property {{version: number, member: number, name: string, problem: string | null}[]} queue
 * @property {number} challengesWaiting
 * @property {number} games
 * @property {string} activity
 * @property {{time: number, text: string}[]} faults
 * @property {string[]} runs
 */

export {};
