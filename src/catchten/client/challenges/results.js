// A challenge's results, for its page and for the score sheet.

import { api } from "../core/api.js";
import { faceOf, nameOf } from "../core/characters.js";
import { poll } from "../core/poll.js";
import { el } from "../core/render.js";
import { constants, date, isolate, join, number, say } from "../core/words.js";

/** @import { ComparedDeal, Comparison, OwnAttempt } from "../core/types.js" */

/**
 * Ask until par and the bots' results are in, showing each answer.
 * @param {() => {challenge_id: string, page?: number}} params
 * @param {(results: Comparison) => void} show
 * @param {() => boolean} [wanted]
 */
export function pollResults(params, show, wanted) {
  const ask = () =>
    api("GET /api/challenges/{challenge_id}", { params: params(), wanted, slow: true });
  return poll(ask, show, {
    every: 800,
    until: ({ you }) => !you?.deals.some((deal) => deal.par === null),
  });
}

/** @param {number} margin */
export const signed = (margin) => number(margin, true);

/**
 * A day's result to pass on. Each deal is only above, near or below par, which gives no card away.
 * @param {string} day
 * @param {OwnAttempt} you
 */
export function shareLine(day, { margin, deals, counts }) {
  if (deals.some((deal) => deal.par === null)) return null;
  const par = deals.reduce((sum, deal) => sum + (deal.par ?? 0), 0);
  const marks = deals.map(({ margin, par }) => {
    const gain = margin - (par ?? 0);
    return gain > 1 ? "⬆️" : gain < -1 ? "⬇️" : "➡️";
  });
  const when = date(new Date(`${day}T12:00`), { day: "numeric", month: "long" });
  const title = `${say("game.title")}, ${when}${counts ? "" : ` (${say("games.kind.practice")})`}:`;
  const beside = `(${say("challenge.par").toLowerCase()}: ${signed(par)})`;
  return { marks, text: [title, signed(margin), beside, marks.join("")].join(" ") };
}

/** @param {string} level */
export const botName = (level) => [
  faceOf(level),
  el("span", {}, nameOf(level), " ", el("small", {}, say("character.level", { level }))),
];

/**
 * One deal: the player beside par, each bot level and everyone else. With no results yet, it
 * takes up the room that it will need.
 * @param {Comparison | null} results
 * @param {number} n
 */
export function compared(results, n) {
  const deal = results?.you?.deals[n];
  const rows = [
    { label: [say("game.you")], margin: deal?.margin, ours: true },
    { label: [say("challenge.par")], margin: deal?.par ?? undefined, ours: false },
    ...constants.levels
      .toReversed()
      .filter((level) => typeof deal?.par !== "number" || deal.bots[level])
      .map((level) => ({ label: botName(level), margin: deal?.bots[level]?.margin, ours: false })),
  ];
  const beaten = Object.values(deal?.bots ?? {}).filter(
    ({ margin }) => margin < (deal?.margin ?? 0),
  );
  const of = Object.keys(deal?.bots ?? {}).length;
  const margins = rows.map(({ margin }) => margin ?? 0);
  const [low, high] = [Math.min(0, ...margins), Math.max(1, ...margins)];
  const percent = (/** @type {number} */ length) => `${(100 * length) / (high - low)}%`;
  const lines = rows.map(({ label, margin, ours }) => {
    const place = {
      class: (margin ?? 0) < 0 ? "loss" : "",
      "--from": percent(Math.min(0, margin ?? 0) - low),
      "--length": percent(Math.abs(margin ?? 0)),
    };
    return el(
      "tr",
      { class: ours ? "ours" : "" },
      el("th", { scope: "row" }, ...label),
      el(
        "td",
        { "aria-hidden": "true", "--zero": percent(-low) },
        margin !== undefined && el("i", place),
      ),
      el("td", {}, margin === undefined ? "…" : signed(margin)),
    );
  });
  return [
    el(
      "table",
      { class: "bars" },
      el(
        "caption",
        {},
        say("challenge.compared"),
        of > 0 && ` ${say("challenge.beaten", { n: beaten.length, of })}`,
      ),
      el("tbody", {}, ...lines),
    ),
    el("p", { class: "pending" }, results && deal && others(results, deal, n)),
  ];
}

/**
 * By name if they are few.
 * @param {Comparison} results
 * @param {ComparedDeal} deal
 * @param {number} n
 */
function others({ standings }, deal, n) {
  /** @param {(margin: number) => number} weight */
  const sum = (weight) => deal.others.reduce((all, [one, people]) => all + weight(one) * people, 0);
  const count = sum(() => 1);
  if (!count) return say("challenge.nobody_else");
  const named = standings.filter((one) => one.name && !one.you && one.deals[n]);
  if (named.length === count && count <= 4) {
    const each = named.map((one) => `${isolate(one.name)} ${signed(one.deals[n].margin)}`);
    return say("challenge.named_others", { results: join(each) });
  }
  if (deal.others.every(([margin]) => margin === deal.margin)) return say("challenge.all_same");
  return say(`challenge.others.${count === 1 ? "one" : "other"}`, {
    n: count,
    mean: signed(sum((margin) => margin) / count),
    below: sum((margin) => Number(margin < deal.margin)),
    above: sum((margin) => Number(margin > deal.margin)),
  });
}
