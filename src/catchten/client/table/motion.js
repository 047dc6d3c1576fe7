// Cards on the move.

import { paced } from "../core/prefs.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * The transform that would put an element's middle on another's.
 * @param {Element} element
 * @param {Element} other
 * @param {number} scale
 */
function towards(element, other, scale) {
  const [here, there] = [element.getBoundingClientRect(), other.getBoundingClientRect()];
  const x = there.x + there.width / 2 - here.x - here.width / 2;
  const y = there.y + there.height / 2 - here.y - here.height / 2;
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

/**
 * @param {Element} element Already in its new place.
 * @param {Element} from
 * @param {{scale?: number, delay?: number}} options A scale below 1 also fades the card in.
 */
export function flyIn(element, from, { scale = 1, delay = 0 } = {}) {
  if (reducedMotion.matches) return;
  const start = { transform: towards(element, from, scale), opacity: scale < 1 ? 0 : 1, offset: 0 };
  element.animate([start], { duration: paced(280), delay, easing: "ease-out", fill: "backwards" });
}

/**
 * @param {Element} element
 * @param {Element} to
 * @returns {number} How long it takes.
 */
export function flyOut(element, to) {
  if (reducedMotion.matches) return 0;
  const duration = paced(300);
  const end = { transform: towards(element, to, 0.3), opacity: 0.2 };
  element.animate([end], { duration, easing: "ease-in", fill: "forwards" });
  return duration;
}

/** @param {Element} element */
export function shake(element) {
  if (reducedMotion.matches) return;
  element.animate({ transform: [0, -4, 4, -3, 0].map((x) => `translateX(${x}px)`) }, 250);
}
