// Clocks that count down from what the server last said.

import { el, redraw } from "./render.js";
import { say } from "./words.js";

/** @type {WeakMap<object, number>} */
const arrivals = new WeakMap();

/** @param {object} answer That has just come from the server. */
export const noteArrival = (answer) => arrivals.set(answer, performance.now());

/**
 * @param {object} answer
 * @param {number} seconds That were left when it arrived.
 */
export const secondsLeft = (answer, seconds) =>
  Math.max(0, seconds - (performance.now() - (arrivals.get(answer) ?? 0)) / 1000);

/**
 * @param {object} answer
 * @param {number | null | undefined} seconds That were left when it arrived.
 * @param {number} [most] To show no more than this.
 */
export function countdown(answer, seconds, most = Number.POSITIVE_INFINITY) {
  if (typeof seconds !== "number") return null;
  const n = Math.min(Math.ceil(secondsLeft(answer, seconds)), most);
  const long = `${Math.floor(n / 60)}:${`${n % 60}`.padStart(2, "0")}`;
  return el("b", { role: "timer", oncreate: tick }, n > 60 ? long : say("setup.seconds", { n }));
}

let timer = 0;

function tick() {
  clearTimeout(timer);
  if (!document.querySelector("[role=timer]")) return;
  timer = setTimeout(tick, 250);
  redraw();
}
