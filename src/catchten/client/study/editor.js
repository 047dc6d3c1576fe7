// Entering a deal by tapping: whose cards are known, and which was turned up.

import { portrait } from "../cards/portrait.js";
import { button, changeable, chips, numberField, panel } from "../core/controls.js";
import { toast } from "../core/notices.js";
import { el } from "../core/render.js";
import { chooseSetup, summary } from "../core/setup.js";
import { constants, isolate, say } from "../core/words.js";
import { cardButton } from "./board.js";
import { change, handsText, position, rulesOf } from "./position.js";

export const TURNED = -1;
let place = TURNED; // where a tapped card goes: a seat, or further on one of its separate hands

/** The position, with a list of cards for every hand that its rules have. */
function entered() {
  const now = position();
  const { players, ruleset, sides } = now.setup;
  const dealing = constants.dealing[ruleset]?.[players] ?? constants.dealing.italian[4];
  const hands = Array.from({ length: Math.min(players, 8) || 4 }, (_, seat) =>
    Array.from({ length: dealing.hands }, (_, n) => now.hands[seat]?.[n] ?? []),
  );
  const totals = Array.from({ length: Math.min(sides, 8) }, (_, side) => now.totals[side] || 0);
  return { ...now, dealer: hands[now.dealer] ? now.dealer : 0, hands, totals, dealing };
}

/** @type {(hands: string[][][], ...gone: string[]) => string[][][]} */
const without = (hands, ...gone) =>
  hands.map((seat) => seat.map((hand) => hand.filter((code) => !gone.includes(code))));

/**
 * Give a card to a hand, or take it back. A turned card replaces the one before.
 * @param {string} code
 * @param {number} to
 */
export function give(code, to) {
  const { hands: before, turned, dealer, dealing } = entered();
  const seat = to === TURNED ? dealer : to % before.length;
  const number = to === TURNED ? dealing.hands - 1 : Math.floor(to / before.length);
  if (code === turned && to !== TURNED) return toast(say("analysis.is_turned"));
  const hands = without(before, code, to === TURNED ? turned : "");
  const size = dealing.size + (seat === dealer ? dealing.extra : 0);
  if (hands[seat][number].length >= size) return toast(say("analysis.full", { n: size }));
  if (to === TURNED || !before[seat][number].includes(code)) hands[seat][number].push(code);
  if (to === TURNED && !turned) place = 0;
  change({ hands: handsText(hands), turned: to === TURNED ? code : turned, dealer, edit: 1 });
}

/** @param {number} dealer The turned card goes with the deal. */
export function passDeal(dealer) {
  const { hands: before, turned, began } = entered();
  const hands = without(before, turned);
  if (turned) hands[dealer].at(-1)?.push(turned);
  change({ hands: handsText(hands), dealer, began, edit: 1 });
}

/** Only now does the play give way: to another dealer, or at a card that is in nobody's hand. */
export function finish() {
  const { hands, turned, dealer, began, plays, at, game } = entered();
  if (!turned) return toast(say("analysis.turn_one"));
  const lost = dealer === began ? plays.findIndex((code) => !hands.flat(2).includes(code)) : 0;
  const line = lost < 0 ? plays : plays.slice(0, lost);
  const played = {
    plays: line.join(""),
    at: Math.min(at, line.length),
    game: lost < 0 ? game : null,
  };
  change({ ...played, edit: null, began: null }, true);
}

async function changeRules() {
  const before = position().setup;
  const setup = await chooseSetup(before, { bots: false, match: false });
  if (!setup) return;
  const redealt = setup.players !== before.players || setup.ruleset !== before.ruleset;
  const cleared = { hands: null, turned: null, plays: null, at: null, dealer: null, seat: null };
  if (redealt) place = TURNED;
  const totals = setup.sides !== before.sides && { totals: null };
  change({ ...rulesOf(setup), ...(redealt && cleared), ...totals }, true);
}

export function editor() {
  const { setup, hands, turned, dealer, totals, dealing, players } = entered();
  const nameOf = (/** @type {number} */ seat) => isolate(players[seat].name);
  const places = Array.from({ length: hands.length * dealing.hands }, (_, n) => {
    const [seat, number] = [n % hands.length, Math.floor(n / hands.length)];
    return { seat, which: dealing.hands > 1 ? ` ${number + 1}` : "", cards: hands[seat][number] };
  });
  if (place >= places.length || !turned) place = TURNED;
  const pack = dealing.pack.split(" ").map((code) => {
    const holder = places.find(({ cards }) => cards.includes(code));
    const own = place === TURNED ? code === turned : holder === places[place];
    const whose = holder && { role: "img", "aria-label": nameOf(holder.seat) + holder.which };
    const mark =
      whose &&
      el(
        "i",
        { class: "holder", ...whose },
        code === turned && "★",
        holder.which,
        portrait(players[holder.seat]),
      );
    const attributes = { "aria-pressed": `${own}`, "data-repeat": true };
    return cardButton(code, () => give(code, place), attributes, mark);
  });
  /** @type {[number, string][]} */
  const targets = places.map(({ seat, which, cards }, n) => [
    n,
    `${nameOf(seat)}${which} (${cards.length})`,
  ]);
  const choose = (/** @type {number} */ chosen) => {
    place = chosen;
  };
  const fields = totals.map((total, side) => {
    const set = (/** @type {number} */ value) =>
      change({ totals: totals.with(side, value).join(".") });
    return numberField(say("analysis.total", { name: nameOf(side) }), total, set, { min: 0 });
  });
  const form = panel(
    "editor",
    false,
    el("p", {}, say("analysis.about")),
    changeable(summary(setup, { bots: false }), changeRules),
    chips(
      say("analysis.dealer"),
      hands.map((_, seat) => [seat, nameOf(seat)]),
      dealer,
      passDeal,
    ),
    turned &&
      chips(
        say("analysis.give_to"),
        [[TURNED, `★ ${say("analysis.turned")}`], ...targets],
        place,
        choose,
      ),
    el("div", { id: "pack", class: "pack" }, pack),
    el(
      "details",
      {},
      el("summary", {}, say("analysis.totals")),
      el("div", { class: "stack" }, fields),
    ),
    button(say("setup.done"), finish, { id: "done", class: "primary" }),
  );
  return el("div", { class: "column stack" }, el("h1", {}, say("home.analysis")), form);
}
