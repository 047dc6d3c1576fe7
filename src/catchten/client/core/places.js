// Going to a table or a review, which the app may first have to make.

import { go } from "./address.js";
import { api } from "./api.js";
import { toast } from "./notices.js";
import { prefs } from "./prefs.js";
import { say } from "./words.js";

/** @param {import("./types.js").Found | null} table */
export function goToTable(table) {
  if (table) go(`t/${table.id}`);
  return Boolean(table);
}

export async function playNow() {
  goToTable(await api("POST /api/tables", { body: { setup: prefs.setup, start: true } }));
}

/** @param {string} table_id Of a table among friends. */
export async function playAgain(table_id) {
  goToTable(await api("POST /api/tables/{table_id}/again", { params: { table_id } }));
}

/** @param {string} name */
export async function beginLesson(name) {
  goToTable(await api("POST /api/lessons", { params: { name } }));
}

/** @param {string} level */
export async function beginDuel(level) {
  toast(say("challenge.dealing"), "news");
  goToTable(await api("POST /api/duels/{level}", { params: { level }, slow: true }));
}

/**
 * @param {string} table_id
 * @param {number | ""} deal Empty for the whole game.
 * @param {number} seat
 */
export async function reviewPath(table_id, deal, seat) {
  const made = await api("POST /api/tables/{table_id}/review", { params: { table_id } });
  return made && `review/${made.id}#${deal}-${seat}`;
}
