// Before the first deal: seats, names and the invitation.

import { button, byId, el, refill } from "../core/dom.js";
import { invitation, showLink } from "../core/link.js";
import { chooseName } from "../core/name.js";
import { confirm } from "../core/notices.js";
import { prefer } from "../core/prefs.js";
import { chooseSetup, sideMark, summary } from "../core/setup.js";
import { name, say } from "../core/words.js";
import { tableId } from "./id.js";
import { matchScore } from "./match.js";
import { seatName } from "./names.js";
import { readmissions, remove, takeSeat } from "./seating.js";
import { waitingLine } from "./waiting.js";

/** @import { Send } from "../core/connection.js" */
/** @import { Update } from "../core/types.js" */

/**
 * @param {() => Update} latest
 * @param {Send} send
 */
export function wireLobby(latest, send) {
  byId("lobby-change").addEventListener("click", async () => {
    const setup = await chooseSetup(latest().table.setup, { friends: true });
    if (setup) send({ type: "configure", setup });
  });
  byId("lobby-add").addEventListener("click", () =>
    chooseName(say("lobby.other_name"), "", (name, callbacks) => {
      const seat = latest().table.seats.findIndex(({ person }) => !person);
      return send({ type: "sit", seat: Math.max(0, seat), name, also: true }, callbacks);
    }),
  );
  byId("start").addEventListener("click", async () => {
    const standing = unseated(latest());
    const question = `${standing} ${say("lobby.start_question")}`;
    if (!standing || (await confirm(say("lobby.start"), question, say("lobby.start_anyway")))) {
      send({ type: "start" });
    }
  });
}

/**
 * For the host: that people are here who could still take a seat.
 * @param {Update} update
 */
function unseated({ table, you }) {
  const standing = table.spectators - (you.seats.length ? 0 : 1);
  const room = table.seats.some((seat) => !seat.person);
  return you.host && standing > 0 && room ? name("lobby.unseated", standing) : "";
}

/**
 * @param {() => Update} latest
 * @param {Send} send
 */
export function drawLobby(latest, send) {
  const update = latest();
  const { table, you } = update;
  if (!byId("lobby-code").textContent) {
    byId("lobby-code").textContent = `${table.code.slice(0, 4)}-${table.code.slice(4)}`;
    showLink(byId("lobby-link"), invitation(tableId), say("lobby.link"), location.href);
    byId("lobby").classList.toggle("inviting", you.host && !table.public && !table.match);
  }
  refill(byId("lobby-seats"), ...table.seats.map((_, seat) => seatRow(latest, seat, send)));

  refill(byId("lobby-match"), table.match?.games.some(Boolean) && matchScore(update));
  byId("lobby-summary").textContent = summary(table.setup);
  byId("start").hidden = !you.host;
  byId("lobby-change").hidden = !you.host || table.rated;
  const full = table.seats.every((seat) => seat.person);
  byId("lobby-add").hidden = full || !you.seats.length || table.rated;
  byId("lobby-marks").hidden = table.setup.sides === table.setup.players;
  refill(byId("lobby-removed"), ...readmissions(update, send));

  const held = table.seats.some((seat) => seat.invited);
  byId("start").textContent = say(full && !held ? "lobby.start" : "lobby.start_with_bots");
  refill(byId("lobby-waiting"), ...waitingLine(update));

  const host = table.seats.findIndex((seat) => seat.host);
  const idle = host < 0 || you.host || held;
  let status = idle ? unseated(update) : say("lobby.waiting", { name: seatName(update, host) });
  if (!you.seats.length && !full) status = say("lobby.choose");
  if (you.barred) status = say("lobby.barred");
  refill(byId("lobby-status"), status);
}

/**
 * @param {() => Update} latest
 * @param {number} n
 * @param {Send} send
 */
function seatRow(latest, n, send) {
  const update = latest();
  const { table, you } = update;
  const seat = table.seats[n];
  const yours = you.seats.includes(n);
  const clubName = document.body.hasAttribute("data-club") && (table.public || table.rated);
  const ownName = table.seats[you.seats[0]]?.name;

  const rename = () =>
    chooseName(say("lobby.name"), seat.name, async (name, callbacks) => {
      const renamed = await send({ type: "sit", seat: n, name }, callbacks);
      if (renamed && you.seats.length < 2) prefer({ name });
      return renamed;
    });
  const how = () => (latest().table.phase === "lobby" ? "sit" : "claim");
  const move = () => send({ type: "sit", seat: n, name: ownName });
  /** @type {(key: string, act: () => unknown, place: number) => HTMLElement} */
  const action = (key, act, place) =>
    button(say(`lobby.${key}`), act, {
      "data-key": `${n} ${place}`,
      "aria-describedby": `seat-${n}`,
    });

  const notes = [
    yours && say("game.you").toLowerCase(),
    n === table.seats.findIndex((one) => one.host) && say("lobby.host"),
    seat.program && say("lobby.program"),
    seat.person && !seat.present && say(seat.invited ? "lobby.invited" : "table.offline"),
  ].filter(Boolean);
  const free = !seat.person && !you.barred;
  return el(
    "li",
    {},
    el("b", {}, `${n + 1} ${sideMark(update.table.setup, seat.side)}`),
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
    free && action("sit", ownName ? move : () => takeSeat(n, send, how), 0),
    yours && !(clubName && you.seats.length < 2) && action("rename", rename, 0),
    seat.person &&
      (yours ? you.seats.length > 1 || !you.host : you.host) &&
      action(
        yours ? "stand" : "remove",
        () => (yours ? send({ type: "remove", seat: n }) : remove(update, n, send)),
        1,
      ),
  );
}
