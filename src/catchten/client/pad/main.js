// The score pad's page, for the scorer and for those who watch.

import { Connection } from "../core/connection.js";
import { button, byId, el, fill, go, refill } from "../core/dom.js";
import { invitation, offerLink } from "../core/link.js";
import { tableId } from "../table/id.js";
import "../core/page.js";
import { followEvening, goToNewTable } from "../club/follow.js";
import { chooseName } from "../core/name.js";
import { summary } from "../core/setup.js";
import { say } from "../core/words.js";
import { matchGoesOn, matchScore } from "../table/match.js";
import { seatName } from "../table/names.js";
import { countOut, ledger } from "../table/sheet.js";
import { countdown } from "../table/waiting.js";
import { Entry } from "./entry.js";

/** @import { Send } from "../core/connection.js" */
/** @import { Pad, Update } from "../core/types.js" */

/** @type {Update} */
let current;

const connection = new Connection(tableId, (update) => {
  const before = current;
  current = update;
  if (before?.table.seq !== update.table.seq) {
    draw(update, Boolean(before) && `${before.table.totals}` !== `${update.table.totals}`);
  }
  if (update.table.round) followEvening(update.table.round.evening, moveOn);
  if (!before && update.you.host) entry.resume();
});
const entry = new Entry(tableId, () => current, connection);
/** @type {Send} */
const send = (action, callbacks) => connection.send(action, current.table.seq, callbacks);

async function nextGame() {
  if (!current.table.rematch && !(await send({ type: "rematch" }))) return;
  // The pad's own address leads to the latest game from now on, and Back should lead to this one.
  history.replaceState(null, "", new URL(`t/${tableId}?past=true`, document.baseURI));
  go(`t/${current.table.rematch}`);
}

/** @param {number} seat */
function rename(seat) {
  chooseName(say("lobby.name"), current.table.seats[seat].name, (name, callbacks) =>
    send({ type: "sit", seat, name }, callbacks),
  );
}

/**
 * @param {Update} update
 * @param {boolean} news Whether the score has changed before the reader's eyes.
 */
function draw(update, news) {
  const { table, you } = update;
  const pad = /** @type {Pad} */ (table.pad);
  const next = pad.deals.length;
  const rows = pad.deals.map(({ points }, deal) => {
    const attributes = { "aria-label": say("pad.correct", { number: deal + 1 }), "data-key": deal };
    const edit = you.host && button(`${deal + 1} ✎`, () => entry.open(deal), attributes);
    return { heading: edit || deal + 1, points, counts: deal < table.points.length };
  });
  refill(byId("scores"), ledger(update, rows));

  const [won, over] = [table.winners.length > 0, next >= (table.round?.deals ?? Infinity)];
  fill(
    byId("result"),
    next > table.points.length && el("small", {}, say("pad.uncounted")),
    won
      ? countOut(update, news)
      : !over && el("p", {}, say("pad.dealer", { name: seatName(update, pad.dealer) })),
    matchScore(update),
  );
  byId("summary").textContent = summary(table.setup, { bots: false, target: !table.round });
  drawRound(update, over);
  byId("enter").hidden = won || over || !you.host;
  byId("enter").textContent = say("pad.enter", { number: next + 1 });
  byId("restore").hidden = !(pad.struck && you.host);
  byId("restore").textContent = say("pad.restore", { number: next + 1 });
  byId("again").hidden = !(table.rematch || (won && you.host));
  const again = matchGoesOn(update) ? "match.next_game" : "pad.again";
  byId("again").textContent = say(table.rematch ? "pad.follow_on" : again);

  byId("people").hidden = !you.host || Boolean(table.round);
  const names = table.seats.map((_, seat) => {
    const name = seatName(update, seat);
    const attributes = { "aria-label": say("pad.rename", { name }), "data-key": seat };
    return button(`${name} ✎`, () => rename(seat), attributes);
  });
  refill(byId("names"), ...names);
}

/**
 * A pad that lacks a deal, or is being corrected, is not taken from under the pen.
 * @param {import("../core/types.js").EveningState} state
 */
function moveOn(state) {
  const { round, phase } = current.table;
  const busy = phase !== "finished" || document.querySelector("dialog[open]");
  if (!round || (!busy && goToNewTable(state, tableId))) return;
  const over = state.phase !== "playing" || state.begun > round.number + 1;
  const { table_id, table } = (over && state.you) || {};
  const way = { class: "button primary", href: `t/${table_id}`, "data-key": "next" };
  byId("seating")?.toggleAttribute("hidden", over);
  refill(
    byId("next-round"),
    over &&
      phase !== "finished" &&
      state.phase !== "ended" &&
      el("p", { class: "ruling" }, say("evening.pad_late")),
    table_id && el("a", way, say("evening.to_table", { table: (table ?? 0) + 1 })),
  );
}

/**
 * At an evening.
 * @param {Update} update
 * @param {boolean} over
 */
function drawRound(update, over) {
  const { round } = update.table;
  if (!round) return;
  const title = say("evening.at_table", { round: round.number + 1, table: round.table + 1 });
  const back = { class: over ? "button primary" : "button", href: `e/${round.evening}` };
  fill(byId("pad-title"), title);
  fill(
    byId("round"),
    !over &&
      el(
        "p",
        { id: "seating" },
        say("evening.seats", {
          names: update.table.seats.map((_, n) => seatName(update, n)).join(" → "),
        }),
        " ",
        countdown(update, round.seconds),
      ),
    update.table.stopped && !update.you.host && el("small", {}, say("evening.pad_locked")),
    el("a", back, say("evening.back")),
  );
}

byId("enter").addEventListener("click", () => entry.open(current.table.pad?.deals.length ?? 0));
byId("restore").addEventListener("click", () => send({ type: "restore" }));
byId("again").addEventListener("click", nextGame);
offerLink(invitation(tableId), say("lobby.link"));
