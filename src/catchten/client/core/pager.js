// The way to the pages of standings above and below the one that is shown.

import { button, byId, refill } from "./dom.js";
import { say } from "./words.js";

/**
 * @param {number} page From 1.
 * @param {boolean} more Whether there is a page below.
 * @param {(page: number) => void} turnTo
 */
export function drawPager(page, more, turnTo) {
  refill(
    byId("pages"),
    page > 1 && button(say("challenge.higher"), () => turnTo(page - 1), { "data-key": "higher" }),
    more && button(say("challenge.lower"), () => turnTo(page + 1), { "data-key": "lower" }),
  );
}
