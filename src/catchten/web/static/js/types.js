// What the server sends. tables/updates.py is the source of these shapes.

/**
 * @typedef {object} Setup
 * @property {number} players
 * @property {number} sides
 * @property {string} ruleset
 * @property {string} honours
 * @property {boolean} must_trump
 * @property {number} target
 * @property {string} level
 * @property {number} timer
 * @property {boolean} hints
 */

/**
 * @typedef {object} Trick
 * @property {[number, string][]} plays Seat and card.
 * @property {number} size
 * @property {string | null} best The card that takes it, so far.
 * @property {number | null} taker
 * @property {"caught" | "saved" | null} ten
 */

/**
 * @typedef {object} Deal
 * @property {number} number
 * @property {number} dealer
 * @property {string} turned
 * @property {number | null} turn
 * @property {number} hand_number
 * @property {number} tricks_done
 * @property {number} tricks_in_all
 * @property {Trick | null} trick
 * @property {Trick | null} last_trick
 * @property {number[]} cards_left
 * @property {number[]} tricks_taken
 * @property {string[][]} honours
 * @property {string[]} honours_out
 * @property {string[][]} voids
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number} side
 * @property {boolean} person
 * @property {string | null} bot
 * @property {boolean} host
 * @property {boolean} present
 * @property {boolean} away
 * @property {boolean} ready
 */

/** @typedef {{name: string, points: number[], totals: number[], ahead: number[]}} CountStep */

/**
 * @typedef {object} Table
 * @property {number} seq
 * @property {string} code
 * @property {"lobby" | "playing" | "between" | "finished"} phase
 * @property {Setup} setup
 * @property {Seat[]} seats
 * @property {number} spectators
 * @property {Deal | null} deal
 * @property {number[]} totals
 * @property {number[][]} points
 * @property {Record<string, number[]> | null} sheet
 * @property {CountStep[]} count_out
 * @property {number[]} winners
 * @property {number | null} undo The seat that asks to take a card back.
 * @property {number} rewound_seq
 * @property {[number, number, string] | null} said Sequence number, seat and phrase.
 * @property {number | null} seconds_left
 * @property {string | null} rematch
 * @property {boolean} hints
 * @property {[number, number] | null} hinted Sequence number and seat.
 * @property {{tip: string, card: string | null} | null} lesson
 * @property {Pad | null} pad
 */

/** @typedef {Record<string, number | null>} Honours The side that scored each; null if not dealt. */

/**
 * @typedef {object} Pad
 * @property {{tricks: number[], long_trick: number | null, honours: Honours, points: number[]}[]} deals
 * @property {number} dealer
 * @property {number} tricks
 * @property {number} cards
 * @property {boolean} undealt
 * @property {boolean} long_trick
 */

/**
 * @typedef {object} Draft A deal that is being entered on a score pad.
 * @property {string} table
 * @property {boolean} open
 * @property {number} deal
 * @property {string} unit
 * @property {number[]} taken
 * @property {number | null} long_trick
 * @property {Honours} honours
 */

/**
 * @typedef {object} You
 * @property {number[]} seats
 * @property {boolean} host
 * @property {Record<number, [string, number][]>} hands Each card with its points.
 * @property {string[]} legal
 * @property {{code: string, suit: string} | null} why
 * @property {boolean} can_undo
 * @property {boolean} must_vote
 * @property {boolean} barred
 */

/** @typedef {{table: Table, you: You, warming: boolean, received: number}} Update */
/** @typedef {{code: string, fields: Record<string, string | number>, message: string}} Refusal */
/** @typedef {{type: string} & Record<string, unknown>} Command */
/** @typedef {(command: Command) => Promise<boolean>} Send Resolves to whether it was accepted. */

export {};
