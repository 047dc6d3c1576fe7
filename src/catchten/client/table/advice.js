// The note above the hand: the lesson's next step, or a hint.

import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { button } from "../core/controls.js";
import { toast } from "../core/notices.js";
import { markDone } from "../core/prefs.js";
import { el, redraw } from "../core/render.js";
import { name, say } from "../core/words.js";
import { duelNote } from "../path/duel.js";
import { showMe } from "../study/example.js";
import { reason } from "../study/reason.js";
import { claimFocus } from "./hand.js";
import { tableId, updates } from "./session.js";
import { announce } from "./signals.js";

/** @import { Update } from "../core/types.js" */

/** @type {(import("../core/types.js").Hint & {turn: string}) | null} */
let hint = null;
let asking = false;
/** It stays up until the next is due, so that the table does not jump about. */
let step = "";
const params = { table_id: tableId };

/** @type {import("../core/connection.js").Refused} A card played meanwhile needs no hint. */
const refused = ({ code, message }) => ["stale", "not_your_turn"].includes(code) || toast(message);

/** @param {Update | undefined} update */
const turnOf = (update) => `${update?.table.rewound_seq} ${update?.table.deal?.cards_left}`;

/**
 * Whether any of the player's seats may take hints, or that one may.
 * @param {Update} update
 * @param {(number | null)[]} seats
 */
export const mayHint = ({ table, you }, seats = you.seats) =>
  you.seats.some((seat) => seats.includes(seat) && (table.hints || table.seats[seat].hints));

export async function askForHint() {
  if (asking) return;
  asking = true;
  const turn = turnOf(updates.shown);
  const wanted = () => turnOf(updates.shown) === turn;
  const options = { params, slow: true, wanted, refused };
  const answer = await api("POST /api/tables/{table_id}/hint", options);
  asking = false;
  hint = answer && { ...answer, turn };
  if (!hint || !wanted()) return;
  redraw();
  announce(`${name("card", hint.card)}. ${hint.reason}`);
  claimFocus(hint.card);
}

/** @param {Update} update In which the player can choose a card. */
export function followLesson({ table: { lesson } }) {
  const now = lesson ? say(`lesson.${lesson.tip}`) : "";
  if (now !== step) announce(now);
  step = now;
}

/**
 * Leave a lesson whose point has been made, for its chapter's practice.
 * @param {string} chapter
 */
async function practise(chapter) {
  markDone(`lesson.${chapter}`);
  if (updates.latest?.table.phase !== "finished") {
    await api("POST /api/tables/{table_id}/drop", { params, quiet: true });
  }
  go(`path/${chapter}/practice`);
}

/**
 * The note, and the card that it points at.
 * @param {Update} update
 * @param {boolean} toPlay Whether the player can choose a card at this moment.
 */
export function advice(update, toPlay) {
  const { lesson } = update.table;
  const given = toPlay && hint?.turn === turnOf(update) ? hint : null;
  const example = () => api("POST /api/tables/{table_id}/hint/example", { params, refused });
  const content = given
    ? [
        el(
          "span",
          {},
          el("b", {}, name("card", given.card)),
          ". ",
          reason(given),
          given.uncounts && el("small", { class: "uncounts" }, say("table.hint_uncounts")),
        ),
        given.example && showMe(example),
      ]
    : asking
      ? say("table.thinking")
      : lesson && step === say(`lesson.${lesson.tip}`) && lesson.tip.endsWith("_after")
        ? [el("span", {}, step), button(say("lesson.to_practice"), () => practise(lesson.name))]
        : step || duelNote(update);
  const tip = el("p", { id: "tip", class: lesson ? "tip lesson" : "tip" }, content);
  return { tip, advised: toPlay && (given?.card ?? lesson?.card) };
}
