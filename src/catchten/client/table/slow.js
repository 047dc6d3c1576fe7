// A table at a slow pace: choosing it, what was missed, and what to do until the next turn.

import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { button, chips, linkButton } from "../core/controls.js";
import { closeDialog, confirm, openDialog } from "../core/dialogs.js";
import { copyField, linkBox } from "../core/link.js";
import { remote } from "../core/remote.js";
import { el } from "../core/render.js";
import { Draft } from "../core/storage.js";
import { onDevice } from "../core/transport.js";
import { say } from "../core/words.js";
import { pushSwitch } from "../friends/push.js";
import { guestLinks } from "./guests.js";
import { plainName } from "./names.js";
import { invitation, send, tableId, updates } from "./session.js";

/** @import { Setup, Update } from "../core/types.js" */

/** @type {Draft<number>} The last update that this browser has shown. */
const seen = new Draft(`seen.${tableId}`);
const turns = remote((/** @type {number} */ _seq) => api("GET /api/me/turns", { quiet: true }));

/** @param {Update} update */
export const isSlow = ({ table }) => table.setup.pace === "slow" && table.allows_slow_pace;

/** @param {Update} update */
export const mayChangePace = ({ table, you }) =>
  you.host && table.allows_slow_pace && table.phase !== "finished" && !onDevice;

/**
 * @param {Update} update
 * @param {Setup["pace"]} pace
 */
export const changePace = ({ table }, pace) =>
  send({ type: "configure", setup: { ...table.setup, pace } });

/**
 * In the lobby: the host's choice of pace, and what it means.
 * @param {Update} update
 */
export function pacePanel(update) {
  const { pace } = update.table.setup;
  /** @type {[Setup["pace"], string][]} */
  const paces = [
    ["live", say("setup.paces.live")],
    ["slow", say("setup.paces.slow")],
  ];
  const choose = (/** @type {Setup["pace"]} */ chosen) => changePace(update, chosen);
  return (
    (mayChangePace(update) || isSlow(update)) &&
    el(
      "section",
      { id: "pace", class: "panel stack" },
      mayChangePace(update) && chips(say("setup.pace"), paces, pace, choose),
      el("small", {}, say(`slow.about.${pace}`)),
      isSlow(update) && update.you.seats.length > 0 && pushSwitch("turn"),
    )
  );
}

/** @param {Update} update */
export function noteSeen(update) {
  const { table, you } = update;
  if (isSlow(update)) seen.set(table.seq);
  const unseen = table.phase === "finished" && you.seats.some((seat) => !table.seats[seat].ready);
  if (isSlow(update) && unseen) send({ type: "ready" }); // so that the home page lets it go
}

/**
 * The updates to show before this one, from the last that the player saw.
 * @param {Update} update
 */
export async function missedBefore(update) {
  if (!isSlow(update) || !update.you.seats.length || onDevice) return [];
  const params = { table_id: tableId, after: updates.shown?.table.seq ?? seen.get() ?? 0 };
  const end = performance.now() + 4000; // the table as it is now matters more
  const wanted = () => performance.now() < end;
  const found = await api("GET /api/tables/{table_id}/missed", { params, quiet: true, wanted });
  const from = updates.shown?.table.seq ?? -1;
  return (
    found?.updates.filter(({ table }) => from < table.seq && table.seq < update.table.seq) ?? []
  );
}

/**
 * Another table that waits for the player's card.
 * @param {Update} update
 */
export function nextTable(update) {
  const settled = isSlow(update) && update === updates.latest && update.you.seats.length > 0;
  return settled ? turns(update.table.seq)?.tables.find(({ id }) => id !== tableId) : undefined;
}

/**
 * What a slow table offers while it waits for someone else.
 * @param {Update} update
 * @returns {[string, () => unknown] | null}
 */
export function slowOffer(update) {
  const { table, you } = update;
  const turn = table.deal?.turn ?? -1;
  if (table.waiting?.reason === "return" && mayChangePace(update)) {
    return [say("slow.wait_for", { name: plainName(update, turn) }), () => slowDown(update)];
  }
  const others = you.seats.length > 0 && !you.seats.includes(turn) && table.seats[turn]?.person;
  if (!isSlow(update) || !others || update !== updates.latest) return null;
  const next = table.waiting?.reason !== "overdue" && nextTable(update);
  if (next) return [say("slow.next_table"), () => go(`t/${next.id}`)];
  return (
    table.waiting && [
      say(table.waiting.reason === "overdue" ? "slow.what_now" : "slow.meanwhile"),
      openMeanwhile,
    ]
  );
}

/** @param {Update} update */
export async function slowDown(update) {
  if (await confirm(say("slow.to_slow"), say("slow.about.slow"))) changePace(update, "slow");
}

export function openMeanwhile() {
  openDialog("aside", say("slow.meanwhile"), () => updates.latest && meanwhile(updates.latest));
}

/** @param {Update} update */
function meanwhile(update) {
  const [seat] = update.table.waiting?.seats.filter((n) => !update.you.seats.includes(n)) ?? [];
  const name = seat === undefined ? "" : update.table.seats[seat].name;
  const [url, next] = [invitation()?.url, nextTable(update)];
  const handOver = () => {
    closeDialog("aside");
    send({ type: "hand_over" });
  };
  return el(
    "div",
    { class: "stack" },
    name &&
      update.table.waiting?.reason === "overdue" && [
        el("p", {}, say("slow.overdue_about", { name })),
        button(say("slow.hand_over", { name }), handOver, { id: "hand-over", class: "primary" }),
      ],
    pushSwitch("turn"),
    name &&
      (url
        ? copyField("nudge", say("slow.nudge", { name }), {
            text: say("slow.nudge_text", { name, url }),
          })
        : linkBox("nudge", invitation(), say("lobby.link"))),
    guestLinks(update),
    next && linkButton(say("slow.next_table"), `t/${next.id}`),
    linkButton(say("page.home"), "./"),
  );
}
