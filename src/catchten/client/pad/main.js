// The score pad's page, for the scorer and for those who watch.

import { followEvening, goToNewTable } from "../club/follow.js";
import { go, setAddress } from "../core/address.js";
import { countdown } from "../core/clock.js";
import { actions, button, chips, folded, linkButton, panel } from "../core/controls.js";
import { isOpen } from "../core/dialogs.js";
import { linkBox } from "../core/link.js";
import { chooseName } from "../core/name.js";
import { el, mount } from "../core/render.js";
import { summary } from "../core/setup.js";
import { say } from "../core/words.js";
import { matchGoesOn, matchScore } from "../table/match.js";
import { seatName } from "../table/names.js";
import { countOut, ledger, verdict, wentToCount } from "../table/scores.js";
import { connect, fileLink, invitation, send, tableId, updates } from "../table/session.js";
import { openEntry, resumeEntry } from "./entry.js";

/** @import { EveningState, Pad, Round, Update } from "../core/types.js" */

/** Whether the score has changed before the reader's eyes. */
let watched = false;
/** @type {EveningState | undefined} */
let evening;

async function nextGame() {
  if (!updates.latest?.table.rematch && !(await send({ type: "rematch" }))) return;
  // The pad's own address leads to the latest game from now on, and Back should lead to this one.
  setAddress(new URL(`t/${tableId}?past=true`, document.baseURI).href);
  go(`t/${updates.latest?.table.rematch}`);
}

/**
 * A pad that lacks a deal, or is being corrected, is not taken from under the pen.
 * @param {EveningState} state
 */
function moveOn(state) {
  if (updates.latest?.table.phase === "finished" && !isOpen()) goToNewTable(state, tableId);
  evening = state;
}

/**
 * @param {Update} update
 * @param {Round} round
 * @param {boolean} full Whether all its deals have been entered.
 */
function atEvening(update, round, full) {
  const { table, you } = update;
  const over = evening && (evening.phase !== "playing" || evening.begun > round.number + 1);
  const next = over ? evening?.you : null;
  const late = over && table.phase !== "finished" && evening?.phase !== "ended";
  const names = table.seats.map((_, seat) => seatName(update, seat)).join(" → ");
  const way = { class: "button primary" };
  return [
    el(
      "div",
      { id: "next-round", class: "stack", "aria-live": "polite" },
      late && el("p", { class: "ruling" }, say("evening.pad_late")),
      next?.table_id &&
        linkButton(
          say("evening.to_table", { table: (next.table ?? 0) + 1 }),
          `t/${next.table_id}`,
          way,
        ),
    ),
    !full &&
      !over &&
      el("p", {}, say("evening.seats", { names }), " ", countdown(update, round.seconds)),
    table.stopped && !you.host && el("small", {}, say("evening.pad_locked")),
    linkButton(say("evening.back"), `e/${round.evening}`, full ? way : {}),
  ];
}

/**
 * @param {Update} update
 * @param {Pad} pad
 */
function corrections(update, pad) {
  const { seats } = update.table;
  const names = seats.map(({ name: before }, seat) => {
    const name = seatName(update, seat);
    const rename = () =>
      chooseName(say("lobby.name"), before, (name, callbacks) =>
        send({ type: "sit", seat, name }, callbacks),
      );
    return button(`${name} ✎`, rename, { key: seat, "aria-label": say("pad.rename", { name }) });
  });
  return el(
    "details",
    { id: "people", class: "panel" },
    el("summary", {}, say("pad.correct_names")),
    el(
      "div",
      { class: "stack" },
      actions(names),
      chips(
        say("pad.first_dealer"),
        seats.map((_, seat) => [seat, seatName(update, seat)]),
        pad.deals[0]?.dealer ?? pad.dealer,
        (seat) => send({ type: "first_dealer", seat }),
      ),
    ),
  );
}

function view() {
  const [update, pad] = [updates.latest, updates.latest?.table.pad];
  if (!update || !pad) return el("h1", {}, say("home.pad"));
  const { table, you } = update;
  const { round } = table;
  const next = pad.deals.length;
  const rows = pad.deals.map(({ points }, deal) => {
    const attributes = {
      "aria-label": say("pad.correct", { number: deal + 1 }),
      "data-key": `${deal}`,
    };
    const edit = you.host && button(`${deal + 1} ✎`, () => openEntry(deal), attributes);
    return { heading: edit || deal + 1, points, counts: deal < table.points.length };
  });
  const [won, full] = [table.winners.length > 0, next >= (round?.deals ?? Infinity)];
  const again = matchGoesOn(update) ? "match.next_game" : "pad.again";
  const big = { class: "primary big" };
  const title =
    round && say("evening.at_table", { round: round.number + 1, table: round.table + 1 });
  const watch = () => linkBox("link", invitation(), say("lobby.link"), location.href);
  return [
    el("h1", {}, title || say("home.pad")),
    panel(
      "pad",
      false,
      el("div", { class: "stack", "aria-live": "polite" }, won && verdict(update, watched)),
      el("div", { id: "scores" }, ledger(update, rows)),
      next > table.points.length && el("small", {}, say("pad.uncounted")),
      won && wentToCount(update) && countOut(update),
      matchScore(update),
      !won &&
        !full &&
        el("p", { id: "dealer" }, say("pad.dealer", { name: seatName(update, pad.dealer) })),
      !won &&
        !full &&
        you.host &&
        button(say("pad.enter", { number: next + 1 }), () => openEntry(next), {
          id: "enter",
          ...big,
        }),
      (table.rematch || (won && you.host)) &&
        button(say(table.rematch ? "pad.follow_on" : again), nextGame, big),
      pad.struck &&
        you.host &&
        button(say("pad.restore", { number: next + 1 }), () => send({ type: "restore" })),
      round && atEvening(update, round, full),
      el("small", { id: "summary" }, summary(table.setup, { bots: false, target: !round })),
    ),
    you.host && !round && corrections(update, pad),
    folded("share", say("pad.watch"), watch, { class: "panel online" }),
    fileLink(),
  ];
}

mount("page", view);
connect((update, before) => {
  watched ||= Boolean(before) && `${before?.table.totals}` !== `${update.table.totals}`;
  if (update.table.round) followEvening(update.table.round.evening, moveOn);
  if (!before && update.you.host) resumeEntry();
});
