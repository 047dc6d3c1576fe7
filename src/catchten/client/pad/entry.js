// Entering one deal. A new deal's entries are kept until they are saved. A correction is kept only
// while its form is open: closing that cancels it.

import { button, byId, chips, dialog, el, fill } from "../core/dom.js";
import { showFault } from "../core/notices.js";
import { Draft } from "../core/storage.js";
import { constants, name, say } from "../core/words.js";
import { sideName } from "../table/names.js";

/** @import { Action, Connection } from "../core/connection.js" */
/** @import { Enter, Pad, Refusal, Update } from "../core/types.js" */
/** @typedef {Required<Omit<Enter, "v" | "id" | "type">> & {open: boolean}} Entered `seq` is of the pad that the scorer saw. */

const HONOURS = Object.keys(constants.honours);

export class Entry {
  #table;
  #current;
  /** @type {Entered | undefined} */
  #entered;

  /**
   * @param {string} table
   * @param {() => Update} current
   * @param {Connection} connection
   */
  constructor(table, current, connection) {
    this.#table = table;
    this.#current = current;
    /** @param {Action} action */
    const submit = async (action) => {
      const { deal, seq } = this.#draft;
      byId("entry-fields").inert = true;
      const accepted = await connection.send(action, seq, {
        refused: (refusal) => this.#refused(refusal, action),
      });
      byId("entry-fields").inert = false;
      if (!accepted) return;
      this.#kept(deal).clear();
      if (this.#entered?.deal !== deal) return;
      this.#entered = undefined;
      dialog("entry").close();
    };
    byId("entry-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const { deal, unit, taken, long_trick, honours } = this.#draft;
      const missing = HONOURS.find((honour) => !(honour in honours));
      if (missing)
        showFault("fault", { message: say("pad.choose", { what: name("step", missing) }) });
      else submit({ type: "enter", deal, unit, taken, long_trick, honours });
    });
    byId("erase").addEventListener("click", () => submit({ type: "undo" }));
    dialog("entry").addEventListener("close", () => {
      const entered = this.#entered;
      if (!entered || dialog("entry").open) return;
      if (entered.deal < this.#pad.deals.length) this.#kept(entered.deal).clear();
      else this.#keep({ open: false });
    });
  }

  /**
   * @param {number} deal
   * @returns {Draft<Entered>}
   */
  #kept(deal) {
    return new Draft(`pad.${this.#table}.${deal}`);
  }

  get #draft() {
    return /** @type {Entered} */ (this.#entered);
  }

  get #pad() {
    return /** @type {Pad} */ (this.#current().table.pad);
  }

  /** Reopen the entry that was under way when the page went. */
  resume() {
    for (let deal = this.#pad.deals.length; deal >= 0; deal--) {
      const kept = this.#kept(deal).get();
      if (kept?.open) return this.#show({ ...kept, seq: kept.seq || this.#current().table.seq });
    }
  }

  /** @param {number} deal */
  open(deal) {
    const { seq, totals } = this.#current().table;
    const saved = this.#pad.deals[deal];
    const { tricks: taken = totals.map(() => 0), long_trick = null, honours = {} } = saved ?? {};
    const begun = saved ? undefined : this.#kept(deal).get();
    this.#show({ deal, unit: "tricks", taken, long_trick, honours, ...begun, seq, open: true });
  }

