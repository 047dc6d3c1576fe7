// In a club, a table's lobby can be listed, and nobody is left waiting at it for ever.

import { api } from "../core/api.js";
import { button, byId, el, go, refill } from "../core/dom.js";
import { playNow } from "../core/places.js";
import { poll } from "../core/poll.js";
import { say } from "../core/words.js";
import { tableId } from "./id.js";

/** @import { Send } from "../core/connection.js" */
/** @import { Update } from "../core/types.js" */

const OFFER_BOTS_AFTER = 15_000;
const listed = /** @type {HTMLInputElement} */ (byId("listed"));

/**
 * @param {() => Update} latest
 * @param {Send} send
 */
export function wireListing(latest, send) {
  listed.addEventListener("change", async () => {
    await send({ type: "publish", public: listed.checked });
    drawListing(latest(), send);
  });
  const ask = async () =>
    latest().table.phase === "lobby" ? { found: await olderQuickGame(latest()) } : null;
  const draw = (/** @type {{found: string}} */ { found }) =>
    found ? go(`t/${found}`) : drawListing(latest(), send);
  poll(ask, draw, { every: 3000 });
}

/**
 * Someone may have begun one at the same moment, on another node.
 * @param {Update} update
 */
async function olderQuickGame({ table, you }) {
  const alone =
    table.quick_game &&
    table.public &&
    you.host &&
    table.seats.filter((seat) => seat.person).length === 1;
  const oldest = alone && (await api("GET /api/lobby", { quiet: true }))?.tables[0];
  const found = oldest && !oldest.yours && (await api("POST /api/lobby/seat", { body: {} }));
  return found && found.id !== tableId ? found.id : "";
}

/**
 * @param {Update} update
 * @param {Send} send
 */
export function drawListing({ table, you }, send) {
  byId("listing").hidden = !you.host;
  listed.checked = table.public;
  byId("lobby-title").textContent = say(table.public ? "club.listed" : "lobby.title");

  const waiting = table.public && you.seats.length > 0;
  const full = table.seats.every((seat) => seat.person);
  const offerBots = waiting && performance.now() > OFFER_BOTS_AFTER && !(full && you.host);
  const instead = async () => (await send({ type: "leave" })) && playNow();
  refill(
    byId("lobby-club"),
    table.rated && el("small", {}, say("club.rated_about")),
    waiting &&
      !full &&
      el("p", { class: "ruling" }, say(offerBots ? "club.offer_bots" : "club.looking")),
    offerBots && !you.host && button(say("club.bots_instead"), instead, { "data-key": "instead" }),
  );
}
