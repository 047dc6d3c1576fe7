// Asking for a rematch, and being offered a seat at someone else's.

import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { countdown, secondsLeft } from "../core/clock.js";
import { button } from "../core/controls.js";
import { say } from "../core/words.js";
import { matchGoesOn } from "./match.js";
import { isScreen, send } from "./session.js";
import { isSlow } from "./slow.js";

/** @import { Update } from "../core/types.js" */

let asked = false;
/** @type {string | null} The rematch as last seen. */
let known = null;

/**
 * Go to the rematch that the player asked for. A big screen follows any.
 * @param {Update} update
 * @returns {boolean} Whether someone else has just begun one.
 */
export function followRematch({ table: { rematch } }) {
  const news = Boolean(rematch) && rematch !== known;
  known = rematch;
  if (news && (asked || isScreen)) go(`t/${rematch}${isScreen ? "?screen=true" : ""}`, "replace");
  return news && !asked;
}

/** @param {Update} update */
const isInvited = (update) =>
  Boolean(update.table.rematch) && !asked && update.you.seats.length > 0 && !isSlow(update);

/**
 * Whether a seat is still held for the player.
 * @param {Update} update
 */
export const isOffered = (update) =>
  isInvited(update) && secondsLeft(update, update.table.rematch_seconds) > 0;

/**
 * Says when the next game starts at the latest. The host may deal sooner, and this page is not told.
 * A rated game takes no latecomers.
 * @param {Update} update
 */
export function rematchLine(update) {
  const { rated, rematch_seconds } = update.table;
  if (!isInvited(update) || !rematch_seconds) return null;
  if (!isOffered(update)) return say(rated ? "table.rematch_missed" : "table.rematch_begun");
  const starting = say(matchGoesOn(update) ? "match.offered" : "table.rematch_offered");
  const bot = say(rated ? "table.rematch_bot_stays" : "table.rematch_bot");
  return [`${starting} `, countdown(update, rematch_seconds), `. ${bot}`];
}

/**
 * @param {Update} update
 * @param {import("../core/render.js").Attributes} attributes
 */
export function rematchButton(update, attributes) {
  const { rematch } = update.table;
  const ask = () => {
    asked = true;
    return rematch ? go(`t/${rematch}`, "replace") : send({ type: "rematch" });
  };
  const key = rematch ? "table.join_rematch" : "table.rematch";
  return button(say(matchGoesOn(update) ? "match.next_game" : key), ask, attributes);
}

/** @param {string} table_id Of the rematch. */
export function declineButton(table_id) {
  const decline = async () => {
    if (await api("POST /api/tables/{table_id}/decline", { params: { table_id } })) go("./");
  };
  return button(say("table.decline"), decline);
}
