// Results, and the sums behind them: a deal itemised, the count-out, and the game so far.

import { honour, pip } from "../cards/cards.js";
import { portrait } from "../cards/portrait.js";
import { scrolling } from "../core/controls.js";
import { el } from "../core/render.js";
import { constants, join, name, say } from "../core/words.js";
import { isYourSide, plainName, seatsOf, sideTag } from "./names.js";

/** @import { Child } from "../core/render.js" */
/** @import { Update } from "../core/types.js" */

/** @param {string} step */
const heading = (step) =>
  step in constants.honours ? honour(constants.honours[step].rank) : name("step", step);

/**
 * @param {Update} update
 * @param {number} side
 */
const faces = (update, side) =>
  seatsOf(update, side).map((seat) => portrait(update.table.seats[seat]));

/**
 * A line for each side, best first.
 * @param {Update} update
 * @param {(side: number) => number} worth
 * @param {(side: number) => [Child, Child]} cells What stands under its names, and its figure.
 */
function ranking(update, worth, cells) {
  const sides = [...update.table.totals.keys()].sort((a, b) => worth(b) - worth(a));
  const lines = sides.map((side) => {
    const [note, figure] = cells(side);
    return el(
      "li",
      { class: isYourSide(update, side) ? "side ours" : "side" },
      el("span", { class: "faces" }, faces(update, side)),
      el("span", { class: "who" }, sideTag(update, side), note && el("small", {}, note)),
      el("b", { class: "total" }, figure),
    );
  });
  return el("ol", { class: sides.length > 4 ? "scores crowded" : "scores" }, lines);
}

/**
 * What each side made in the last deal, and with what.
 * @param {Update} update
 * @param {Record<string, number[]>} sheet
 */
export function dealResult(update, sheet) {
  const dearest = Object.entries(constants.honours).sort((a, b) => b[1].points - a[1].points);
  return ranking(
    update,
    (side) => sheet.points[side],
    (side) => [
      [
        dearest.map(([step, { rank }]) => sheet[step][side] > 0 && honour(rank)),
        sheet.cards[side] > 0 &&
          el("span", { class: "whole" }, say("game.for_cards", { n: sheet.cards[side] })),
      ],
      [
        sheet.points[side] ? `+${sheet.points[side]}` : "0",
        el("small", {}, say("game.in_all", { n: update.table.totals[side] })),
      ],
    ],
  );
}

/**
 * Whether the order of counting settled who won, since several sides reached the target.
 * @param {Update} update
 */
export const wentToCount = ({ table }) =>
  table.totals.filter((total) => total >= table.setup.target).length > 1;

/**
 * Who has won.
 * @param {Update} update
 * @param {boolean} watched Whether the game ended before the player's eyes.
 */
export function verdict(update, watched) {
  const { winners } = update.table;
  const names = winners.flatMap((side) => seatsOf(update, side)).map((n) => plainName(update, n));
  const yours = winners.some((side) => isYourSide(update, side));
  let key = names.length > 1 ? "game.wins.other" : "game.wins.one";
  if (yours) key = "game.you_win";
  if (winners.length > 1) key = "game.shared";
  const cheer = watched && (yours || update.you.seats.length !== 1);
  return el(
    "p",
    { class: "verdict" },
    el(
      "span",
      { class: "winners" },
      winners.map((side) => faces(update, side)),
      cheer && confetti(),
    ),
    el("b", {}, say(key, { names: join(names) })),
  );
}

/** Suits that fly out in every direction. */
export function confetti() {
  const pieces = Array.from({ length: 36 }, (_, n) => {
    const flight = { "--turn": `${n * 137.5}deg`, "--far": `${5 + ((n * 5) % 9)}rem` };
    return el("i", flight, pip("SHCD"[n % 4]));
  });
  return el("span", { class: "confetti", "aria-hidden": "true" }, pieces);
}

/** @param {Update} update */
export function finalScore(update) {
  const { totals, winners } = update.table;
  const worth = (/** @type {number} */ side) => totals[side] + (winners.includes(side) ? 1e4 : 0);
  return ranking(update, worth, (side) => [null, totals[side]]);
}

