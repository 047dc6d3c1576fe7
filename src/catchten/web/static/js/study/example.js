// "Show me": one imagined deal, stepped through after each of two cards.

import { button, byId, chips, dialog, el, fill } from "../dom.js";
import { toast } from "../notices.js";
import { say } from "../words.js";
import { bySide, drawBoard } from "./board.js";

/** @import { Example } from "../types.js" */

/** @param {() => Promise<Example | null>} source */
export function showMe(source) {
  const open = async () => {
    const example = await source();
    if (example?.lines.length) show(example);
    else if (example) toast(say("example.none"), "news");
  };
  return button(say("example.show"), open, { "data-key": "show" });
}

/** @param {Example} example */
function show({ lines }) {
  const slider = /** @type {HTMLInputElement} */ (byId("example-step"));
  let line = lines[0];

  /** @param {number} at */
  function step(at) {
    slider.value = `${at}`; // which keeps it in range
    drawBoard(line.study, line.study.frames[slider.valueAsNumber], { box: byId("example-board") });
    const result = say("example.result", { points: bySide(line.study, line.points) });
    fill(byId("example-result"), el("b", {}, result));
  }

  /** @type {[typeof line, string][]} */
  const choices = lines.map((one) => [one, say("example.after", { card: one.card })]);
  const choose = (/** @type {typeof line} */ chosen) => {
    line = chosen;
    step(slider.valueAsNumber);
  };
  fill(byId("example-cards"), chips(say("example.title"), choices, line, choose));
  byId("example-cards").querySelector("legend")?.classList.add("unseen");
  slider.max = `${line.study.frames.length - 1}`;
  slider.oninput = () => step(slider.valueAsNumber);
  byId("example-back").onclick = () => step(slider.valueAsNumber - 1);
  byId("example-forward").onclick = () => step(slider.valueAsNumber + 1);
  step(0);
  if (!dialog("example").open) dialog("example").showModal();
}
