// Cards on the move. The page is drawn with each card where it belongs, and these bring it there.

import { paced } from "../core/prefs.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * The transform that would put an element's middle on that of a box.
 * @param {Element} element
 * @param {DOMRect} there
 * @param {number} scale
 */
function towards(element, there, scale) {
  const here = element.getBoundingClientRect();
  const x = there.x + there.width / 2 - here.x - here.width / 2;
  const y = there.y + there.height / 2 - here.y - here.height / 2;
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/**
 * @param {Element} element Already in its new place.
 * @param {Element | DOMRect | null | undefined} from
 * @param {{scale?: number, delay?: number}} options A scale below 1 also fades the card in.
 */
export function flyIn(element, from, { scale = 1, delay = 0 } = {}) {
  if (reducedMotion.matches || !from) return;
  const there = from instanceof Element ? from.getBoundingClientRect() : from;
  const start = {
    transform: towards(element, there, scale),
    opacity: scale < 1 ? 0 : 1,
    offset: 0,
  };
  element.animate([start], { duration: paced(280), delay, easing: "ease-out", fill: "backwards" });
}

/**
 * Send a trick's cards to a seat. They stay out of sight until `undo` is called.
 * @param {number} taker
 */
export function sweep(taker) {
  const seat = reducedMotion.matches ? null : document.querySelector(`[data-seat="${taker}"]`);
  const duration = seat ? paced(300) : 0;
  const flights = [...document.querySelectorAll("#trick .played")].map((element) => {
    const end = seat && {
      transform: towards(element, seat.getBoundingClientRect(), 0.3),
      opacity: 0,
    };
    return end && element.animate([end], { duration, easing: "ease-in", fill: "forwards" });
  });
  return { duration, undo: () => flights.map((flight) => flight?.cancel()) };
}

/** @param {Element | null} element */
export function shake(element) {
  if (reducedMotion.matches) return;
  element?.animate({ transform: [0, -4, 4, -3, 0].map((x) => `translateX(${x}px)`) }, 250);
}
