// Who has which seat, with what face, and whether with hints.

import { actions, button, checkbox } from "../core/controls.js";
import { closeDialog, confirm, openDialog } from "../core/dialogs.js";
import { introduce } from "../core/name.js";
import { prefs } from "../core/prefs.js";
import { el } from "../core/render.js";
import { isolate, say } from "../core/words.js";
import { seatName } from "./names.js";
import { send, updates } from "./session.js";

/** @import { Update } from "../core/types.js" */

/**
 * @param {Update} update
 * @param {number} seat
 */
export async function remove(update, seat) {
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
 */
export const readmissions = ({ you }) =>
  you.removed.map((name, number) =>
    button(say("table.readmit", { name: isolate(name) }), () => send({ type: "readmit", number })),
  );

/**
 * For the host, at a table that allows no hints to all.
 * @param {Update} update
 * @param {number} seat
 */
export function hintsSwitch(update, seat) {
  const { table, you } = update;
  const open =
    table.allows_seat_hints && (table.phase === "lobby" ? !table.setup.hints : !table.hints);
  if (!you.host || !open || !table.seats[seat].person) return null;
  const label = say("table.hints_for", { name: seatName(update, seat) });
  return checkbox(label, table.seats[seat].hints, (allowed) =>
    send({ type: "allow_hints", seat, allowed }),
  );
}

/** @param {Update} update */
export function claimableSeats({ table, you }) {
  const open = table.allows_joining && table.phase !== "finished";
  if (!open || you.seats.length || you.barred || you.claim) return [];
  return [...table.seats.keys()].filter((seat) => !table.seats[seat].person);
}

/**
 * Ask for a name, and take the seat, or the first free one if it has gone meanwhile. If the cards
 * are out by then, ask the host for it.
 * @param {number} seat
 */
export function takeSeat(seat) {
  closeDialog("aside");
  introduce(say("home.your_name"), (name, callbacks) => {
    const table = updates.latest?.table;
    if (table?.phase !== "lobby") return send({ type: "claim", seat, name }, callbacks);
    const free = [seat, ...table.seats.keys()].find((n) => table.seats[n]?.person === false);
    return send({ type: "sit", seat: free ?? seat, name }, callbacks);
  });
}

/** @param {Update} update */
export const claimText = ({ you }) => say(you.host ? "table.take_seat" : "table.claim");

/** @param {Update} update */
export function chooseSeat(update) {
  const seats = claimableSeats(update);
  if (seats.length === 1) return takeSeat(seats[0]);
  const choices = seats.map((seat) => button(seatName(update, seat), () => takeSeat(seat)));
  openDialog("aside", claimText(update), () => actions(choices));
}

let faceSent = "";

/**
 * Give the player's seat their face. Each wish is sent once, or two devices could undo each other.
 * @param {Update | undefined} update
 */
export function followFace(update) {
  const [seat, other] = update?.you.seats ?? [];
  const wish = `${seat} ${prefs.face}`;
  if (seat === undefined) faceSent = "";
  if (!update || seat === undefined || other !== undefined || wish === faceSent) return;
  const wanted = (prefs.face || faceSent) && update.table.phase !== "finished";
  faceSent = wish;
  if (wanted && update.table.seats[seat].face !== prefs.face) {
    send({ type: "choose_face", seat, face: prefs.face }, { refused: () => {} });
  }
}

/** @param {Update} update */
export function watchingText({ you }) {
  if (you.host) return say("table.running");
  return say(
    you.barred ? "table.removed" : you.claim ? `table.claim_${you.claim}` : "table.watching",
  );
}

/**
 * The oldest request for a seat, which the host can leave until a quiet moment.
 * @param {Update} update
 */
export function claimNote(update) {
  const note = update.you.claims.slice(0, 1).map(({ seat, name }) => {
    /** @type {(key: string, agree: boolean) => import("../core/render.js").View} */
    const answer = (key, agree) =>
      button(say(key), () => send({ type: "admit", seat, agree }), {
        key: `${seat} ${name} ${agree}`,
        class: agree && "primary",
      });
    const question = say("table.claim_question", {
      name: isolate(name),
      bot: seatName(update, seat),
    });
    return [el("p", {}, question), answer("table.refuse", false), answer("table.allow", true)];
  });
  return el("div", { id: "claim", class: "claim", "aria-live": "polite" }, note);
}

/**
 * Who has lost or taken a seat, and whether the player has become the host.
 * @param {Update} before
 * @param {Update} update
 */
export function seatNews(before, update) {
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
  return news.join(" ");
}
