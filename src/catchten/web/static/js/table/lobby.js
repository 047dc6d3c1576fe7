// Before the first deal: seats, names and the invitation.

import { button, byId, el, fill } from "../dom.js";
import { invitation, showLink } from "../link.js";
import { prefer, prefs } from "../prefs.js";
import { chooseName, chooseSetup, summary } from "../setup.js";
import { say } from "../words.js";
import { seatName, sideMark } from "./names.js";

/** @import { Send } from "../connection.js" */
/** @import { Update } from "../types.js" */

/**
 * @param {string} tableId
 * @param {Update} update
 * @param {Send} send
 */
export function drawLobby(tableId, update, send) {
  const { table, you } = update;
  if (!byId("lobby-code").textContent) {
    byId("lobby-code").textContent = `${table.code.slice(0, 4)}-${table.code.slice(4)}`;
    showLink(byId("lobby-link"), invitation(tableId), say("lobby.link"), location.href);
  }
  fill(byId("lobby-seats"), ...table.seats.map((_, seat) => seatRow(update, seat, send)));

  byId("lobby-summary").textContent = summary(table.setup);
  byId("lobby-change").hidden = byId("start").hidden = !you.host;
  byId("lobby-change").onclick = async () => {
    const setup = await chooseSetup(table.setup, { friends: true });
    if (setup) send({ type: "configure", setup });
  };
  const full = table.seats.every((seat) => seat.person);
  byId("lobby-add").hidden = full || !you.seats.length;
  byId("lobby-add").onclick = async () => {
    const name = await chooseName(say("lobby.other_name"), "");
    const seat = table.seats.findIndex(({ person }) => !person);
    if (name) send({ type: "sit", seat, name, also: true });
  };
  byId("start").textContent = say(full ? "lobby.start" : "lobby.start_with_bots");
  byId("start").onclick = () => send({ type: "start" });

  const host = table.seats.findIndex((seat) => seat.host);
  let status = host < 0 || you.host ? "" : say("lobby.waiting", { name: seatName(update, host) });
  if (!you.seats.length && !full) status = say("lobby.choose");
  if (you.barred) status = say("lobby.barred");
  if (byId("lobby-status").textContent !== status) byId("lobby-status").textContent = status;
}

/**
 * @param {Update} update
 * @param {number} n
 * @param {Send} send
 */
function seatRow(update, n, send) {
  const { table, you } = update;
  const seat = table.seats[n];
  const yours = you.seats.includes(n);
  const ownName = table.seats[you.seats[0]]?.name;

  /** @type {(question: string, suggestion: string) => () => Promise<void>} */
  const sitAs = (question, suggestion) => async () => {
    const name = await chooseName(say(question), suggestion);
    const seated = name && (await send({ type: "sit", seat: n, name }));
    if (seated && you.seats.length < 2) prefer({ name });
  };
  const move = () => send({ type: "sit", seat: n, name: ownName });
  /** @type {(key: string, act: () => unknown, place: number) => HTMLElement} */
  const action = (key, act, place) =>
    button(say(`lobby.${key}`), act, {
      "data-key": `${n} ${place}`,
      "aria-describedby": `seat-${n}`,
    });

  const notes = [
    yours && say("game.you").toLowerCase(),
    seat.host && say("lobby.host"),
    seat.person && !seat.present && say("table.offline"),
  ].filter(Boolean);
  const free = !seat.person && !you.barred;
  return el(
    "li",
    {},
    el("b", {}, `${n + 1} ${sideMark(update, seat.side)}`),
    el(
      "span",
      { class: "who", id: `seat-${n}` },
      seat.person && el("b", {}, seatName(update, n), " "),
      el(
        "small",
        {},
        seat.person ? notes.map((note) => `(${note})`).join(" ") : say("lobby.empty"),
      ),
    ),
    free && action("sit", ownName ? move : sitAs("home.your_name", prefs.name), 0),
    yours && action("rename", sitAs("lobby.name", seat.name), 0),
    seat.person &&
      (yours ? you.seats.length > 1 || !you.host : you.host) &&
      action(yours ? "stand" : "remove", () => send({ type: "remove", seat: n }), 1),
  );
}
