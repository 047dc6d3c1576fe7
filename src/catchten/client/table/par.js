// Under a score sheet: what the cards were worth, and what others made of them.

import { compared, pollResults } from "../challenges/results.js";
import { api } from "../core/api.js";
import { el, fill, refill } from "../core/dom.js";
import { name, number, say } from "../core/words.js";
import { tableId } from "./id.js";
import { isYourSide, sideName } from "./names.js";

/** @import { Update } from "../core/types.js" */

/**
 * It is filled in when the answer comes, if it is still on the page.
 * @param {Update} update
 * @param {boolean} whole Whether for the game, and not its last deal.
 */
export function parLine(update, whole) {
  const { points, totals, setup } = update.table;
  const line = el("p", { class: "par pending", "aria-live": "polite" });
  const counted = whole ? [...points.keys()] : [points.length - 1];
  /** @type {(deals: number[][], side: number) => number} */
  const sum = (deals, side) => counted.reduce((all, n) => all + deals[n][side], 0);
  const params = { table_id: tableId };
  const options = { params, quiet: true, slow: true };
  api("GET /api/tables/{table_id}/par", options).then((answer) => {
    if (!answer || answer.par.length < points.length) return; // after an undo
    const own = totals.findIndex((_, side) => isYourSide(update, side));
    const span = whole ? "game" : "deal";
    if (own < 0) {
      const each = totals.map(
        (_, side) => `${sideName(update, side)} ${number(sum(answer.par, side))}`,
      );
      return fill(line, say(`par.all.${span}`, { worth: each.join(", ") }));
    }
    const fields = { par: number(sum(answer.par, own)), made: sum(points, own) };
    fill(line, say(`par.${setup.sides < setup.players ? "side" : "own"}.${span}`, fields));
  });
  return line;
}

/**
 * A deal that was played on from a review, beside the real one.
 * @param {Update} update
 */
export function besideOriginal({ table, you }) {
  if (!table.original_points || table.points.length > 1 || !you.seats.length) return null;
  const { side } = table.seats[you.seats[0]];
  const [real, made] = [table.original_points[side], table.points[0][side]];
  const key = made > real ? "better" : made < real ? "worse" : "same";
  const text = say(`par.original.${key}`, {
    real,
    made,
    gap: name("points", Math.abs(made - real)),
  });
  return el("p", { class: "ruling" }, text);
}

/**
 * @param {Update} update
 * @param {string} challenge
 */
export function besideOthers({ table }, challenge) {
  const n = table.points.length - 1;
  const box = el("div", { class: "stack", "aria-live": "polite" });
  /** @param {import("../core/types.js").Comparison | null} results */
  const draw = (results) => refill(box, ...compared(results, n));
  draw(null);
  // A moment later, when it is on the page.
  queueMicrotask(() =>
    pollResults(
      () => ({ challenge_id: challenge }),
      draw,
      () => box.isConnected,
    ),
  );
  return box;
}
