// In a club, a table's lobby can be listed, and nobody is left waiting at it for ever.

import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { button, checkbox, panel } from "../core/controls.js";
import { playNow } from "../core/places.js";
import { poll } from "../core/poll.js";
import { el } from "../core/render.js";
import { say } from "../core/words.js";
import { send, tableId, updates } from "./session.js";

/** @import { Update } from "../core/types.js" */

const OFFER_BOTS_AFTER = 15_000;
export const inClub = document.body.hasAttribute("data-club");

/** Someone may have begun a quick game at the same moment, on another node. */
export function joinOlderQuickGame() {
  const ask = async () =>
    updates.latest?.table.phase === "lobby"
      ? { found: await olderQuickGame(updates.latest) }
      : null;
  poll(ask, ({ found }) => found && go(`t/${found}`), { every: 3000 });
}

/** @param {Update} update */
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

/** @param {Update} update */
export function listing({ table, you }) {
  const waiting = table.public && you.seats.length > 0;
  const full = table.seats.every((seat) => seat.person);
  const offerBots = waiting && performance.now() > OFFER_BOTS_AFTER && !(full && you.host);
  const publish = (/** @type {boolean} */ on) => send({ type: "publish", public: on });
  const instead = async () => (await send({ type: "leave" })) && playNow();
  const news = say(offerBots ? "club.offer_bots" : "club.looking");
  return panel(
    "lobby-club",
    false,
    you.host && checkbox(say("club.list"), table.public, publish, { id: "listed" }),
    table.rated && el("small", {}, say("club.rated_about")),
    waiting && !full && el("p", { class: "ruling", role: "status" }, news),
    offerBots && !you.host && button(say("club.bots_instead"), instead),
  );
}
