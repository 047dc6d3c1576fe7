// Updates arrive as fast as the bots think. This shows them at a pace that the eye can follow.

import { toast } from "../core/notices.js";
import { paced, prefs } from "../core/prefs.js";
import { el, redraw } from "../core/render.js";
import { speak } from "../core/speech.js";
import { constants, name, say } from "../core/words.js";
import { claimFocus } from "./hand.js";
import { sweep } from "./motion.js";
import { isYou, plainName, seatName, takesText } from "./names.js";
import { playIfForced, scene, show, status } from "./scene.js";
import { seatNews } from "./seating.js";
import { isScreen, updates } from "./session.js";
import { followResults, sheetClosed } from "./sheet.js";
import { announce, flagTab, sound } from "./signals.js";
import { isSlow, missedBefore, noteSeen } from "./slow.js";
import { followVote } from "./vote.js";

/** @import { Deal, Trick, Update } from "../core/types.js" */

const BETWEEN_CARDS = 600;
const TRICK_STAYS = 1200;
const TEN_STAYS = 900; // longer
const RESULT_STAYS = 8000;

/** @type {Update[]} */
let queue = [];
let [running, rewinding] = [false, false];
let wake = () => {};
let behind = true; // cards may have been played since the page last heard of one
addEventListener("reconnected", () => {
  behind = true;
});
let lastCardAt = 0;
let undoneAt = 0; // the `seq` of the last undo that was seen

/**
 * The trick to which one card was added between two states of a deal, if that is what happened.
 * @param {Deal | null | undefined} before
 * @param {Deal} after
 */
export function trickAddedTo(before, after) {
  if (!before?.trick || before.number !== after.number) return null;
  const closed = after.tricks_done === before.tricks_done + 1 && !after.trick?.plays.length;
  const trick = closed ? after.last_trick : after.tricks_done === before.tricks_done && after.trick;
  return trick && trick.plays.length === before.trick.plays.length + 1 ? trick : null;
}

/**
 * @param {Update | undefined} before
 * @param {Update} after
 */
const isUndo = (before, { table }) =>
  before?.table.deal?.number === table.deal?.number &&
  before?.table.rewound_seq !== table.rewound_seq;

/** @param {Update} update */
export async function receive(update) {
  if (isUndo(queue.at(-1) ?? updates.shown, update)) {
    [queue, rewinding] = [[], true]; // what was still to be shown never happened
    wake();
  }
  queue.push(update);
  if (running) return;
  running = true;
  try {
    for (let next = queue.shift(); next; next = queue.shift()) {
      rewinding = false;
      const asking = behind && missedBefore(next);
      behind = false;
      const missed = (asking && (await asking)) || [];
      if (missed.length) announce(say("slow.missed"));
      scene.replaying = true;
      for (const past of missed) await playThrough(past);
      scene.replaying = false;
      await playThrough(next);
    }
  } finally {
    running = false;
  }
}

/** @param {Update} update */
async function playThrough(update) {
  const [before, { table, you }] = [updates.shown, update];
  const deal = /** @type {Deal} */ (table.deal);
  const undone = isUndo(before, update);
  const trick = undone ? null : trickAddedTo(before?.table.deal, deal);
  if (undone) undoneAt = table.seq;
  if (trick) await showCard(update, trick);
  if (rewinding) return;
  show(update);
  playIfForced(table.seq !== undoneAt); // or the undo would undo nothing
  flagTab(you.legal.length > 0);
  followVote(update);
  followResults(update, Boolean(trick));
  claimFocus(); // the sheet may just have closed

  if (before?.table.deal?.number !== deal.number) {
    const dealer = seatName(update, deal.dealer);
    announce(say("table.new_deal", { number: deal.number, name: dealer, card: deal.turned }));
    if (deal.turn !== null) speak(`${say("table.trumps")}: ${name("suit", deal.turned[1])}`);
    lastCardAt = performance.now();
  } else if (undone) announce(say("table.undone"));
  else if (before.table.deal?.hand_number !== deal.hand_number) announce(say("game.next_hand"));
  else if (before.table.undo !== null && table.undo === null) {
    bubble(before.table.undo, say("table.undo_refused"));
    announce(say("table.undo_refused"));
  }
  if (before) tellNews(before, update);
  if (table.attempt?.late && !before?.table.attempt?.late) toast(say("challenge.late"), "news");
  if (you.legal.length && (trick || undone || !before?.you.legal.length)) {
    announce(status(update));
    if (!playingOut()) speak(status(update));
    if (document.hidden || table.seats.filter((seat) => seat.person).length > 1) sound("turn");
  }
  // A slow table has dealt again already, so each page waits for its own player to read the result.
  const result = isSlow(update) && table.phase === "between" && trick;
  if (result) await (isScreen ? pause(RESULT_STAYS) : sheetClosed());
  noteSeen(update);
}

