// Keeping a page live by asking again and again.

/**
 * `draw` gets each answer, until one is refused or is the last. A hidden tab asks less often.
 * @template T
 * @param {() => Promise<T | null>} ask
 * @param {(answer: T) => unknown} draw
 * @param {{every?: number, until?: (answer: T) => boolean}} options `every` is in milliseconds.
 * @returns {() => Promise<void>} Asks now, as coming back to the tab does.
 */
export function poll(ask, draw, { every = 2000, until = () => false } = {}) {
  let timer = 0;
  let latest = 0;
  async function again() {
    clearTimeout(timer);
    const own = ++latest;
    const answer = await ask();
    if (own !== latest || !answer) return;
    if (!until(answer)) timer = setTimeout(again, document.hidden ? 2 * every : every);
    draw(answer);
  }
  document.addEventListener("visibilitychange", () => document.hidden || again());
  again();
  return again;
}
