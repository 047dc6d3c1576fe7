// The score pad's page, for the scorer and for those who watch.

import { button, byId, el, fill } from "../dom.js";
import { invitation, offerLink } from "../link.js";
import "../page.js";
import { Connection } from "../connection.js";
import { summary } from "../setup.js";
import { seatName, sideNames } from "../table/names.js";
import { countOut } from "../table/sheet.js";
import { say } from "../words.js";
import { Entry } from "./entry.js";

/** @import { Pad, Update } from "../types.js" */

const tableId = byId("pad").dataset.table ?? "";
/** @type {Update} */
let current;

const connection = new Connection(tableId, (update) => {
  const before = current;
  current = update;
  if (before?.table.seq !== update.table.seq) draw(update, Boolean(before));
  if (!before && update.you.host) entry.resume();
});
const entry = new Entry(
  tableId,
  () => current,
  (command, refused) => connection.send(command, current.table.seq, refused),
);

/**
 * @param {Update} update
 * @param {boolean} news Whether this is a change, rather than the page's first sight of the pad.
 */
function draw(update, news) {
  const { table, you } = update;
  const pad = /** @type {Pad} */ (table.pad);
  const rows = pad.deals.map(({ points }, deal) => {
    const attributes = { "aria-label": say("pad.correct", { number: deal + 1 }), "data-key": deal };
    const heading = you.host
      ? button(`${deal + 1} ✎`, () => entry.open(deal), attributes)
      : deal + 1;
    const counts = deal < table.points.length;
    const cells = points.map((n) =>
      el("td", { class: counts ? "" : "idle" }, counts ? n : `(${n})`),
    );
    return el("tr", {}, el("th", { scope: "row" }, heading), ...cells);
  });
  const names = table.totals.map((_, side) =>
    el("th", { scope: "col" }, sideNames(update, side).join(" + ")),
  );
  const totals = table.totals.map((total) => el("td", {}, total));
  fill(
    byId("scores"),
    el(
      "table",
      { class: "sheet ledger" },
      el("thead", {}, el("tr", {}, el("th", { scope: "col" }, say("review.deal")), ...names)),
      el("tbody", {}, ...rows),
      el("tfoot", {}, el("tr", {}, el("th", { scope: "row" }, say("game.total")), ...totals)),
    ),
  );
  const won = table.winners.length > 0;
  fill(
    byId("result"),
    rows.length > table.points.length && el("small", {}, say("pad.uncounted")),
    won
      ? countOut(update, news)
      : el("p", {}, say("pad.dealer", { name: seatName(update, pad.dealer) })),
  );
  byId("summary").textContent = summary(table.setup, false);
  byId("enter").hidden = won || !you.host;
  byId("enter").textContent = say("pad.enter", { number: rows.length + 1 });
  byId("enter").onclick = () => entry.open(rows.length);
}

offerLink(invitation(tableId), say("lobby.link"));
