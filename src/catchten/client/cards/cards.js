// Cards from the drawings of deck.svg, which every page has in it.

import { courts, prefs } from "../core/prefs.js";
import { el } from "../core/render.js";
import { constants, name } from "../core/words.js";

/** @import { Attributes, Child } from "../core/render.js" */

/**
 * What stands in the corner of a card of this rank.
 * @param {string} rank
 */
export const index = (rank) => (rank === "T" ? "10" : (courts()["JQK".indexOf(rank)] ?? rank));

/** @type {(id: string, attributes?: Attributes) => Child} */
const part = (id, attributes) => el("use", { href: `#deck-${id}`, ...attributes });

/**
 * In large print the rank and the suit can be read from either the top or the left of a card.
 * @param {string} code
 */
export function drawing(code) {
  const [rank, suit] = code;
  const parts = prefs.large_print
    ? [
        part(`glyph-${index(rank)}`, { class: "glyph", transform: "translate(-2 -4) scale(1.7)" }),
        part(`suit-${suit}`, { transform: "translate(50 8) scale(.43)" }),
        part(`suit-${suit}`, { transform: "translate(5 59) scale(.33)" }),
        "JQK".includes(rank)
          ? part(`court-${rank}`, { transform: "translate(33 48) scale(.66)" })
          : part(`glyph-${index(rank)}`, { class: "glyph", transform: "rotate(180 50 70)" }),
      ]
    : [part(`face-${code}`), part(`index-${index(rank)}`, { class: "index" })];
  return el("svg", { viewBox: "0 0 100 140" }, parts);
}

/**
 * @param {string} code
 * @param {Attributes} attributes
 * @param {Child[]} marks
 */
export function card(code, attributes = {}, ...marks) {
  const own = { "data-card": code, "data-suit": code[1], role: "img" };
  const all = { class: "card", ...own, "aria-label": name("card", code), ...attributes };
  return el("span", all, drawing(code), ...marks);
}

/**
 * What a card scores as an honour.
 * @param {string} code
 * @param {string} trumps
 */
export const worth = (code, trumps) =>
  Object.values(constants.honours).find(({ rank }) => rank + trumps === code)?.points ?? 0;

/**
 * A card in a line of text.
 * @param {string} code
 */
export function shortName(code) {
  const attributes = { class: "short-name", "data-suit": code[1], role: "img" };
  return el("b", { ...attributes, "aria-label": name("card", code) }, index(code[0]), pip(code[1]));
}

export function back() {
  const art = el("svg", { viewBox: "0 0 100 140" }, part("back"));
  return el("span", { class: "card", "aria-hidden": "true" }, art);
}

/** @param {string} suit */
export function pip(suit) {
  const attributes = { viewBox: "0 0 100 100", "data-suit": suit, "aria-hidden": "true" };
  return el("svg", { class: "pip", ...attributes }, part(`suit-${suit}`));
}

/**
 * An honour as a small token.
 * @param {string} rank
 */
export function honour(rank) {
  return el("b", { class: "honour", role: "img", "aria-label": name("rank", rank) }, index(rank));
}
