// Generated from the Python models by: npm run types

/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Message".
 */
export type Message = Update | Ack | Pong | Refused;
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Command".
 */
export type Command = Sit | Configure | Remove | Play | Vote | Say | Enter | Plain;

export interface Routes {
  "POST /api/tables": {
    body: NewTable;
    reply: Found;
  };
  "POST /api/lessons": {
    body: null;
    reply: Found;
  };
  "POST /api/pads": {
    body: NewPad;
    reply: Found;
  };
  "POST /api/join": {
    body: Code;
    reply: Found;
  };
  "GET /api/tables/{table_id}/invite": {
    body: null;
    reply: Link;
  };
  "GET /api/tables/{table_id}/file": {
    body: null;
    reply: Blob;
  };
  "GET /api/me/link": {
    body: null;
    reply: Link;
  };
  "POST /api/me/link": {
    body: Key;
    reply: null;
  };
  "GET /api/me/export": {
    body: null;
    reply: Blob;
  };
  "POST /api/me/erase": {
    body: null;
    reply: null;
  };
  "POST /api/tables/{table_id}/hint": {
    body: null;
    reply: Hint;
  };
  "POST /api/tables/{table_id}/review": {
    body: null;
    reply: Found;
  };
  "POST /api/reviews": {
    body: Blob;
    reply: Found;
  };
  "GET /api/reviews/{review_id}/link": {
    body: null;
    reply: Link;
  };
  "GET /api/reviews/{review_id}/deals/{number}": {
    body: null;
    reply: Study;
  };
  "GET /api/reviews/{review_id}/deals/{number}/seats/{seat}/cards/{cards}": {
    body: null;
    reply: MomentData;
  };
  "POST /api/reviews/{review_id}/table": {
    body: PlayOn;
    reply: Found;
  };
  "GET /api/puzzles/{puzzle_id}": {
    body: null;
    reply: Study;
  };
  "GET /api/puzzles/{puzzle_id}/solution": {
    body: null;
    reply: Solution;
  };
  "POST /api/network": {
    body: null;
    reply: null;
  };
  "GET /healthz": {
    body: null;
    reply: Health;
  };
}
/**
 * With `start`, bots take the other seats and the cards go out at once.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "NewTable".
 */
export interface NewTable {
  setup?: NewSetup;
  name?: string;
  start?: boolean;
}
/**
 * `timer` is the seconds for a turn, or 0. `hints` allows them among people.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "NewSetup".
 */