/**
 * @param {Update} before
 * @param {Update} update
 */
function tellNews(before, update) {
  const { said, substituted, hinted } = update.table;
  const { seq } = before.table;
  if (said && said[0] > seq) {
    bubble(said[1], say(`phrase.${said[2]}`));
    announce(`${seatName(update, said[1])}: ${say(`phrase.${said[2]}`)}`);
  }
  const seats = seatNews(before, update);
  if (seats) toast(seats, "news");
  if (substituted && substituted[0] > seq) {
    const [, seat, level] = substituted;
    // In full once, since on a busy server it may happen at every card.
    const about = update.warming ? "table.warming_about" : "table.weaker_about";
    if (!before.table.substituted) toast(say(about, { level }), "news");
    bubble(seat, say("table.weaker", { level }));
  }
  if (hinted && hinted[0] > seq && !update.you.seats.includes(hinted[1])) {
    bubble(hinted[1], say("table.hinted"));
    announce(`${seatName(update, hinted[1])} ${say("table.hinted")}`);
  }
}

/**
 * @param {number} seat
 * @param {string} text
 */
function bubble(seat, text) {
  const own = { text };
  scene.bubbles.set(seat, own);
  redraw();
  setTimeout(() => scene.bubbles.get(seat) === own && scene.bubbles.delete(seat) && redraw(), 3500);
}

/**
 * @param {Update} update
 * @param {Trick} trick With the new card last.
 */
async function showCard(update, trick) {
  const [seat, card] = trick.plays[trick.plays.length - 1];
  const byHand = Boolean(updates.shown?.you.legal.length) && !update.table.seats[seat].away;
  if (!byHand) await pause(lastCardAt + betweenCards() - performance.now());
  if (rewinding) return;
  lastCardAt = performance.now();
  sound("card");
  announce(say("table.plays", { name: seatName(update, seat), card }));
  const who = byHand ? "" : `${plainName(update, seat)}: `;
  if (!playingOut()) speak(who + name("card", card));
  if (trick.plays.length < trick.size) return;

  const taker = trick.taker ?? 0;
  announce(`${takesText(update, taker)}.`);
  if (trick.ten) {
    const key = `game.${isYou(update, taker) ? "you_" : ""}ten.${trick.ten}`;
    const text = say(key, { name: seatName(update, taker) });
    const points = el("b", {}, `+${constants.honours.ten.points}`);
    scene.moment = el("p", { class: trick.ten }, points, text);
    announce(text);
    sound(trick.ten);
    speak(text);
  } else if (!playingOut()) speak(takesText(update, taker));
  show(update, trick);
  await pause(paced(TRICK_STAYS + (trick.ten === "caught" ? TEN_STAYS : 0)));
  scene.moment = null;
  const { duration, undo } = sweep(taker);
  await pause(duration);
  undo();
  lastCardAt = performance.now() - betweenCards() / 2;
}

const playingOut = () => Boolean(updates.shown?.you.playing_out);

/** A player's name and a card's take this long to say. */
const betweenCards = () => Math.max(paced(BETWEEN_CARDS), prefs.speech ? 1600 : 0);

/**
 * Nobody sees a hidden tab. A screen far behind the table hurries, as does one that plays out.
 * @param {number} time
 * @returns {Promise<void>}
 */
async function pause(time) {
  if (time <= 0 || document.hidden || rewinding) return;
  const hurried = queue.length > 2 * (updates.shown?.table.seats.length ?? 0);
  await new Promise((resolve) => {
    wake = () => resolve(null);
    setTimeout(resolve, hurried || playingOut() ? time / 5 : time);
  });
}
