// Under a result: what the cards were worth, and what others made of them.

import { compared, pollResults } from "../challenges/results.js";
import { api } from "../core/api.js";
import { remote } from "../core/remote.js";
import { el } from "../core/render.js";
import { name, say } from "../core/words.js";
import { isYourSide } from "./names.js";
import { tableId } from "./session.js";

/** @import { Comparison, Update } from "../core/types.js" */

// Asked for again after each new deal or card taken back.
const pars = remote((/** @type {number} */ _version) =>
  api("GET /api/tables/{table_id}/par", { params: { table_id: tableId }, quiet: true, slow: true }),
);

/**
 * Of the whole game once it is won, and until then of its last deal.
 * @param {Update} update
 */
export function parLine(update) {
  const { points, totals, setup, winners, rewound_seq } = update.table;
  const own = totals.findIndex((_, side) => isYourSide(update, side));
  if (own < 0) return null;
  const par = pars(rewound_seq)?.par ?? [];
  const counted = winners.length ? [...points.keys()] : [points.length - 1];
  const sum = (/** @type {number[][]} */ deals) =>
    Math.round(counted.reduce((all, n) => all + deals[n][own], 0));
  const key = `par.${setup.sides < setup.players ? "side" : "own"}.${winners.length ? "game" : "deal"}`;
  const text = par.length >= points.length && say(key, { par: sum(par), made: sum(points) });
  return el("p", { class: "par pending centred", "aria-live": "polite" }, text);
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
  const gap = name("points", Math.abs(made - real));
  return el("p", { class: "ruling" }, say(`par.original.${key}`, { real, made, gap }));
}

/** @type {Comparison | null} */
let results = null;

/**
 * @param {Update} update
 * @param {string} challenge_id
 */
export function besideOthers({ table }, challenge_id) {
  const n = table.points.length - 1;
  const keep = (/** @type {Comparison} */ answer) => {
    results = answer;
  };
  const oncreate = (/** @type {Element} */ box) =>
    pollResults(
      () => ({ challenge_id }),
      keep,
      () => box.isConnected,
    );
  return el(
    "div",
    { key: n, class: "stack", "aria-live": "polite", oncreate },
    compared(results, n),
  );
}
