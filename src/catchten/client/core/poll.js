// Keeping a page live by asking again and again.

import { noteArrival } from "./clock.js";
import { redraw } from "./render.js";

/**
 * `take` gets each answer, until one is refused or is the last. A hidden tab asks less often.
 * @template {object} T
 * @param {() => Promise<T | null>} ask
 * @param {(answer: T) => unknown} take
 * @param {{every?: number, until?: (answer: T) => boolean}} options `every` is in milliseconds.
 * @returns {() => Promise<void>} Asks now, as coming back to the tab does.
 */
export function poll(ask, take, { every = 2000, until = () => false } = {}) {
  let timer = 0;
  let latest = 0;
  async function again() {
    clearTimeout(timer);
    const own = ++latest;
    const answer = await ask();
    if (own !== latest || !answer) return;
    if (!until(answer)) timer = setTimeout(again, document.hidden ? 2 * every : every);
    noteArrival(answer);
    take(answer);
    redraw();
  }
  document.addEventListener("visibilitychange", () => document.hidden || again());
  again();
  return again;
}
