// Seats changing hands: removing and readmitting, asking for a bot's seat, and being told.

import { button, byId, el, refill } from "../core/dom.js";
import { guard } from "../core/guard.js";
import { chooseName } from "../core/name.js";
import { confirm, toast } from "../core/notices.js";
import { prefer, prefs } from "../core/prefs.js";
import { isolate, say } from "../core/words.js";
import { aside } from "./aside.js";
import { seatName } from "./names.js";

/** @import { Send } from "../core/connection.js" */
/** @import { Update } from "../core/types.js" */

/**
 * @param {Update} update
 * @param {number} seat
 * @param {Send} send
 */
export async function remove(update, seat, send) {
  const name = seatName(update, seat);
  const question =
    update.table.phase === "lobby" ? "lobby.remove_question" : "table.remove_question";
  if (await confirm(say("table.remove", { name }), say(question, { name }), say("lobby.remove"))) {
    send({ type: "remove", seat, name: update.table.seats[seat].name });
  }
}

/**
 * For the host, a button for each player who was removed.
 * @param {Update} update
 * @param {Send} send
 */
export function readmissions({ you }, send) {
  return you.removed.map((name, number) =>
    button(say("table.readmit", { name: isolate(name) }), () => send({ type: "readmit", number }), {
      "data-key": `readmit ${number}`,
    }),
  );
}

/** @param {Update} update */
export function claimableSeats({ table, you }) {
  const open = table.allows_joining && table.phase !== "finished";
  if (!open || you.seats.length || you.barred || you.claim) return [];
  return [...table.seats.keys()].filter((seat) => !table.seats[seat].person);
}

/**
 * Ask for a name, and take the seat or ask the host for it.
 * @param {number} seat
 * @param {Send} send
 * @param {() => "sit" | "claim"} how The cards may come out while the name is being typed.
 */
export function takeSeat(seat, send, how) {
  chooseName(say("home.your_name"), prefs.name, async (name, callbacks) => {
    const taken = await send({ type: how(), seat, name }, callbacks);
    if (taken) prefer({ name });
    return taken;
  });
}

/**
 * @param {Update} update
 * @param {Send} send
 */
export function chooseSeat(update, send) {
  const seats = claimableSeats(update);
  if (seats.length === 1) return takeSeat(seats[0], send, () => "claim");
  const choices = seats.map((seat) =>
    button(seatName(update, seat), () => takeSeat(seat, send, () => "claim"), {
      "data-close": true,
    }),
  );
  aside(say("table.claim"), el("div", { class: "actions" }, ...choices));
}

/** @param {Update} update */
export function watchingText({ you }) {
  return say(
    you.barred ? "table.removed" : you.claim ? `table.claim_${you.claim}` : "table.watching",
  );
}

/**
 * Put the oldest request for a seat before the host.
 * @param {Update} update
 * @param {Send} send
 */
export function drawClaim(update, send) {
  const [claim] = update.you.claims;
  const box = byId("claim");
  if (!claim) return void refill(box);
  const { seat, name } = claim;
  const answer = (/** @type {boolean} */ agree) => () => send({ type: "admit", seat, agree });
  const fresh = refill(
    box,
    el("p", {}, say("table.claim_question", { name: isolate(name), bot: seatName(update, seat) })),
    button(say("table.refuse"), answer(false)),
    button(say("table.allow"), answer(true), { class: "primary" }),
  );
  if (fresh) guard();
}

/**
 * Say who has lost or taken a seat, and when the player has become the host.
 * @param {Update} before
 * @param {Update} update
 */
export function tellChanges(before, update) {
  const news = update.table.seats.flatMap(({ person }, seat) => {
    if (person === before.table.seats[seat].person) return [];
    if (person) return [say("table.joined", { name: seatName(update, seat) })];
    const name = seatName(before, seat);
    return [
      update.you.barred && !before.you.barred ? say("lobby.barred") : say("table.gone", { name }),
    ];
  });
  if (before.you.barred && !update.you.barred) news.push(say("table.readmitted"));
  if (update.you.host && !before.you.host) news.push(say("table.now_host"));
  if (news.length) toast(news.join(" "), "news");
}
