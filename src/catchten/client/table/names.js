// What seats and sides are called on this screen.

import { el } from "../core/render.js";
import { isolate, say } from "../core/words.js";
import { botMark } from "./legend.js";

/** @import { Rules, Table, You } from "../core/types.js" */
/**
 * As much of an update as the table is drawn from. A review or a puzzle makes one up.
 * @typedef {object} Sight
 * @property {Pick<Table, "seats" | "totals" | "winners" | "has_target" | "match"> & {setup: Rules}} table
 * @property {Pick<You, "seats">} you
 */

/**
 * @param {Sight} sight
 * @param {number | null} seat
 */
export const isYou = ({ you }, seat) => you.seats.length === 1 && you.seats[0] === seat;

/**
 * @param {Sight} sight
 * @param {number} side
 */
export const isYourSide = ({ table, you }, side) =>
  you.seats.length === 1 && table.seats[you.seats[0]].side === side;

/**
 * A side's seats, with the player's own first.
 * @param {Sight} sight
 * @param {number} side
 */
export const seatsOf = (sight, side) =>
  [...sight.table.seats.keys()]
    .filter((seat) => sight.table.seats[seat].side === side)
    .sort((a, b) => Number(isYou(sight, b)) - Number(isYou(sight, a)));

/**
 * The name alone, for a place that marks a bot in another way.
 * @param {Sight} sight
 * @param {number} seat
 */
export function plainName(sight, seat) {
  const { name } = sight.table.seats[seat];
  if (name) return isolate(name);
  return isYou(sight, seat) ? say("game.you") : say("table.player", { number: seat + 1 });
}

/**
 * The name for a sentence, in which a bot is said to be one.
 * @param {Sight} sight
 * @param {number} seat
 */
export function seatName(sight, seat) {
  const [{ bot }, name] = [sight.table.seats[seat], plainName(sight, seat)];
  return bot && !/\bBot \d/.test(name) ? say("table.bot", { name }) : name;
}

/**
 * The name for a label, in which a bot has its mark.
 * @param {Sight} sight
 * @param {number} seat
 */
export function nameTag(sight, seat) {
  const { bot } = sight.table.seats[seat];
  return el("span", { class: "whole" }, plainName(sight, seat), bot && botMark(bot));
}

/**
 * @param {Sight} sight
 * @param {number} side
 */
export const sideTag = (sight, side) =>
  seatsOf(sight, side).map((seat, n) => [n > 0 && " + ", nameTag(sight, seat)]);

/**
 * @param {Sight} sight
 * @param {number} side
 */
export const sideNames = (sight, side) => seatsOf(sight, side).map((seat) => seatName(sight, seat));

/**
 * @param {Sight} sight
 * @param {number} side
 */
export const sideName = (sight, side) => sideNames(sight, side).join(" + ");

/**
 * @param {Sight} sight
 * @param {number} taker
 */
export const takesText = (sight, taker) =>
  say(isYou(sight, taker) ? "game.you_take" : "game.takes", { name: seatName(sight, taker) });
