// Luck and play apart: what the cards were worth, and how the choices went, in a game or a deal.

import { card } from "../cards/cards.js";
import { button, el } from "../core/dom.js";
import { name, number, say } from "../core/words.js";

/** @import { FaultData as Fault, SummaryData as Summary } from "../core/types.js" */

/** @param {number} points */
export const cost = (points) =>
  points < 0.05 ? say("review.no_cost") : say("review.cost", { n: number(points) });

/**
 * @param {Summary[]} deals
 * @param {number} side
 */
export function figures(deals, side) {
  /** @param {(deal: Summary) => number} of */
  const sum = (of) => deals.reduce((total, deal) => total + of(deal), 0);
  const mattered = sum((deal) => deal.mattered);
  const all = {
    par: number(sum((deal) => deal.par[side])),
    made: sum((deal) => deal.points[side]),
    mattered,
    got_right: mattered ? mattered - sum((deal) => deal.faults.length) : "–",
  };
  const cells = Object.entries(all).map(([key, value]) =>
    el("div", {}, el("dt", {}, say(`review.${key}`)), el("dd", {}, deals.length ? value : "…")),
  );
  return el("dl", { class: "figures" }, ...cells);
}

/** @param {Summary[]} deals In which there is no fault. */
export function noFault(deals) {
  const mattered = deals.some((deal) => deal.mattered);
  return el("p", {}, say(mattered ? "review.all_right" : "review.none_mattered"));
}

/**
 * @param {Fault} fault
 * @param {string} place
 * @param {() => void} tryAgain
 */
export function faultRow(fault, place, tryAgain) {
  const { played, grade, points_lost, game_lost, weight, cards_played } = fault;
  const chance = Math.round(100 * (game_lost ?? 0));
  const losses = [
    cost(points_lost),
    ...(chance > 0 ? [say("review.game_lost", { n: chance })] : []),
  ];
  // First comes the loss that was graded.
  const [first, second] = weight > points_lost + 0.05 ? losses.reverse() : losses;
  const text = el(
    "span",
    {},
    el("b", {}, name("grade", grade)),
    ` (${place}): ${first}`,
    second && el("small", {}, second),
  );
  const again = button(say("review.try"), tryAgain, { "data-key": cards_played });
  return el("p", { class: "fault-row" }, card(played), text, again);
}
