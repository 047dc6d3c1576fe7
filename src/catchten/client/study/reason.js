// A reason of the coach's: its cause, with the figures a tap further.

import { button } from "../core/controls.js";
import { el } from "../core/render.js";
import { name, say } from "../core/words.js";

/** The figures that the reader has asked for. */
let unfolded = "";

/**
 * @param {{reason: string | null, figures: string, chapter: string | null}} words
 * @param {string} [more] Another sentence of figures.
 */
export function reason({ reason, figures, chapter }, more = "") {
  const all = `${figures} ${more}`.trim();
  const unfold = () => {
    unfolded = all;
  };
  const link = { href: `path#${chapter}`, target: "_blank", class: "chapter" };
  return [
    reason,
    " ",
    all &&
      (unfolded === all ? `${all} ` : button(say("review.figures"), unfold, { class: "inline" })),
    all && unfolded !== all && chapter && " · ",
    chapter && el("a", link, say("path.chapter", { title: name("chapter", chapter) })),
  ];
}
