// A deal laid out for study: a row for each seat, with its card in the trick and its hand.

import { back, card, honour } from "../cards/cards.js";
import { byId, el, fill } from "../core/dom.js";
import { sideMark, summary } from "../core/setup.js";
import { isolate, join, name, say } from "../core/words.js";

/** @import { Frame, Study } from "../core/types.js" */

/**
 * @typedef {object} Options
 * @property {((code: string) => void) | null} [choose] Plays a card of the hand to play.
 * @property {boolean} [secret] Only that hand is shown.
 * @property {Record<string, string>} [marks] By card: "chosen" or "better".
 * @property {HTMLElement} [box]
 */

/**
 * @param {Study} study
 * @param {Frame} frame
 * @param {Options} options
 */
export function drawBoard(study, frame, { choose, secret, marks = {}, box = byId("board") } = {}) {
  const { deal, hands } = frame;
  const taken = !secret && !deal.trick?.plays.length && deal.last_trick;
  const trick = taken || deal.trick;

  const rows = study.names.map((player, seat) => {
    const played = (trick?.plays ?? []).flatMap(([by, code], place) => {
      if (by !== seat) return [];
      const face = card(code);
      face.classList.toggle("taking", Boolean(taken) && code === trick?.best);
      return [marked(face, place ? undefined : "led")];
    });
    const known = hands[seat].map((code) => marked(card(code), marks[code]));
    const unknown = Array.from({ length: deal.cards_left[seat] - known.length }, () =>
      marked(back()),
    );
    const held = choose && seat === deal.turn ? unknown : [...known, ...unknown];
    const partner =
      secret && seat !== deal.turn && study.sides[seat] === study.sides[deal.turn ?? 0];
    const who = el(
      "span",
      { class: seat === deal.turn ? "who to-play" : "who" },
      el("b", {}, sideMark(study.setup, study.sides[seat]), isolate(player)),
      seat === deal.turn && el("span", { class: "unseen" }, say("table.to_play")),
      " ",
      el(
        "small",
        {},
        name("tricks", deal.tricks_taken[seat]),
        " ",
        ...deal.honours[seat].map(honour),
      ),
      " ",
      seat === deal.dealer && el("small", { class: "role" }, say("table.dealer")),
      partner && el("small", { class: "role" }, say("table.partner")),
    );
    const label = say(seat === study.you ? "review.your_hand" : "review.hand_of", { name: player });
    const hand = el("span", { class: "spread", role: "group", "aria-label": label }, ...held);
    return el("li", {}, who, el("span", { class: "slot" }, ...played), !secret && hand);
  });
  // With no hands to show, the seats stand side by side in the order of play, as the trick does.
  const first = secret ? (trick?.plays[0]?.[0] ?? deal.turn ?? 0) : 0;
  const inOrder = [...rows.slice(first), ...rows.slice(0, first)];

  const turned = card(deal.turned);
  turned.title = turned.ariaLabel = say("table.turned", { card: deal.turned });
  const trumps = el("b", {}, `${say("table.trumps")}: ${name("suit", deal.turned[1])}`);
  const { target } = study.setup;
  const terms = el(
    "small",
    {},
    summary(study.setup, { bots: false, target: Boolean(study.totals) }),
  );
  const totals = study.totals?.some(Boolean)
    ? el("small", {}, say("review.totals", { totals: bySide(study, study.totals), target }))
    : null;
  fill(
    box,
    el("p", {}, turned, el("span", {}, trumps, terms, totals)),
    el("ul", { class: secret ? "trick-only" : "" }, ...inOrder),
    choose && deal.turn !== null && choice(frame, choose, marks),
  );
}

/**
 * @param {Element} face
 * @param {string} [mark]
 */
function marked(face, mark) {
  const label = mark && el("i", { class: `mark ${mark}` }, name("review.mark", mark));
  return el("span", {}, face, label);
}

/**
 * "Ada and Clara: 21 · Bruno and Elsa: 9".
 * @param {Study} study
 * @param {readonly number[]} figures
 */
export function bySide({ names, sides }, figures) {
  const namesOf = (/** @type {number} */ side) => names.filter((_, seat) => sides[seat] === side);
  return figures.map((n, side) => `${join(namesOf(side).map(isolate))}:\u00a0${n}`).join(" · ");
}

/**
 * @param {Study} study
 * @param {number} at Cards played.
 */
export const analysisLink = (study, at) =>
  el(
    "a",
    { class: "button", href: `analysis#${study.position}&at=${at}`, "data-key": "analyse" },
    say("analysis.open"),
  );

/**
 * @param {Frame} frame
 * @param {(code: string) => void} choose
 * @param {Record<string, string>} marks
 */
function choice({ deal, hands, legal }, choose, marks) {
  const cards = hands[deal.turn ?? 0].map((code) => {
    const allowed = legal.includes(code);
    const attributes = { type: "button", "data-key": code, "aria-disabled": `${!allowed}` };
    return el(
      "button",
      { ...attributes, onclick: () => allowed && choose(code) },
      marked(card(code), marks[code]),
    );
  });
  return el(
    "div",
    { class: "spread choice", role: "group", "aria-label": say("table.hand") },
    ...cards,
  );
}

/**
 * The tricks that the seat to play has seen, for reading the others' hands.
 * @param {Study} study
 * @param {Frame} frame
 */
export function earlierTricks(study, frame) {
  const tricks = study.tricks.slice(0, frame.deal.tricks_done).map((trick) => {
    const cards = trick.plays.map(([seat, code]) => {
      const face = card(code);
      face.classList.toggle("taking", code === trick.best);
      return el("span", {}, face, el("bdi", {}, study.names[seat]));
    });
    return el("li", {}, el("div", { class: "spread" }, ...cards));
  });
  const title = el("summary", {}, say("review.earlier"));
  return tricks.length ? el("details", { class: "earlier" }, title, el("ol", {}, ...tricks)) : null;
}
