// "Show me": one imagined deal, stepped through after each of two cards.

import { button, chips } from "../core/controls.js";
import { openDialog } from "../core/dialogs.js";
import { toast } from "../core/notices.js";
import { el } from "../core/render.js";
import { say } from "../core/words.js";
import { Board, bySide } from "./board.js";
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

/** @param {Example} example */
function show({ lines }) {
  const board = new Board("example-");
  let [line, at] = [0, 0];
  /** @type {[number, string][]} */
  const choices = lines.map(({ card }, n) => [n, say("example.after", { card })]);
  const [{ trick, last_trick }] = lines[0].study.frames.map(({ deal }) => deal);
  const [seat] = trick?.plays.at(-1) ?? last_trick?.plays.at(-1) ?? [0];
  const chooseLine = (/** @type {number} */ chosen) => {
    line = chosen;
  };
  const goTo = (/** @type {number} */ step) => {
    at = step;
  };
  openDialog("example", say("example.title"), () => {
    const { study, points } = lines[line];
    const result = say("example.result", { points: bySide(study, points) });
    const tip = [
      chips(say("example.about"), choices, line, chooseLine),
      el("b", { id: "example-result" }, result),
    ];
    const controls = stepper(at, study.frames.length - 1, goTo, "example-");
    const title = say("example.imagined");
    return board.view({ study, frame: study.frames[at], seat, title, open: true, tip, controls });
  });
}
