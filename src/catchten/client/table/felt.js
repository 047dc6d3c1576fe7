// The seats and the trick. Played cards keep their elements, so that they can move.

import { card, honour } from "../cards/cards.js";
import { byId, el, fill, refill } from "../core/dom.js";
import { prefs } from "../core/prefs.js";
import { sideMark } from "../core/setup.js";
import { say } from "../core/words.js";
import { layOut } from "./layout.js";
import { botMark, dealerMark, programMark, tricksMark, voidMark } from "./legend.js";
import { flyIn, flyOut } from "./motion.js";
import { isYou, isYourSide, plainName, seatName } from "./names.js";
import { portrait } from "./portrait.js";

/** @import { Deal, Trick, Update } from "../core/types.js" */

const felt = byId("felt");
/** @type {HTMLElement[]} By seat. */
let plates = [];
/** @type {Map<string, {element: HTMLElement, seat: number}>} */
const played = new Map();
/** @type {Map<number, {text: string}>} */
const bubbles = new Map();
let bottom = 0;
/** @type {number | null} The seat whose card is awaited. */
let next = null;
/** @type {[number, number] | undefined} Kept, since asking for it at each card would force a layout. */
let size;

function place() {
  const players = plates.length;
  if (!players) return;
  size ??= [felt.clientWidth, felt.clientHeight];
  const layout = layOut(...size, players);
  felt.style.setProperty("--plate", `${layout.plate}px`);
  felt.style.setProperty("--portrait", `${layout.portrait}px`);
  felt.classList.toggle("roomy", layout.portrait > 0);
  felt.style.setProperty("--played", `${layout.card}px`);
  /** @type {(element: HTMLElement, points: {x: number, y: number}[], seat: number) => void} */
  const put = (element, points, seat) => {
    const { x, y } = points[(seat - bottom + players) % players];
    element.style.setProperty("--x", `${x}px`);
    element.style.setProperty("--y", `${y}px`);
  };
  for (const [seat, plate] of plates.entries()) put(plate, layout.seats, seat);
  for (const { element, seat } of played.values()) put(element, layout.cards, seat);
  byId("next").hidden = next === null;
  if (next !== null) put(byId("next"), layout.cards, next);
}

new ResizeObserver(() => {
  size = undefined;
  place();
}).observe(felt);

/**
 * @param {Update} update
 * @param {Deal} deal
 * @param {Trick | null} taken A complete trick to show in place of the one being played.
 */
export function drawSeats(update, deal, taken) {
  const { seats } = update.table;
  if (plates.length !== seats.length || bottom !== (update.you.seats[0] ?? bottom)) {
    bottom = update.you.seats[0] ?? 0;
    plates = seats.map((_, seat) => el("li", { class: "seat", "data-seat": seat }));
    fill(byId("seats"), ...plates.slice(bottom), ...plates.slice(0, bottom));
  }
  next = taken ? null : deal.turn;
  for (const [n, seat] of seats.entries()) {
    const offline = seat.person && !seat.present;
    const toPlay = !taken && deal.turn === n;
    const partner = isYourSide(update, seat.side) && !isYou(update, n);
    const tag = (seat.away && "away") || (offline && "offline") || (partner && "partner");
    plates[n].classList.toggle("to-play", toPlay);
    plates[n].classList.toggle("takes", taken?.taker === n);
    plates[n].classList.toggle("won", !taken && update.table.winners.includes(seat.side));
    plates[n].classList.toggle("absent", offline || seat.away);
    refill(
      plates[n],
      (n !== bottom || !isYou(update, n)) && portrait(seat),
      el(
        "span",
        { class: "name", title: seat.name },
        sideMark(update.table.setup, seat.side),
        plainName(update, n),
      ),
      tag && el("span", { class: "tag" }, say(`table.${tag}`)),
      toPlay && el("span", { class: "unseen" }, say("table.to_play")),
      el(
        "span",
        { class: "gains" },
        tricksMark(deal.tricks_taken[n]),
        ...deal.honours[n].map(honour),
        ...(prefs.tracker && update.table.hints ? deal.voids[n].map(voidMark) : []),
      ),
      deal.dealer === n && dealerMark(),
      seat.bot && botMark(seat.bot),
      seat.program && programMark(),
      n !== bottom && fanOf(deal.cards_left[n]),
      bubbles.has(n) && el("span", { class: "bubble" }, bubbles.get(n)?.text),
    );
  }
}

/**
 * @param {Update} update
 * @param {Trick | null} trick
 * @param {(code: string) => Element | null | undefined} inHand A card as it lies in the hand on screen.
 */
export function drawTrick(update, trick, inHand) {
  const plays = trick?.plays ?? [];
  const complete = plays.length === trick?.size;
  for (const [code, { element }] of played) {
    if (plays.some((play) => play[1] === code)) continue;
    element.remove();
    played.delete(code);
  }
  const fresh = plays.filter(([, code]) => !played.has(code));
  for (const [seat, code] of fresh) {
    const second = [...played.values()].some((other) => other.seat === seat);
    const face = card(code);
    face.ariaLabel = say("table.plays", { name: seatName(update, seat), card: code });
    const element = el("div", { class: second ? "played second" : "played" }, face);
    played.set(code, { element, seat });
    byId("trick").append(element);
  }
  place();
  for (const [code, { element, seat }] of played) {
    const ten = code === `T${update.table.deal?.turned[1]}`;
    element.classList.toggle("prize", ten && trick?.ten === "caught");
    element.firstElementChild?.classList.toggle("taking", complete && code === trick.best);
    element.classList.toggle("ahead", !complete && plays.length > 1 && code === trick?.best);
    if (!fresh.some((play) => play[1] === code)) continue;
    const from = inHand(code);
    flyIn(element, from ?? plates[seat], { scale: from ? 1 : 0.4 });
  }
}

/**
 * Send the trick to its taker.
 * @param {number} taker
 * @returns {number} How long that takes.
 */
export function sweep(taker) {
  const flights = [...played.values()].map(({ element }) => flyOut(element, plates[taker]));
  played.clear();
  return Math.max(0, ...flights);
}

/** Take away cards that have been swept. */
export function clearSwept() {
  fill(byId("trick"), ...[...played.values()].map(({ element }) => element));
}

/** @param {number} seat */
export const plateOf = (seat) => plates[seat];

/**
 * @param {number} seat
 * @param {string} text
 */
export function speak(seat, text) {
  const bubble = { text };
  const clear = () => plates[seat]?.querySelector(".bubble")?.remove();
  clear();
  bubbles.set(seat, bubble);
  plates[seat]?.append(el("span", { class: "bubble" }, text));
  setTimeout(() => bubbles.get(seat) === bubble && bubbles.delete(seat) && clear(), 3500);
}

/** @param {number} cards */
function fanOf(cards) {
  const backs = Array.from({ length: cards }, (_, n) =>
    el("span", { "--turn": `${(n - (cards - 1) / 2) * 8}deg` }),
  );
  return el("span", { class: "backs" }, ...backs);
}