/**
 * @param {Update} update
 * @param {Child[]} headings
 * @param {(side: number) => Child} cells
 */
function bySide(update, headings, cells) {
  const rows = update.table.totals.map((_, side) =>
    el(
      "tr",
      { class: isYourSide(update, side) && "ours" },
      el("th", { scope: "row" }, sideTag(update, side)),
      cells(side),
    ),
  );
  const head = headings.map((text) => el("th", { scope: "col" }, text));
  return scrolling(
    el(
      "table",
      { class: "sheet" },
      el("thead", {}, el("tr", {}, el("td"), head)),
      el("tbody", {}, rows),
    ),
  );
}

/**
 * @param {Update} update
 * @param {Record<string, number[]>} sheet
 */
export function itemised(update, sheet) {
  const { steps } = constants;
  return bySide(update, [...steps.map(heading), say("game.points")], (side) => [
    steps.map((step) => {
      const cards = { taken: sheet.taken[side], dealt: sheet.dealt[side] };
      return el(
        "td",
        { class: !sheet[step][side] && "idle" },
        sheet[step][side] || "–",
        step === "cards" && sheet[step][side] > 0 && el("small", {}, say("game.of_dealt", cards)),
      );
    }),
    el("td", { class: "sum" }, sheet.points[side]),
  ]);
}

/**
 * The running totals, with the step that decided the game marked, and why it did.
 * @param {Update} update
 */
export function countOut(update) {
  const { count_out: steps, winners, setup } = update.table;
  const decided = steps.findIndex((step) => step.ahead.length === winners.length);
  const headings = [say("game.before"), ...steps.map((step) => heading(step.name))];
  const table = bySide(update, headings, (side) => [
    el("td", {}, steps[0].totals[side] - steps[0].points[side]),
    steps.map((step, n) => {
      const out = n === decided && winners.includes(side);
      const style = out ? "out" : step.points[side] ? "gain" : "idle";
      return el("td", { class: style }, out && "★", step.totals[side]);
    }),
  ]);
  const firstOut = steps.find((step) => step.ahead.length);
  const level = (firstOut?.totals.filter((total) => total >= setup.target).length ?? 0) > 1;
  const fields = { target: setup.target, step: steps[decided].name };
  const why = winners.length === 1 && say(level ? "game.out_level" : "game.out_first", fields);
  return el(
    "div",
    { id: "count-out", class: "stack" },
    el("p", { class: "ruling" }, why && el("b", {}, why, " "), say("game.in_order")),
    table,
  );
}

/**
 * A row for each deal and a column for each side, with the totals below.
 * @param {Update} update
 * @param {{heading: Child, points: number[], counts: boolean}[]} rows
 */
export function ledger(update, rows) {
  const { totals } = update.table;
  /** @type {(heading: Child, cells: Child) => Child} */
  const row = (heading, cells) => el("tr", {}, el("th", { scope: "row" }, heading), cells);
  const names = totals.map((_, side) =>
    el("th", { scope: "col" }, el("span", {}, sideTag(update, side))),
  );
  const body = rows.map(({ heading, points, counts }) =>
    row(
      heading,
      points.map((n) => el("td", { class: !counts && "idle" }, counts ? n : `(${n})`)),
    ),
  );
  const sums = totals.map((total) => el("td", {}, total));
  return scrolling(
    el(
      "table",
      { class: totals.length > 4 ? "sheet ledger crowded" : "sheet ledger" },
      el("thead", {}, el("tr", {}, el("th", { scope: "col" }, say("review.deal")), names)),
      el("tbody", {}, ...body),
      el("tfoot", {}, row(say("game.total"), sums)),
    ),
  );
}

/** @param {Update} update */
export function dealByDeal(update) {
  const { points, totals } = update.table;
  const start = totals.map((total, side) =>
    points.reduce((left, deal) => left - deal[side], total),
  );
  const before = start.some(Boolean) ? [{ heading: say("game.before"), points: start }] : [];
  const deals = points.map((deal, n) => ({ heading: n + 1, points: deal }));
  const rows = [...before, ...deals].map((row) => ({ ...row, counts: true }));
  return ledger(update, rows);
}
