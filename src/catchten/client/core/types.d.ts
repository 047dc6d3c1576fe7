// Generated from the Python models by: npm run types

/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Command".
 */
export type Command =
  | Sit
  | ChooseFace
  | AllowHints
  | Configure
  | Publish
  | Remove
  | Readmit
  | Claim
  | Admit
  | Play
  | Vote
  | Say
  | Enter
  | CorrectFirstDealer
  | Plain;
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Message".
 */
export type Message = Update | Ack | Pong | Refused;

export interface Routes {
  "POST /api/tables": {
    body: NewServerTable;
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
  "POST /api/tables/{table_id}/drop": {
    body: null;
    reply: null;
  };
  "POST /api/tables/{table_id}/remove": {
    body: null;
    reply: null;
  };
  "POST /api/tables/{table_id}/decline": {
    body: null;
    reply: null;
  };
  "GET /api/me/record": {
    body: null;
    reply: Record;
  };
  "GET /api/me/profile": {
    body: null;
    reply: Profile;
  };
  "POST /api/me/profile": {
    body: ProfileChange;
    reply: Profile;
  };
  "GET /api/me/link": {
    body: null;
    reply: PrivateLink;
  };
  "POST /api/me/link": {
    body: Key;
    reply: null;
  };
  "POST /api/me/link/borrow": {
    body: Key;
    reply: null;
  };
  "POST /api/me/link/replace": {
    body: null;
    reply: null;
  };
  "POST /api/me/sign-out": {
    body: null;
    reply: null;
  };
  "POST /api/tables/{table_id}/hint": {
    body: null;
    reply: Hint;
  };
  "POST /api/tables/{table_id}/hint/example": {
    body: null;
    reply: Example;
  };
  "GET /api/tables/{table_id}/par": {
    body: null;
    reply: Par;
  };
  "POST /api/tables/{table_id}/review": {
    body: null;
    reply: Found;
  };
  "POST /api/reviews": {
    body: Blob;
    reply: Found;
  };
  "POST /api/reviews/text": {
    body: Blob;
    reply: Text;
  };
  "GET /api/reviews/{review_id}/link": {
    body: null;
    reply: Link;
  };
  "POST /api/reviews/{review_id}/table": {
    body: PlayOn;
    reply: Found;
  };
  "GET /api/reviews/{review_id}/deals/{number}": {
    body: null;
    reply: Study;
  };
  "GET /api/reviews/{review_id}/deals/{number}/seats/{seat}": {
    body: null;
    reply: SummaryData;
  };
  "GET /api/reviews/{review_id}/deals/{number}/seats/{seat}/cards/{cards}": {
    body: null;
    reply: MomentData;
  };
  "GET /api/reviews/{review_id}/deals/{number}/cards/{cards}/example": {
    body: null;
    reply: Example;
  };
  "GET /api/analysis": {
    body: null;
    reply: Analysis;
  };
  "GET /api/analysis/lock": {
    body: null;
    reply: null;
  };
  "GET /api/analysis/link": {
    body: null;
    reply: Link;
  };
  "GET /api/puzzles/{puzzle_id}": {
    body: null;
    reply: Study;
  };
  "POST /api/puzzles/{puzzle_id}/try": {
    body: Try;
    reply: Tried;
  };
  "GET /api/puzzles/{puzzle_id}/example": {
    body: null;
    reply: Example;
  };
  "GET /api/me/level": {
    body: null;
    reply: Level;
  };
  "GET /api/me/progress": {
    body: null;
    reply: Progress;
  };
  "POST /api/challenges": {
    body: NewChallenge;
    reply: Found;
  };
  "POST /api/tables/{table_id}/challenge": {
    body: null;
    reply: Found;
  };
  "GET /api/challenges/daily": {
    body: null;
    reply: Found;
  };
  "GET /api/challenges/{challenge_id}": {
    body: null;
    reply: Comparison;
  };
  "POST /api/challenges/{challenge_id}/tables": {
    body: NewAttempt;
    reply: Found;
  };
  "GET /api/challenges/{challenge_id}/link": {
    body: null;
    reply: Link;
  };
  "POST /api/tables/{table_id}/again": {
    body: null;
    reply: Found;
  };
  "POST /api/tables/{table_id}/challenges": {
    body: null;
    reply: Found;
  };
  "GET /api/tables/{table_id}/missed": {
    body: null;
    reply: Missed;
  };
  "GET /api/me/turns": {
    body: null;
    reply: Turns;
  };
  "POST /api/me/push": {
    body: NewSubscription;
    reply: null;
  };
  "POST /api/me/push/stop": {
    body: Endpoint;
    reply: null;
  };
  "GET /api/drills/{kind}/{number}": {
    body: null;
    reply: Drill;
  };
  "POST /api/duels/{level}": {
    body: null;
    reply: Found;
  };
  "GET /api/challenges/{challenge_id}/duel": {
    body: null;
    reply: Duel;
  };
  "GET /api/me/export": {
    body: null;
    reply: Blob;
  };
  "POST /api/me/import": {
    body: Blob;
    reply: Imported;
  };
  "POST /api/me/erase": {
    body: null;
    reply: null;
  };
  "GET /api/lobby": {
    body: null;
    reply: Lobby;
  };
  "POST /api/lobby/seat": {
    body: SeatRequest;
    reply: Found;
  };
  "POST /api/club/join": {
    body: Joining;
    reply: null;
  };
  "GET /api/club/league.csv": {
    body: null;
    reply: Blob;
  };
  "GET /api/evenings/{evening_id}": {
    body: null;
    reply: EveningState;
  };
  "POST /api/evenings/{evening_id}": {
    body: EveningChange;
    reply: null;
  };
  "GET /api/evenings/{evening_id}/rounds/{number}": {
    body: null;
    reply: RoundState;
  };
  "POST /api/evenings/{evening_id}/entry": {
    body: OwnEntry;
    reply: null;
  };
  "GET /api/evenings/{evening_id}/link": {
    body: null;
    reply: Link;
  };
  "GET /api/evenings/{evening_id}/standings.csv": {
    body: null;
    reply: Blob;
  };
  "POST /api/club": {
    body: ClubChange;
    reply: null;
  };
  "GET /api/club/links/{kind}": {
    body: null;
    reply: PrivateLink;
  };
  "POST /api/club/seasons/{number}": {
    body: SeasonChange;
    reply: null;
  };
  "POST /api/club/members/{member_id}": {
    body: MemberChange;
    reply: null;
  };
  "POST /api/club/members/{member_id}/erase": {
    body: null;
    reply: null;
  };
  "POST /api/club/members/{member_id}/unlink": {
    body: null;
    reply: PrivateLink;
  };
  "POST /api/tables/{table_id}/close": {
    body: null;
    reply: null;
  };
  "POST /api/evenings": {
    body: NewEvening;
    reply: Found;
  };
  "POST /api/evenings/{evening_id}/entries": {
    body: NewEntry;
    reply: null;
  };
  "POST /api/evenings/{evening_id}/entries/{member_id}": {
    body: EntryChange;
    reply: null;
  };
  "POST /api/evenings/{evening_id}/rounds/{number}/begin": {
    body: null;
    reply: null;
  };
  "POST /api/evenings/{evening_id}/rounds/{number}/end": {
    body: null;
    reply: null;
  };
  "POST /api/evenings/{evening_id}/end": {
    body: null;
    reply: null;
  };
  "POST /api/evenings/{evening_id}/delete": {
    body: null;
    reply: null;
  };
  "GET /api/network": {
    body: null;
    reply: Network;
  };
  "POST /api/network": {
    body: null;
    reply: null;
  };
  "POST /api/network/dismiss": {
    body: null;
    reply: null;
  };
  "GET /api/tunnel": {
    body: null;
    reply: Tunnels;
  };
  "POST /api/tunnel": {
    body: NewTunnel;
    reply: null;
  };
  "POST /api/tunnel/close": {
    body: null;
    reply: null;
  };
  "POST /api/tables/{table_id}/guests": {
    body: null;
    reply: GuestLinks;
  };
  "GET /api/push": {
    body: null;
    reply: PushKey;
  };
  "GET /healthz": {
    body: null;
    reply: Health;
  };
}
/**
 * A `public` table is listed in the lobby. Only a club has `rated` ones.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "NewServerTable".
 */
export interface NewServerTable {
  setup?: NewSetup;
  name?: string;
  start?: boolean;
  public?: boolean;
  rated?: boolean;
}
/**
 * `timer` is the seconds for a turn, or 0. `hints` allows them among people.
 *
 * With `best_of` 3 or 5, rematches make a match, which the first side to 2 or 3 games wins.
 * At a slow `pace` the table waits for each card for as long as it takes, and has no timer.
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
  best_of?: 1 | 3 | 5;
  pace?: "live" | "slow";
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
 * A link to pass on.
 *
 * `url` is null while no other computer can open it; `qr` is rows of bits. The computer's
 * owner `can_open` it to the local network, and is told of the `tunnel` to the internet.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Link".
 */
export interface Link {
  url: string | null;
  qr: string[];
  can_open: boolean;
  tunnel: ("open" | "closed") | null;
}
/**
 * A player's record, over the games that they finished alone at a seat.
 *
 * `games` and `won` leave out those that were aided, and `tens` and `feats` do not.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Record".
 */
export interface Record {
  games: number;
  won: number;
  tens: Tens;
  feats: Feats;
  tables: Standing[];
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Tens".
 */
export interface Tens {
  caught: number;
  saved: number;
  lost: number;
}
/**
 * Deals in which a side scored `all_honours` or took `all_tricks`.
 *
 * `out_first` counts the games won in the count-out against a higher total.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Feats".
 */
export interface Feats {
  all_honours: number;
  all_tricks: number;
  out_first: number;
}
/**
 * The games `against` a bot level, "people" or "programs".
 *
 * `games` leaves out the `uncounted`.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Standing".
 */
export interface Standing {
  against: string;
  players: number;
  games: number;
  won: number;
  uncounted: number;
}
/**
 * A player's settings and puzzles.
 *
 * `id` tells whose they are, and is null until there are any.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Profile".
 */
export interface Profile {
  id: string | null;
  settings: {
    [k: string]: unknown;
  };
  solved: string[];
  missed: string[];
}
/**
 * A change to a profile. `solved` and `missed` are first tries at puzzles, to be added.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "ProfileChange".
 */
export interface ProfileChange {
  settings?: Settings;
  solved?: string[];
  missed?: string[];
}
/**
 * A player's settings.
 *
 * `courts` are the letters of Jack, Queen and King; empty to follow the language. `public_name` is
 * the one that the player last agreed to show in standings.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Settings".
 */
export interface Settings {
  speed?: ("slow" | "normal" | "fast") | null;
  confirm_play?: boolean | null;
  auto_play?: boolean | null;
  sound?: boolean | null;
  four_colours?: boolean | null;
  tracker?: boolean | null;
  large_print?: boolean | null;
  speech?: boolean | null;
  face?:
    | (
        | ""
        | "piper"
        | "captain"
        | "painter"
        | "cook"
        | "scholar"
        | "gardener"
        | "grandma"
        | "grandpa"
        | "girl"
        | "boy"
        | "cat"
        | "fox"
      )
    | null;
  courts?: ("" | "JQK" | "FDR") | null;
  name?: string | null;
  public_name?: string | null;
  pad_names?:
    | []
    | [string]
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string]
    | [string, string, string, string, string, string]
    | [string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string]
    | null;
  setup?: NewSetup | null;
}
/**
 * A link that has an address in any case. `reach` says where it works.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "PrivateLink".
 */
export interface PrivateLink {
  url: string | null;
  qr: string[];
  can_open: boolean;
  tunnel: ("open" | "closed") | null;
  reach: "computer" | "network" | "anywhere";
}
/**
 * What stands after the # of a private link.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Key".
 */
export interface Key {
  key: string;
}
/**
 * A card and the reason for it. `example` says whether there is a deal to show.
 *
 * `uncounts` is true for the hint that takes a game against bots out of the player's wins.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Hint".
 */
export interface Hint {
  reason: string;
  figures: string;
  chapter: string | null;
  card: string;
  example: boolean;
  uncounts: boolean;
}
/**
 * One imagined deal, played on from the better card and from the other; or no `lines`.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Example".
 */
export interface Example {
  reason: string;
  lines: Continuation[];
}
/**
 * A deal from `card` to its end. `points` are by side.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Continuation".
 */
export interface Continuation {
  card: string;
  study: Study;
  points: number[];
}
/**
 * A deal laid out for a review or a puzzle. `you` is the reader's seat.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Study".
 */
export interface Study {
  players: Player[];
  you: number | null;
  setup: Rules;
  totals: number[] | null;
  position: string;
  tricks: Trick[];
  frames: Frame[];
}
/**
 * Who has a seat. `bot` is a bot's level, and `face` the one that a person chose.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Player".
 */
export interface Player {
  name: string;
  bot: string | null;
  face: string;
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
 * `points` are by side, and are what the complete tricks have already made sure of.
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
  points: number[];
  honours: string[][];
  honours_out: string[];
  voids: string[][];
}
/**
 * The points that each side's cards were worth, for each finished deal.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Par".
 */
export interface Par {
  par: number[][];
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Text".
 */
export interface Text {
  text: string;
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
 * A seat's deal in sum. `par` and `points` are by side; `mattered` counts its real choices.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "SummaryData".
 */
export interface SummaryData {
  par: number[];
  points: number[];
  loss: number;
  mattered: number;
  faults: FaultData[];
}
/**
 * A wrong card. Faults are ranked by `weight`, the larger of its two losses, in points.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "FaultData".
 */
export interface FaultData {
  weight: number;
  cards_played: number;
  trick: number;
  played: string;
  grade: string;
  points_lost: number;
  game_lost: number | null;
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
  mattered: boolean;
  totals: number[];
  open_loss: number;
  cards: {
    [k: string]: CardData;
  };
}
/**
 * A card's grade and value. `loss` is `game_lost` near the target, or else `points_lost`.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "CardData".
 */
export interface CardData {
  grade: string;
  value: number;
  error: number;
  loss: number;
  parts: {
    [k: string]: number;
  };
  points_lost: number;
  game_lost: number | null;
  chance: number | null;
  reason: string | null;
  figures: string;
  chapter: string | null;
}
/**
 * A position's values as `seat` knows it: the seat to play, or else one whose hand is known.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Analysis".
 */
export interface Analysis {
  study: Study;
  hand_number: number;
  seat: number | null;
  expected: number | null;
  cards: CardValue[];
  holders: {
    [k: string]: number[];
  };
  unknown: string[];
  sampled_position: string | null;
  points: number[] | null;
}
/**
 * A card's margin: its `value` by what the seat knows, and with all hands open.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "CardValue".
 */
export interface CardValue {
  card: string;
  grade: string;
  value: number;
  error: number;
  chance: number | null;
  open_hand: number | null;
  reason: string | null;
}
/**
 * A try at a puzzle. Without a card it asks for the answer, which counts as a miss.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Try".
 */
export interface Try {
  card?: string | null;
}
/**
 * A solution, and whether the player's first try `solved` the puzzle, whenever that was.
 *
 * That try made a `change` to their puzzle `rating`.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Tried".
 */
export interface Tried {
  wrong: {
    [k: string]: Words;
  };
  answers: {
    [k: string]: Words;
  };
  gain: number;
  obvious: string;
  to_win: boolean;
  solved: boolean;
  rating: number;
  change: number;
}
/**
 * A `reason`, the `figures` behind it, and the `chapter` of the path that teaches it.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Words".
 */
export interface Words {
  reason: string;
  figures: string;
  chapter: string | null;
}
/**
 * A player's place on the ladder, where 1 is `beginner`, from so many graded `deals`.
 *
 * Nine times in ten it lies between `low` and `high`. All three are null while deals are few.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Level".
 */
export interface Level {
  level: number | null;
  low: number | null;
  high: number | null;
  deals: number;
}
/**
 * A player's progress. `waiting` games have deals that are not graded yet.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Progress".
 */
export interface Progress {
  waiting: number;
  tables: TableProgress[];
}
/**
 * A player's progress at one size of table.
 *
 * `levels` are in order, and begin once one is sure enough to name, which will take about
 * `deals_needed`. `kinds` of choice have the points that they lose a deal. `ready_for` is the
 * level of bots that the coach suggests.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "TableProgress".
 */
export interface TableProgress {
  players: number;
  sides: number;
  deals: number;
  deals_needed: number | null;
  levels: DatedLevel[];
  kinds: {
    [k: string]: number;
  };
  theme: string;
  ready_for: string | null;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "DatedLevel".
 */
export interface DatedLevel {
  at: number;
  level: number;
  low: number;
  high: number;
}
/**
 * A challenge to make. Of its setup, only the rules and the level apply.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "NewChallenge".
 */
export interface NewChallenge {
  setup?: NewSetup;
  deals?: number;
}
/**
 * A challenge's results beside the reader's.
 *
 * Margins are a side's points less the mean of the other sides'. `standings` are one page of the
 * `finishers`, best first. A day's deals have a `day`, and are `practice` once it is over. Those
 * who finished `against_other_bots`, before or after an upgrade, are ranked apart.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Comparison".
 */
export interface Comparison {
  id: string;
  day: string | null;
  practice: boolean;
  streak: number;
  setup: Setup;
  seat: number;
  deals: number;
  finishers: number;
  against_other_bots: number;
  standings: Placing[];
  more: boolean;
  you: OwnAttempt | null;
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
  best_of: 1 | 3 | 5;
  pace: "live" | "slow";
}
/**
 * One row of a challenge's standings.
 *
 * `name` is empty unless its owner gave one. `deals` are those that the reader has finished.
 * `aided` is for a sender whose game had hints, undo or other bots, and `imported` for one whose
 * game came from an export.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Placing".
 */
export interface Placing {
  rank: number;
  name: string;
  margin: number;
  you: boolean;
  sender: boolean;
  aided: boolean;
  imported: boolean;
  deals: DealResult[];
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "DealResult".
 */
export interface DealResult {
  margin: number;
  first_difference: Difference | null;
}
/**
 * The first card of a deal that differs from the reader's. Tricks count from 1.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Difference".
 */
export interface Difference {
  trick: number;
  yours: string;
  theirs: string;
}
/**
 * The reader's attempt.
 *
 * It `counts` unless it is practice. `rank` is null until it is in the standings. `unranked` says
 * why it never will be, although it may count for the streak.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "OwnAttempt".
 */
export interface OwnAttempt {
  table: string;
  name: string;
  margin: number;
  finished: boolean;
  counts: boolean;
  unranked: ("imported" | "bots_changed") | null;
  rank: number | null;
  deals: ComparedDeal[];
}
/**
 * A deal that the reader has finished. `others` has each margin, and how many people made it.
 *
 * `par` is null, and `bots` empty, until the server has played the deal with each level.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "ComparedDeal".
 */
export interface ComparedDeal {
  margin: number;
  par: number | null;
  bots: {
    [k: string]: DealResult;
  };
  others: [number, number][];
}
/**
 * The name for the standings. An empty one takes it out, and none leaves it as it is.
 *
 * A `program` joins no standings. With `todays`, a day that has ended since it was shown as
 * today's gives way to the new day, unless its deals have been begun.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "NewAttempt".
 */
export interface NewAttempt {
  name?: string | null;
  program?: boolean;
  todays?: boolean;
}
/**
 * The table as it stood after each card and each deal, from the last that the reader saw.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Missed".
 */
export interface Missed {
  updates: Update[];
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
 * What everyone sees. `undo` is the seat that asks, and `screen` says that a big one is on.
 *
 * `said`, `hinted` and `substituted` are the latest of each: a `seq`, a seat, and perhaps a word.
 * `tricks` are those taken in this deal. A live table without `hints` has none.
 * A table `among_friends` has a page with its record.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Table".
 */
export interface Table {
  seq: number;
  deal: Deal | null;
  tricks: Trick[];
  seconds_left: number | null;
  waiting: Waiting | null;
  rematch_seconds: number;
  lesson: Lesson | null;
  pad: Pad | null;
  attempt: Attempt | null;
  round: Round | null;
  original_points: number[] | null;
  kind: string;
  code: string;
  phase: "lobby" | "playing" | "between" | "finished";
  setup: Setup;
  seats: Seat[];
  spectators: number;
  screen: boolean;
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
  rematch: string | null;
  hints: boolean;
  allows_seat_hints: boolean;
  allows_undo: boolean;
  allows_joining: boolean;
  allows_slow_pace: boolean;
  among_friends: boolean;
  substituted: [number, number, string] | null;
  hinted: [number, number] | null;
  has_target: boolean;
  match: Match | null;
  public: boolean;
  quick_game: boolean;
  rated: boolean;
  stopped: boolean;
}
/**
 * Whom the table waits for, and for how many seconds more; null if for as long as it takes.
 *
 * A slow table waits for the `card` of someone who is not there, which may be `overdue`.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Waiting".
 */
export interface Waiting {
  reason: "vote" | "deal" | "return" | "rematch" | "people" | "card" | "overdue";
  seats: number[];
  seconds: number | null;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Lesson".
 */
export interface Lesson {
  name: string;
  tip: string;
  card: string | null;
}
/**
 * The pad's deals, and what the entry form needs to know of the rules.
 *
 * `struck` says that a deal was struck out since the last entry, which `restore` would bring back.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Pad".
 */
export interface Pad {
  deals: PadDeal[];
  struck: boolean;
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
 * `challenge` is its id; null if that is on another server. `day` is that of daily deals.
 *
 * It is `late` if its time has run out, so that the rest is practice.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Attempt".
 */
export interface Attempt {
  challenge: string | null;
  day: string | null;
  duel: string | null;
  deals: number;
  late: boolean;
}
/**
 * An evening's table: the round's `number`, its own, and the `seconds` left on the clock.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Round".
 */
export interface Round {
  evening: string;
  number: number;
  table: number;
  deals: number;
  seconds: number;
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
  invited: boolean;
  program: boolean;
  face: string;
  hints: boolean;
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
 * Games and whole matches won by each side, this game included once it is over.
 *
 * `winner` is the side that has now won the match.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Match".
 */
export interface Match {
  games: number[];
  matches: number[];
  winner: number | null;
}
/**
 * `hands` has, for each of the player's seats, each card with its points.
 *
 * Only the host is told of `claims`, and of the names of those `removed`.
 * `settled` says why `play_out` is on offer, and `playing_out` that it was taken.
 * A program that is to play gets the deal's `plays` so far; a person must remember them.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "You".
 */
export interface You {
  seats: number[];
  host: boolean;
  can_deal: boolean;
  hands: {
    [k: string]: [string, number][];
  };
  legal: string[];
  why: Why | null;
  can_undo: boolean;
  must_vote: boolean;
  barred: boolean;
  claim: ("asked" | "refused") | null;
  claims: SeatClaim[];
  removed: string[];
  settled: ("decided" | "no_effect") | null;
  playing_out: boolean;
  can_challenge: boolean;
  plays: [number, string][] | null;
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
 * via the `definition` "SeatClaim".
 */
export interface SeatClaim {
  seat: number;
  name: string;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Turns".
 */
export interface Turns {
  tables: Turn[];
}
/**
 * A table that waits for the reader's card, the other people's `names`, and `since` when.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Turn".
 */
export interface Turn {
  id: string;
  names: string[];
  since: number;
}
/**
 * A browser's push subscription, with its two keys as the browser writes them.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "NewSubscription".
 */
export interface NewSubscription {
  endpoint: string;
  p256dh: string;
  auth: string;
}
/**
 * The address at which a browser's push service takes its messages.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Endpoint".
 */
export interface Endpoint {
  endpoint: string;
}
/**
 * A deal with a frame for each trick, and a question on it. `proof` has tricks, from 0.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Drill".
 */
export interface Drill {
  study: Study;
  options: string[];
  answer: string;
  suit: string;
  proof: number[];
}
/**
 * A duel's finished `deals`, of `length` in all, against a `level`.
 *
 * `first` is true in the one reply that finds the player's first win against it. `following` is
 * the level after this one.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Duel".
 */
export interface Duel {
  level: string;
  length: number;
  deals: DuelDeal[];
  result: ("won" | "lost" | "drawn") | null;
  first: boolean;
  following: string | null;
}
/**
 * The player's `margin` in a deal, and the opponent's, which is null until it is ready.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "DuelDeal".
 */
export interface DuelDeal {
  margin: number;
  theirs: DealResult | null;
}
/**
 * The report of an import, which counts games and reviews.
 *
 * An `updated` game has replaced an earlier state of itself. `diverged` has the files of added
 * games that went on differently here and there, so that both were kept.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Imported".
 */
export interface Imported {
  added: number;
  updated: number;
  known: number;
  diverged: string[];
  failed: Failure[];
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Failure".
 */
export interface Failure {
  file: string;
  message: string;
}
/**
 * The open tables, and how many `people` have a table, the lobby or an evening open.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Lobby".
 */
export interface Lobby {
  tables: OpenTable[];
  people: number;
}
/**
 * A table in the lobby, with the `names` of the people seated.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "OpenTable".
 */
export interface OpenTable {
  id: string;
  setup: Setup;
  names: string[];
  rated: boolean;
  yours: boolean;
}
/**
 * A request for a seat, at any table unless one is named. A member's `name` is ignored.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "SeatRequest".
 */
export interface SeatRequest {
  name?: string;
  table?: string | null;
}
/**
 * A request to join the club.
 *
 * `key` stands after the # of an invitation, of the organisers' link or of a member's link. With
 * the organisers' link, `take_over` moves the member of that `name` to this browser. With a
 * member's link, it agrees that the browser, and any member that it is, become that member.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Joining".
 */
export interface Joining {
  name?: string;
  key?: string;
  take_over?: boolean;
}
/**
 * How an evening stands.
 *
 * `begun` counts the rounds so far. `seconds` are left of the round, or of the interval.
 * `standings` are one page of its `people`, of whom some are `playing`. `obstacle` says why the
 * next round cannot begin.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "EveningState".
 */
export interface EveningState {
  id: string;
  name: string;
  setup: Setup;
  rounds: number;
  deals: number;
  minutes: number;
  real_cards: boolean;
  fixed_pairs: boolean;
  automatic: boolean;
  phase: "open" | "playing" | "interval" | "ended";
  obstacle: string | null;
  begun: number;
  seconds: number | null;
  tables_left: number;
  people: number;
  playing: number;
  standings: EveningPlacing[];
  more: boolean;
  is_member: boolean;
  is_barred: boolean;
  is_organiser: boolean;
  you: OwnPlacing | null;
}
/**
 * One row of an evening's standings.
 *
 * `name` is empty if it was erased, and `rank` null until they have played. `table` is theirs in
 * the round that is being played. `resting` is for one who sits that out.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "EveningPlacing".
 */
export interface EveningPlacing {
  member: string;
  name: string;
  rank: number | null;
  score: number;
  playing: boolean;
  partner: string | null;
  table: number | null;
  resting: boolean;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "OwnPlacing".
 */
export interface OwnPlacing {
  member: string;
  name: string;
  rank: number | null;
  score: number;
  playing: boolean;
  partner: string | null;
  table: number | null;
  resting: boolean;
  table_id: string | null;
}
/**
 * A change to an evening.
 *
 * Only what is given changes. `deals` and `minutes` hold from the next round on. The table, the
 * kind of cards and the pairs can change only before the first round.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "EveningChange".
 */
export interface EveningChange {
  name?: string | null;
  setup?: NewSetup | null;
  rounds?: number | null;
  deals?: number | null;
  minutes?: number | null;
  real_cards?: boolean | null;
  fixed_pairs?: boolean | null;
  automatic?: boolean | null;
}
/**
 * A round's tables and deals.
 *
 * `deals` are empty until every table has played them. `sides` are by seat. It has `count` deals,
 * and is `void` if it ended before any had been played.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "RoundState".
 */
export interface RoundState {
  sides: number[];
  tables: RoundTable[];
  resting: string[];
  resting_score: number;
  count: number;
  void: boolean;
  deals: RoundDeal[];
}
/**
 * One table of a round.
 *
 * `names` are by seat, with null for a bot. `points` are by deal and side, `scores` by seat. Until
 * the round is over, only real cards have either. Only those who may open it get its `id`. The
 * people in the seats `absent` never came.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "RoundTable".
 */
export interface RoundTable {
  id: string | null;
  names: (string | null)[];
  absent: number[];
  yours: boolean;
  done: number;
  cut_short: boolean;
  points: number[][];
  scores: number[][];
}
/**
 * One deal of a round. `hands` are by seat, and `par` by side.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "RoundDeal".
 */
export interface RoundDeal {
  dealer: number;
  turned: string;
  hands: string[][];
  par: number[];
}
/**
 * A change to the caller's entry. `name` is for one who is not yet a member.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "OwnEntry".
 */
export interface OwnEntry {
  playing?: boolean;
  partner?: string | null;
  name?: string;
}
/**
 * A change to the club's settings. `replace` names a link that is to stop working.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "ClubChange".
 */
export interface ClubChange {
  open?: boolean | null;
  replace?: ("organiser" | "invitation") | null;
}
/**
 * A change to a season. Without `best`, that stays as it is or was in the season before.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "SeasonChange".
 */
export interface SeasonChange {
  name?: string;
  best?: number | null;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "MemberChange".
 */
export interface MemberChange {
  name?: string | null;
  barred?: boolean | null;
  organiser?: boolean | null;
}
/**
 * An evening to make. `deals` and `minutes` are of a round; `automatic` begins the next.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "NewEvening".
 */
export interface NewEvening {
  name?: string;
  setup?: NewSetup;
  rounds?: number;
  deals?: number;
  minutes?: number;
  real_cards?: boolean;
  fixed_pairs?: boolean;
  automatic?: boolean;
}
/**
 * Someone to enter by name. With `same_person`, the member who has that name is meant.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "NewEntry".
 */
export interface NewEntry {
  name: string;
  same_person?: boolean;
}
/**
 * A change to someone's entry. `partner` is a member's id, or empty for none.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "EntryChange".
 */
export interface EntryChange {
  playing?: boolean;
  partner?: string | null;
}
/**
 * Whether to offer to `reopen` the server to the local network, which a restart has closed.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Network".
 */
export interface Network {
  reopen: boolean;
}
/**
 * The tunnel programs that are installed, and where each is to be had.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Tunnels".
 */
export interface Tunnels {
  programs: ("cloudflared" | "tailscale")[];
  downloads: {
    [k: string]: string;
  };
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "NewTunnel".
 */
export interface NewTunnel {
  program?: ("cloudflared" | "tailscale") | null;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "GuestLinks".
 */
export interface GuestLinks {
  guests: GuestLink[];
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "GuestLink".
 */
export interface GuestLink {
  name: string;
  url: string;
}
/**
 * The key that a browser subscribes to this server's notices with.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "PushKey".
 */
export interface PushKey {
  key: string;
}
/**
 * The server's health.
 *
 * It is `degraded` if single things have `failed` lately or jobs are `set_aside`. Both are counted
 * by kind. It is `broken` while the `loops` named keep failing.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Health".
 */
export interface Health {
  status: "ok" | "degraded" | "broken";
  loops?: string[];
  failed?: {
    [k: string]: number;
  };
  set_aside?: {
    [k: string]: number;
  };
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
 * The host's answer to a claim.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Admit".
 */
export interface Admit {
  v: number;
  id: string;
  seq: number;
  type: "admit";
  seat: number;
  agree: boolean;
}
/**
 * The host lets one person take hints, such as a child.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "AllowHints".
 */
export interface AllowHints {
  v: number;
  id: string;
  seq: number;
  type: "allow_hints";
  seat: number;
  allowed: boolean;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "ChooseFace".
 */
export interface ChooseFace {
  v: number;
  id: string;
  seq: number;
  type: "choose_face";
  seat: number;
  face:
    | ""
    | "piper"
    | "captain"
    | "painter"
    | "cook"
    | "scholar"
    | "gardener"
    | "grandma"
    | "grandpa"
    | "girl"
    | "boy"
    | "cat"
    | "fox";
}
/**
 * Ask for a bot's seat once the cards are out.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Claim".
 */
export interface Claim {
  v: number;
  id: string;
  seq: number;
  type: "claim";
  seat: number;
  name: string;
  program?: boolean;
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
  program?: boolean;
}
/**
 * Change the setup. Once the cards are out, only its pace can change.
 *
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
 * List the table in the lobby, or take it off.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Publish".
 */
export interface Publish {
  v: number;
  id: string;
  seq: number;
  type: "publish";
  public: boolean;
}
/**
 * With a `name`, it is refused if somebody else has the seat by now.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Remove".
 */
export interface Remove {
  v: number;
  id: string;
  seq: number;
  type: "remove";
  seat: number;
  name?: string | null;
}
/**
 * Lift a removal. `number` is its place in `you.removed`.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Readmit".
 */
export interface Readmit {
  v: number;
  id: string;
  seq: number;
  type: "readmit";
  number: number;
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
 * via the `definition` "CorrectFirstDealer".
 */
export interface CorrectFirstDealer {
  v: number;
  id: string;
  seq: number;
  type: "first_dealer";
  seat: number;
}
/**
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Plain".
 */
export interface Plain {
  v: number;
  id: string;
  seq: number;
  type: "start" | "ready" | "undo" | "leave" | "back" | "rematch" | "restore" | "play_out" | "hand_over";
}
/**
 * The same for every page in one language.
 *
 * `setup` is the usual one; `sides` and `dealing` go by rules and seats. `families` has the
 * names of each level's bots, its character first.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Constants".
 */
export interface Constants {
  words: {
    [k: string]: string;
  };
  languages: string[];
  setup: Setup;
  sides: {
    [k: string]: {
      [k: string]: number[];
    };
  };
  dealing: {
    [k: string]: {
      [k: string]: Dealing;
    };
  };
  options: RuleOption[];
  levels: string[];
  families: {
    [k: string]: string[];
  };
  deals_to_a_blunder: {
    [k: string]: number;
  };
  faces: (
    | ""
    | "piper"
    | "captain"
    | "painter"
    | "cook"
    | "scholar"
    | "gardener"
    | "grandma"
    | "grandpa"
    | "girl"
    | "boy"
    | "cat"
    | "fox"
  )[];
  steps: string[];
  honours: {
    [k: string]: Honour;
  };
}
/**
 * How cards are dealt: separate `hands` of `size` cards, and `extra` ones for the dealer.
 *
 * This interface was referenced by `Routes`'s JSON-Schema
 * via the `definition` "Dealing".
 */
export interface Dealing {
  pack: string;
  hands: number;
  size: number;
  extra: number;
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
