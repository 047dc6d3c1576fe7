// The cloth, with the seats round it and the trick on it: in play, in the lobby and in study.

import { card } from "../cards/cards.js";
import { classNames } from "../core/controls.js";
import { el, redraw } from "../core/render.js";
import { say } from "../core/words.js";
import { lastPlaceOf } from "./hand.js";
import { layOut } from "./layout.js";
import { flyIn } from "./motion.js";
import { seatName } from "./names.js";

/** @import { Child } from "../core/render.js" */
/** @import { Deal, Trick } from "../core/types.js" */
/** @import { Sight } from "./names.js" */
/** @typedef {{classes: (string | false | undefined)[], content: Child}} Plate What a seat shows. */

let made = 0;

export class Cloth {
  #key = ++made; // each measures an element of its own
  #size = { width: 0, height: 0, text: 1 };
  #prefix;

  /** @param {string} prefix For its ids, if the page has another cloth. */
  constructor(prefix = "") {
    this.#prefix = prefix;
  }

  /** @param {HTMLElement} felt */
  #watch = (felt) => {
    const measure = () => {
      const text = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
      this.#size = { width: felt.clientWidth, height: felt.clientHeight, text };
      redraw();
    };
    new ResizeObserver(() => felt.isConnected && measure()).observe(felt);
    measure();
  };

  /**
   * @param {Sight} sight
   * @param {object} shown
   * @param {(seat: number) => Plate} shown.plate
   * @param {number} shown.bottom The seat that is nearest.
   * @param {Deal} [shown.deal]
   * @param {Trick | null} [shown.taken] A complete trick, in place of the one being played.
   * @param {boolean} [shown.open] Whether the seats show their hands.
   * @param {boolean} [shown.everyone] Whether the nearest seat is shown as fully as the others.
   * @param {boolean} [shown.linked] Whether lines join the partners.
   * @param {Child[]} children
   */
  view(sight, { plate, bottom, deal, taken, open, everyone, linked }, ...children) {
    const { width, height, text } = this.#size;
    const players = sight.table.seats.length;
    const layout = layOut(width, height, players, { text, open, everyone });
    /** @type {(points: {x: number, y: number}[], seat: number) => Record<string, string>} */
    const at = (points, seat) => {
      const { x, y } = points[(seat - bottom + players) % players];
      return { "--x": `${x}px`, "--y": `${y}px` };
    };
    const seats = layout.seats.map((_, place) => {
      const seat = (bottom + place) % players;
      const { classes, content } = plate(seat);
      const own = { key: seat, "data-seat": seat, ...at(layout.seats, seat) };
      return el("li", { class: classNames("seat", ...classes), ...own }, content);
    });
    const next = !taken && deal && deal.turn !== null && at(layout.cards, deal.turn);
    const attributes = {
      id: `${this.#prefix}felt`,
      key: `cloth ${this.#key}`,
      class: classNames("felt", layout.portrait > 0 && "roomy", everyone && "everyone"),
      "--plate": `${layout.plate}px`,
      "--font": `${layout.font}px`,
      "--portrait": `${layout.portrait}px`,
      "--played": `${layout.card}px`,
      oncreate: this.#watch,
    };
    const emblem = { class: "emblem", viewBox: "-13 -13 26 28", "aria-hidden": "true" };
    return el(
      "div",
      attributes,
      el("svg", emblem, el("use", { href: "#deck-thistle" })),
      width > 0 && [
        linked && partnerLines(layout.seats, sight.table.setup.sides),
        el("ul", { "aria-label": say("table.players") }, seats),
        next && el("div", { class: "played next", ...next }),
        deal && trickOf(sight, deal, taken, this.#prefix, (seat) => at(layout.cards, seat)),
      ],
      children,
    );
  }
}

/**
 * The cards that have been played to a trick. Each flies in from its seat, or from the hand.
 * @param {Sight} sight
 * @param {Deal} deal
 * @param {Trick | null | undefined} taken
 * @param {string} prefix
 * @param {(seat: number) => Record<string, string>} place
 */
export function trickOf(sight, deal, taken, prefix = "", place = () => ({})) {
  const { plays = [], best, ten } = taken ?? deal.trick ?? {};
  const cards = plays.map(([seat, code], n) => {
    const oncreate = (/** @type {Element} */ element) => {
      const held = lastPlaceOf(code);
      const plate = element.closest(".felt")?.querySelector(`[data-seat="${seat}"]`);
      flyIn(element, held ?? plate, { scale: held ? 1 : 0.4 });
    };
    const classes = classNames(
      "played",
      plays[n - 1]?.[0] === seat && "second",
      ten === "caught" && code === `T${deal.turned[1]}` && "prize",
      !taken && plays.length > 1 && code === best && "ahead",
    );
    const face = card(code, {
      class: classNames("card", taken && code === best && "taking"),
      "aria-label": say("table.plays", { name: seatName(sight, seat), card: code }),
    });
    return el("div", { key: code, class: classes, oncreate, ...place(seat) }, face);
  });
  const group = { role: "group", "aria-label": say("table.trick") };
  return el("div", { id: `${prefix}trick`, class: "trick", ...group }, cards);
}

/**
 * @param {{x: number, y: number}[]} seats
 * @param {number} sides
 */
function partnerLines(seats, sides) {
  const lines = Array.from({ length: sides < seats.length ? sides : 0 }, (_, side) => {
    const own = seats.filter((_, seat) => seat % sides === side);
    return el("polygon", { points: own.map(({ x, y }) => `${x},${y}`).join(" ") });
  });
  return el("svg", { class: "partners", "aria-hidden": "true" }, lines);
}
