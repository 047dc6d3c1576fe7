// A first deal on the engine's kernels alone. They say what is legal, who takes a trick and what
// each side has scored; this lays that out as the service would. A test plays a thousand deals both ways.

/** @import { Constants, Refusal, Setup, Trick, Update } from "../core/types.js" */
/** @typedef {{dealer: number, turned: string, hands: string[][][]}} Cards */
/** @typedef {{id: string, face: string, moves: string[], setup?: Setup, dealt?: Cards}} EarlyGame As in offline/early.py. */
/**
 * What the builder knows. `cards` has each card at its place in a set, and `points` go by that place.
 * @typedef {object} EarlyFacts
 * @property {string} kernel In base 64.
 * @property {Record<string, number>} iterations By level, up to the strongest that a search can stand in for.
 * @property {Record<string, string[]>} cards By trumps.
 * @property {number[]} points
 * @property {Record<string, string[]>} suits By trumps, the orders in which a hand can show its suits.
 * @property {Update} blank
 * @property {Record<string, {update: Update, next: string[], refusal: Record<string, Refusal>}>} lesson
 */

// The words of engine/kernels/follow.py.
const [TURN, LEGAL, CHOICE, TRICK_SIZE, HELD, POINTS, VOIDS, ROWS, ROW] = [
  0, 1, 2, 3, 4, 12, 20, 28, 5,
];
const WORDS = 256;

/** @param {number} below */
const random = (below) => crypto.getRandomValues(new Uint32Array(1))[0] % below;

/**
 * @param {EarlyFacts} facts
 * @param {Constants} constants
 */
