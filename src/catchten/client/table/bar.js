// What is always in sight above the cloth: trumps, the turned card and the race to the target.

import { card, pip } from "../cards/cards.js";
import { el } from "../core/render.js";
import { sideMark } from "../core/setup.js";
import { name, say } from "../core/words.js";
import { marksSides } from "./legend.js";
import { isYourSide, sideTag } from "./names.js";

/** @import { Child } from "../core/render.js" */
/** @import { Deal } from "../core/types.js" */

/**
 * @param {Deal} deal
 * @param {boolean} holding Whether the last trick is still on the table.
 */
export const trickNumber = (deal, holding) => ({
  trick: Math.min(deal.tricks_done + (holding ? 0 : 1), deal.tricks_in_all),
  tricks: deal.tricks_in_all,
});

/**
 * @param {Deal} deal
 * @param {Child} menu Its button.
 * @param {Child} progress
 */
export function bar(deal, menu, progress, prefix = "") {
  const [suit, turned] = [deal.turned[1], say("table.turned", { card: deal.turned })];
  return el(
    "div",
    { class: "bar" },
    menu,
    el("p", { id: `${prefix}progress`, class: "progress" }, progress),
    el(
      "p",
      { id: `${prefix}trumps`, class: "trumps" },
      el("span", {}, el("small", {}, say("table.trumps")), el("b", {}, name("suit", suit))),
      pip(suit),
      card(deal.turned, { title: turned, "aria-label": turned }),
    ),
  );
}

/**
 * Each side's total, with what its tricks have already made sure of in this deal.
 * @param {import("./names.js").Sight} sight
 * @param {readonly number[]} taken Those points by side, unless the totals have them already.
 */
export function race(sight, taken, prefix = "") {
  const { totals, setup, has_target, match, winners } = sight.table;
  const sums = totals.map((total, side) => total + (taken[side] ?? 0));
  const target = has_target ? setup.target : Math.max(1, ...sums);
  const run = (/** @type {number} */ points) => `${Math.min(100, (100 * points) / target)}%`;
  const lanes = totals.map((total, side) => {
    // The game on the table is not among the stars until its end has been seen.
    const won = (match?.games[side] ?? 0) - Number(winners.includes(side));
    const stars = { role: "img", "aria-label": name("match.won_games", won) };
    return el(
      "li",
      { class: isYourSide(sight, side) && "ours", "--run": run(total), "--taken": run(sums[side]) },
      el(
        "span",
        { class: "names" },
        marksSides(setup) && sideMark(setup, side),
        sideTag(sight, side),
      ),
      el(
        "b",
        {},
        sums[side],
        has_target && el("small", {}, `/${target}`),
        won > 0 && el("small", stars, won > 2 ? ` ★${won}` : ` ${"★".repeat(won)}`),
      ),
      el("span", { class: "lane" }),
    );
  });
  const attributes = {
    id: `${prefix}race`,
    class: "race",
    "aria-label": has_target ? say("table.race", { target }) : say("game.points"),
    "--columns": totals.length > 4 ? Math.ceil(totals.length / 2) : totals.length,
    "--narrow-columns": totals.length > 4 ? 2 : 1,
  };
  return el("ul", attributes, lanes);
}
