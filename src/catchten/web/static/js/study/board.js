// A deal laid out for study: a row for each seat, with its card in the trick and its hand.

import { back, card, honour } from "../cards.js";
import { byId, el, fill } from "../dom.js";
import { summary } from "../setup.js";
import { given, isolate, name, say } from "../words.js";

/** @import { Frame, Study } from "../types.js" */

/**
 * @param {Study} study
 * @param {Frame} frame
 * @param {((code: string) => void) | null} choose If given, only the hand to play is shown.
 */
export function drawBoard(study, frame, choose = null) {
  const { deal, hands } = frame;
  const taken = !choose && !deal.trick?.plays.length && deal.last_trick;
  const trick = taken || deal.trick;
  const paired = study.setup.sides < study.setup.players;

  const rows = study.names.map((player, seat) => {
    const played = (trick?.plays ?? []).flatMap(([by, code]) => {
      const face = card(code);
      face.classList.toggle("taking", Boolean(taken) && code === trick?.best);
      return by === seat ? [face] : [];
    });
    const hidden = Array.from({ length: seat === deal.turn ? 0 : deal.cards_left[seat] }, back);
    const held = (choose ? hidden : hands[seat].map(card)).map((face) => el("span", {}, face));
    const who = el(
      "span",
      { class: seat === deal.turn ? "who to-play" : "who" },
      el("b", {}, paired && `${"●▲■★"[study.sides[seat]]} `, isolate(player)),
      seat === deal.turn && el("span", { class: "unseen" }, say("table.to_play")),
      el(
        "small",
        {},
        name("tricks", deal.tricks_taken[seat]),
        " ",
        ...deal.honours[seat].map(honour),
      ),
      seat === deal.dealer && el("small", {}, say("table.dealer")),
    );
    const label = say(seat === study.you ? "review.your_hand" : "review.hand_of", { name: player });
    const hand = el("span", { class: "spread", role: "group", "aria-label": label }, ...held);
    return el("li", {}, who, el("span", { class: "slot" }, ...played), hand);
  });

  const turned = card(deal.turned);
  turned.title = turned.ariaLabel = say("table.turned", { card: deal.turned });
  const trumps = el("b", {}, `${say("table.trumps")}: ${name("suit", deal.turned[1])}`);
  // A puzzle is far from the target, whatever number its file gives for that.
  const terms = el("small", {}, summary({ ...study.setup, target: given.setup.target }, false));
  fill(
    byId("board"),
    el("p", {}, turned, el("span", {}, trumps, terms)),
    el("ul", {}, ...rows),
    choose && choice(frame, choose),
  );
}

/**
 * @param {Frame} frame
 * @param {(code: string) => void} choose
 */
function choice({ deal, hands, legal }, choose) {
  const cards = hands[deal.turn ?? 0].map((code) => {
    const allowed = legal.includes(code);
    const attributes = { type: "button", "data-key": code, "aria-disabled": `${!allowed}` };
    return el("button", { ...attributes, onclick: () => allowed && choose(code) }, card(code));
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
