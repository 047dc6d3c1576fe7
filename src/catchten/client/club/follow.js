// Taking a player to each round's table, once: so Back still leads to the standings.

import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { poll } from "../core/poll.js";
import { Draft } from "../core/storage.js";
import { allowSound, sound } from "../table/signals.js";

/** @import { EveningState } from "../core/types.js" */

let [leaving, waited] = [false, false];

/**
 * An organiser with real cards has the room to see to, and stays.
 * @param {EveningState} state
 * @param {string} [here] The table that is open.
 */
export function goToNewTable({ id, you, real_cards, is_organiser }, here) {
  /** @type {Draft<string>} */
  const last = new Draft(`table.${id}.${you?.member}`);
  if (leaving) return true;
  if (you?.playing && !waited) allowSound();
  waited = true;
  if (!you?.table_id || you.table_id === last.get() || (real_cards && is_organiser)) return false;
  last.set(you.table_id);
  leaving = you.table_id !== here;
  // The next page may not make a sound before it is touched, so the chime is heard out on this one.
  if (leaving) setTimeout(() => go(`t/${you.table_id}`), document.hidden ? sound("round") : 0);
  return leaving;
}

const followed = new Set();

/**
 * Keep asking how the evening stands, from another page, until it ends.
 * @param {string} evening_id
 * @param {(state: EveningState) => unknown} take
 */
export function followEvening(evening_id, take) {
  if (followed.has(evening_id)) return;
  followed.add(evening_id);
  const options = { params: { evening_id }, quiet: true };
  poll(() => api("GET /api/evenings/{evening_id}", options), take, {
    until: ({ phase }) => phase === "ended",
  });
}
