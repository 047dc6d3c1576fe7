// Clocks that count down by themselves.

import { el } from "./dom.js";
import { say } from "./words.js";

/** @param {HTMLElement} face */
function tick(face) {
  const left = Math.ceil((Number(face.dataset.until) - performance.now()) / 1000);
  const n = Math.max(0, Math.min(left, Number(face.dataset.most)));
  const long = `${Math.floor(n / 60)}:${`${n % 60}`.padStart(2, "0")}`;
  face.textContent = n > 60 ? long : say("setup.seconds", { n });
  return face;
}

setInterval(() => {
  for (const face of document.querySelectorAll("b[data-until]")) {
    if (face instanceof HTMLElement) tick(face);
  }
}, 250);

/**
 * @param {number} until By `performance.now`.
 * @param {number} [most] To show no more seconds than this.
 */
export function clock(until, most = Number.POSITIVE_INFINITY) {
  return tick(el("b", { role: "timer", "data-until": until, "data-most": most }));
}
