// One still picture of a game, and the player's taps on it.

import { honour } from "../cards/cards.js";
import { countdown } from "../core/clock.js";
import { button, classNames, iconButton } from "../core/controls.js";
import { guard } from "../core/guard.js";
import { paced, prefs } from "../core/prefs.js";
import { el, redraw } from "../core/render.js";
import { name, say } from "../core/words.js";
import { advice, askForHint, followLesson, mayHint } from "./advice.js";
import { bar, race, trickNumber } from "./bar.js";
import { isHandOnly } from "./beside-screen.js";
import { Cloth, trickOf } from "./cloth.js";
import { guestLinks } from "./guests.js";
import { claimFocus, hand } from "./hand.js";
import { openMenu, openPhrases } from "./menu.js";
import { shake } from "./motion.js";
import { seatName } from "./names.js";
import { record, showLastTrick } from "./record.js";
import { plate } from "./seat.js";
import { chooseSeat, claimableSeats, claimNote, claimText, watchingText } from "./seating.js";
import { send, updates } from "./session.js";
import { openSheet } from "./sheet.js";
import { announce } from "./signals.js";
import { slowOffer } from "./slow.js";
import { isAway, statusText } from "./status.js";

/** @import { Child } from "../core/render.js" */
/** @import { Deal, Trick, Update } from "../core/types.js" */

/** What `playback.js` lays over the update that is shown. */
export const scene = {
  /** @type {Trick | null} A complete trick that is being held on the table. */
  taken: null,
  /** @type {Update | undefined} The last update with no such trick, whose scores still stand. */
  counted: undefined,
  /** @type {Child} The news that the Ten has fallen. */
  moment: null,
  /** Whether cards are being shown that were played while the player was away. */
  replaying: false,
  /** @type {Map<number, {text: string}>} What each seat is saying. */
  bubbles: new Map(),
};

const cloth = new Cloth();
/** @type {string | null} Raised: waiting for a second tap, or on its way to the server. */
let chosen = null;
let sending = false;
/** @type {number | null} On a shared device, the seat that has asked to see its cards. */
let revealed = null;
/** Why the card that was tapped cannot be played. */
let complaint = "";
let autoTimer = 0;

/** @param {Update | undefined} update */
const handOf = (update) => `${update?.table.deal?.number} ${update?.table.deal?.hand_number}`;

/**
 * The cards that may be played at this moment.
 * @param {Update} update
 */
function legalIn({ table, you }) {
  const covered = you.seats.length > 1 && revealed !== table.deal?.turn;
  return scene.taken || covered ? [] : you.legal;
}

/**
 * @param {Update} update
 * @param {Trick | null} taken
 */
export function show(update, taken = null) {
  const [before, deal] = [updates.shown?.table.deal, update.table.deal];
  const dealt = !taken && handOf(update) !== handOf(scene.counted);
  if (taken || dealt || before?.turn !== deal?.turn) revealed = null;
  if (taken || !update.you.legal.includes(chosen ?? "")) chosen = null;
  if (dealt && deal?.turn !== null) guard();
  const offered = updates.shown && offerIn(updates.shown);
  [updates.shown, scene.taken, complaint] = [update, taken, ""];
  if (!taken) scene.counted = update;
  if (legalIn(update).length) followLesson(update);
  redraw();
  if (!offered) document.getElementById("call")?.focus();
  claimFocus();
}

/** Play a forced card after a moment, if the player has asked for that. */
export function playIfForced(allowed = true) {
  clearTimeout(autoTimer);
  const update = updates.shown;
  if (!allowed || !prefs.auto_play || !update || update.table.undo !== null) return;
  const [card, other] = update.table.lesson ? [] : legalIn(update);
  if (card && !other) autoTimer = setTimeout(() => sending || play(card), paced(500));
}

/** @param {Update} update */
export const status = (update) =>
  statusText(update, {
    taken: scene.taken,
    toPlay: legalIn(update).length > 0,
    raised: sending ? null : chosen,
  });

/**
 * @param {Update} update
 * @param {string} code
 */
function tap(update, code) {
  if (sending) return;
  const [legal, { why }] = [legalIn(update), update.you];
  complaint = "";
  if (!legal.includes(code)) {
    complaint = legal.length && why ? say(`why.${why.code}`, { ...why }) : say("why.wait");
    shake(document.querySelector(`#hand [data-held="${code}"]`));
    announce(complaint);
  } else if (prefs.confirm_play && chosen !== code) {
    chosen = code;
    announce(status(update));
  } else play(code);
}

/** @param {string} card */
async function play(card) {
  [chosen, sending] = [card, true];
  guard();
  redraw();
  await send({ type: "play", card });
  [chosen, sending] = [null, false];
  redraw();
}

/**
 * The one thing that the table may ask for beside a card.
 * @param {Update} update
 * @returns {[string, () => unknown] | null}
 */
function offerIn(update) {
  const turn = update.table.deal?.turn ?? null;
  if (turn === null) return scene.taken ? null : [say("table.scores"), openSheet];
  if (isAway(update)) return [say("table.back"), () => send({ type: "back" })];
  if (update.you.legal.length && !legalIn(update).length && !scene.taken) {
    const reveal = () => {
      revealed = turn;
      playIfForced();
      queueMicrotask(claimFocus);
    };
    return [say("table.reveal", { name: seatName(update, turn) }), reveal];
  }
  if (claimableSeats(update).length) return [claimText(update), () => chooseSeat(update)];
  return scene.taken ? null : slowOffer(update);
}

/**
 * @param {Update} update
 * @param {Deal} deal
 */
