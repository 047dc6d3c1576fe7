// Stepping through a deal: a slider, a button on either side of it, and the arrow keys.

import { byId } from "../core/dom.js";

/**
 * @param {(at: number) => void} goTo Gets a step within the slider's range.
 * @param {{prefix?: string, keys?: () => boolean}} options `keys` says whether those apply now.
 */
export function stepper(goTo, { prefix = "", keys = () => true } = {}) {
  const slider = /** @type {HTMLInputElement} */ (byId(`${prefix}step`));
  const move = (/** @type {number} */ by) => {
    slider.valueAsNumber += by;
    goTo(slider.valueAsNumber);
  };
  slider.addEventListener("input", () => move(0));
  byId(`${prefix}back`).addEventListener("click", () => move(-1));
  byId(`${prefix}forward`).addEventListener("click", () => move(1));
  addEventListener("keydown", ({ key, target }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!by || !keys() || !(target instanceof Element) || target.closest("input, select")) return;
    if (target.closest("dialog") === slider.closest("dialog")) move(by);
  });
  return slider;
}
