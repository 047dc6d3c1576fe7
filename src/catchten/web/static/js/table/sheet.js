// Scores as tables: a deal itemised, the count-out, and the game so far.

import { honour } from "../cards.js";
import { el } from "../dom.js";
import { paced } from "../prefs.js";
import { given, join, name, say } from "../words.js";
import { isYourSide, sideNames } from "./names.js";

/** @import { Update } from "../types.js" */
/** @import { Child } from "../dom.js" */

/** @param {string} step */
const heading = (step) =>
  step in given.honours ? honour(given.honours[step].rank) : name("step", step);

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
      el("th", { scope: "row" }, sideNames(update, side).join(" + ")),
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
  const { steps } = given;
  return bySide(update, [...steps.map(heading), say("game.points"), say("game.total")], (side) => [
    ...steps.map((step) => {
      const cards = { taken: sheet.taken[side], dealt: sheet.dealt[side] };
      return el(
        "td",
        { class: sheet[step][side] ? "" : "idle" },
        sheet[step][side] || "–",
        step === "cards" && el("small", {}, say("game.of_dealt", cards)),
      );
    }),
    el("td", {}, `+${sheet.points[side]}`),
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
            "data-step": n,
            "--step": n + 1,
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
  if (isYourSide(update, winners[0])) verdict = "game.you_win";
  if (winners.length > 1) verdict = "game.shared";
  return el(
    "div",
    { class: slowly ? "stack counting" : "stack", "--beat": `${paced(550)}ms` },
    el("p", {}, say("game.count_order", fields)),
    table,
    el(
      "p",
      { class: "verdict", "data-step": 6, "--step": 7 },
      el("b", {}, say(verdict, fields)),
      winners.length === 1 && say(level ? "game.out_level" : "game.out_first", fields),
    ),
  );
}

/** @param {Update} update */
export function dealByDeal(update) {
  const { points, totals } = update.table;
  const recent = points.slice(-7); // as many as fit on a phone
  const numbers = recent.map((_, n) => points.length - recent.length + n + 1);
  return bySide(update, [...numbers, say("game.total")], (side) => [
    ...recent.map((deal) => el("td", {}, deal[side])),
    el("td", { class: "sum" }, totals[side]),
  ]);
}
