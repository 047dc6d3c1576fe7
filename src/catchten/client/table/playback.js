// Updates arrive as fast as the bots think. This shows them at a pace that the eye can follow.

import { byId, el, fill } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { paced } from "../core/prefs.js";
import { constants, say } from "../core/words.js";
import { clearSwept, speak, sweep } from "./felt.js";
import { claimFocus } from "./hand.js";
import { isYou, seatName, takesText } from "./names.js";
import { drawResults } from "./results.js";
import { Scene } from "./scene.js";
import { tellChanges } from "./seating.js";
import { announce, sound } from "./signals.js";

/** @import { Send } from "../core/connection.js" */
/** @import { Deal, Trick, Update } from "../core/types.js" */

const BETWEEN_CARDS = 600;
const TRICK_STAYS = 1200;
const TEN_STAYS = 900; // longer

/**
 * The trick to which one card was added between two states of a deal, if that is what happened.
 * @param {Deal | null | undefined} before
 * @param {Deal} after
 */
function trickAddedTo(before, after) {
  if (!before?.trick || before.number !== after.number) return null;
  const closed = after.tricks_done === before.tricks_done + 1 && !after.trick?.plays.length;
  const trick = closed ? after.last_trick : after.tricks_done === before.tricks_done && after.trick;
  return trick && trick.plays.length === before.trick.plays.length + 1 ? trick : null;
}

export class Playback {
  /** @type {Update | undefined} The update that is on the screen. */
  shown;
  /** @type {Update[]} */
  #queue = [];
  #running = false;
  #rewinding = false;
  #wake = () => {};
  #lastCardAt = 0;
  #scene;
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#scene = new Scene(send);
  }

  /** @param {Update} update */
  async receive(update) {
    const latest = (this.#queue.at(-1) ?? this.shown)?.table;
    if (
      latest?.deal?.number === update.table.deal?.number &&
      latest?.rewound_seq !== update.table.rewound_seq
    ) {
      // An undo: what was still to be shown never happened.
      this.#queue = [];
      this.#rewinding = true;
      this.#wake();
    }
    this.#queue.push(update);
    if (this.#running) return;
    this.#running = true;
    try {
      for (let next = this.#queue.shift(); next; next = this.#queue.shift()) {
        this.#rewinding = false;
        await this.#show(next);
      }
    } finally {
      this.#running = false;
    }
  }

  /** @param {Update} update */
  async #show(update) {
    const before = this.shown;
    const deal = /** @type {Deal} */ (update.table.deal);
    const undone =
      before?.table.deal?.number === deal.number &&
      before.table.rewound_seq !== update.table.rewound_seq;
    const trick = undone ? null : trickAddedTo(before?.table.deal, deal);
    if (trick) await this.#showCard(update, trick);
    if (this.#rewinding) return;
    this.shown = update;
    this.#scene.show(update);
    drawResults(update, this.#send, Boolean(trick));
    claimFocus(); // the sheet may just have closed

    const { table, you } = update;
    if (before?.table.deal?.number !== deal.number) {
      announce(
        say("table.new_deal", {
          number: deal.number,
          name: seatName(update, deal.dealer),
          card: deal.turned,
        }),
      );
      this.#lastCardAt = performance.now();
    } else if (undone) announce(say("table.undone"));
    else if (before.table.deal?.hand_number !== deal.hand_number) announce(say("game.next_hand"));
    else if (before.table.undo !== null && table.undo === null) {
      speak(before.table.undo, say("table.undo_refused"));
      announce(say("table.undo_refused"));
    }
    if (before && table.said && table.said[0] > before.table.seq) {
      const [, seat, phrase] = table.said;
      speak(seat, say(`phrase.${phrase}`));
      announce(`${seatName(update, seat)}: ${say(`phrase.${phrase}`)}`);
    }
    if (before) tellChanges(before, update);
    if (table.attempt?.late && !before?.table.attempt?.late) toast(say("challenge.late"), "news");
    if (before && table.substituted && table.substituted[0] > before.table.seq) {
      const [, seat, level] = table.substituted;
      // In full once, since on a busy server it may happen at every card.
      if (!before.table.substituted)
        toast(
          say(update.warming ? "table.warming_about" : "table.weaker_about", { level }),
          "news",
        );
      speak(seat, say("table.weaker", { level }));
    }
    const [hintedAt, asker] = table.hinted ?? [0, 0];
    if (before && hintedAt > before.table.seq && !you.seats.includes(asker)) {
      speak(asker, say("table.hinted"));
      announce(`${seatName(update, asker)} ${say("table.hinted")}`);
    }
    if (you.legal.length && (trick || undone || !before?.you.legal.length)) {
      announce(this.#scene.status);
      if (document.hidden || table.seats.filter((seat) => seat.person).length > 1) sound("turn");
    }
  }

  /**
   * @param {Update} update
   * @param {Trick} trick With the new card last.
   */
  async #showCard(update, trick) {
    const [seat, card] = trick.plays[trick.plays.length - 1];
    const byHand =
      update.you.seats.includes(seat) && !update.table.seats[seat].away && !this.#playingOut;
    if (!byHand) await this.#pause(this.#lastCardAt + paced(BETWEEN_CARDS) - performance.now());
    if (this.#rewinding) return;
    this.#lastCardAt = performance.now();
    sound("card");
    announce(say("table.plays", { name: seatName(update, seat), card }));
    if (trick.plays.length < trick.size) return;

    const taker = trick.taker ?? 0;
    this.shown = update;
    this.#scene.show(update, trick);
    announce(`${takesText(update, taker)}.`);
    if (trick.ten) {
      const key = `game.${isYou(update, taker) ? "you_" : ""}ten.${trick.ten}`;
      const text = say(key, { name: seatName(update, taker) });
      fill(
        byId("moment"),
        el("p", { class: trick.ten }, el("b", {}, `+${constants.honours.ten.points}`), text),
      );
      announce(text);
      sound(trick.ten);
    }
    await this.#pause(paced(TRICK_STAYS + (trick.ten === "caught" ? TEN_STAYS : 0)));
    fill(byId("moment"));
    await this.#pause(sweep(taker));
    clearSwept();
    this.#lastCardAt = performance.now() - paced(BETWEEN_CARDS) / 2;
  }

  get #playingOut() {
    return Boolean(this.shown?.you.playing_out);
  }

  /**
   * Nobody sees a hidden tab. A screen far behind the table hurries, as does one that plays out.
   * @param {number} time
   * @returns {Promise<void>}
   */
  async #pause(time) {
    if (time <= 0 || document.hidden || this.#rewinding) return;
    const behind = this.#queue.length > 2 * (this.shown?.table.seats.length ?? 0);
    await new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, behind || this.#playingOut ? time / 5 : time);
    });
  }
}
