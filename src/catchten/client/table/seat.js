// What a seat shows once the cards are out.

import { honour, index, pip } from "../cards/cards.js";
import { portrait } from "../cards/portrait.js";
import { el } from "../core/render.js";
import { sideMark } from "../core/setup.js";
import { join, name, say } from "../core/words.js";
import {
  botMark,
  dealerMark,
  hintsMark,
  marksSides,
  programMark,
  tricksMark,
  voidMark,
} from "./legend.js";
import { isYou, isYourSide, plainName, seatName } from "./names.js";

/** @import { Deal, Trick } from "../core/types.js" */
/** @import { Sight } from "./names.js" */

/**
 * @param {Sight} sight
 * @param {Deal} deal
 * @param {number} n
 * @param {object} shown
 * @param {Trick | null} [shown.taken] A complete trick that is being held on the table.
 * @param {boolean} [shown.near] Whether its hand is the one below the cloth.
 * @param {boolean} [shown.voids]
 * @param {string[] | false} [shown.hand] Its known cards, if they lie open.
 * @param {string} [shown.says]
 * @returns {import("./cloth.js").Plate}
 */
export function plate(sight, deal, n, { taken, near, voids, hand, says }) {
  const { seats, setup, winners } = sight.table;
  const seat = seats[n];
  const offline = seat.person && !seat.present && Reflect.get(setup, "pace") !== "slow";
  const toPlay = !taken && deal.turn === n;
  const partner = isYourSide(sight, seat.side) && !isYou(sight, n);
  const tag = (seat.away && "away") || (offline && "offline") || (partner && "partner");
  const classes = [
    toPlay && "to-play",
    taken?.taker === n && "takes",
    !taken && winners.includes(seat.side) && "won",
    (offline || seat.away) && "absent",
  ];
  const content = [
    (!near || !isYou(sight, n) || seat.face) && portrait(seat),
    el(
      "span",
      { class: "name", title: seat.name },
      marksSides(setup) && sideMark(setup, seat.side),
      plainName(sight, n),
    ),
    tag && el("span", { class: "tag" }, say(`table.${tag}`)),
    toPlay && el("span", { class: "unseen" }, say("table.to_play")),
    el(
      "span",
      { class: "gains" },
      tricksMark(deal.tricks_taken[n]),
      deal.honours[n].map(honour),
      voids && deal.voids[n].map(voidMark),
    ),
    deal.dealer === n && dealerMark(),
    seat.bot ? botMark(seat.bot) : seat.program ? programMark() : seat.hints && hintsMark(),
    !near && (hand ? openHand(sight, n, hand, deal.cards_left[n]) : fanOf(deal.cards_left[n])),
    says && el("span", { class: "bubble" }, says),
  ];
  return { classes, content };
}

/** @param {number} cards */
function fanOf(cards) {
  const backs = Array.from({ length: cards }, (_, n) =>
    el("span", { "--turn": `${(n - (cards - 1) / 2) * 8}deg` }),
  );
  return el("span", { class: "backs" }, backs);
}

/**
 * A line for each suit, as in a newspaper's diagram, since whole cards would be too small to read.
 * @param {Sight} sight
 * @param {number} seat
 * @param {string[]} known
 * @param {number} held
 */
function openHand(sight, seat, known, held) {
  if (!known.length) return fanOf(held);
  const lines = [...new Set(known.map((code) => code[1]))].map((suit) => {
    const ranks = known.filter((code) => code[1] === suit).map((code) => index(code[0]));
    return el("b", { "data-suit": suit }, pip(suit), ranks.join(" "));
  });
  const whose = say("review.hand_of", { name: seatName(sight, seat) });
  const label = `${whose}: ${join(known.map((code) => name("card", code)))}`;
  const attributes = { class: "open-hand", role: "img", "aria-label": label };
  return el(
    "span",
    attributes,
    lines,
    held > known.length && el("i", {}, `+${held - known.length}`),
  );
}
