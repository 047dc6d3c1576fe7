// Asking for a rematch, and being offered a seat at someone else's.

import { api } from "../core/api.js";
import { clock } from "../core/clock.js";
import { arrivalOf } from "../core/connection.js";
import { button, go } from "../core/dom.js";
import { say } from "../core/words.js";
import { matchGoesOn } from "./match.js";

/** @import { Send } from "../core/connection.js" */
/** @import { Update } from "../core/types.js" */

let asked = false;
/** @type {string | null} The rematch as last seen. */
let known = null;

/**
 * Go to the rematch that the player asked for.
 * @param {Update} update
 * @returns {boolean} Whether someone else has just begun one.
 */
export function followRematch({ table: { rematch } }) {
  if (asked && rematch) go(`t/${rematch}`, "replace");
  const news = Boolean(rematch) && rematch !== known && !asked;
  known = rematch;
  return news;
}

/**
 * For how many milliseconds more a seat is held for the player.
 * @param {Update} update
 */
export function heldFor(update) {
  const { table, you } = update;
  if (!table.rematch || asked || !you.seats.length) return 0;
  return Math.max(0, arrivalOf(update) + 1000 * table.rematch_seconds - performance.now());
}

/**
 * Says when the next game starts at the latest. The host may deal sooner, and this page is not told.
 * @param {Update} update
 */
export function offerLine(update) {
  const starting = say(matchGoesOn(update) ? "match.offered" : "table.rematch_offered");
  const bot = say(update.table.rated ? "table.rematch_bot_stays" : "table.rematch_bot");
  const left = clock(performance.now() + heldFor(update));
  return [`${starting} `, left, `. ${bot}`];
}

/**
 * Once the time is up. A rated game takes no latecomers.
 * @param {Update} update
 */
export const begunLine = ({ table }) =>
  say(table.rated ? "table.rematch_missed" : "table.rematch_begun");

/**
 * @param {Update} update
 * @param {Send} send
 * @param {Record<string, string>} attributes
 */
export function rematchButton(update, send, attributes) {
  const { rematch } = update.table;
  const ask = () => {
    asked = true;
    return rematch ? go(`t/${rematch}`, "replace") : send({ type: "rematch" });
  };
  const key = matchGoesOn(update)
    ? "match.next_game"
    : rematch
      ? "table.join_rematch"
      : "table.rematch";
  return button(say(key), ask, attributes);
}

/** @param {string} table_id Of the rematch. */
export function declineButton(table_id) {
  const decline = async () => {
    if (await api("POST /api/tables/{table_id}/decline", { params: { table_id } })) go("./");
  };
  return button(say("table.decline"), decline, { "data-key": "home" });
}
