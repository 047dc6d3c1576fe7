// What is going on at the table, and whom it waits for, in a line.

import { countdown } from "../core/clock.js";
import { join, say } from "../core/words.js";
import { isYou, seatName, takesText } from "./names.js";

/** @import { Trick, Update } from "../core/types.js" */

/**
 * Whether a bot stands in for the player. On a shared device, that is while it plays for one of them.
 * @param {Update} update
 */
export function isAway({ table, you }) {
  const away = you.seats.filter((seat) => table.seats[seat].away);
  return (
    away.length > 0 && (away.length === you.seats.length || away.includes(table.deal?.turn ?? -1))
  );
}

/**
 * @param {Update} update
 * @param {object} scene
 * @param {Trick | null} [scene.taken]
 * @param {boolean} [scene.toPlay] Whether the player can choose a card at this moment.
 * @param {string | null} [scene.raised] A card that waits for a second tap.
 */
export function statusText(update, { taken, toPlay, raised }) {
  const { table, you } = update;
  const { deal } = table;
  if (taken) return takesText(update, taken.taker ?? 0);
  if (table.waiting) return waitingText(update);
  if (!deal?.trick || deal.turn === null) return "";
  if (you.playing_out) return say("table.playing_out");
  const name = seatName(update, deal.turn);
  const long = deal.trick.size > table.seats.length;
  if (!toPlay) {
    if (you.legal.length && !table.seats[deal.turn].away) return say("table.pass_to", { name });
    if (isAway(update)) return say("table.stood_in");
    if (long) return say("table.long_trick");
    return update.warming && table.attempt ? say("table.warming") : say("table.turn_of", { name });
  }
  if (raised) return say("table.tap_again", { card: raised });
  if (you.settled) return `${say("table.your_turn")}: ${say(`table.settled.${you.settled}`)}`;
  if (long && deal.turn === deal.dealer) return say("table.two_cards");
  const who = isYou(update, deal.turn) ? "" : `${name} · `;
  if (long) return `${who}${say("table.your_turn")} · ${say("table.long_trick")}`;
  if (!you.why) return who + say(deal.trick.plays.length ? "table.your_turn" : "table.your_lead");
  const key = you.why.code === "must_follow" ? "table.follow" : "table.must_trump";
  return who + say(key, { ...you.why });
}

/** @param {Update} update */
function waitingText(update) {
  const { waiting } = update.table;
  if (!waiting) return "";
  const names = join(waiting.seats.map((seat) => seatName(update, seat)));
  const forYou = waiting.seats.some((seat) => update.you.seats.includes(seat));
  if (waiting.reason === "overdue" && update.you.legal.length) return say("table.your_turn");
  const key = forYou && waiting.reason !== "people" ? "you" : waiting.reason;
  return say(`waiting.${key}`, { names });
}

/** @param {Update} update */
export function waitingLine(update) {
  const { waiting } = update.table;
  return waiting && [waitingText(update), " ", countdown(update, waiting.seconds)];
}
