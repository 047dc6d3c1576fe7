// The standings, with the bots among the people, and where each parted from the reader.

import { shortName } from "../cards/cards.js";
import { el } from "../core/render.js";
import { constants, say } from "../core/words.js";
import { botName, signed } from "./results.js";

/** @import { Comparison, DealResult, Difference } from "../core/types.js" */
/** @import { Child } from "../core/render.js" */
/** @typedef {{key?: string, rank?: number, who: Child[], margin: number, you?: boolean, aided?: boolean, imported?: boolean, deals: DealResult[]}} Row */

/**
 * @param {Comparison} results
 * @param {boolean} whole Whether this is the first page, which has the bots and the reader.
 */
export function standings({ standings: people, you, finishers }, whole) {
  /** @param {string} name */
  const own = (name) => [el("bdi", {}, name), name ? ` (${say("game.you")})` : say("game.you")];
  /** @type {Row[]} */
  const rows = people.map((one) => ({
    ...one,
    key: `${one.name} ${one.margin}`,
    rank: finishers > 1 ? one.rank : undefined,
    who: one.you
      ? own(one.name)
      : [el("bdi", {}, one.name || say(one.sender ? "challenge.sender" : "challenge.nameless"))],
  }));
  if (whole && you?.finished) {
    if (!people.some((one) => one.you)) {
      const rank = you.rank ?? undefined;
      rows.push({ rank, who: own(you.name), margin: you.margin, you: true, deals: [] });
    }
    for (const level of constants.levels.filter((one) =>
      you.deals.every((deal) => deal.bots[one]),
    )) {
      const deals = you.deals.map((deal) => deal.bots[level]);
      const margin = deals.reduce((sum, deal) => sum + deal.margin, 0);
      rows.push({ key: level, who: botName(level), margin, deals });
    }
  }
  // A sum of thirds must not put a bot above a person who is level with it.
  const order = (/** @type {Row} */ { margin }) => Math.round(1000 * margin);
  return rows.sort((a, b) => order(b) - order(a)).map(placing);
}

/** @param {Row} row */
function placing({ key, rank, who, margin, you, aided, imported, deals }) {
  const compared = !you && deals.length > 0;
  const cells = [
    el("span", {}, rank),
    el("span", { class: "who" }, ...who),
    el("b", {}, signed(margin)),
    aided && el("small", {}, say("challenge.aided")),
    imported && el("small", {}, say("challenge.imported")),
  ];
  if (!compared) {
    return el("li", { class: you ? "ours" : "" }, el("p", { class: "placing" }, ...cells));
  }
  const each = deals.map(({ margin, first_difference: parted }, n) =>
    el(
      "li",
      {},
      `${say("game.deal", { number: n + 1 })}: `,
      el("b", {}, signed(margin)),
      " · ",
      ...(parted
        ? [`${say("place.trick", { trick: parted.trick })}:`, ...cards(parted)]
        : [say("challenge.same_play")]),
    ),
  );
  const summary = el("summary", { class: "placing" }, ...cells);
  return el("li", { key }, el("details", {}, summary, el("ul", {}, ...each)));
}

/** @param {Difference} parting */
const cards = ({ yours, theirs }) => [
  " ",
  el(
    "span",
    { class: "whole" },
    `${say("challenge.played")} `,
    shortName(theirs),
    `, ${say("challenge.instead")} `,
    shortName(yours),
  ),
];
