// The cards in the player's hand: one tab stop, with the arrow keys to move along it.

import { back, card, worth } from "../cards/cards.js";
import { classNames } from "../core/controls.js";
import { el } from "../core/render.js";
import { name, say } from "../core/words.js";
import { flyIn } from "./motion.js";

/** @import { Child } from "../core/render.js" */

/** @type {{code: string, place: DOMRect} | null} The card that has just left the hand. */
let gone = null;
let focused = "";
let arriving = 0; // cards, in this drawing

/**
 * Where a card lay, if it has just left the hand.
 * @param {string} code
 */
export const lastPlaceOf = (code) => (gone?.code === code ? gone.place : null);

/**
 * @param {object} state
 * @param {string} [state.id]
 * @param {string[]} state.cards
 * @param {string} state.trumps
 * @param {number} [state.backs] How many more to show face down.
 * @param {string[]} [state.legal] Empty out of turn.
 * @param {Record<string, string | false>} [state.marks] By card: "chosen", "advised", "better" or "worse".
 * @param {string} [state.dealt] When this changes, the cards are dealt afresh.
 * @param {(code: string) => unknown} [state.tap]
 * @param {Child} note To show in place of cards.
 */
export function hand(state, note = null) {
  const { id = "hand", cards, trumps, backs = 0, legal = [], marks = {}, dealt = "", tap } = state;
  const stop = cards.includes(focused)
    ? focused
    : (cards.find((c) => legal.includes(c)) ?? cards[0]);
  arriving = 0;
  const held = cards.map((code) => {
    const [points, trump, mark] = [worth(code, trumps), code[1] === trumps, marks[code]];
    const sign = mark === "better" ? "✓" : mark === "worse" && "✗";
    const playable = legal.includes(code);
    const label = [
      name("card", code),
      trump && say("table.trump"),
      points && name("points", points),
      sign && name("review.mark", `${mark}`),
    ];
    const classes = [trump && "trump", playable ? "legal" : legal.length > 0 && "illegal", mark];
    const attributes = {
      type: "button",
      key: `${dealt} ${code}`,
      class: classNames(...classes),
      tabindex: code === stop ? 0 : -1,
      "data-held": code,
      "data-repeat": true,
      "aria-label": label.filter(Boolean).join(", "),
      "aria-disabled": `${!playable}`,
      onclick: () => tap?.(code),
      onfocus: () => {
        focused = code;
      },
      oncreate: arrive,
      onremove: leave,
    };
    const face = card(
      code,
      { "aria-hidden": "true" },
      points > 0 && el("b", { class: "worth" }, points),
    );
    return el("button", attributes, face, sign && el("i", { class: "mark" }, sign));
  });
  const toolbar = { role: "toolbar", tabindex: -1, "aria-label": say("table.hand") };
  return el(
    "div",
    { id, class: "hand", ...toolbar, onkeydown: moveAlong },
    held,
    Array.from({ length: backs }, () => el("span", {}, back())),
    note,
  );
}

/** @param {HTMLElement} element */
function arrive(element) {
  const cloth = element.closest(".table")?.querySelector(".felt");
  flyIn(element, cloth, { scale: 0.4, delay: 35 * arriving++ });
}

/** @param {HTMLElement} element */
function leave(element) {
  gone = { code: element.dataset.held ?? "", place: element.getBoundingClientRect() };
  const [row, next] = [
    element.parentElement,
    element.nextElementSibling ?? element.previousElementSibling,
  ];
  const hadFocus = element === document.activeElement;
  queueMicrotask(() => {
    gone = null;
    const heir = next?.isConnected && next instanceof HTMLButtonElement ? next : row;
    if (hadFocus && document.activeElement === document.body) heir?.focus({ preventScroll: true });
  });
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function moveAlong(event) {
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const at = buttons.findIndex((element) => element.matches(":focus"));
  const last = buttons.length - 1;
  const to = {
    ArrowLeft: at > 0 ? at - 1 : last,
    ArrowRight: at < last ? at + 1 : 0,
    Home: 0,
    End: last,
  }[event.key];
  if (to === undefined || !buttons[to]) return;
  event.preventDefault();
  buttons[to].focus();
}

let keyboard = false;
addEventListener("keydown", () => {
  keyboard = true;
});
addEventListener("pointerdown", () => {
  keyboard = false;
});

/**
 * Bring the keyboard to the hand, if it is in use and not at work elsewhere.
 * @param {string} [code] A card to bring it to, wherever it is.
 */
export function claimFocus(code) {
  if (!keyboard || (!code && document.activeElement !== document.body)) return;
  const wanted = code ? `#hand [data-held="${code}"]` : "#hand button";
  const found = document.querySelector(wanted) ?? document.getElementById("hand");
  if (found instanceof HTMLElement) found.focus({ preventScroll: true });
}
