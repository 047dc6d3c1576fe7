// Entering one deal. The draft is kept in the browser at every tap, so a reload loses nothing.

import { button, byId, chips, dialog, el, fill } from "../dom.js";
import { prefer, prefs } from "../prefs.js";
import { sideNames } from "../table/names.js";
import { given, name, say } from "../words.js";

/** @import { Action } from "../connection.js" */
/** @import { Enter, Pad, Refusal, Update } from "../types.js" */
/** @typedef {Required<Omit<Enter, "v" | "id" | "seq" | "type">> & {table: string, open: boolean}} Draft */

const HONOURS = Object.keys(given.honours);

export class Entry {
  #table;
  #current;

  /**
   * @param {string} table
   * @param {() => Update} current
   * @param {(command: Action, refused: (refusal: Refusal) => void) => Promise<boolean>} send
   */
  constructor(table, current, send) {
    this.#table = table;
    this.#current = current;
    let sending = false;
    /** @param {Action} command */
    const submit = async (command) => {
      if (sending) return;
      sending = true;
      const accepted = await send(command, (refusal) => this.#complain(this.#explained(refusal)));
      sending = false;
      if (!accepted) return;
      prefer({ draft: null });
      dialog("entry").close();
    };
    byId("entry-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const { table: _, open: __, ...draft } = this.#draft;
      const missing = HONOURS.find((honour) => !(honour in draft.honours));
      if (missing) this.#complain(say("pad.choose", { what: name("step", missing) }));
      else submit({ type: "enter", ...draft });
    });
    byId("erase").addEventListener("click", () => submit({ type: "undo" }));
    dialog("entry").addEventListener("close", () => prefs.draft && this.#change({ open: false }));
  }

  get #draft() {
    return /** @type {Draft} */ (prefs.draft);
  }

  get #pad() {
    return /** @type {Pad} */ (this.#current().table.pad);
  }

  /** Reopen the entry that was under way when the page went. */
  resume() {
    const { draft } = prefs;
    if (draft?.table === this.#table && draft.open) this.open(draft.deal);
  }

  /** @param {number} deal */
  open(deal) {
    const { deals } = this.#pad;
    const kept = prefs.draft?.table === this.#table && prefs.draft.deal === deal && prefs.draft;
    const { tricks, long_trick = null, honours = {} } = deals[deal] ?? {};
    const taken = tricks ?? this.#current().table.totals.map(() => 0);
    /** @type {Draft} */
    const fresh = {
      table: this.#table,
      open: true,
      deal,
      unit: "tricks",
      taken,
      long_trick,
      honours,
    };
    prefer({ draft: { ...(kept || fresh), open: true } });
    byId("entry-title").textContent = say(deals[deal] ? "pad.correct" : "pad.enter", {
      number: deal + 1,
    });
    byId("erase").hidden = deal !== deals.length - 1;
    this.#change({});
    dialog("entry").showModal();
  }

  /** @param {string} message */
  #complain(message) {
    byId("fault").textContent = message;
  }

  /**
   * The server knows a side only by its number.
   * @param {Refusal} refusal
   */
  #explained({ code, fields, message }) {
    if (!(`pad.${code}` in given.words)) return message;
    return say(`pad.${code}`, {
      ...fields,
      name: sideNames(this.#current(), Number(fields.side) - 1).join(" + "),
    });
  }

  /** @param {Partial<Draft>} changes */
  #change(changes) {
    prefer({ draft: { ...this.#draft, ...changes } });
    byId("fault").textContent = "";
    this.#draw();
  }

  #draw() {
    const [draft, pad, update] = [this.#draft, this.#pad, this.#current()];
    /** @type {[number | null, string][]} */
    const sides = draft.taken.map((_, n) => [n, sideNames(update, n).join(" + ")]);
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
        (unit) => this.#change({ unit, taken: draft.taken.map(() => 0) }),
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

  get #whole() {
    return this.#draft.unit === "tricks" ? this.#pad.tricks : this.#pad.cards;
  }

  /**
   * With two sides, the other has the rest.
   * @param {number} side
   * @param {number} count
   */
  #sharedOut(side, count) {
    const own = Math.max(0, Math.min(this.#whole, Math.round(count) || 0));
    const { taken } = this.#draft;
    return taken.map((n, other) =>
      other === side ? own : taken.length === 2 ? this.#whole - own : n,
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
      prefer({ draft: { ...this.#draft, taken } });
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
        () => this.#change({ taken: this.#sharedOut(side, this.#draft.taken[side] + by) }),
        {
          "aria-label": say(key, { name: label }),
          "data-key": `${id} ${by}`,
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
