// The note above the hand: the lesson's next step, or a hint.

import { api } from "../core/api.js";
import { byId, el, fill } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { name, say } from "../core/words.js";
import { showMe } from "../study/example.js";
import { tableId } from "./id.js";
import { announce } from "./signals.js";

/** @import { Update } from "../core/types.js" */

/** @type {{card: string, reason: string, example: boolean, turn: string} | null} */
let hint = null;
let asking = false;
/** @type {Update} */
let latest;

/** @type {import("../core/connection.js").Refused} A card played meanwhile needs no hint. */
const refused = ({ code, message }) => ["stale", "not_your_turn"].includes(code) || toast(message);

/** @param {Update} update */
const turnOf = ({ table }) => `${table.rewound_seq} ${table.deal?.cards_left}`;

/**
 * @param {Update} update
 * @param {() => void} redraw
 */
export async function askForHint(update, redraw) {
  if (asking) return;
  asking = true;
  redraw();
  const params = { table_id: tableId };
  const answer = await api("POST /api/tables/{table_id}/hint", {
    params,
    slow: true,
    wanted: () => turnOf(latest) === turnOf(update),
    refused,
  });
  asking = false;
  hint = answer && { ...answer, turn: turnOf(update) };
  redraw();
}

/**
 * @param {Update} update
 * @param {boolean} toPlay Whether the player can choose a card at this moment.
 * @returns {string | null} The card that the note points at.
 */
export function drawAdvice(update, toPlay) {
  latest = update;
  const { lesson, hints } = update.table;
  const tip = byId("tip");
  const given = toPlay && hint?.turn === turnOf(update) ? hint : null;
  byId("hint").hidden = !hints || !update.you.seats.length || Boolean(lesson?.card);
  byId("hint").ariaDisabled = String(!toPlay);

  // A lesson's step stays up until the next is due, so that the table does not jump about.
  if (lesson && !toPlay) return null;
  const before = tip.textContent;
  if (given) {
    const params = { table_id: tableId };
    const example = () => api("POST /api/tables/{table_id}/hint/example", { params, refused });
    const text = el("span", {}, el("b", {}, name("card", given.card)), ". ", given.reason);
    fill(tip, text, given.example && showMe(example));
  } else fill(tip, asking ? say("table.thinking") : lesson && say(`lesson.${lesson.tip}`));
  tip.classList.toggle("lesson", Boolean(lesson));
  if (tip.textContent && tip.textContent !== before) announce(tip.textContent);
  return given?.card ?? lesson?.card ?? null;
}
