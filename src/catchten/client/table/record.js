// The tricks and the scores so far: beside the cloth on a wide screen, and on request on any.

import { card, honour, shortName } from "../cards/cards.js";
import { byId, el, refill } from "../core/dom.js";
import { constants, name, say } from "../core/words.js";
import { aside } from "./aside.js";
import { seatName, takesText } from "./names.js";
import { dealByDeal } from "./sheet.js";

/** @import { Deal, Update } from "../core/types.js" */

/**
 * @param {Update} update
 * @param {Deal} deal
 */
export function drawRecord(update, deal) {
  const { tricks, hints, points } = update.table;
  refill(byId("record-honours"), el("h2", {}, say("table.honours")), honours(update, deal));
  refill(
    byId("record-tricks"),
    el("h2", {}, say(hints ? "table.tricks" : "table.last")),
    ...(tricks.length ? [trickList(update)] : lastTrick(update)),
    !deal.last_trick && el("small", {}, say("table.no_tricks")),
    !hints && el("small", {}, say("table.face_down")),
  );
  refill(
    byId("record-scores"),
    el("h2", {}, say("table.scores")),
    points.length ? dealByDeal(update) : el("small", {}, say("table.no_scores")),
  );
}

/**
 * What each is worth, and who has scored it in this deal.
 * @param {Update} update
 * @param {Deal} deal
 */
function honours(update, deal) {
  const dearest = Object.values(constants.honours).sort((a, b) => b.points - a.points);
  const each = dearest.map(({ rank, points }) => {
    const seat = deal.honours.findIndex((own) => own.includes(rank));
    const worth = el("small", { title: name("points", points) }, `+${points}`);
    return el(
      "li",
      {},
      honour(rank),
      worth,
      el("bdi", {}, seat < 0 ? "–" : seatName(update, seat)),
    );
  });
  return el("ul", { class: "honours" }, ...each);
}

/** @param {Update} update */
function lastTrick(update) {
  const trick = update.table.deal?.last_trick;
  if (!trick) return [];
  const cards = trick.plays.map(([seat, code]) => {
    const face = card(code);
    face.classList.toggle("taking", code === trick.best);
    return el("li", {}, face, el("bdi", {}, seatName(update, seat)));
  });
  const taker = el("p", { class: "verdict" }, takesText(update, trick.taker ?? 0));
  return [el("ol", { class: "spread" }, ...cards), taker];
}

/**
 * A line for each trick: its cards as they were played, and who took it.
 * @param {Update} update
 */
function trickList(update) {
  const lines = update.table.tricks.map(({ plays, best, taker, ten }) => {
    const cards = plays.map(([seat, code]) =>
      el(
        "span",
        { class: code === best && "best", title: seatName(update, seat) },
        shortName(code),
      ),
    );
    const who = el("bdi", {}, seatName(update, taker ?? 0));
    return el("li", { class: ten && "ten" }, el("span", {}, ...cards), who);
  });
  return el("ol", { class: "trick-list" }, ...lines);
}

/** @param {Update} update */
export function showLastTrick(update) {
  const { deal, tricks } = update.table;
  if (!deal?.last_trick) return;
  const all = tricks.length > 1 ? [el("h3", {}, say("table.tricks")), trickList(update)] : [];
  aside(say("table.last"), ...lastTrick(update), ...all);
}
