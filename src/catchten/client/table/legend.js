// The small marks on a seat, and what they mean. None is a letter, which could be read as a card.

import { honour, pip } from "../cards/cards.js";
import { icon } from "../core/controls.js";
import { el } from "../core/render.js";
import { constants, name, say } from "../core/words.js";

/** @import { Child } from "../core/render.js" */

/**
 * @param {string} kind
 * @param {string} label
 * @param {Child} sign
 */
const mark = (kind, label, sign) =>
  el("span", { class: kind, role: "img", "aria-label": label, title: label }, sign);

export const dealerMark = () => mark("dealer", say("table.dealer"), icon("dealer"));

export const programMark = () => mark("bot", say("legend.program"), icon("program"));

/** @param {string} level */
export const botMark = (level) => mark("bot", say("legend.bot_of", { level }), icon("bot"));

export const hintsMark = () => mark("bot helped", say("legend.hints"), icon("hint"));

/** @param {number} tricks */
export const tricksMark = (tricks) => mark("tricks", name("tricks", tricks), tricks);

/** @param {string} suit */
export const voidMark = (suit) => mark("void", say("table.void", { suit }), pip(suit));

/**
 * Partners need a mark only where they do not simply face each other.
 * @param {{players: number, sides: number}} setup
 */
export const marksSides = ({ players, sides }) => players > 4 && sides < players;

/** @param {import("../core/types.js").Update} update */
export function legend({ table }) {
  /** @type {[Child, string][]} */
  const marks = [
    [botMark(table.setup.level), "bot"],
    [table.seats.some((seat) => seat.program) && programMark(), "program"],
    [table.seats.some((seat) => seat.hints) && hintsMark(), "hints"],
    [dealerMark(), "dealer"],
    [tricksMark(2), "tricks"],
    [honour(constants.honours.ten.rank), "honour"],
    [voidMark("S"), "void"],
    [marksSides(table.setup) && "● ▲", "partners"],
  ];
  const rows = marks.map(
    ([sign, key]) => sign && [el("dt", {}, sign), el("dd", {}, say(`legend.${key}`))],
  );
  return el("dl", { class: "marks" }, rows);
}
