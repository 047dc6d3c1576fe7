// Stepping through a deal: a slider, a button on either side of it, and the arrow keys.

import { iconButton } from "../core/controls.js";
import { el } from "../core/render.js";
import { say } from "../core/words.js";

/**
 * @param {number} at
 * @param {number} last
 * @param {(at: number) => unknown} goTo
 */
export function stepper(at, last, goTo, prefix = "") {
  /** @type {(name: string, key: string, to: number) => import("../core/render.js").View} */
  const step = (name, key, to) =>
    iconButton(name, say(key), to >= 0 && to <= last && (() => goTo(to)), {
      id: prefix + name,
      "data-repeat": true,
      "data-arrow": name === "back" ? "ArrowLeft" : "ArrowRight",
    });
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    goTo(target.valueAsNumber);
  const range = { type: "range", min: 0, max: last, value: at, "aria-label": say("review.step") };
  return el(
    "div",
    { class: "stepper" },
    step("back", "review.previous", at - 1),
    el("input", { id: `${prefix}step`, ...range, oninput }),
    step("forward", "review.next", at + 1),
  );
}

addEventListener("keydown", ({ key, target }) => {
  if (!key.startsWith("Arrow") || !(target instanceof Element)) return;
  if (target.closest("input, select, .hand")) return;
  const arrow = (target.closest("dialog") ?? document).querySelector(`[data-arrow=${key}]`);
  if (arrow instanceof HTMLElement) arrow.click();
});
