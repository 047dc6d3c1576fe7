// One still picture of the table, and the player's taps on it.

import { byId, el, fill } from "../core/dom.js";
import { guard } from "../core/guard.js";
import { paced, prefs } from "../core/prefs.js";
import { say } from "../core/words.js";
import { askForHint, drawAdvice } from "./advice.js";
import { drawBar, drawRace } from "./bar.js";
import { drawSeats, drawTrick, plateOf } from "./felt.js";
import { claimFocus, drawHand, heldCard, refuse, whenTapped } from "./hand.js";
import { drawMenu } from "./menu.js";
import { isYou, seatName, takesText } from "./names.js";
import { drawRecord } from "./record.js";
import { openSheet } from "./results.js";
import { chooseSeat, claimableSeats, drawClaim, watchingText } from "./seating.js";
import { announce, flagTab } from "./signals.js";
import { drawVote } from "./vote.js";
import { countdown, waitingText } from "./waiting.js";

/** @import { Send } from "../core/connection.js" */
/** @import { Deal, Trick, Update } from "../core/types.js" */

/**
 * Whether a bot stands in for the player. On a shared device, that is while it plays for one of them.
 * @param {Update} update
 */
function isAway({ table, you }) {
  const away = you.seats.filter((seat) => table.seats[seat].away);
  return (
    away.length > 0 && (away.length === you.seats.length || away.includes(table.deal?.turn ?? -1))
  );
}

