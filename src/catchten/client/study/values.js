// The analysis board's figures: what each card is worth, and who holds the unseen ones.

import { shortName } from "../cards/cards.js";
import { scrolling } from "../core/controls.js";
import { el } from "../core/render.js";
import { name, number, say } from "../core/words.js";
import { nameOf } from "./board.js";

/** @import { Child } from "../core/render.js" */
/** @import { Analysis } from "../core/types.js" */

/**
 * @param {(string | false)[]} headings
 * @param {Child} rows
 */
function table(headings, rows) {
  const head = headings.map((text) => text && el("th", { scope: "col" }, text));
  const parts = [el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows)];
  return scrolling(el("table", { class: "values" }, parts));
}

const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;

/** @param {Analysis} found */
export function values({ cards }) {
  const [near, open] = [cards[0].chance !== null, cards[0].open_hand !== null];
  const keys = [
    "analysis.card",
    "review.expected",
    near && "analysis.game",
    open && "review.open_hand",
  ];
  const rows = cards.map(({ card, grade, value, error, chance, open_hand }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, shortName(card), el("small", {}, name("grade", grade))),
      el("td", {}, number(value, true), el("small", {}, `± ${number(2 * error)}`)),
      near && el("td", {}, percent(chance ?? 0)),
      open && el("td", {}, number(open_hand ?? 0, true)),
    ),
  );
  return table(
    keys.map((key) => key && say(key)),
    rows,
  );
}

/** @param {Analysis} found */
export function holders({ holders: chances, study, seat }) {
  const seats = [...study.players.keys()].filter(
    (n) => n !== seat || Object.values(chances).some((by) => by[n]),
  );
  const trumps = study.frames[0].deal.turned[1];
  const order = Object.keys(chances).sort(
    (a, b) => Number(b[1] === trumps) - Number(a[1] === trumps),
  );
  const rows = order.map((code) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, shortName(code)),
      seats.map((n) => el("td", { "--share": chances[code][n] }, percent(chances[code][n]))),
    ),
  );
  return table([say("analysis.card"), ...seats.map((n) => nameOf(study, n))], rows);
}