export function progress(update, deal) {
  const { spectators, attempt, round, phase, hints } = update.table;
  const deals = (attempt ?? round)?.deals;
  const number = deals ? `${deal.number}/${deals}` : deal.number;
  const own = update.you.seats.length === 1 ? (update.you.hands[update.you.seats[0]] ?? []) : [];
  const out = deal.honours_out.filter((rank) => !own.some(([c]) => c === rank + deal.turned[1]));
  return [
    say("table.progress", { deal: number, ...trickNumber(deal, Boolean(scene.taken)) }),
    round && phase !== "finished" && [" · ", countdown(update, round.seconds)],
    spectators > 0 && ` · ${name("table.spectators", spectators)}`,
    prefs.tracker &&
      hints &&
      el("span", { class: "tracker" }, say("table.out"), out.map(honour), !out.length && " –"),
  ];
}

/** @param {Update} update */
export function scores(update) {
  // Once the deal is over the totals have its points, so they wait until its last trick has gone.
  const counted = update.table.deal?.turn === null ? (scene.counted ?? update) : update;
  const { deal } = counted.table;
  return race(counted, deal && deal.turn !== null ? deal.points : []);
}

/**
 * @param {Update} update
 * @param {Deal} deal
 * @param {Child[]} children
 */
export function felt(update, deal, ...children) {
  const [{ taken, bubbles }, own] = [scene, update.you.seats[0]];
  const voids = prefs.tracker && update.table.hints;
  const seat = (/** @type {number} */ n) =>
    plate(update, deal, n, { taken, voids, near: n === own, says: bubbles.get(n)?.text });
  const shown = { plate: seat, bottom: own ?? 0, deal, taken, everyone: own === undefined };
  return cloth.view(update, shown, ...children);
}

/**
 * @param {Update} update
 * @param {Deal} deal
 */
function tools(update, deal) {
  const { table, you } = update;
  const seated = you.seats.length > 0;
  const company =
    table.spectators > 0 || table.seats.filter((one) => one.person).length > you.seats.length;
  /** @type {(id: string, act: (() => unknown) | false) => Child} */
  const tool = (id, act) => iconButton(id, say(`table.${id}`), act, { id });
  const canHint = legalIn(update).length > 0 && mayHint(update, [deal.turn]);
  return [
    el(
      "div",
      { class: "tools left" },
      seated && table.allows_undo && tool("undo", you.can_undo && (() => send({ type: "undo" }))),
      mayHint(update) && !table.lesson?.card && tool("hint", canHint && askForHint),
    ),
    el(
      "div",
      { class: "tools right" },
      seated && company && tool("say", openPhrases),
      tool("last", Boolean(deal.last_trick) && (() => showLastTrick(update))),
    ),
  ];
}

/**
 * Its buttons are never where a card was, so that a slow double tap on a card presses none.
 * @param {Update} update
 */
function statusLine(update) {
  const { table, you } = update;
  const [toPlay, offer] = [legalIn(update).length > 0, offerIn(update)];
  const clock =
    countdown(update, table.waiting?.seconds) ??
    countdown(update, table.seconds_left, table.setup.timer);
  const cover = () => {
    [revealed, chosen] = [null, null];
  };
  const playOut = () => {
    document.getElementById("hand")?.focus(); // the button is about to go
    send({ type: "play_out" });
  };
  const urgent = (toPlay || complaint) && "urgent";
  return el(
    "p",
    { class: "status" },
    el(
      "span",
      { id: "status", class: urgent },
      complaint || (scene.replaying && !scene.taken ? say("slow.missed") : status(update)),
    ),
    el("span", { id: "clock" }, !scene.taken && clock),
    revealed !== null && button(say("table.cover"), cover, { id: "cover" }),
    toPlay && !sending && you.settled && button(say("table.play_out"), playOut, { id: "play-out" }),
    offer &&
      button(...offer, { id: "call", class: you.legal.length ? "primary reveal" : "primary" }),
  );
}

/**
 * @param {Update} update
 * @param {Deal} deal
 */
export function table(update, deal) {
  const { you } = update;
  const legal = legalIn(update);
  const { tip, advised } = advice(update, legal.length > 0);
  const seat = you.seats.length === 1 ? you.seats[0] : revealed;
  const waits = handOf(update) !== handOf(scene.counted); // the next hand is not yet taken up
  const cards = {
    cards: seat === null || waits ? [] : (you.hands[seat] ?? []).map(([code]) => code),
    backs: seat === null && you.seats.length && deal.turn !== null ? deal.cards_left[deal.turn] : 0,
    trumps: deal.turned[1],
    legal,
    marks: { [`${advised}`]: "advised", [`${chosen}`]: "chosen" },
    dealt: handOf(update),
    tap: (/** @type {string} */ code) => tap(update, code),
  };
  const handOnly = isHandOnly(update);
  const overlay = [claimNote(update), tools(update, deal)];
  return el(
    "div",
    { id: "table", class: classNames("table", handOnly && "hand-only") },
    el("h1", { class: "unseen" }, say("game.title")),
    bar(deal, iconButton("menu", say("table.menu"), openMenu), progress(update, deal)),
    scores(update),
    handOnly
      ? el("div", { class: "felt strip" }, trickOf(update, deal, scene.taken), overlay)
      : felt(update, deal, overlay),
    record(scene.counted ?? update),
    tip,
    statusLine(update),
    el("div", { id: "moment", class: "moment", "aria-hidden": "true" }, scene.moment),
    el(
      "div",
      { class: "dock" },
      hand(
        cards,
        !you.seats.length &&
          el(
            "div",
            { class: "watching" },
            (!you.host && !you.claim && guestLinks(update)) || watchingText(update),
          ),
      ),
    ),
  );
}