  /** @param {Entered} entered */
  #show(entered) {
    const { deals } = this.#pad;
    this.#entered = entered;
    byId("entry-title").textContent = say(deals[entered.deal] ? "pad.correct" : "pad.enter", {
      number: entered.deal + 1,
    });
    byId("save").textContent = say("pad.save");
    byId("erase").hidden = entered.deal !== deals.length - 1;
    this.#change({});
    if (!dialog("entry").open) dialog("entry").showModal();
  }

  /**
   * @param {Refusal} refusal
   * @param {Action} action
   */
  #refused(refusal, action) {
    if (refusal.code === "pad_changed") {
      // The entries stay, and can now be saved knowingly.
      this.#show({ ...this.#draft, seq: this.#current().table.seq });
      if (action.type === "undo") return showFault("fault", { message: say("pad.strike_changed") });
      byId("save").textContent = say("pad.save_anyway");
    }
    showFault("fault", { message: this.#explained(refusal) });
  }

  /**
   * The server knows a side only by its number.
   * @param {Refusal} refusal
   */
  #explained({ code, fields, message }) {
    if (!(`pad.${code}` in constants.words)) return message;
    return say(`pad.${code}`, {
      ...fields,
      name: sideName(this.#current(), Number(fields.side) - 1),
    });
  }

  /** @param {Partial<Entered>} changes */
  #keep(changes) {
    this.#entered = { ...this.#draft, ...changes };
    this.#kept(this.#entered.deal).set(this.#entered);
  }

  /** @param {Partial<Entered>} changes */
  #change(changes) {
    this.#keep(changes);
    byId("fault").textContent = "";
    this.#draw();
  }

  #draw() {
    const [draft, pad, update] = [this.#draft, this.#pad, this.#current()];
    /** @type {[number | null, string][]} */
    const sides = draft.taken.map((_, n) => [n, sideName(update, n)]);
    const honours = HONOURS.map((honour) =>
      chips(
        name("step", honour),
        pad.undealt ? [...sides, [null, say("pad.undealt")]] : sides,
        draft.honours[honour],
        (side) => this.#change({ honours: { ...draft.honours, [honour]: side } }),
      ),
    );
    const left = this.#whole - draft.taken.reduce((sum, n) => sum + n);
    fill(
      byId("entry-fields"),
      el("b", {}, say(`pad.${update.table.setup.honours}`)),
      ...honours,
      chips(
        say("pad.count_by"),
        /** @type {const} */ (["tricks", "cards"]).map((unit) => [unit, name("pad.unit", unit)]),
        draft.unit,
        (unit) => this.#change({ unit, ...this.#inUnit(unit) }),
      ),
      ...sides.map(([, label], side) => this.#counter(side, label)),
      el("p", { id: "left" }, say("pad.left", { n: left })),
      pad.long_trick &&
        draft.unit === "tricks" &&
        chips(say("pad.long_trick"), sides, draft.long_trick, (long_trick) =>
          this.#change({ long_trick }),
        ),
    );
  }

  /** @param {Entered["unit"]} unit The other one. */
  #inUnit(unit) {
    const [{ taken, long_trick }, { players }] = [this.#draft, this.#current().table.setup];
    if (unit === "cards") {
      return { taken: taken.map((n, side) => n * players + Number(n > 0 && side === long_trick)) };
    }
    const odd = this.#pad.long_trick ? taken.findIndex((n) => n % players) : -1;
    return { taken: taken.map((n) => Math.floor(n / players)), long_trick: odd < 0 ? null : odd };
  }

  get #whole() {
    return this.#draft.unit === "tricks" ? this.#pad.tricks : this.#pad.cards;
  }

  /**
   * With two sides, the other has the rest.
   * @param {number} side
   * @param {number} count
   */
  #sharedOut(side, count) {
    const own = Math.max(0, Math.round(count) || 0); // too many is for the server to refuse
    const { taken } = this.#draft;
    return taken.map((n, other) =>
      other === side ? own : taken.length === 2 ? Math.max(0, this.#whole - own) : n,
    );
  }

  /**
   * @param {number} side
   * @param {string} label
   */
  #counter(side, label) {
    const id = `taken-${side}`;
    const input = el("input", {
      id,
      type: "number",
      min: 0,
      value: this.#draft.taken[side],
      "data-key": id,
    });
    // Typing must not redraw the field under the caret.
    input.addEventListener("input", () => {
      const taken = this.#sharedOut(side, input.valueAsNumber);
      this.#keep({ taken });
      for (const [n, value] of taken.entries()) {
        if (n !== side) Object.assign(byId(`taken-${n}`), { value });
      }
      byId("left").textContent = say("pad.left", {
        n: this.#whole - taken.reduce((sum, n) => sum + n),
      });
    });
    /** @type {(sign: string, key: string, by: number) => HTMLElement} */
    const nudge = (sign, key, by) =>
      button(
        sign,
        () =>
          this.#change({
            taken: this.#sharedOut(side, Math.min(this.#whole, this.#draft.taken[side] + by)),
          }),
        {
          "aria-label": say(key, { name: label }),
          "data-key": `${id} ${by}`,
          "data-repeat": true,
        },
      );
    const name = el("label", { for: id }, label);
    return el(
      "div",
      { class: "counter" },
      name,
      nudge("−", "pad.fewer", -1),
      input,
      nudge("+", "pad.more", 1),
    );
  }
}
