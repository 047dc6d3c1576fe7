// In a club, a table's lobby can be listed, and nobody is left waiting at it for ever.

import { api } from "../api.js";
import { button, byId, el, go, refill } from "../dom.js";
import { playNow } from "../page.js";
import { say } from "../words.js";

/** @import { Send } from "../connection.js" */
/** @import { Update } from "../types.js" */

const PATIENCE = 15_000;
const inClub = document.body.hasAttribute("data-club");
let timer = 0;

/**
 * @param {string} tableId
 * @param {Update} update
 * @param {Send} send
 */
export function drawListing(tableId, update, send) {
  const { table, you } = update;
  clearTimeout(timer);
  if (!inClub || table.phase !== "lobby") return;
  const listed = /** @type {HTMLInputElement} */ (byId("listed"));
  byId("listing").hidden = !you.host;
  listed.checked = table.public;
  listed.onchange = async () => {
    if (!(await send({ type: "publish", public: listed.checked }))) listed.checked = table.public;
  };
  byId("lobby-title").textContent = say(table.public ? "club.listed" : "lobby.title");

  const waiting = table.public && you.seats.length > 0;
  const full = table.seats.every((seat) => seat.person);
  const bored = waiting && performance.now() > PATIENCE && !(full && you.host);
  const instead = async () => (await send({ type: "leave" })) && playNow();
  refill(
    byId("lobby-club"),
    table.rated && el("small", {}, say("club.rated_about")),
    waiting &&
      !full &&
      el("p", { class: "ruling" }, say(bored ? "club.offer_bots" : "club.looking")),
    bored && !you.host && button(say("club.bots_instead"), instead, { "data-key": "instead" }),
  );

  const alone = table.quick && you.host && table.seats.filter((seat) => seat.person).length === 1;
  if (!waiting) return;
  timer = setTimeout(async () => {
    drawListing(tableId, update, send);
    // Someone may have begun a quick match at the same moment, on another node.
    const oldest = alone && (await api("GET /api/lobby", { quiet: true }))?.tables[0];
    const found = oldest && !oldest.yours && (await api("POST /api/lobby/seat", { body: {} }));
    if (found && found.id !== tableId) go(`t/${found.id}`);
  }, 3000);
}
