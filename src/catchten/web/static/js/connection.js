// The connection to a table. It mends itself, and resends each command until it is answered.

import { byId, toast } from "./dom.js";
import { openChannel } from "./transport.js";
import { say } from "./words.js";

/** @import { Command, Message, Refusal, Update } from "./types.js" */
/** @typedef {Command extends infer C ? C extends unknown ? Omit<C, "v" | "id" | "seq"> : never : never} Action */
/** @typedef {(action: Action) => Promise<boolean>} Send Resolves to whether it was accepted. */

const PROTOCOL = 1;
const PING_EVERY = 10_000;
const ANSWER_WITHIN = 4000;
const FINAL = ["no_table", "damaged", "no_watching"];

/** Not `randomUUID`, which a page served over plain HTTP lacks. */
function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");
}

/** @param {Refusal} refusal */
const tell = (refusal) => toast(refusal.message);

/** @type {WeakMap<Update, number>} */
const arrivals = new WeakMap();

/**
 * The seconds since an update arrived.
 * @param {Update} update
 */
export const ageOf = (update) => (Date.now() - (arrivals.get(update) ?? 0)) / 1000;

export class Connection {
  /** @type {import("./transport.js").Channel | undefined} */
  #channel;
  #open = false;
  /** @type {Map<string, {text: string, settle: (accepted: boolean) => void, refused: (refusal: Refusal) => void}>} */
  #unanswered = new Map();
  #failures = 0;
  #timer = 0;
  #tableId;
  #onUpdate;

  /**
   * @param {string} tableId
   * @param {(update: Update) => void} onUpdate
   */
  constructor(tableId, onUpdate) {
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
   * @param {Action} command
   * @param {number} seq Of the update that the command answers.
   * @param {(refusal: Refusal) => void} refused Shows why it was not accepted.
   * @returns {Promise<boolean>} Whether it was accepted.
   */
  send(command, seq, refused = tell) {
    const id = newId();
    const text = JSON.stringify({ v: PROTOCOL, id, seq, ...command });
    if (this.#open) this.#expectAnswerTo(text);
    return new Promise((settle) => this.#unanswered.set(id, { text, settle, refused }));
  }

  #connect() {
    this.#after(2 * ANSWER_WITHIN, () => this.#lost());
    this.#channel = openChannel(this.#tableId, {
      open: () => {
        this.#open = true;
        for (const { text } of this.#unanswered.values()) this.#channel?.send(text);
      },
      message: (text) => this.#receive(JSON.parse(text)),
      lost: () => this.#lost(),
    });
  }

  /** @param {Message} message */
  #receive(message) {
    this.#after(PING_EVERY, () => this.#probe());
    if (message.type === "table") {
      this.#failures = 0;
      byId("connection").textContent = "";
      arrivals.set(message, Date.now());
      this.#onUpdate(message);
    }
    if (message.type !== "ack" && message.type !== "error") return;
    const asked = this.#unanswered.get(message.id ?? "");
    if (message.type === "error") {
      if (FINAL.includes(message.code)) return this.#giveUp(message.message);
      if (message.code !== "stale") (asked?.refused ?? tell)(message);
    }
    asked?.settle(message.type === "ack");
    this.#unanswered.delete(message.id ?? "");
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
    byId("connection").textContent = cause;
  }

  #lost() {
    this.#hangUp();
    if (this.#failures++) byId("connection").textContent = say("table.reconnecting");
    // At random, so that a restarted server is not met by everyone at once.
    const wait = Math.min(200 * 2 ** (this.#failures - 1), 4000) * (0.5 + Math.random());
    this.#after(wait, () => this.#connect());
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