export async function loadKernel(facts, constants) {
  const bytes = Uint8Array.from(atob(facts.kernel), (sign) => sign.charCodeAt(0));
  const { instance } = await WebAssembly.instantiate(bytes, { env: { log: Math.log } });
  const { memory, follow_deal, __heap_base } = /** @type {any} */ (instance.exports);
  const words = new BigInt64Array(memory.buffer, __heap_base.value, 2 * WORDS);
  const dealing = (/** @type {Setup} */ { ruleset, players }) =>
    constants.dealing[ruleset][players];

  /**
   * @param {Setup} setup
   * @returns {Cards}
   */
  function shuffle(setup) {
    const { pack, hands, size, extra } = dealing(setup);
    const [cards, dealer] = [pack.split(" "), random(setup.players)];
    const draw = () => cards.splice(random(cards.length), 1)[0];
    const dealt = Array.from({ length: setup.players }, (_, seat) =>
      Array.from({ length: hands }, () =>
        Array.from({ length: size + (seat === dealer ? extra : 0) }, draw),
      ),
    );
    return { dealer, turned: dealt[dealer].flat().at(-1) ?? "", hands: dealt };
  }

  /**
   * @param {Setup} setup
   * @param {Cards} dealt
   * @param {string[]} played
   */
  function follow(setup, { dealer, turned, hands }, played, iterations = 0) {
    const order = facts.cards[turned[1]];
    const place = (/** @type {string} */ card) => order.indexOf(card);
    const set = (/** @type {string[]} */ cards = []) =>
      cards.reduce((sum, card) => sum + 2 ** place(card), 0);
    const { players, sides, must_trump, honours } = setup;
    const given = [
      ...[players, sides, must_trump, honours === "holder", set(dealing(setup).pack.split(" "))],
      ...[dealer, place(turned), iterations, random(2 ** 31), played.length],
      ...Array.from({ length: 8 }, (_, n) => set(hands[n % players][Math.floor(n / players)])),
      ...played.map(place),
    ];
    words.fill(0n).set(given.map(BigInt));
    follow_deal(...[0, 1, 2].map((n) => words.byteOffset + 8 * WORDS * n));
    const found = [...words.slice(WORDS)].map(Number);
    /** @param {number} word The strongest card comes first. */
    const cards = (word) => order.filter((_, n) => Math.floor(found[word] / 2 ** n) % 2).reverse();
    return { found, cards, order };
  }

  /**
   * The card of the bot that is to play.
   * @param {Setup} setup
   * @param {Cards} dealt
   * @param {string[]} moves
   */
  function choose(setup, dealt, moves) {
    const iterations = facts.iterations[setup.level] ?? facts.iterations.skilled;
    const { found, order } = follow(setup, dealt, standing(dealt, moves), iterations);
    return order[found[CHOICE]];
  }

  /**
   * What the service would send, while any card is still to be played.
   * @param {Setup} setup
   * @param {Cards} dealt
   * @param {string[]} moves
   * @returns {Update}
   */
  function updateOf(setup, dealt, moves) {
    const played = standing(dealt, moves);
    const { found, cards, order } = follow(setup, dealt, played);
    const { table, you, ...rest } = structuredClone(facts.blank);
    const [seats, sides] = [setup.players, setup.sides].map((n) => [...Array(n).keys()]);
    const [trumps, turn, { hands, size }] = [dealt.turned[1], found[TURN], dealing(setup)];
    const byHolder = setup.honours === "holder";
    const honours = Object.values(constants.honours).sort((a, b) => b.points - a.points);
    const isHonour = (/** @type {string} */ card) => facts.points[order.indexOf(card)] > 0;

    /** @type {Trick[]} */
    const tricks = [];
    /** @type {Trick} */
    let trick = { plays: [], size: found[TRICK_SIZE], best: null, taker: null, ten: null };
    const empty = trick;
    for (const [n, card] of played.entries()) {
      const [seat, best, taker, size, toCome] = found.slice(ROWS + n * ROW);
      trick = { plays: [...trick.plays, [seat, card]], size, best: order[best], taker, ten: null };
      if (toCome) continue;
      const [holder] = trick.plays.find(([, one]) => one === `T${trumps}` && !byHolder) ?? [];
      if (holder !== undefined) trick.ten = (holder - taker) % setup.sides ? "caught" : "saved";
      tricks.push(trick);
      trick = empty;
    }
    const scored = tricks.flatMap(({ plays, taker }) =>
      plays
        .filter(([, card]) => isHonour(card))
        .map(([seat, card]) => ({ seat: byHolder ? seat : taker, card })),
    );
    table.deal = {
      number: 1,
      dealer: dealt.dealer,
      turned: dealt.turned,
      turn,
      hand_number: Math.floor(tricks.length / size),
      tricks_done: tricks.length,
      tricks_in_all: hands * size,
      trick,
      last_trick: tricks.at(-1) ?? null,
      cards_left: seats.map((seat) => cards(HELD + seat).length),
      tricks_taken: seats.map((seat) => tricks.filter(({ taker }) => taker === seat).length),
      points: sides.map((side) => found[POINTS + side]),
      honours: seats.map((n) => scored.filter(({ seat }) => seat === n).map(({ card }) => card[0])),
      honours_out: honours
        .map(({ rank }) => rank)
        .filter((rank) => !played.includes(rank + trumps)),
      voids: seats.map((seat) => [...suitsIn(cards(VOIDS + seat))].sort()),
    };
    const [person, bot] = table.seats;
    const names = constants.families[setup.level];
    const first = setup.players + 2; // the events that open a table, seat everyone and deal
    Object.assign(table, { setup, tricks, seq: first + moves.length, totals: sides.map(() => 0) });
    table.rewound_seq = first + moves.lastIndexOf("undo") + 1;
    table.seats = seats.map((n) =>
      n ? { ...bot, name: names[n - 1], side: n % setup.sides, bot: setup.level } : person,
    );
    if (setup.best_of > 1)
      table.match = { games: table.totals, matches: table.totals, winner: null };

    const hand = cards(HELD);
    const held = [...suitsIn(hand)];
    const suits =
      facts.suits[trumps].find((one) => [...one].sort().join() === held.sort().join()) ?? "";
    const shown = [...suits].flatMap((suit) => hand.filter((card) => card[1] === suit));
    you.hands = { 0: shown.map((card) => [card, facts.points[order.indexOf(card)]]) };
    const usual = facts.suits[trumps].at(-1) ?? "";
    you.legal = turn ? [] : cards(LEGAL).sort((a, b) => usual.indexOf(a[1]) - usual.indexOf(b[1]));
    if (you.legal.length && you.legal.length < hand.length) {
      const suit = you.legal[0][1];
      you.why = { code: suit === trick.plays[0][1][1] ? "must_follow" : "must_trump", suit };
    }
    you.can_undo = played.some((card) => dealt.hands[0].flat().includes(card));
    return { ...rest, table, you };
  }

  return { shuffle, choose, updateOf };
}

/**
 * Whether one card is left. It brings the deal's score, which is the service's to work out.
 * @param {Update} update
 */
export const isLastCard = ({ table: { deal } }) =>
  deal?.tricks_done === (deal?.tricks_in_all ?? 0) - 1 &&
  deal.trick?.plays.length === (deal.trick?.size ?? 0) - 1;

/** @param {string[]} cards */
const suitsIn = (cards) => new Set(cards.map((card) => card[1]));

/**
 * The cards that stand played after these moves. The player is in seat 0.
 * @param {Cards} dealt
 * @param {string[]} moves
 */
function standing(dealt, moves) {
  /** @type {string[]} */
  const played = [];
  const own = dealt.hands[0].flat();
  for (const move of moves) {
    if (move === "undo") played.length = played.findLastIndex((card) => own.includes(card));
    else played.push(move);
  }
  return played;
}
