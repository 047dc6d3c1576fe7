// The cards in the player's hand: one tab stop, with the arrow keys to move along it.

import { back, card } from "../cards/cards.js";
import { byId, el } from "../core/dom.js";
import { name, say } from "../core/words.js";
import { flyIn, shake } from "./motion.js";

const hand = byId("hand");
/** @type {Map<string, HTMLButtonElement>} */
const held = new Map();
/** @type {(code: string) => void} */
let onTap = () => {};

/** @param {(code: string) => void} handler */
export function whenTapped(handler) {
  onTap = handler;
}

/** @param {string} code */
export function heldCard(code) {
  return held.get(code)?.firstElementChild;
}

/** @param {string} code */
export function refuse(code) {
  const element = held.get(code);
  if (element) shake(element);
}

/**
 * @param {object} state
 * @param {[string, number][]} state.cards Each with its points.
 * @param {number} state.backs How many cards to show face down.
 * @param {string} state.trumps
 * @param {string[]} state.legal Empty out of turn.
 * @param {string | null} state.chosen
 * @param {string | null} state.advised
 * @param {Element | null} state.dealtFrom
 */
export function drawHand({ cards, backs, trumps, legal, chosen, advised, dealtFrom }) {
  const hadFocus = hand.contains(document.activeElement);
  const focusedAt = [...hand.children].findIndex((child) => child.matches(":focus"));
  for (const child of [...hand.children]) {
    const code = child.getAttribute("data-held") ?? "";
    if (!dealtFrom && cards.some((one) => one[0] === code)) continue;
    child.remove();
    held.delete(code);
  }
  for (const [n, [code, points]] of cards.entries()) {
    const element = held.get(code) ?? make(code, points, code[1] === trumps);
    if (hand.children[n] !== element) hand.insertBefore(element, hand.children[n] ?? null);
    const playable = legal.includes(code);
    element.classList.toggle("legal", playable);
    element.classList.toggle("illegal", legal.length > 0 && !playable);
    element.classList.toggle("chosen", code === chosen);
    element.classList.toggle("advised", code === advised);
    element.ariaDisabled = String(!playable);
  }
  hand.append(...Array.from({ length: backs }, () => el("span", {}, back())));

  const buttons = [...hand.querySelectorAll("button")];
  if (dealtFrom) {
    for (const [n, element] of buttons.entries())
      flyIn(element, dealtFrom, { scale: 0.4, delay: n * 35 });
  }
  const current =
    buttons.find((element) => element === document.activeElement) ??
    buttons[Math.min(focusedAt, buttons.length - 1)] ??
    buttons.find((element) => element.classList.contains("legal")) ??
    buttons[0];
  for (const element of buttons) element.tabIndex = element === current ? 0 : -1;
  if (hadFocus) (current ?? hand).focus({ preventScroll: true });
}

let keyboard = false;
addEventListener("keydown", (event) => {
  keyboard = true;
  if (event.key.startsWith("Arrow")) claimFocus();
});
addEventListener("pointerdown", () => {
  keyboard = false;
});

/** Bring the keyboard to the hand, if it is in use and not at work elsewhere. */
export function claimFocus() {
  const active = document.activeElement;
  if (!keyboard) return;
  if (active !== document.body && active?.checkVisibility?.() !== false) return;
  (hand.querySelector("button") ?? hand).focus({ preventScroll: true });
}

/**
 * @param {string} code
 * @param {number} points
 * @param {boolean} trump
 */
function make(code, points, trump) {
  const face = card(code);
  face.ariaHidden = "true";
  if (points) face.append(el("b", { class: "worth" }, points));
  const label = [name("card", code), trump && say("table.trump"), points && name("points", points)];
  const attributes = {
    type: "button",
    class: trump ? "trump" : "",
    "data-held": code,
    "data-repeat": true,
  };
  const element = el("button", { ...attributes, onclick: () => onTap(code) }, face);
  element.ariaLabel = label.filter(Boolean).join(", ");
  held.set(code, element);
  return element;
}

hand.addEventListener("keydown", (event) => {
  const buttons = [...hand.querySelectorAll("button")];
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
  for (const [n, element] of buttons.entries()) element.tabIndex = n === to ? 0 : -1;
  buttons[to].focus();
});
