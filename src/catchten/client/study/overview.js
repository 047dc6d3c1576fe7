// Luck and play apart: what the cards were worth, and how the choices went.

import { card } from "../cards/cards.js";
import { el } from "../core/render.js";
import { name, say } from "../core/words.js";
import { cost } from "./comment.js";

/** @import { FaultData, SummaryData as Summary } from "../core/types.js" */
/** @typedef {FaultData & {deal: number}} Fault */

/**
 * Every fault, costliest first.
 * @param {Map<number, Summary>} summaries By deal.
 * @returns {Fault[]}
 */
export const faultsIn = (summaries) =>
  [...summaries]
    .flatMap(([deal, { faults }]) => faults.map((fault) => ({ ...fault, deal })))
    .sort((a, b) => b.weight - a.weight);

/**
 * @param {Summary[]} deals
 * @param {number} side
 */
export function figures(deals, side) {
  /** @param {(deal: Summary) => number} of */
  const sum = (of) => deals.reduce((total, deal) => total + of(deal), 0);
  const mattered = sum((deal) => deal.mattered);
  const all = {
    par: Math.round(sum((deal) => deal.par[side])),
    made: sum((deal) => deal.points[side]),
    choices: mattered ? `${mattered - sum((deal) => deal.faults.length)}/${mattered}` : "–",
  };
  const cells = Object.entries(all).map(([key, value]) =>
    el("div", {}, el("dt", {}, say(`review.${key}`)), el("dd", {}, value)),
  );
  return el("dl", { id: "figures", class: "figures" }, cells);
}

/** @param {Summary[]} deals In which there is no fault. */
export const noFault = (deals) =>
  say(deals.some((deal) => deal.mattered) ? "review.all_right" : "review.none_mattered");

/**
 * @param {Fault} fault
 * @param {boolean} current Whether it is the one on the table.
 * @param {() => unknown} onclick
 */
export function faultRow(fault, current, onclick) {
  const { played, grade, deal, trick, cards_played } = fault;
  const place = `${say("place.deal", { deal: deal + 1 })}, ${say("place.trick", { trick })}`;
  const attributes = { type: "button", class: "fault-row", "aria-current": current && "true" };
  return el(
    "button",
    { ...attributes, key: `${deal} ${cards_played}`, onclick },
    card(played),
    el("span", {}, el("b", {}, name("grade", grade)), ` · ${place}`, el("small", {}, cost(fault))),
  );
}
