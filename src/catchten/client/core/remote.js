// Answers that a view asks for as it is drawn.

import { redraw } from "./render.js";

/**
 * Make a function that returns the answer for its arguments: undefined until it has come, when the
 * page is drawn again, and null if it was refused. Each is asked for once. After `renew` it is
 * asked for again, and the old answer stands meanwhile.
 * @template {unknown[]} A
 * @template T
 * @param {(...given: A) => Promise<T | null | undefined>} ask With undefined it has been called off.
 */
export function remote(ask) {
  /** @type {Map<string, {answer?: T | null, stale?: boolean}>} */
  const known = new Map();
  /** @param {A} given */
  function get(...given) {
    const key = JSON.stringify(given);
    const old = known.get(key);
    if (old && !old.stale) return old.answer;
    /** @type {{answer?: T | null}} */
    const entry = { answer: old?.answer ?? undefined };
    known.set(key, entry);
    ask(...given).then((answer) => {
      entry.answer = answer;
      if (answer === undefined) known.delete(key);
      redraw();
    });
    return entry.answer;
  }
  /** @param {(answer: T | null | undefined) => boolean} which */
  get.renew = (which = () => true) => {
    for (const entry of known.values()) entry.stale ||= which(entry.answer);
    redraw();
  };
  return get;
}

/**
 * Like `remote`, for answers that take work. One that the view has moved on from is called off.
 * @template {unknown[]} A
 * @template T
 * @param {(wanted: () => boolean, ...given: A) => Promise<T | null>} ask
 */
export function remoteLatest(ask) {
  let latest = "";
  const get = remote(async (/** @type {A} */ ...given) => {
    const wanted = () => latest === JSON.stringify(given);
    await new Promise((done) => setTimeout(done, 80)); // a slider may still be moving
    const answer = wanted() ? await ask(wanted, ...given) : null;
    return answer ?? (wanted() ? null : undefined);
  });
  /** @param {A} given */
  function getLatest(...given) {
    latest = JSON.stringify(given);
    return get(...given);
  }
  return Object.assign(getLatest, { renew: get.renew });
}
