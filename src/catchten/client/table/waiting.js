// Whom the table waits for, and the clocks that count down to when it stops waiting.

import { clock } from "../core/clock.js";
import { arrivalOf } from "../core/connection.js";
import { join, say } from "../core/words.js";
import { seatName } from "./names.js";

/** @import { Update } from "../core/types.js" */

/**
 * @param {Update} update
 * @param {number | null | undefined} seconds From when the update arrived.
 * @param {number} [most] To show no more than this.
 */
export function countdown(update, seconds, most) {
  return typeof seconds === "number" ? clock(arrivalOf(update) + 1000 * seconds, most) : null;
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
