// Before the first deal: the cloth with its chairs, and the invitation.

import { facePicker, portrait } from "../cards/portrait.js";
import { button, changeable, icon, panel } from "../core/controls.js";
import { closeDialog, confirm, openDialog } from "../core/dialogs.js";
import { linkBox } from "../core/link.js";
import { chooseName } from "../core/name.js";
import { prefer } from "../core/prefs.js";
import { el } from "../core/render.js";
import { chooseSetup, summary } from "../core/setup.js";
import { name, say } from "../core/words.js";
import { screenLink } from "./beside-screen.js";
import { Cloth } from "./cloth.js";
import { guestLinks } from "./guests.js";
import { botMark, hintsMark, programMark } from "./legend.js";
import { inClub, listing } from "./listing.js";
import { matchScore } from "./match.js";
import { isYou, isYourSide, plainName, seatName } from "./names.js";
import { hintsSwitch, readmissions, remove, takeSeat } from "./seating.js";
import { friendsLink, invitation, isScreen, readableCode, send, updates } from "./session.js";
import { isSlow, pacePanel } from "./slow.js";
import { waitingLine } from "./status.js";

/** @import { Child } from "../core/render.js" */
/** @import { Update } from "../core/types.js" */

const cloth = new Cloth();
const latest = () => /** @type {Update} */ (updates.latest);

/** @param {Update} update */
export const codeLine = ({ table: { code } }) =>
  el(
    "p",
    { class: "code" },
    say("lobby.code"),
    " ",
    el("b", { id: "lobby-code" }, readableCode(code)),
  );

/**
 * @param {Update} update
 * @param {Child} [deal] The host's button.
 */
export function chairs(update, deal) {
  const middle = [
    deal,
    el("p", { id: "lobby-status", role: "status" }, statusOf(update)),
    update.table.waiting && el("p", { id: "lobby-waiting" }, waitingLine(update)),
  ];
  const plate = (/** @type {number} */ seat) => chair(update, seat);
  const shown = { plate, bottom: 0, everyone: true, linked: true };
  return cloth.view(update, shown, el("div", { class: "middle" }, middle));
}

/** @param {Update} update */
export function lobby(update) {
  const { table, you } = update;
  const full = table.seats.every((seat) => seat.person);
  const ready = full && !table.seats.some((seat) => seat.invited);
  const alone = table.seats.filter((seat) => seat.person).length < 2;
  const deal = say(ready ? "lobby.start" : "lobby.start_with_bots");
  const invite = () => document.getElementById("lobby-link")?.scrollIntoView({ block: "center" });
  const middle = you.can_deal && [
    alone && button(say("lobby.invite"), invite, { id: "to-invitation", class: "primary online" }),
    button(deal, start, { id: "start", class: !alone && "primary" }),
  ];
  const rematch = table.match?.games.some(Boolean);
  const title = rematch ? "table.rematch" : inClub && table.public ? "club.listed" : "lobby.title";
  return el(
    "div",
    { id: "lobby", class: "lobby" },
    el("h1", { id: "lobby-title" }, say(title)),
    el(
      "div",
      { class: "stack" },
      chairs(update, middle),
      changeable(summary(table.setup, { bots: !ready }), you.host && !table.rated && configure),
      rematch &&
        panel(
          "lobby-match",
          false,
          matchScore(update),
          table.among_friends && you.seats.length > 0 && friendsLink(),
        ),
      inClub && listing(update),
    ),
    el(
      "div",
      { class: "stack" },
      pacePanel(update),
      el(
        "section",
        { class: "panel stack online" },
        el("h2", {}, say("lobby.invite")),
        linkBox("lobby-link", invitation(), say("lobby.link"), location.href),
        codeLine(update),
      ),
      !full &&
        you.seats.length > 0 &&
        !table.rated &&
        button(say("lobby.add"), () => add(0), { id: "lobby-add" }),
      guestLinks(update),
      screenLink(update),
      readmissions(update),
    ),
  );
}

/** @param {Update} update */
function statusOf(update) {
  const { table, you } = update;
  if (you.barred) return say("lobby.barred");
  const free = table.seats.some((seat) => !seat.person);
  if (!you.seats.length && !you.host && !isScreen && free) return say("lobby.choose");
  const host = table.seats.findIndex((seat) => seat.host);
  if (you.can_deal || table.seats.some((seat) => seat.invited)) return unseated(update);
  return host < 0
    ? say("lobby.waiting_host")
    : say("lobby.waiting", { name: seatName(update, host) });
}

/**
 * For the host: that people are here who could still take a seat.
 * @param {Update} update
 */
