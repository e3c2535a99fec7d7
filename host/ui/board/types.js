// What the server sends (table_json.cpp, analysis_json.cpp), and what the page adds to it.

/**
 * @typedef {"white" | "black"} Side
 * @typedef {"paused" | "step" | "play" | "end" | "fill"} Mode
 *
 * @typedef {object} Position
 * @property {string} fen
 * @property {number} ply
 * @property {Side} toMove
 * @property {string} lastMove
 * @property {string} owners
 * @property {Record<string, string>} steps Where each amazon of the side to move can go.
 * @property {Record<Side, number>} squares
 * @property {boolean} walledApart
 *
 * @typedef {Position & {moves: string[]}} Browsed With the moves that lead to it from the start.
 *
 * @typedef {object} Seat
 * @property {number} player Its place in `players`.
 * @property {string} label
 * @property {number} rating Otrera's, if it plays by one. Otherwise 0.
 * @property {boolean} isPerson
 * @property {boolean} isGuest
 * @property {boolean} isMine This tab answers for it, and moves for it unless a bot does.
 * @property {boolean} hasCome A guest has opened the link.
 * @property {boolean} isAwaited Its next move is off the clock.
 * @property {boolean} searches False if it is known to have no search to show.
 * @property {string} playedBy Who has played this side, unless that is just its present player.
 * @property {boolean} starting
 * @property {boolean} thinking
 * @property {string} problem Why it cannot play.
 * @property {string} stderr
 * @property {string} errors
 * @property {number | null} clock In milliseconds.
 * @property {number} depth
 * @property {number} nodes
 * @property {string} score For White.
 * @property {string[]} line
 * @property {string} remark
 *
 * @typedef {object} Outcome
 * @property {Side} winner
 * @property {string} reason
 * @property {boolean} isFault
 * @property {boolean} isOpen A bot has just forfeited, and the game goes on if it is replaced.
 * @property {string} detail
 * @property {string} stderr
 *
 * @typedef {{comment: string, preface: string, marks: number[]}} Annotation
 *
 * @typedef {object} FlatTree A node is a place in these lists. The start is 0.
 * @property {string[]} moves
 * @property {number[]} parents
 * @property {string[]} scores
 * @property {Record<number, Annotation>} annotations
 * @property {number} end Of the main line.
 * @property {number} endOfUndone
 *
 * @typedef {"takeback" | "rematch"} Proposal
 * @typedef {"own" | "control" | "analyse" | "write" | "move" | "undo" | "redo" | Proposal} Right
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {number} version Grows with any news.
 * @property {number} revision Changes whenever the game does, except by a bot's move.
 * @property {Position} position
 * @property {boolean} awaitsPerson
 * @property {Side} firstToMove
 * @property {FlatTree} tree
 * @property {Outcome | null} outcome
 * @property {Record<Right, boolean>} may
 * @property {{proposal: Proposal, by: Side} | null} offer
 * @property {string} rematch Its id, once it has begun.
 * @property {string} unsaved Why the server cannot write the game.
 * @property {Record<Side, Seat>} seats
 * @property {{label: string, group: string}[]} players The first is a person.
 * @property {number} prover The player that takes the winning side of a solved position.
 * @property {Mode} mode
 * @property {number} delay
 * @property {number} think
 * @property {boolean} hasClock The game's, as against a bot's own.
 * @property {boolean} clockRuns
 * @property {number} timeRunning For how long it has, in milliseconds.
 * @property {number} timeAllowed To a bot that is thinking.
 * @property {string} fillProblem
 * @property {boolean} isOfLeague
 * @property {number} largestFile
 *
 * @typedef {object} Line
 * @property {string} score For White.
 * @property {number | null} chances For White, from -1 to 1.
 * @property {string[]} moves None if the game is over.
 *
 * @typedef {object} Analysis
 * @property {string} fen
 * @property {Line[]} lines
 * @property {number} nodes
 * @property {string} regions Of a solved position, like "white:b2=5 black:g7=3-4 contested=9".
 * @property {boolean} done
 * @property {string} problem
 *
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Judgement
 *
 * @typedef {object} Point A reviewed position, and the move that led to it.
 * @property {string} score For White.
 * @property {number | null} chances For White, from -1 to 1.
 * @property {string} move
 * @property {Judgement | ""} judgement
 * @property {string} better What to play instead of a move with a judgement.
 * @property {number} [fall] How far such a move lowers its side's chances.
 *
 * @typedef {{points: Point[], problem: string}} Review
 *
 * @typedef {{fen: string, move: string, done: boolean, problem: string}} Hint
 *
 * @typedef {object} Exercise
 * @property {string[]} moves Those before the mistake.
 * @property {Point} point The mistake.
 *
 * @typedef {object} Lesson
 * @property {Side} side
 * @property {Exercise[]} exercises The worst first.
 * @property {number} index It is past the last at the end.
 * @property {number} solved How many.
 * @property {"asking" | "judging" | "solved" | "shown"} phase
 * @property {string} attempt
 * @property {string} remark About the last attempt.
 *
 * @typedef {object} Explored What a collection of games has in a position.
 * @property {string} name
 * @property {number} games
 * @property {number} badGames
 * @property {string[]} notes
 * @property {number} gamesHere
 * @property {number} movesHere
 * @property {{move: string, games: number, white: number, black: number}[]} moves
 *
 * @typedef {object} Summary
 * @property {string} white
 * @property {string} black
 * @property {string} board
 * @property {number} moves
 * @property {Side | ""} winner
 * @property {string} [problem] Of a game that cannot be read, which has nothing else.
 *
 * @typedef {Summary & {id: string, ageMs: number}} StoredGame
 *
 * @typedef {{from: string, to: string, targets: string[]}} Entry A move being entered.
 *
 * @typedef {object} Setup
 * @property {import("../shared/board.js").Layout} layout
 * @property {Record<Side, number>} amazons How many are wanted.
 * @property {string} turn w or b.
 * @property {"" | "arrows" | "erase"} tool
 * @property {string} error
 *
 * @typedef {object} Preferences
 * @property {boolean} flipped
 * @property {boolean} coordinates
 * @property {boolean} territory
 * @property {boolean} zoom
 * @property {boolean} analysis
 * @property {boolean} explorer
 * @property {boolean} notes
 * @property {string} reviewed The id of the game whose review is open.
 * @property {string} faced The id of the game for which the board was last turned.
 * @property {string} clock For the next game, like 300+3. Empty for none.
 *
 * @typedef {object} State
 * @property {Game} game
 * @property {import("./tree.js").Tree} tree
 * @property {number} receivedAt
 * @property {Browsed | null} browsed A position of the game or a side line, in this tab only.
 * @property {Position | null} held What stays on the board during Forward to End.
 * @property {Entry | null} entry
 * @property {boolean} dragging
 * @property {Setup | null} setup
 * @property {Analysis | null} analysis
 * @property {Review | null} review
 * @property {Hint | null} hint
 * @property {Lesson | null} lesson
 * @property {{fen: string, found: Explored | null} | null} explored
 * @property {StoredGame | null} unfinished The latest other game that can be continued.
 * @property {Preferences} preferences
 */

export {};
