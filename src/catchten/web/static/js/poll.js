// Keeping a page live by asking again and again.

const PAUSE = 2000;

/**
 * `draw` gets each answer, until one is refused. A hidden tab asks less often.
 * @template T
 * @param {() => Promise<T | null>} ask
 * @param {(answer: T) => void} draw
 * @returns {() => Promise<void>} Asks now.
 */
export function poll(ask, draw) {
  let timer = 0;
  let latest = 0;
  async function again() {
    clearTimeout(timer);
    const own = ++latest;
    const answer = await ask();
    if (own !== latest || !answer) return;
    timer = setTimeout(again, document.hidden ? 2 * PAUSE : PAUSE);
    draw(answer);
  }
  document.addEventListener("visibilitychange", () => document.hidden || again());
  again();
  return again;
}
