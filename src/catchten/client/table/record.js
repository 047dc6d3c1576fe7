// The tricks and the scores so far: beside the cloth on a wide screen, and on request on any.

import { card, honour, shortName } from "../cards/cards.js";
import { openDialog } from "../core/dialogs.js";
import { el } from "../core/render.js";
import { constants, name, say } from "../core/words.js";
import { nameTag, plainName, seatName, takesText } from "./names.js";
import { dealByDeal } from "./scores.js";

/** @import { Child } from "../core/render.js" */
/** @import { Deal, Trick, Update } from "../core/types.js" */
/** @import { Sight } from "./names.js" */

/**
 * A panel beside the cloth.
 * @param {string | false} title
 * @param {Child[]} children
 */
export const section = (title, ...children) =>
  el("section", { class: "stack" }, title && el("h2", {}, title), ...children);

/** @param {Child[]} sections */
export const sidePanels = (...sections) =>
  el("aside", { class: "record", tabindex: 0, "aria-label": say("table.record") }, ...sections);

/** @param {Update} update */
export function record(update) {
  const { deal, tricks, points } = update.table;
  const faceUp = update.table.hints || update.table.setup.pace === "slow";
  return sidePanels(
    deal && section(say("table.honours"), honours(update, deal)),
    section(
      say(faceUp ? "table.tricks" : "table.last"),
      tricks.length
        ? trickList(update, tricks)
        : deal?.last_trick && spread(update, deal.last_trick),
      !deal?.last_trick && el("small", {}, say("table.no_tricks")),
      !faceUp && el("small", {}, say("table.face_down")),
    ),
    points.length > 0 && section(say("table.scores"), dealByDeal(update)),
  );
}

/**
 * What each is worth, and who has scored it in this deal.
 * @param {Sight} sight
 * @param {Deal} deal
 */
function honours(sight, deal) {
  const dearest = Object.values(constants.honours).sort((a, b) => b.points - a.points);
  const each = dearest.map(({ rank, points }) => {
    const seat = deal.honours.findIndex((own) => own.includes(rank));
    const worth = el("small", { title: name("points", points) }, `+${points}`);
    return el(
      "li",
      {},
      honour(rank),
      worth,
      el("bdi", {}, seat < 0 ? "–" : plainName(sight, seat)),
    );
  });
  return el("ul", { class: "honours" }, each);
}

/**
 * A trick's cards, each over its player's name.
 * @param {Sight} sight
 * @param {Trick} trick
 */
function spread(sight, trick) {
  const cards = trick.plays.map(([seat, code]) => {
    const face = card(code, { class: code === trick.best ? "card taking" : "card" });
    return el("li", {}, face, el("bdi", {}, plainName(sight, seat)));
  });
  const taker = el("p", { class: "centred" }, takesText(sight, trick.taker ?? 0));
  return [el("ol", { class: "spread" }, cards), taker];
}

/**
 * A line for each trick: its cards as they were played, and who took it.
 * @param {Sight} sight
 * @param {Trick[]} tricks
 */
function trickList(sight, tricks) {
  const lines = tricks.map(({ plays, best, taker, ten }) => {
    const cards = plays.map(([seat, code]) =>
      el("span", { class: code === best && "best", title: seatName(sight, seat) }, shortName(code)),
    );
    const who = el("bdi", {}, nameTag(sight, taker ?? 0));
    return el("li", { class: ten && "ten" }, el("span", {}, cards), who);
  });
  return el("ol", { class: "trick-list" }, lines);
}

/**
 * The tricks with a column for each player, for reading their hands.
 * @param {Sight} sight
 * @param {Trick[]} tricks
 * @param {number[]} [only] The numbers of those to show, from 0.
 */
export function trickTable(sight, tricks, only) {
  const seats = [...sight.table.seats.keys()];
  const rows = tricks.map(({ plays, best, ten }, n) => {
    if (only && !only.includes(n)) return null;
    const cells = seats.map((seat) => {
      const own = plays.filter(([by]) => by === seat).map(([, code]) => code);
      const led = plays[0][0] === seat && { role: "img", "aria-label": say("review.mark.led") };
      const cards = el("span", { class: own.includes(`${best}`) && "best" }, own.map(shortName));
      return el("td", {}, led && el("small", led, "▸"), cards);
    });
    return el("tr", { class: ten && "ten" }, el("th", { scope: "row" }, n + 1), cells);
  });
  const head = seats.map((seat) =>
    el("th", { scope: "col" }, el("span", {}, plainName(sight, seat))),
  );
  return el(
    "table",
    { class: seats.length > 4 ? "sheet trick-table crowded" : "sheet trick-table" },
    el("thead", {}, el("tr", {}, el("td"), head)),
    el("tbody", {}, rows),
  );
}

/** @param {Update} update */
export function showLastTrick(update) {
  const { deal, tricks } = update.table;
  const view = () => [
    deal?.last_trick && spread(update, deal.last_trick),
    tricks.length > 1 && [el("h3", {}, say("table.tricks")), trickList(update, tricks)],
  ];
  openDialog("aside", say("table.last"), view);
}
