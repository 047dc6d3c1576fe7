// "Show me": one imagined deal, stepped through after each of two cards.

import { button, byId, chips, dialog, el, fill } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { say } from "../core/words.js";
import { bySide, drawBoard } from "./board.js";
import { stepper } from "./stepper.js";

/** @import { Example } from "../core/types.js" */

/** @param {() => Promise<Example | null>} source */
export function showMe(source) {
  const open = async () => {
    const example = await source();
    if (example?.lines.length) show(example);
    else if (example) toast(say("example.none"), "news");
  };
  return button(say("example.show"), open, { "data-key": "show" });
}

/** @type {Example["lines"][number]} */
let line;
const slider = stepper(draw, { prefix: "example-" });

function draw() {
  drawBoard(line.study, line.study.frames[slider.valueAsNumber], { box: byId("example-board") });
  const result = say("example.result", { points: bySide(line.study, line.points) });
  fill(byId("example-result"), el("b", {}, result));
}

/** @param {Example} example */
function show({ lines }) {
  [line] = lines;
  /** @type {[typeof line, string][]} */
  const choices = lines.map((one) => [one, say("example.after", { card: one.card })]);
  const choose = (/** @type {typeof line} */ chosen) => {
    line = chosen;
    draw();
  };
  fill(byId("example-cards"), chips(say("example.title"), choices, line, choose));
  byId("example-cards").querySelector("legend")?.classList.add("unseen");
  Object.assign(slider, { max: line.study.frames.length - 1, value: 0 });
  draw();
  if (!dialog("example").open) dialog("example").showModal();
}