function unseated({ table, you }) {
  const standing = table.spectators;
  const room = table.seats.some((seat) => !seat.person);
  return you.host && standing > 0 && room ? name("lobby.unseated", standing) : "";
}

async function start() {
  const standing = unseated(latest());
  const question = `${standing} ${say("lobby.start_question")}`;
  if (!standing || (await confirm(say("lobby.start"), question, say("lobby.start_anyway")))) {
    send({ type: "start" });
  }
}

async function configure() {
  const setup = await chooseSetup(latest().table.setup, { friends: true });
  if (setup) send({ type: "configure", setup });
}

/**
 * Seat one more person who shares this device.
 * @param {number} chosen Their chair, unless it is taken by the time that they have a name.
 */
function add(chosen) {
  chooseName(say("lobby.other_name"), "", (name, callbacks) => {
    const { seats } = latest().table;
    const seat = [chosen, ...seats.keys()].find((n) => !seats[n]?.person) ?? chosen;
    return send({ type: "sit", seat, name, also: true }, callbacks);
  });
}

/**
 * Take a free chair. Where several share the device, ask which of them it is for.
 * @param {number} seat
 */
function sit(seat) {
  const { table, you } = latest();
  const names = you.seats.map((n) => table.seats[n].name);
  const move = (/** @type {string} */ name) => send({ type: "sit", seat, name });
  if (names.length < 2) return names[0] ? move(names[0]) : takeSeat(seat);
  const choices = names.map((name) => closing(name, () => move(name)));
  choices.push(closing(say("lobby.add"), () => add(seat)));
  openDialog("aside", say("lobby.who_sits"), () => el("div", { class: "stack" }, choices));
}

/** @type {(label: string, act: () => unknown) => Child} */
const closing = (label, act) =>
  button(label, () => {
    closeDialog("aside");
    return act();
  });

/**
 * @param {Update} update
 * @param {number} n
 * @returns {import("./cloth.js").Plate}
 */
function chair(update, n) {
  const { table, you } = update;
  const seat = table.seats[n];
  const [yours, free] = [you.seats.includes(n), !seat.person];
  const allowed = free ? !you.barred && !isScreen : yours || you.host;
  const act = allowed && (() => (free ? sit(n) : openSeat(n)));
  const label = free ? say(act ? "lobby.sit" : "lobby.empty") : plainName(update, n);
  const absent = seat.person && !seat.present && !isSlow(update);
  const note =
    (absent && say(seat.invited ? "lobby.invited" : "table.offline")) ||
    (yours && say("game.you").toLowerCase()) ||
    (isYourSide(update, seat.side) && !isYou(update, n) && say("table.partner")) ||
    (seat.host && say("lobby.host"));
  const words = {
    "aria-label": seat.bot ? seatName(update, n) : label,
    "aria-describedby": `seat-${n}`,
  };
  const content = [
    free && !seat.bot ? el("span", { class: "portrait" }, icon("plus")) : portrait(seat),
    el(
      "span",
      { class: "name", "aria-hidden": act && "true" },
      seat.bot ? plainName(update, n) : label,
    ),
    el("small", { id: `seat-${n}` }, seat.bot ? label : note),
    seat.bot ? botMark(seat.bot) : seat.program ? programMark() : seat.hints && hintsMark(),
    act && el("button", { type: "button", key: `${free}`, onclick: act, ...words }),
  ];
  return { classes: ["chair", free && "free", yours && "to-play", absent && "absent"], content };
}

/**
 * What can be done about the person in a chair.
 * @param {number} seat
 */
function openSeat(seat) {
  const { name: title } = latest().table.seats[seat];
  const rename = () =>
    chooseName(say("lobby.name"), title, async (name, callbacks) => {
      const renamed = await send({ type: "sit", seat, name }, callbacks);
      if (renamed && latest().you.seats.length < 2) prefer({ name });
      return renamed;
    });
  /** @param {import("../core/prefs.js").Face} face */
  const wear = (face) => {
    if (latest().you.seats.length < 2) prefer({ face });
    send({ type: "choose_face", seat, face });
  };
  openDialog("aside", title, () => {
    const update = latest();
    const { table, you } = update;
    const [now, yours] = [table.seats[seat], you.seats.includes(seat)];
    if (now?.name !== title) return el("p", {}, say("lobby.seat_left", { name: title }));
    const clubName = inClub && (table.public || table.rated) && you.seats.length < 2;
    return el(
      "div",
      { class: "stack" },
      yours && facePicker(title, now.face, wear),
      hintsSwitch(update, seat),
      yours && !clubName && closing(say("lobby.rename"), rename),
      yours && closing(say("lobby.stand"), () => send({ type: "remove", seat })),
      !yours && you.host && closing(say("lobby.remove"), () => remove(update, seat)),
    );
  });
}
