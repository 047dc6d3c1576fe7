// A deal to study, at the same table as one that is played.

import { card } from "../cards/cards.js";
import { button, classNames, iconButton, linkButton, scrolling } from "../core/controls.js";
import { openDialog } from "../core/dialogs.js";
import { prefs } from "../core/prefs.js";
import { el, redraw } from "../core/render.js";
import { summary } from "../core/setup.js";
import { isolate, join, say } from "../core/words.js";
import { bar, race, trickNumber } from "../table/bar.js";
import { Cloth } from "../table/cloth.js";
import { hand } from "../table/hand.js";
import { plainName } from "../table/names.js";
import { section, sidePanels, trickTable } from "../table/record.js";
import { plate } from "../table/seat.js";
import { siteItems } from "../table/site.js";

/** @import { Child } from "../core/render.js" */
/** @import { Frame, Study } from "../core/types.js" */

/** As in record.css. On a narrower screen the panels are in the menu. */
const wide = matchMedia("(width >= 1000px) and (height > 480px)");
wide.addEventListener("change", redraw);

/**
 * A study as it is seen from one seat.
 * @param {Study} study
 * @param {number} seat
 * @returns {import("../table/names.js").Sight}
 */
export function sightOf({ players, you, setup, totals }, seat) {
  const idle = { person: false, host: false, present: true, away: false, ready: false };
  const seats = players.map((player, n) => ({
    ...{ ...idle, invited: false, program: false, hints: false, side: n % setup.sides },
    ...(n === you ? { name: "", bot: null, face: prefs.face } : player),
    ...(n === you && n !== seat && { name: say("game.you") }),
  }));
  const scores = { totals: totals ?? Array(setup.sides).fill(0), has_target: totals !== null };
  return { table: { seats, setup, ...scores, winners: [], match: null }, you: { seats: [seat] } };
}

/**
 * @typedef {object} Shown
 * @property {Study} study
 * @property {Frame} frame
 * @property {number} seat From which it is seen.
 * @property {string} title
 * @property {boolean} [open] Whether the other hands are shown.
 * @property {boolean} [fresh] Whether a trick that has just been taken is already gone.
 * @property {Record<string, string | false>} [marks]
 * @property {(code: string) => unknown} [choose] Takes a legal card of the seat's hand.
 * @property {Child} [tool] A button for a corner of the cloth.
 * @property {Child} tip
 * @property {Child} controls
 * @property {Child} [panels]
 * @property {string} [more] What a button on the cloth calls those, where they are not in sight.
 */

/**
 * @param {import("../table/names.js").Sight} sight
 * @param {Study["tricks"]} tricks
 */
export const openEarlier = (sight, tricks) =>
  openDialog("aside", say("review.earlier"), () => scrolling(trickTable(sight, tricks)));

export class Board {
  #prefix;
  #cloth;
  /** @type {Shown | undefined} */
  #shown;

  /** @param {string} prefix For its ids, if it stands in a dialog over another table. */
  constructor(prefix = "") {
    this.#prefix = prefix;
    this.#cloth = new Cloth(prefix);
  }