export class Scene {
  /** @type {Update | undefined} */
  #update;
  /** @type {Trick | null} A complete trick that is being held on the table. */
  #taken = null;
  /** @type {string | null} Raised: waiting for a second tap, or on its way to the server. */
  #chosen = null;
  #sending = false;
  /** @type {number | null} On a shared device, the seat that has asked to see its cards. */
  #revealed = null;
  #handShown = "";
  #autoTimer = 0;
  #undos = 0; // in this deal
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    whenTapped((code) => this.#tap(code));
    byId("hint").addEventListener("click", () => {
      if (this.#update && this.#legal.length) askForHint(this.#update, () => this.#draw());
    });
    byId("play-out").addEventListener("click", () => {
      byId("hand").focus(); // the button is about to go
      this.#send({ type: "play_out" });
    });
    addEventListener("prefs", () => this.#draw());
    byId("cover").addEventListener("click", () => {
      this.#revealed = this.#chosen = null;
      this.#draw();
    });
  }

  /**
   * @param {Update} update
   * @param {Trick | null} taken
   */
  show(update, taken = null) {
    const before = this.#update?.table.deal;
    const deal = update.table.deal;
    if (taken || before?.turn !== deal?.turn || before?.number !== deal?.number) {
      this.#revealed = null;
    }
    if (taken || !update.you.legal.includes(this.#chosen ?? "")) this.#chosen = null;
    if (before?.number !== deal?.number) this.#undos = 0;
    else if (this.#update?.table.rewound_seq !== update.table.rewound_seq) this.#undos++;
    this.#update = update;
    this.#taken = taken;
    this.#draw();
  }

  /** The cards that may be played at this moment. */
  get #legal() {
    const { you, table } = /** @type {Update} */ (this.#update);
    const covered = you.seats.length > 1 && this.#revealed !== table.deal?.turn;
    return this.#taken || covered ? [] : you.legal;
  }

  #draw() {
    const update = this.#update;
    const deal = update?.table.deal;
    if (!update || !deal) return;
    const { you } = update;
    drawBar(update, deal, Boolean(this.#taken));
    if (!this.#taken) {
      drawRace(update);
      drawRecord(update, deal);
    }
    const advised = drawAdvice(update, this.#legal.length > 0);
    drawSeats(update, deal, this.#taken);
    drawTrick(update, this.#taken ?? deal.trick, heldCard);

    const seat = you.seats.length === 1 ? you.seats[0] : this.#revealed;
    const hand = `${deal.number} ${deal.hand_number}`;
    const waits = this.#taken && hand !== this.#handShown; // the next hand is not yet taken up
    const covered = deal.turn !== null && seat === null && you.seats.length > 0;
    drawHand({
      cards: seat === null || waits ? [] : (you.hands[seat] ?? []),
      backs: covered ? deal.cards_left[deal.turn ?? 0] : 0,
      trumps: deal.turned[1],
      legal: this.#legal,
      chosen: this.#chosen,
      advised,
      dealtFrom: !waits && hand !== this.#handShown ? plateOf(deal.dealer) : null,
    });
    if (!waits && hand !== this.#handShown && deal.turn !== null) guard();
    if (!waits) this.#handShown = hand;
    byId("cover").hidden = you.seats.length < 2 || this.#revealed === null;
    const settled = this.#legal.length && !this.#sending ? you.settled : null;
    byId("play-out").hidden = !settled;
    const { seconds_left, waiting, setup } = update.table;
    const clock =
      countdown(update, waiting?.seconds) ?? countdown(update, seconds_left, setup.timer);
    fill(byId("clock"), !this.#taken && clock);
    drawClaim(update, this.#send);
    this.#drawCall(update, deal);
    this.#setStatus(this.status, this.#legal.length > 0);
    drawMenu(update, this.#send);
    drawVote(update, this.#send);
    flagTab(you.legal.length > 0);
    claimFocus();

    clearTimeout(this.#autoTimer);
    // Not straight after an undo, which would then undo nothing.
    const undone = update.table.seq === update.table.rewound_seq && this.#undos > 0;
    if (
      prefs.auto_play &&
      update.table.undo === null &&
      !update.table.lesson &&
      this.#legal.length === 1 &&
      !undone &&
      !this.#sending
    ) {
      this.#autoTimer = setTimeout(() => this.#play(this.#legal[0]), paced(500));
    }
  }

  /** What is going on, in a line. */
  get status() {
    const update = /** @type {Update} */ (this.#update);
    const { table, you } = update;
    const deal = /** @type {Deal} */ (table.deal);
    if (this.#taken) return takesText(update, this.#taken.taker ?? 0);
    if (table.waiting) return waitingText(update);
    if (deal.turn === null || !deal.trick) return "";
    if (you.playing_out) return say("table.playing_out");
    const name = seatName(update, deal.turn);
    const long = deal.trick.size > table.seats.length;
    if (!this.#legal.length) {
      if (you.legal.length && !table.seats[deal.turn].away) return say("table.pass_to", { name });
      if (isAway(update)) return say("table.stood_in");
      if (long) return say("table.long_trick");
      return update.warming && table.attempt
        ? say("table.warming")
        : say("table.turn_of", { name });
    }
    if (this.#chosen && !this.#sending) return say("table.tap_again", { card: this.#chosen });
    if (you.settled) return `${say("table.your_turn")}: ${say(`table.settled.${you.settled}`)}`;
    if (long && deal.turn === deal.dealer) return say("table.two_cards");
    const who = isYou(update, deal.turn) ? "" : `${name} · `;
    if (long) return `${who}${say("table.your_turn")} · ${say("table.long_trick")}`;
    if (!you.why) return who + say(deal.trick.plays.length ? "table.your_turn" : "table.your_lead");
    return (
      who +
      say(you.why.code === "must_follow" ? "table.follow" : "table.must_trump", { ...you.why })
    );
  }

  /**
   * @param {string} text
   * @param {boolean} urgent
   */
  #setStatus(text, urgent) {
    byId("status").textContent = text;
    byId("status").className = urgent ? "urgent" : "";
  }

  /**
   * The one button that may lie over the hand.
   * @param {Update} update
   * @param {Deal} deal
   */
  #drawCall(update, deal) {
    const { you } = update;
    const call = byId("call");
    /** @type {[string, () => unknown] | null} */
    let offer = null;
    if (deal.turn === null) offer = this.#taken ? null : [say("table.scores"), openSheet];
    else if (isAway(update)) {
      offer = [say("table.back"), () => this.#send({ type: "back" })];
    } else if (you.legal.length && !this.#legal.length && !this.#taken) {
      const reveal = () => {
        this.#revealed = deal.turn;
        this.#draw();
      };
      offer = [say("table.reveal", { name: seatName(update, deal.turn) }), reveal];
    } else if (claimableSeats(update).length) {
      offer = [say("table.claim"), () => chooseSeat(update, this.#send)];
    }
    const appears = call.hidden && offer;
    call.hidden = !offer;
    if (offer) [call.textContent, call.onclick] = offer;
    if (appears) {
      call.focus();
      guard();
    }
    if (!you.seats.length) fill(byId("hand"), el("p", { class: "watching" }, watchingText(update)));
  }

  /** @param {string} code */
  #tap(code) {
    const update = this.#update;
    if (!update || this.#sending) return;
    if (!this.#legal.includes(code)) {
      const { why } = update.you;
      const reason =
        this.#legal.length && why ? say(`why.${why.code}`, { ...why }) : say("why.wait");
      refuse(code);
      this.#setStatus(reason, true);
      announce(reason);
    } else if (prefs.confirm_play && this.#chosen !== code) {
      this.#chosen = code;
      this.#draw();
      announce(this.status);
    } else this.#play(code);
  }

  /** @param {string} card */
  async #play(card) {
    this.#chosen = card;
    this.#sending = true;
    guard();
    this.#draw();
    await this.#send({ type: "play", card });
    this.#chosen = null;
    this.#sending = false;
    this.#draw();
  }
}
