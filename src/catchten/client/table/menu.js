// The table's menu, and the dialogs that it leads to.

import { go } from "../core/address.js";
import { actions, button, linkButton } from "../core/controls.js";
import { closeDialog, confirm, openDialog } from "../core/dialogs.js";
import { linkBox } from "../core/link.js";
import { el } from "../core/render.js";
import { summary } from "../core/setup.js";
import { onDevice } from "../core/transport.js";
import { constants, say } from "../core/words.js";
import { screenLink, wholeTableSwitch } from "./beside-screen.js";
import { guestLinks } from "./guests.js";
import { legend } from "./legend.js";
import { matchScore } from "./match.js";
import { seatName } from "./names.js";
import { dealByDeal } from "./scores.js";
import { hintsSwitch, readmissions, remove } from "./seating.js";
import { fileLink, friendsLink, invitation, send, updates } from "./session.js";
import { review } from "./sheet.js";
import { menuItem, siteItems } from "./site.js";
import { changePace, isSlow, mayChangePace, openMeanwhile, slowDown } from "./slow.js";

/** @import { Child } from "../core/render.js" */
/** @import { Say, Update } from "../core/types.js" */

export function openMenu() {
  openDialog("menu", say("table.menu"), () => updates.shown && menu(updates.shown));
}

/** @param {Update} update */
function menu(update) {
  const { table, you } = update;
  /** @type {(key: string, view: (update: Update) => Child) => Child} */
  const aside = (key, view) =>
    menuItem(say(key), () =>
      openDialog("aside", say(key), () =>
        el("div", { class: "stack" }, view(updates.shown ?? update)),
      ),
    );
  const own = you.seats.length > 1 ? you.seats : [];
  /** @type {(key: string, seat: number, act: () => unknown) => Child} */
  const about = (key, seat, act) => menuItem(say(key, { name: seatName(update, seat) }), act);
  const items = [
    wholeTableSwitch(update),
    table.round &&
      linkButton(say("evening.page"), `e/${table.round.evening}`, { target: "_blank" }),
    aside("table.scores", (now) => [
      dealByDeal(now),
      matchScore(now),
      !now.table.round && fileLink(),
    ]),
    table.points.length > 0 && !table.round && menuItem(say("review.title"), () => review(update)),
    table.among_friends && you.seats.length > 0 && friendsLink(),
    isSlow(update) && you.seats.length > 0 && menuItem(say("slow.meanwhile"), openMeanwhile),
    mayChangePace(update) && table.among_friends && paceItem(update),
    aside("legend.title", legend),
    linkButton(say("home.rules"), "rules", { target: "_blank" }),
    ...siteItems(),
    !(table.attempt || table.round || onDevice) &&
      aside("table.invite", (now) => [
        linkBox("invitation", invitation(), say("lobby.link"), location.href),
        guestLinks(now),
        screenLink(now),
      ]),
    ...own.map(
      (seat) =>
        table.seats[seat].away && about("table.name_back", seat, () => send({ type: "back" })),
    ),
    hostsChoices(update).some(Boolean) && aside("table.players", hostsChoices),
    isSlow(update)
      ? linkButton(say("page.home"), "./")
      : menuItem(say("table.leave"), () => leave(update)),
  ];
  return [
    el("p", { id: "menu-summary" }, summary(table.setup, { target: table.has_target })),
    el("div", { class: "menu" }, ...items),
  ];
}

/**
 * What the host can do about each player.
 * @param {Update} update
 */
function hostsChoices(update) {
  const { table, you } = update;
  const runs = you.host && table.phase !== "finished" && !table.rated;
  const people = [...table.seats.keys()].filter((seat) => runs && table.seats[seat].person);
  // The host may also give a bot the seat of someone who shares their own device.
  const removable = people.filter((seat) => you.seats.length > 1 || !you.seats.includes(seat));
  const removal = (/** @type {number} */ seat) =>
    button(say("table.remove", { name: seatName(update, seat) }), () => {
      closeDialog("aside");
      return remove(update, seat);
    });
  return [
    ...people.map((seat) => hintsSwitch(update, seat)),
    ...removable.map(removal),
    ...readmissions(update),
  ];
}

/** @param {Update} update */
const paceItem = (update) =>
  isSlow(update)
    ? menuItem(say("slow.to_live"), () => changePace(update, "live"))
    : menuItem(say("slow.to_slow"), () => slowDown(update));

/** @param {Update} update */
async function leave({ table, you }) {
  const costly = table.rated && table.phase !== "finished" && you.seats.length > 0;
  if (costly && !(await confirm(say("table.leave"), say("club.leave_about")))) return;
  // With no connection there is nobody to tell, and no reason to keep the player waiting.
  await Promise.race([send({ type: "leave" }), new Promise((done) => setTimeout(done, 1000))]);
  go(table.round ? `e/${table.round.evening}` : "./");
}

export function openPhrases() {
  const keys = Object.keys(constants.words).filter((key) => key.startsWith("phrase."));
  const phrases = keys.map((key) =>
    button(say(key), () => {
      closeDialog("aside");
      send({ type: "say", phrase: /** @type {Say["phrase"]} */ (key.split(".")[1]) });
    }),
  );
  openDialog("aside", say("table.say"), () => actions(phrases));
}
