// Cards from the drawings of deck.svg, which every page has in it.

import { el, svg } from "../core/dom.js";
import { courts, prefs } from "../core/prefs.js";
import { name } from "../core/words.js";

/**
 * What stands in the corner of a card of this rank.
 * @param {string} rank
 */
function index(rank) {
  return rank === "T" ? "10" : (courts()["JQK".indexOf(rank)] ?? rank);
}

/** @param {string} id */
const part = (id) => `#deck-${id}`;

/** @param {string} code */
export function card(code) {
  return el(
    "span",
    {
      class: "card",
      "data-card": code,
      "data-suit": code[1],
      role: "img",
      "aria-label": name("card", code),
    },
    svg(
      "svg",
      { viewBox: "0 0 100 140" },
      svg("use", { href: part(`face-${code}`) }),
      svg("use", { class: "index", href: part(`index-${index(code[0])}`) }),
    ),
  );
}

/**
 * A card in a line of text.
 * @param {string} code
 */
export function shortName(code) {
  const attributes = { class: "short-name", "data-suit": code[1], role: "img" };
  return el("b", { ...attributes, "aria-label": name("card", code) }, index(code[0]), pip(code[1]));
}

export function back() {
  const art = svg("svg", { viewBox: "0 0 100 140" }, svg("use", { href: part("back") }));
  return el("span", { class: "card", "aria-hidden": "true" }, art);
}

/** @param {string} suit */
export function pip(suit) {
  const attributes = {
    class: "pip",
    viewBox: "0 0 100 100",
    "data-suit": suit,
    "aria-hidden": "true",
  };
  return svg("svg", attributes, svg("use", { href: part(`suit-${suit}`) }));
}

/**
 * An honour as a small token.
 * @param {string} rank
 */
export function honour(rank) {
  return el("b", { class: "honour", role: "img", "aria-label": name("rank", rank) }, index(rank));
}

/** Bring the cards on the page into line with the settings. */
export function restyle() {
  document.body.classList.toggle("four-colour", prefs.four_colours);
  for (const corner of document.querySelectorAll(".card .index")) {
    const code = corner.closest(".card")?.getAttribute("data-card") ?? "";
    corner.setAttribute("href", part(`index-${index(code[0])}`));
  }
}
