// The connection to a table. It mends itself, and resends each command until it is answered.

import { noteArrival } from "./clock.js";
import { showWait, toast } from "./notices.js";
import { redraw } from "./render.js";
import { backoff, newId } from "./retry.js";
import { openChannel } from "./transport.js";
import { say } from "./words.js";

/** @import { Callbacks } from "./api.js" */
/** @import { Command, Message, Refusal, Update } from "./types.js" */
/** @typedef {Command extends infer C ? C extends unknown ? Omit<C, "v" | "id" | "seq"> : never : never} Action */
/** @typedef {(refusal: Refusal) => void} Refused Shows why a command was not accepted. */
/** @typedef {(action: Action, callbacks?: Callbacks) => Promise<boolean>} Send Resolves to whether it was accepted. */
/** @typedef {{action: string, text: string, refused: Refused, wanted: () => boolean, resolve: (accepted: boolean) => void, promise: Promise<boolean>}} Asked */

const PROTOCOL = 1;
const PING_EVERY = 10_000;
const ANSWER_WITHIN = 4000;
const GONE = ["no_table", "signed_out"]; // the page is out of date too
const FINAL = [...GONE, "damaged", "no_watching", "sealed_deal"];

/** @type {Refused} */
const tell = (refusal) => toast(refusal.message);

export class Connection {
  /** @type {import("./transport.js").Channel | undefined} */
  #channel;
  #open = false;
  /** @type {Map<string, Asked>} */
  #unanswered = new Map();
  #failures = 0;
  #timer = 0;
  #tableId;
  #onUpdate;
  #screen;

  /**
   * @param {string} tableId
   * @param {(update: Update) => void} onUpdate
   * @param {boolean} screen Whether it is for a big screen, which is nobody at the table.
   */
  constructor(tableId, onUpdate, screen = false) {
    this.#screen = screen;
    this.#tableId = tableId;
    this.#onUpdate = onUpdate;
    this.#connect();
    // A phone that slept may hold a socket that looks open and is dead.
    const wake = () => document.hidden || this.#probe();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
  }

  /**
   * An action that is still unanswered is not sent a second time.
   * @param {Action} command
   * @param {number} seq Of the update that the command answers.
   * @param {Callbacks} callbacks
   * @returns {Promise<boolean>} Whether it was accepted.
   */
  send(command, seq, { refused = tell, wanted = () => true } = {}) {
    const [id, action] = [newId(), JSON.stringify(command)];
    const twin = [...this.#unanswered.values()].find((asked) => asked.action === action);
    if (twin) return twin.promise;
    const text = JSON.stringify({ v: PROTOCOL, id, seq, ...command });
    /** @type {Asked["resolve"]} */
    let resolve = () => {};
    const promise = new Promise((settle) => {
      resolve = settle;
    });
    const asked = { action, text, refused, wanted, resolve, promise };
    this.#unanswered.set(id, asked);
    if (this.#open) this.#expectAnswerTo(text);
    const late = setTimeout(() => showWait(asked, say("page.waiting")), 1500);
    return asked.promise.finally(() => {
      clearTimeout(late);
      showWait(asked);
    });
  }

  #connect() {
    this.#after(2 * ANSWER_WITHIN, () => this.#lost());
    this.#channel = openChannel(this.#tableId, {
      screen: this.#screen,
      open: () => {
        this.#open = true;
        for (const [id, { text, wanted, resolve }] of this.#unanswered) {
          if (wanted()) this.#channel?.send(text);
          else if (this.#unanswered.delete(id)) resolve(false);
        }
      },
      message: (text) => this.#receive(JSON.parse(text)),
      lost: () => this.#lost(),
    });
  }

  /** @param {Message} message */
  #receive(message) {
    this.#after(PING_EVERY, () => this.#probe());
    if (message.type === "table") {
      if (this.#failures) dispatchEvent(new Event("reconnected"));
      this.#failures = 0;
      showWait(this);
      noteArrival(message);
      this.#onUpdate(message);
      redraw();
    }
    if (message.type !== "ack" && message.type !== "error") return;
    const id = message.id ?? "";
    const asked = this.#unanswered.get(id);
    if (message.type === "error") {
      if (GONE.includes(message.code)) setTimeout(() => location.reload(), 2500);
      if (FINAL.includes(message.code)) return this.#giveUp(message.message);
      if (asked && message.code === "storage") {
        showWait(asked, message.message);
        setTimeout(() => this.#unanswered.has(id) && this.#channel?.send(asked.text), 2000);
        return;
      }
      if (message.code !== "stale") (asked?.refused ?? tell)(message);
    }
    asked?.resolve(message.type === "ack");
    this.#unanswered.delete(id);
  }

  #probe() {
    if (!this.#channel) this.#connect();
    else if (this.#open) this.#expectAnswerTo('{"type":"ping"}');
  }

  /** @param {string} text */
  #expectAnswerTo(text) {
    this.#channel?.send(text);
    this.#after(ANSWER_WITHIN, () => this.#lost());
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#channel?.close();
    this.#channel = undefined;
    this.#open = false;
  }

  /** @param {string} cause Trying again would not mend it. */
  #giveUp(cause) {
    this.#hangUp();
    showWait(this, cause);
  }

  #lost() {
    this.#hangUp();
    if (this.#failures++) showWait(this, say("table.reconnecting"));
    this.#after(backoff(this.#failures), () => this.#connect());
  }

  /**
   * @param {number} delay
   * @param {() => void} then
   */
  #after(delay, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, delay);
  }
}
