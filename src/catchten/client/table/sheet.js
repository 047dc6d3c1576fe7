// Scores as tables: a deal itemised, the count-out, and the game so far.

import { honour, pip } from "../cards/cards.js";
import { el } from "../core/dom.js";
import { paced } from "../core/prefs.js";
import { constants, join, name, say } from "../core/words.js";
import { isYourSide, sideName, sideNames } from "./names.js";
import { portrait } from "./portrait.js";

/** @import { Update } from "../core/types.js" */
/** @import { Child } from "../core/dom.js" */

/** Milliseconds between the steps of a count-out. */
export const BEAT = 550;

/** @param {number} n The step with which an element appears. */
export const atStep = (n) => ({ "data-step": n, "--step": n + 1 });

/** @param {string} step */
const heading = (step) =>
  step in constants.honours ? honour(constants.honours[step].rank) : name("step", step);

/**
 * @param {Update} update
 * @param {Child[]} headings
 * @param {(side: number) => HTMLElement[]} cells
 */
function bySide(update, headings, cells) {
  const rows = update.table.totals.map((_, side) =>
    el(
      "tr",
      { class: isYourSide(update, side) ? "ours" : "" },
      el("th", { scope: "row" }, sideName(update, side)),
      ...cells(side),
    ),
  );
  const head = el("tr", {}, el("td"), ...headings.map((text) => el("th", { scope: "col" }, text)));
  return el("table", { class: "sheet" }, el("thead", {}, head), el("tbody", {}, ...rows));
}

/**
 * @param {Update} update
 * @param {Record<string, number[]>} sheet
 */
export function itemised(update, sheet) {
  const { steps } = constants;
  return bySide(update, [...steps.map(heading), say("game.points"), say("game.total")], (side) => [
    ...steps.map((step) => {
      const cards = { taken: sheet.taken[side], dealt: sheet.dealt[side] };
      return el(
        "td",
        { class: sheet[step][side] ? "" : "idle" },
        sheet[step][side] || "–",
        step === "cards" && sheet[step][side] > 0 && el("small", {}, say("game.of_dealt", cards)),
      );
    }),
    el("td", {}, sheet.points[side] ? `+${sheet.points[side]}` : "0"),
    el("td", { class: "sum" }, update.table.totals[side]),
  ]);
}

/**
 * The running totals. The step that decided the game is marked.
 * @param {Update} update
 * @param {boolean} slowly Whether the steps appear one by one.
 */
export function countOut(update, slowly) {
  const { count_out: steps, winners, setup } = update.table;
  const decided = steps.findIndex((step) => step.ahead.length === winners.length);
  const table = bySide(
    update,
    [say("game.before"), ...steps.map((step) => heading(step.name))],
    (side) => [
      el("td", {}, steps[0].totals[side] - steps[0].points[side]),
      ...steps.map((step, n) => {
        const out = n === decided && winners.includes(side);
        return el(
          "td",
          {
            class: out ? "out" : step.points[side] ? "gain" : "idle",
            ...atStep(n),
          },
          out && "★",
          step.totals[side],
        );
      }),
    ],
  );

  const names = winners.flatMap((side) => sideNames(update, side));
  const firstOut = steps.find((step) => step.ahead.length);
  const level = (firstOut?.totals.filter((total) => total >= setup.target).length ?? 0) > 1;
  const fields = { names: join(names), target: setup.target, step: steps[decided].name };
  let verdict = names.length > 1 ? "game.wins.other" : "game.wins.one";
  const yours = winners.some((side) => isYourSide(update, side));
  const won = update.table.seats.filter((seat) => winners.includes(seat.side));
  if (yours) verdict = "game.you_win";
  if (winners.length > 1) verdict = "game.shared";
  return el(
    "div",
    { class: slowly ? "stack counting" : "stack", "--beat": `${paced(BEAT)}ms` },
    el("p", {}, say("game.count_order", fields)),
    table,
    el(
      "p",
      { class: "verdict", ...atStep(steps.length) },
      el("span", { class: "winners" }, ...won.map(portrait), slowly && yours && confetti()),
      el("b", { class: yours && "yours" }, say(verdict, fields)),
      winners.length === 1 && say(level ? "game.out_level" : "game.out_first", fields),
    ),
  );
}

/** Suits that fly out in every direction. */
function confetti() {
  const pieces = Array.from({ length: 28 }, (_, n) =>
    el(
      "i",
      { "--turn": `${n * 137.5}deg`, "--far": `${4 + ((n * 5) % 7)}rem` },
      pip("SHCD"[n % 4]),
    ),
  );
  return el("span", { class: "confetti", "aria-hidden": "true" }, ...pieces);
}

/**
 * A row for each deal and a column for each side, with the totals below.
 * @param {Update} update
 * @param {{heading: Child, points: number[], counts: boolean}[]} rows
 */
export function ledger(update, rows) {
  const { totals } = update.table;
  /** @type {(heading: Child, cells: HTMLElement[]) => HTMLElement} */
  const row = (heading, cells) => el("tr", {}, el("th", { scope: "row" }, heading), ...cells);
  const names = totals.map((_, side) => sideName(update, side));
  const head = [say("review.deal"), ...names].map((text) => el("th", { scope: "col" }, text));
  const body = rows.map(({ heading, points, counts }) =>
    row(
      heading,
      points.map((n) => el("td", { class: counts ? "" : "idle" }, counts ? n : `(${n})`)),
    ),
  );
  return el(
    "table",
    { class: totals.length > 4 ? "sheet ledger crowded" : "sheet ledger" },
    el("thead", {}, el("tr", {}, ...head)),
    el("tbody", {}, ...body),
    el(
      "tfoot",
      {},
      row(
        say("game.total"),
        totals.map((total) => el("td", {}, total)),
      ),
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
  return ledger(
    update,
    [...before, ...deals].map((row) => ({ ...row, counts: true })),
  );
}
