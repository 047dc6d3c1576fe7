// What is always in sight above the cloth: trumps, the turned card and the race to the target.

import { card, honour, pip } from "../cards/cards.js";
import { byId, el, fill } from "../core/dom.js";
import { prefs } from "../core/prefs.js";
import { sideMark } from "../core/setup.js";
import { name, say } from "../core/words.js";
import { isYourSide, sideName } from "./names.js";
import { countdown } from "./waiting.js";

/** @import { Deal, Update } from "../core/types.js" */

/**
 * @param {Update} update
 * @param {Deal} deal
 * @param {boolean} holding Whether the last trick is still on the table.
 */
export function drawBar(update, deal, holding) {
  const { spectators, attempt, round } = update.table;
  const deals = (attempt ?? round)?.deals;
  const trick = Math.min(deal.tricks_done + (holding ? 0 : 1), deal.tricks_in_all);
  fill(
    byId("progress"),
    say("table.progress", {
      deal: deals ? `${deal.number}/${deals}` : deal.number,
      trick,
      tricks: deal.tricks_in_all,
    }),
    ...(round && update.table.phase !== "finished"
      ? [" · ", countdown(update, round.seconds)]
      : []),
    spectators > 0 && ` · ${name("table.spectators", spectators)}`,
    prefs.tracker && update.table.hints && tracker(update, deal),
  );
  if (byId("trumps").dataset.turned === deal.turned) return;
  byId("trumps").dataset.turned = deal.turned;
  const turned = card(deal.turned);
  turned.title = turned.ariaLabel = say("table.turned", { card: deal.turned });
  const suit = deal.turned[1];
  const words = el(
    "span",
    {},
    el("small", {}, say("table.trumps")),
    el("b", {}, name("suit", suit)),
  );
  fill(byId("trumps"), words, pip(suit), turned);
}

/** @param {Update} update */
export function drawRace(update) {
  const { totals, setup, has_target, match } = update.table;
  const target = has_target ? setup.target : Math.max(1, ...totals);
  const race = byId("race");
  race.ariaLabel = has_target ? say("table.race", { target }) : say("game.points");
  race.style.setProperty(
    "--columns",
    `${totals.length > 4 ? Math.ceil(totals.length / 2) : totals.length}`,
  );
  race.style.setProperty("--narrow-columns", totals.length > 4 ? "2" : "1");
  // The lanes are kept, so that they run to their new length.
  if (race.children.length !== totals.length) {
    fill(
      race,
      ...totals.map(() =>
        el("li", {}, el("span", { class: "names" }), el("b"), el("span", { class: "lane" })),
      ),
    );
  }
  for (const [side, total] of totals.entries()) {
    const row = /** @type {HTMLElement} */ (race.children[side]);
    row.classList.toggle("ours", isYourSide(update, side));
    row.style.setProperty("--run", `${Math.min(100, (100 * total) / target)}%`);
    fill(row.children[0], sideMark(update.table.setup, side), sideName(update, side));
    // The game on the table is not among the stars until the count-out has been seen.
    const won = (match?.games[side] ?? 0) - Number(update.table.winners.includes(side));
    const stars = { role: "img", "aria-label": name("match.won_games", won) };
    fill(
      row.children[1],
      won > 0 && el("small", stars, won > 2 ? `${won}★ ` : `${"★".repeat(won)} `),
      total,
      has_target && el("small", {}, `/${target}`),
    );
  }
}

/**
 * The honours that are neither played nor in the player's own hand.
 * @param {Update} update
 * @param {Deal} deal
 */
function tracker({ you }, deal) {
  const own = you.seats.length === 1 ? (you.hands[you.seats[0]] ?? []) : [];
  const out = deal.honours_out.filter(
    (rank) => !own.some(([code]) => code === rank + deal.turned[1]),
  );
  return el(
    "span",
    { class: "tracker" },
    say("table.out"),
    ...out.map(honour),
    !out.length && " –",
  );
}
