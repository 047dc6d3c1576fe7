// Seats changing hands: removing and readmitting, asking for a bot's seat, and being told.

import { button, byId, el, fill } from "../dom.js";
import { guard } from "../guard.js";
import { confirm, toast } from "../notices.js";
import { prefer, prefs } from "../prefs.js";
import { chooseName } from "../setup.js";
import { isolate, say } from "../words.js";
import { seatName } from "./names.js";

/** @import { Send } from "../connection.js" */
/** @import { Update } from "../types.js" */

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
 * Ask for a name, and take the seat. If the cards are out by then, ask the host for it.
 * @param {number} seat
 * @param {Send} send
 */
export function takeSeat(seat, send) {
  chooseName(say("home.your_name"), prefs.name, async (name, refused, wanted) => {
    const taken = await send(
      { type: byId("lobby").hidden ? "claim" : "sit", seat, name },
      refused,
      wanted,
    );
    if (taken) prefer({ name });
    return taken;
  });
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
  if (box.dataset.shown === JSON.stringify(claim ?? null)) return;
  box.dataset.shown = JSON.stringify(claim ?? null);
  if (!claim) return fill(box);
  const { seat, name } = claim;
  const answer = (/** @type {boolean} */ agree) => () => send({ type: "admit", seat, agree });
  fill(
    box,
    el("p", {}, say("table.claim_question", { name: isolate(name), bot: seatName(update, seat) })),
    button(say("table.refuse"), answer(false)),
    button(say("table.allow"), answer(true), { class: "primary" }),
  );
  guard();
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
