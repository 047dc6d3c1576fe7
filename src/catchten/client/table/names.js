// What seats and sides are called on this screen.

import { isolate, say } from "../core/words.js";

/** @import { Update } from "../core/types.js" */

/**
 * @param {Update} update
 * @param {number | null} seat
 */
export function isYou({ you }, seat) {
  return you.seats.length === 1 && you.seats[0] === seat;
}

/**
 * @param {Update} update
 * @param {number} seat
 */
export function seatName(update, seat) {
  const [{ bot }, name] = [update.table.seats[seat], plainName(update, seat)];
  return bot && !/\bBot \d/.test(name) ? say("table.bot", { name }) : name;
}

/**
 * The name alone, for a place that marks a bot in another way.
 * @param {Update} update
 * @param {number} seat
 */
export function plainName(update, seat) {
  const { name } = update.table.seats[seat];
  if (name) return isolate(name);
  return isYou(update, seat) ? say("game.you") : say("table.player", { number: seat + 1 });
}

/**
 * @param {Update} update
 * @param {number} side
 */
export function sideNames(update, side) {
  return update.table.seats.flatMap((seat, n) => (seat.side === side ? [seatName(update, n)] : []));
}

/**
 * @param {Update} update
 * @param {number} side
 */
export function isYourSide({ table, you }, side) {
  return you.seats.length === 1 && table.seats[you.seats[0]].side === side;
}

/**
 * @param {Update} update
 * @param {number} taker
 */
export function takesText(update, taker) {
  return say(isYou(update, taker) ? "game.you_take" : "game.takes", {
    name: seatName(update, taker),
  });
}

/**
 * @param {Update} update
 * @param {number} side
 */
export const sideName = (update, side) => sideNames(update, side).join(" + ");
