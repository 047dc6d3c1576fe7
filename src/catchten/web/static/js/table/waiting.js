// Whom the table waits for, and the clocks that count down to when it stops waiting.

import { arrivalOf } from "../connection.js";
import { el } from "../dom.js";
import { join, say } from "../words.js";
import { seatName } from "./names.js";

/** @import { Update } from "../types.js" */

/** @param {HTMLElement} clock */
function tick(clock) {
  const left = Math.ceil((Number(clock.dataset.until) - performance.now()) / 1000);
  const n = Math.max(0, Math.min(left, Number(clock.dataset.most)));
  clock.textContent = say("setup.seconds", { n });
  return clock;
}

setInterval(() => {
  for (const clock of document.querySelectorAll("b[data-until]")) {
    if (clock instanceof HTMLElement) tick(clock);
  }
}, 250);

/**
 * @param {Update} update
 * @param {number | null | undefined} seconds From when the update arrived.
 * @param {number} [most] To show no more than this.
 */
export function countdown(update, seconds, most = Number.POSITIVE_INFINITY) {
  if (typeof seconds !== "number") return null;
  const until = arrivalOf(update) + 1000 * seconds;
  return tick(el("b", { role: "timer", "data-until": until, "data-most": most }));
}

/** @param {Update} update */
export function waitingText(update) {
  const { waiting } = update.table;
  if (!waiting) return "";
  const names = join(waiting.seats.map((seat) => seatName(update, seat)));
  const forYou = waiting.seats.some((seat) => update.you.seats.includes(seat));
  return say(`waiting.${forYou && waiting.reason !== "people" ? "you" : waiting.reason}`, {
    names,
  });
}

/** @param {Update} update */
export function waitingLine(update) {
  const { waiting } = update.table;
  return waiting ? [waitingText(update), " ", countdown(update, waiting.seconds)] : [];
}
