// Entering one deal. A new deal's entries are kept until they are saved. A correction is kept only
// while its form is open: closing that cancels it.

import { button, chips, faultLine } from "../core/controls.js";
import { closeDialog, openDialog } from "../core/dialogs.js";
import { el } from "../core/render.js";
import { Draft } from "../core/storage.js";
import { constants, name, say } from "../core/words.js";
import { sideName } from "../table/names.js";
import { send, tableId, updates } from "../table/session.js";
import { inUnit, sharedOut } from "./counts.js";

/** @import { Action } from "../core/connection.js" */
/** @import { Enter, Pad, Refusal, Update } from "../core/types.js" */
/** @typedef {Required<Omit<Enter, "v" | "id" | "type">> & {open: boolean}} Entered `seq` is of the pad that the scorer saw. */

const HONOURS = Object.keys(constants.honours);
const update = () => /** @type {Update} */ (updates.latest);
const pad = () => /** @type {Pad} */ (update().table.pad);
/** @type {(deal: number) => Draft<Entered>} */
const kept = (deal) => new Draft(`pad.${tableId}.${deal}`);

/** Reopen the entry that was under way when the page went. */
export function resumeEntry() {
  for (let deal = pad().deals.length; deal >= 0; deal--) {
    const entered = kept(deal).get();
    if (entered?.open)
      return new Entry({ ...entered, seq: entered.seq || update().table.seq }).open();
  }
}

/** @param {number} deal */
export function openEntry(deal) {
  const { seq, totals } = update().table;
  const saved = pad().deals[deal];
  const { tricks: taken = totals.map(() => 0), long_trick = null, honours = {} } = saved ?? {};
  const begun = saved ? undefined : kept(deal).get();
  new Entry({ deal, unit: "tricks", taken, long_trick, honours, ...begun, seq, open: true }).open();
}

class Entry {
  #entered;
  #corrects;
  #fault = "";
  #overwrites = false;
  #sending = false;
  #shown = true;

  /** @param {Entered} entered */
  constructor(entered) {
    this.#entered = entered;
    this.#corrects = entered.deal < pad().deals.length;
  }

  async open() {
    const { deal } = this.#entered;
    this.#change({});
    const title = say(this.#corrects ? "pad.correct" : "pad.enter", { number: deal + 1 });
    const saved = await openDialog("entry", title, () => this.#view());
    this.#shown = false;
    if (saved || deal < pad().deals.length) kept(deal).clear();
    else this.#change({ open: false });
  }

  /** @param {Partial<Entered>} changes */
  #change(changes) {
    if (this.#sending && this.#shown) return;
    this.#entered = { ...this.#entered, ...changes };
    this.#fault = "";
    kept(this.#entered.deal).set(this.#entered);
  }

  /**
   * If the form is closed while the network is down, the entry is not sent later behind its back.
   * @param {Action} action
   */
  async #submit(action) {
    if (this.#sending) return;
    this.#sending = true;
    /** @param {Refusal} refusal */
    const refused = (refusal) => this.#refused(refusal, action);
    const accepted = await send(action, { refused, wanted: () => this.#shown }, this.#entered.seq);
    this.#sending = false;
    if (accepted && this.#shown) closeDialog("entry", true);
    else if (accepted) kept(this.#entered.deal).clear();
  }

  #save() {
    const { deal, unit, taken, long_trick, honours } = this.#entered;
    const missing = HONOURS.find((honour) => !(honour in honours));
    if (!missing) return this.#submit({ type: "enter", deal, unit, taken, long_trick, honours });
    this.#fault = say("pad.choose", { what: name("step", missing) });
  }

  /**
   * @param {Refusal} refusal
   * @param {Action} action
   */
  #refused({ code, fields, message }, action) {
    if (code === "pad_changed") {
      this.#entered.seq = update().table.seq; // the entries stay, and can now be saved knowingly
      this.#overwrites = action.type === "enter";
    }
    // The server knows a side only by its number.
    const who = { ...fields, name: sideName(update(), Number(fields.side) - 1) };
    const key = code === "pad_changed" && action.type === "undo" ? "strike_changed" : code;
    this.#fault = `pad.${key}` in constants.words ? say(`pad.${key}`, who) : message;
  }

  get #whole() {
    return this.#entered.unit === "tricks" ? pad().tricks : pad().cards;
  }

  #view() {
    const entered = this.#entered;
    const { setup } = update().table;
    /** @type {[number | null, string][]} */
    const sides = entered.taken.map((_, n) => [n, sideName(update(), n)]);
    const honours = HONOURS.map((honour) =>
      chips(
        name("step", honour),
        pad().undealt ? [...sides, [null, say("pad.undealt")]] : sides,
        entered.honours[honour],
        (side) => this.#change({ honours: { ...entered.honours, [honour]: side } }),
      ),
    );
    const left = this.#whole - entered.taken.reduce((sum, n) => sum + n);
    const fields = el(
      "div",
      { id: "entry-fields", class: "stack", inert: this.#sending },
      el("b", {}, say(`pad.${setup.honours}`)),
      honours,
      chips(
        say("pad.count_by"),
        /** @type {const} */ (["tricks", "cards"]).map((unit) => [unit, name("pad.unit", unit)]),
        entered.unit,
        (unit) => this.#change({ unit, ...inUnit(unit, entered, setup.players, pad().long_trick) }),
      ),
      sides.map(([, label], side) => this.#counter(side, label)),
      el("p", {}, say("pad.left", { n: left })),
      pad().long_trick &&
        entered.unit === "tricks" &&
        chips(say("pad.long_trick"), sides, entered.long_trick, (long_trick) =>
          this.#change({ long_trick }),
        ),
    );
    return el(
      "form",
      { class: "stack", onsubmit: () => this.#save() },
      fields,
      el(
        "div",
        { class: "stack pinned" },
        faultLine("fault", this.#fault),
        el("button", { class: "primary" }, say(this.#overwrites ? "pad.save_anyway" : "pad.save")),
      ),
      this.#corrects &&
        entered.deal === pad().deals.length - 1 &&
        button(say("pad.erase"), () => this.#submit({ type: "undo" })),
    );
  }

  /**
   * @param {number} side
   * @param {string} label
   */
  #counter(side, label) {
    const [id, { taken }] = [`taken-${side}`, this.#entered];
    const set = (/** @type {number} */ count) =>
      this.#change({ taken: sharedOut(taken, side, count, this.#whole) });
    /** @type {(sign: string, key: string, by: number) => import("../core/render.js").View} */
    const nudge = (sign, key, by) =>
      button(sign, () => set(Math.min(this.#whole, taken[side] + by)), {
        "aria-label": say(key, { name: label }),
        "data-repeat": true,
      });
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      set(target.valueAsNumber);
    return el(
      "div",
      { class: "counter" },
      el("label", { for: id }, label),
      nudge("−", "pad.fewer", -1),
      el("input", { id, type: "number", min: 0, value: taken[side], oninput }),
      nudge("+", "pad.more", 1),
    );
  }
}
