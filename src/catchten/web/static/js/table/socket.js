// The line to a table. It mends itself, and resends each command until the server answers it.

import { byId, toast } from "../dom.js";
import { say } from "../words.js";

/** @import { Command, Refusal, Update } from "../types.js" */

const PROTOCOL = 1;
const PING_EVERY = 10_000;
const ANSWER_WITHIN = 4000;

/** Not `randomUUID`, which a page served over plain HTTP lacks. */
function newId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");
}

/** @param {Refusal} refusal */
const tell = (refusal) => toast(refusal.message);

export class Line {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, {text: string, settle: (accepted: boolean) => void, refused: (refusal: Refusal) => void}>} */
  #unanswered = new Map();
  #failures = 0;
  #timer = 0;
  #url;
  #onUpdate;

  /**
   * @param {string} tableId
   * @param {(update: Update) => void} onUpdate
   */
  constructor(tableId, onUpdate) {
    this.#url = new URL(`api/tables/${tableId}/socket`, document.baseURI.replace(/^http/, "ws"));
    this.#onUpdate = onUpdate;
    this.#connect();
    // A phone that slept may hold a socket that looks open and is dead.
    const wake = () => document.hidden || this.#probe();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
  }

  /**
   * @param {Command} command
   * @param {number} seq Of the update that the command answers.
   * @param {(refusal: Refusal) => void} refused Shows why it was not accepted.
   * @returns {Promise<boolean>} Whether it was accepted.
   */
  send(command, seq, refused = tell) {
    const id = newId();
    const text = JSON.stringify({ v: PROTOCOL, id, seq, ...command });
    if (this.#socket?.readyState === WebSocket.OPEN) this.#expectAnswerTo(text);
    return new Promise((settle) => this.#unanswered.set(id, { text, settle, refused }));
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#after(2 * ANSWER_WITHIN, () => this.#lost());
    socket.onopen = () => {
      for (const { text } of this.#unanswered.values()) socket.send(text);
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
  }

  /** @param {any} message */
  #receive(message) {
    this.#after(PING_EVERY, () => this.#probe());
    if (message.type === "table") {
      this.#failures = 0;
      byId("connection").textContent = "";
      this.#onUpdate({ ...message, received: Date.now() });
    }
    if (message.code === "no_table" || message.code === "damaged")
      return this.#giveUp(message.message);
    const asked = this.#unanswered.get(message.id);
    if (message.type === "error" && message.code !== "stale") (asked?.refused ?? tell)(message);
    asked?.settle(message.type === "ack");
    this.#unanswered.delete(message.id);
  }

  #probe() {
    if (!this.#socket) this.#connect();
    else if (this.#socket.readyState === WebSocket.OPEN) this.#expectAnswerTo('{"type":"ping"}');
  }

  /** @param {string} text */
  #expectAnswerTo(text) {
    this.#socket?.send(text);
    this.#after(ANSWER_WITHIN, () => this.#lost());
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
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