  openMenu = () => {
    const view = () => [
      !wide.matches && el("div", { class: "stack panels" }, this.#shown?.panels),
      el("p", {}, this.#shown && terms(this.#shown.study)),
      el("div", { class: "menu" }, siteItems(), linkButton(say("page.home"), "./")),
    ];
    openDialog("menu", this.#shown?.title ?? "", view);
  };

  /** @param {Shown} shown */
  view(shown) {
    this.#shown = shown;
    const { study, frame, seat, title, open, fresh, marks, choose, tool } = shown;
    const [{ deal, hands }, sight, prefix] = [frame, sightOf(study, seat), this.#prefix];
    const choosing = deal.turn === seat;
    const taken = !fresh && !deal.trick?.plays.length ? deal.last_trick : null;
    const legal = choosing && choose ? frame.legal : [];
    const tricks = study.tricks.slice(0, deal.tricks_done);
    const earlier = () => scrolling(trickTable(sight, tricks));
    const showEarlier = tricks.length > 0 && (() => openEarlier(sight, tricks));
    const seatOf = (/** @type {number} */ n) =>
      plate(sight, deal, n, { taken, near: n === seat, hand: open && hands[n] });
    const cards = {
      id: `${prefix}hand`,
      cards: hands[seat],
      backs: deal.cards_left[seat] - hands[seat].length,
      trumps: deal.turned[1],
      legal,
      marks,
      tap: (/** @type {string} */ code) => legal.includes(code) && choose?.(code),
    };
    const progress = `${title} · ${say("table.trick_of", trickNumber(deal, Boolean(taken)))}`;
    const classes = classNames(
      "table study",
      open && "open",
      study.players.length > 4 && "crowded",
    );
    const last = !prefix && iconButton("last", say("review.earlier"), showEarlier, { id: "last" });
    // A word needs a corner to itself.
    const more =
      !prefix &&
      shown.more &&
      !wide.matches &&
      button(shown.more, this.openMenu, { id: "overview", class: "worded" });
    return el(
      "div",
      { id: `${prefix}board`, class: classes },
      !prefix && el("h1", { class: "unseen" }, title),
      bar(deal, !prefix && iconButton("menu", say("table.menu"), this.openMenu), progress, prefix),
      race(sight, deal.points, prefix),
      this.#cloth.view(
        sight,
        { plate: seatOf, bottom: seat, deal, taken, open },
        el("div", { class: "tools left" }, tool, more && last),
        el("div", { class: "tools right" }, more || last),
      ),
      !prefix &&
        wide.matches &&
        sidePanels(shown.panels, tricks.length > 0 && section(say("review.earlier"), earlier())),
      el("div", { id: `${prefix}comment`, class: "tip", "aria-live": "polite" }, shown.tip),
      el("div", { class: "status" }, shown.controls),
      el("div", { class: "dock" }, hand(cards)),
    );
  }
}

/** @param {Study} study */
const terms = ({ setup, totals }) => summary(setup, { bots: false, target: Boolean(totals) });

/**
 * "Ada and Clara: 21 · Bruno and Elsa: 9".
 * @param {Study} study
 * @param {readonly number[]} figures
 */
export function bySide(study, figures) {
  const { seats } = sightOf(study, -1).table;
  const namesOf = (/** @type {number} */ side) =>
    seats.filter((seat) => seat.side === side).map(({ name }) => isolate(name));
  return figures.map((n, side) => `${join(namesOf(side))}:\u00a0${n}`).join(" · ");
}

/**
 * @param {Study} study
 * @param {number} seat
 */
export const nameOf = (study, seat) => plainName(sightOf(study, -1), seat);

/**
 * @param {Study} study
 * @param {number} at Cards played.
 * @param {number} seat
 */
export function analysisLink(study, at, seat) {
  const who = JSON.stringify(
    sightOf(study, -1).table.seats.map(({ name, bot, face }) => [name, bot, face]),
  );
  const href = `analysis#${study.position}&${new URLSearchParams({ at: `${at}`, seat: `${seat}`, who })}`;
  return linkButton(say("home.analysis"), href, { "data-key": "analyse" });
}

/**
 * @param {string} code
 * @param {() => unknown} onclick
 * @param {import("../core/render.js").Attributes} attributes
 * @param {Child} mark
 */
export const cardButton = (code, onclick, attributes = {}, mark = null) =>
  el("button", { type: "button", "data-key": code, onclick, ...attributes }, card(code), mark);

/**
 * That a request has failed for good, with a way to make it again.
 * @param {() => unknown} retry
 */
export const failure = (retry) => [
  el("p", {}, say("review.failed")),
  button(say("review.retry"), retry, { id: "retry", class: "primary" }),
];