export interface NewSetup {
  players?: number;
  sides?: number | null;
  ruleset?: string;
  honours?: string;
  must_trump?: boolean;
  target?: number;
  level?: string;
  timer?: number;
  hints?: boolean;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Found".
 */
export interface Found {
  id: string;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "NewPad".
 */
export interface NewPad {
  setup?: NewSetup;
  names: string[];
  dealer?: number;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Code".
 */
export interface Code {
  code: string;
}
/**
 * `url` is null while only this computer can reach the server. `qr` is rows of 0 and 1.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Link".
 */
export interface Link {
  url: string | null;
  qr: string[];
  can_open: boolean;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Key".
 */
export interface Key {
  key: string;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Hint".
 */
export interface Hint {
  card: string;
  reason: string;
}
/**
 * A deal laid out for a review or a puzzle. `sides` are by seat.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Study".
 */
export interface Study {
  names: string[];
  setup: Rules;
  sides: number[];
  tricks: Trick[];
  frames: Frame[];
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Rules".
 */
export interface Rules {
  players: number;
  sides: number;
  ruleset: string;
  honours: string;
  must_trump: boolean;
  target: number;
}
/**
 * `plays` are seat and card. `best` and `taker` are so far; `ten` is set at its end.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Trick".
 */
export interface Trick {
  plays: [number, string][];
  size: number;
  best: string | null;
  taker: number | null;
  ten: ("caught" | "saved") | null;
}
/**
 * A deal before one of its cards, with the hands that are known.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Frame".
 */
export interface Frame {
  deal: Deal;
  hands: string[][];
  legal: string[];
}
/**
 * The face-up part of a deal. Lists are by seat, but for `honours_out`.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Deal".
 */
export interface Deal {
  number: number;
  dealer: number;
  turned: string;
  turn: number | null;
  hand_number: number;
  tricks_done: number;
  tricks_in_all: number;
  trick: Trick | null;
  last_trick: Trick | null;
  cards_left: number[];
  tricks_taken: number[];
  honours: string[][];
  honours_out: string[];
  voids: string[][];
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "MomentData".
 */
export interface MomentData {
  cards_played: number;
  expected: number;
  open_hand: number | null;
  verdict: VerdictData | null;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "VerdictData".
 */
export interface VerdictData {
  played: string;
  grade: string;
  best: string;
  reason: string;
  to_win: boolean;
  open_loss: number;
  cards: {
    [k: string]: CardData;
  };
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "CardData".
 */
export interface CardData {
  grade: string;
  value: number;
  error: number;
  loss: number;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "PlayOn".
 */
export interface PlayOn {
  deal: number;
  seat: number;
  cards_played: number;
  level?: string;
}
/**
 * `answers` has each good card with its reason.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Solution".
 */
export interface Solution {
  answers: {
    [k: string]: string;
  };
  gain: number;
  obvious: string;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Health".
 */
export interface Health {
  status: "ok";
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Refusal".
 */
export interface Refusal {
  code: string;
  fields: {
    [k: string]: string | number;
  };
  message: string;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Update".
 */
export interface Update {
  type: "table";
  table: Table;
  you: You;
  warming: boolean;
}
/**
 * What everyone sees. `undo` is the seat that asks; `said` and `hinted` start with a `seq`.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Table".
 */
export interface Table {
  seq: number;
  kind: string;
  code: string;
  phase: "lobby" | "playing" | "between" | "finished";
  setup: Setup;
  seats: Seat[];
  spectators: number;
  deal: Deal | null;
  totals: number[];
  points: number[][];
  sheet: {
    [k: string]: number[];
  } | null;
  count_out: CountStep[];
  winners: number[];
  undo: number | null;
  rewound_seq: number;
  said: [number, number, string] | null;
  seconds_left: number | null;
  rematch: string | null;
  hints: boolean;
  allows_undo: boolean;
  allows_review: boolean;
  hinted: [number, number] | null;
  lesson: Lesson | null;
  pad: Pad | null;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Setup".
 */
export interface Setup {
  players: number;
  sides: number;
  ruleset: string;
  honours: string;
  must_trump: boolean;
  target: number;
  level: string;
  timer: number;
  hints: boolean;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Seat".
 */
export interface Seat {
  name: string;
  side: number;
  person: boolean;
  bot: string | null;
  host: boolean;
  present: boolean;
  away: boolean;
  ready: boolean;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "CountStep".
 */
export interface CountStep {
  name: string;
  points: number[];
  totals: number[];
  ahead: number[];
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Lesson".
 */
export interface Lesson {
  tip: string;
  card: string | null;
}
/**
 * The pad's deals, and what the entry form needs to know of the rules.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Pad".
 */
export interface Pad {
  deals: PadDeal[];
  dealer: number;
  tricks: number;
  cards: number;
  undealt: boolean;
  long_trick: boolean;
}
/**
 * `honours` has the side that scored each, or null if it was not dealt.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "PadDeal".
 */
export interface PadDeal {
  dealer: number;
  tricks: number[];
  long_trick: number | null;
  honours: {
    [k: string]: number | null;
  };
  points: number[];
}
/**
 * `hands` has, for each of the player's seats, each card with its points.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "You".
 */
export interface You {
  seats: number[];
  host: boolean;
  hands: {
    [k: string]: [string, number][];
  };
  legal: string[];
  why: Why | null;
  can_undo: boolean;
  must_vote: boolean;
  barred: boolean;
}
/**
 * Why the other cards of the hand may not be played.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Why".
 */
export interface Why {
  code: string;
  suit: string;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Ack".
 */
export interface Ack {
  type: "ack";
  id: string;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Pong".
 */
export interface Pong {
  type: "pong";
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Refused".
 */
export interface Refused {
  code: string;
  fields: {
    [k: string]: string | number;
  };
  message: string;
  type: "error";
  id: string | null;
}
/**
 * `setup` is the usual one. `sides` is by rule set and players. `steps` are the count-out's.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Given".
 */
export interface Given {
  words: {
    [k: string]: string;
  };
  setup: Setup;
  sides: {
    [k: string]: {
      [k: string]: number[];
    };
  };
  options: RuleOption[];
  levels: string[];
  steps: string[];
  honours: {
    [k: string]: Honour;
  };
}
/**
 * One of `choices`, or else a whole number within `limits`.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "RuleOption".
 */
export interface RuleOption {
  name: string;
  choices: (string | boolean | number)[];
  limits: [number, number] | null;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Honour".
 */
export interface Honour {
  rank: string;
  points: number;
}
/**
 * Take an empty seat, or rename one's own. With `also`, keep the seats one already has.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Sit".
 */
export interface Sit {
  v: number;
  id: string;
  seq: number;
  type: "sit";
  seat: number;
  name: string;
  also?: boolean;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Configure".
 */
export interface Configure {
  v: number;
  id: string;
  seq: number;
  type: "configure";
  setup: NewSetup;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Remove".
 */
export interface Remove {
  v: number;
  id: string;
  seq: number;
  type: "remove";
  seat: number;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Play".
 */
export interface Play {
  v: number;
  id: string;
  seq: number;
  type: "play";
  card: string;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Vote".
 */
export interface Vote {
  v: number;
  id: string;
  seq: number;
  type: "vote";
  agree: boolean;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Say".
 */
export interface Say {
  v: number;
  id: string;
  seq: number;
  type: "say";
  phrase: "hello" | "luck" | "well_played" | "oops" | "thanks" | "hurry" | "good_game";
}
/**
 * A deal for the score pad. `long_trick` is the side that took the six-card trick.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Enter".
 */
export interface Enter {
  v: number;
  id: string;
  seq: number;
  type: "enter";
  deal: number;
  unit: "tricks" | "cards";
  taken: number[];
  long_trick?: number | null;
  honours: {
    [k: string]: number | null;
  };
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Plain".
 */
export interface Plain {
  v: number;
  id: string;
  seq: number;
  type: "start" | "ready" | "undo" | "leave" | "back" | "rematch";
}
