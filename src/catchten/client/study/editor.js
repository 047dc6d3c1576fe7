// Entering a deal by tapping: whose cards are known, and which was turned up.

import { card } from "../cards/cards.js";
import { byId, chips, el, fill } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { chooseSetup, summary } from "../core/setup.js";
import { constants, say } from "../core/words.js";
import { change, handsText, position, rulesOf } from "./position.js";

const TURNED = -1;
let place = TURNED; // where a tapped card goes: a seat, or further on one of its separate hands

/** @param {string} code */
export const cardButton = (code, /** @type {() => void} */ onclick, attributes = {}) =>
  el("button", { type: "button", "data-key": code, onclick, ...attributes }, card(code));

/** The position, with a list of cards for every hand that its rules have. */
function entered() {
  const now = position();
  const { players, ruleset, sides } = now.setup;
  const dealing = constants.dealing[ruleset]?.[players] ?? constants.dealing.italian[4];
  const hands = Array.from({ length: players }, (_, seat) =>
    Array.from({ length: dealing.hands }, (_, n) => now.hands[seat]?.[n] ?? []),
  );
  const totals = Array.from({ length: sides }, (_, side) => now.totals[side] || 0);
  return { ...now, hands, totals, dealing };
}

/**
 * The play stands only as far as its cards are still in somebody's hand.
 * @param {ReturnType<typeof entered>} deal
 */
function keep({ hands, turned, dealer, plays, at }) {
  const lost = plays.findIndex((code) => !hands.flat(2).includes(code));
  const line = lost < 0 ? plays : plays.slice(0, lost);
  const played = { plays: line.join(""), at: Math.min(at, line.length), game: null };
  change({ hands: handsText(hands), turned, dealer, ...played, edit: 1 });
}

/** @param {string} code */
function tap(code) {
  const deal = entered();
  const { players } = deal.setup;
  const seat = place === TURNED ? deal.dealer : place % players;
  const hand =
    deal.hands[seat][place === TURNED ? deal.dealing.hands - 1 : Math.floor(place / players)];
  const held = hand.includes(code);
  const size = deal.dealing.size + (seat === deal.dealer ? deal.dealing.extra : 0);
  if (code === deal.turned && place !== TURNED) return toast(say("analysis.is_turned"));
  if (!held && hand.length >= size) return toast(say("analysis.full", { n: size }));
  for (const one of deal.hands.flat()) if (one.includes(code)) one.splice(one.indexOf(code), 1);
  if (!held || place === TURNED) hand.push(code);
  if (place === TURNED) {
    if (!deal.turned) place = 0;
    deal.turned = code;
  }
  keep(deal);
}

/** @param {number} dealer The turned card goes with the deal. */
function passDeal(dealer) {
  const deal = entered();
  const hands = deal.hands.map((seat) =>
    seat.map((hand) => hand.filter((code) => code !== deal.turned)),
  );
  if (deal.turned) hands[dealer].at(-1)?.push(deal.turned);
  keep({ ...deal, hands, dealer, plays: [] });
}

export function drawEditor() {
  const { setup, hands, turned, dealer, totals, dealing } = entered();
  const places = Array.from({ length: setup.players * dealing.hands }, (_, n) => {
    const [seat, number] = [n % setup.players, Math.floor(n / setup.players)];
    const short = `${seat + 1}${dealing.hands > 1 ? "abc"[number] : ""}`;
    return { short, cards: hands[seat][number] };
  });
  if (place >= places.length) place = TURNED;
  const pack = dealing.pack.split(" ").map((code) => {
    const holder = places.find(({ cards }) => cards.includes(code));
    const own = place === TURNED ? code === turned : holder === places[place];
    const control = cardButton(code, () => tap(code), {
      "aria-pressed": `${own}`,
      "data-repeat": true,
      "data-suit": code[1],
    });
    if (holder) control.append(el("i", { class: "mark" }, holder.short, code === turned && "★"));
    return control;
  });
  /** @type {[number, string][]} */
  const targets = places.map(({ short, cards }, n) => [n, `${short} (${cards.length})`]);
  const choose = (/** @type {number} */ chosen) => {
    place = chosen;
    drawEditor();
  };
  byId("summary").textContent = summary(setup, { bots: false });
  fill(
    byId("places"),
    chips(
      say("analysis.dealer"),
      hands.map((_, seat) => [seat, `${seat + 1}`]),
      dealer,
      passDeal,
    ),
    chips(
      say("analysis.give_to"),
      [[TURNED, `★ ${say("analysis.turned")}`], ...targets],
      place,
      choose,
    ),
  );
  fill(byId("pack"), ...pack);
  if (!byId("totals").contains(document.activeElement))
    fill(byId("totals"), ...totals.map(totalField));
}

/**
 * @param {number} value
 * @param {number} side
 */
function totalField(value, side) {
  const input = el("input", { type: "number", min: 0, value });
  input.addEventListener("input", () => {
    const { totals } = entered();
    totals[side] = Math.max(0, Math.round(input.valueAsNumber) || 0);
    change({ totals: totals.join(".") });
  });
  return el("label", { class: "field" }, say("analysis.total", { number: side + 1 }), input);
}

byId("change").addEventListener("click", async () => {
  const before = position().setup;
  const setup = await chooseSetup(before, { bots: false, match: false });
  if (!setup) return;
  const redealt = setup.players !== before.players || setup.ruleset !== before.ruleset;
  if (redealt) place = TURNED;
  const cleared = redealt && { hands: null, turned: null, plays: null, at: null, dealer: null };
  change(
    { ...rulesOf(setup), ...cleared, ...(setup.sides !== before.sides && { totals: null }) },
    true,
  );
});

byId("done").addEventListener("click", () => {
  if (position().turned) change({ edit: null }, true);
  else toast(say("analysis.turn_one"));
});
