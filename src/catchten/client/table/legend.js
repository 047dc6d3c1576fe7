// The small marks on a seat, and what they mean.

import { honour, pip } from "../cards/cards.js";
import { el, icon } from "../core/dom.js";
import { constants, name, say } from "../core/words.js";

/**
 * @param {string} kind
 * @param {string} label
 * @param {import("../core/dom.js").Child[]} children
 */
function mark(kind, label, ...children) {
  return el("span", { class: kind, role: "img", "aria-label": label, title: label }, ...children);
}

export const dealerMark = () => mark("dealer", say("table.dealer"), say("table.dealer_mark"));

export const programMark = () => mark("bot", say("legend.program"), icon("program"));

/** @param {string} level */
export const botMark = (level) => mark("bot", say("legend.bot_of", { level }), icon("bot"));

/** @param {number} tricks */
export const tricksMark = (tricks) => mark("tricks", name("tricks", tricks), tricks);

/**
 * With its initial, since at this size a spade and a club look alike.
 * @param {string} suit
 */
export const voidMark = (suit) =>
  mark("void", say("table.void", { suit }), pip(suit), el("s", {}, name("initial", suit)));

/** @param {import("../core/types.js").Update} update */
export function legend({ table }) {
  /** @type {[Node | string | false, string][]} */
  const marks = [
    [botMark(table.setup.level), "bot"],
    [table.seats.some((seat) => seat.program) && programMark(), "program"],
    [dealerMark(), "dealer"],
    [tricksMark(2), "tricks"],
    [honour(constants.honours.ten.rank), "honour"],
    [voidMark("S"), "void"],
    [table.setup.sides < table.setup.players && "● ▲", "partners"],
  ];
  const rows = marks.flatMap(([sign, key]) =>
    sign ? [el("dt", {}, sign), el("dd", {}, say(`legend.${key}`))] : [],
  );
  return el("dl", { class: "marks" }, ...rows);
}
