// What a player can call up beside the game: the last trick, phrases, the menu, an undo vote.

import { api } from "../api.js";
import { button, byId, dialog, el, fill, go } from "../dom.js";
import { invitation, showLink } from "../link.js";
import { ask, confirm } from "../notices.js";
import { summary } from "../setup.js";
import { given, say } from "../words.js";
import { legend } from "./legend.js";
import { matchScore } from "./match.js";
import { seatName } from "./names.js";
import { lastTrick, trickList } from "./record.js";
import { claimableSeats, readmissions, remove, takeSeat } from "./seating.js";
import { dealByDeal } from "./sheet.js";
import { countdown } from "./waiting.js";

/** @import { Send } from "../connection.js" */
/** @import { Say, Update } from "../types.js" */
/** @import { Child } from "../dom.js" */

/**
 * @param {string} title
 * @param {Child[]} children
 */
function aside(title, ...children) {
  dialog("menu").close();
  byId("aside-title").textContent = title;
  fill(byId("aside-body"), ...children);
  dialog("aside").showModal();
}

/** @param {Update} update */
export function showLastTrick(update) {
  const { deal, tricks } = update.table;
  if (!deal?.last_trick) return;
  const all = tricks.length > 1 ? [el("h3", {}, say("table.tricks")), trickList(update)] : [];
  aside(say("table.last"), ...lastTrick(update), ...all);
}

/**
 * Open the review of the last finished deal; beside the table, if the game goes on.
 * @param {Update} update
 */
export async function review({ table, you }) {
  // Browsers let a page open a tab only straight after a click, so before asking the server.
  const tab = (table.phase !== "finished" && open()) || window;
  const params = { table_id: byId("lobby").dataset.table ?? "" };
  const made = await api("POST /api/tables/{table_id}/review", { params });
  const path = made && `review/${made.id}#${table.points.length - 1}-${you.seats[0] ?? 0}`;
  if (path) tab.location.assign(new URL(path, document.baseURI));
  else if (tab !== window) tab.close();
}

/**
 * @param {string} tableId
 * @param {() => Update} shown
 * @param {Send} send
 */
export function wireDialogs(tableId, shown, send) {
  /** @type {(id: string, act: () => unknown) => void} */
  const on = (id, act) =>
    byId(id).addEventListener("click", () => byId(id).ariaDisabled === "true" || act());
  on("last", () => showLastTrick(shown()));
  on("undo", () => send({ type: "undo" }));
  on("say", () => {
    const keys = Object.keys(given.words).filter((key) => key.startsWith("phrase."));
    const phrases = keys.map((key) =>
      button(
        say(key),
        () => send({ type: "say", phrase: /** @type {Say["phrase"]} */ (key.split(".")[1]) }),
        {
          "data-close": true,
        },
      ),
    );
    aside(say("table.say"), el("div", { class: "actions" }, ...phrases));
  });
  on("menu-scores", () => aside(say("table.scores"), dealByDeal(shown()), matchScore(shown())));
  on("menu-legend", () => aside(say("legend.title"), legend(shown())));
  on("menu-review", () => review(shown()));
  on("menu-invite", () => {
    const box = el("div", { id: "invitation", class: "stack" });
    aside(say("table.invite"), box);
    showLink(box, invitation(tableId), say("lobby.link"), location.href);
  });
  on("leave", async () => {
    const { table, you } = shown();
    const costly = table.rated && table.phase !== "finished" && you.seats.length > 0;
    if (costly && !(await confirm(say("table.leave"), say("club.leave_about")))) return;
    // With no connection there is nobody to tell, and no reason to keep the player waiting.
    await Promise.race([send({ type: "leave" }), new Promise((done) => setTimeout(done, 1000))]);
    go(table.round ? `e/${table.round.evening}` : "./");
  });
}

/**
 * @param {Update} update
 * @param {Send} send
 */
export function drawDialogs(update, send) {
  const { table, you } = update;
  const others = [...table.seats.keys()].filter(
    (n) => table.seats[n].person && !you.seats.includes(n),
  );
  byId("undo").hidden = !you.seats.length || !table.allows_undo;
  byId("menu-review").hidden = !table.points.length || !table.allows_review || Boolean(table.round);
  byId("undo").ariaDisabled = String(!you.can_undo);
  byId("last").ariaDisabled = String(!table.deal?.last_trick);
  byId("say").hidden = !you.seats.length || !(others.length || table.spectators);
  byId("menu-invite").hidden = Boolean(table.attempt || table.round);
  byId("menu-evening").hidden = !table.round;
  byId("menu-evening").setAttribute("href", `e/${table.round?.evening}`);
  byId("menu-file").hidden = Boolean(table.round);
  const { target } = table.has_target ? table.setup : given.setup;
  byId("menu-summary").textContent = summary({ ...table.setup, target });

  // The host may also give a bot the seat of someone who shares their own device.
  const own = you.seats.length > 1 ? you.seats : [];
  const removable =
    you.host && table.phase !== "finished" && !table.rated ? [...own, ...others] : [];
  const removals = removable.map((seat) =>
    button(
      say("table.remove", { name: seatName(update, seat) }),
      () => remove(update, seat, send),
      {
        "data-key": `remove ${seat}`,
        "data-close": true,
      },
    ),
  );
  const controls = [...removals, ...readmissions(update, send)];
  // Not at every card, or a button could be replaced under the finger.
  const text = controls.map((control) => control.textContent).join("");
  if (byId("menu-remove").textContent !== text) fill(byId("menu-remove"), ...controls);
  drawVote(update, send);
}

/**
 * @param {Update} update
 * @param {Send} send
 */
export function chooseSeat(update, send) {
  const seats = claimableSeats(update);
  if (seats.length === 1) return takeSeat(seats[0], send);
  const choices = seats.map((seat) =>
    button(seatName(update, seat), () => takeSeat(seat, send), { "data-close": true }),
  );
  aside(say("table.claim"), el("div", { class: "actions" }, ...choices));
}

let voting = false;

/**
 * @param {Update} update
 * @param {Send} send
 */
async function drawVote(update, send) {
  const asked = voting;
  voting = update.you.must_vote;
  if (!voting) dialog("vote").close();
  if (!voting || asked) return;
  const name = seatName(update, update.table.undo ?? 0);
  const clock = countdown(update, update.table.waiting?.seconds);
  fill(byId("vote-question"), say("table.undo_question", { name }), " ", clock);
  const agree = await ask(dialog("vote"));
  if (voting) send({ type: "vote", agree });
}
