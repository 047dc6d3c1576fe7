// What a player can call up beside the game: the last trick, phrases, the menu, an undo vote.

import { api } from "../api.js";
import { card } from "../cards.js";
import { ask, button, byId, dialog, el, fill, go } from "../dom.js";
import { invitation, showLink } from "../link.js";
import { summary } from "../setup.js";
import { given, say } from "../words.js";
import { isYou, seatName } from "./names.js";
import { dealByDeal } from "./sheet.js";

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

/**
 * @param {Update} update
 * @param {number} taker
 */
export function takesText(update, taker) {
  return say(isYou(update, taker) ? "game.you_take" : "game.takes", {
    name: seatName(update, taker),
  });
}

/** @param {Update} update */
export function showLastTrick(update) {
  const trick = update.table.deal?.last_trick;
  if (!trick) return;
  const cards = trick.plays.map(([seat, code]) => {
    const face = card(code);
    face.classList.toggle("taking", code === trick.best);
    return el("li", {}, face, el("bdi", {}, seatName(update, seat)));
  });
  const taker = el("p", { class: "verdict" }, takesText(update, trick.taker ?? 0));
  aside(say("table.last"), el("ol", { class: "spread" }, ...cards), taker);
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
  on("menu-scores", () => aside(say("table.scores"), dealByDeal(shown())));
  on("menu-review", () => review(shown()));
  on("menu-invite", () => {
    aside(say("table.invite"));
    showLink(byId("aside-body"), invitation(tableId), say("lobby.link"), location.href);
  });
  on("leave", async () => {
    // With no connection there is nobody to tell, and no reason to keep the player waiting.
    await Promise.race([send({ type: "leave" }), new Promise((done) => setTimeout(done, 1000))]);
    go("./");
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
  byId("menu-review").hidden = !table.points.length || !table.allows_review;
  byId("undo").ariaDisabled = String(!you.can_undo);
  byId("last").ariaDisabled = String(!table.deal?.last_trick);
  byId("say").hidden = !you.seats.length || !(others.length || table.spectators);
  byId("menu-summary").textContent = summary(table.setup);

  const removable = you.host && table.phase !== "finished" ? others : [];
  const removals = removable.map((seat) => {
    const name = seatName(update, seat);
    const remove = () => send({ type: "remove", seat });
    const confirm = button(say("lobby.remove"), remove, { class: "primary", "data-close": true });
    const question = el("p", {}, say("table.remove_question", { name }));
    const title = say("table.remove", { name });
    return button(title, () => aside(title, question, confirm), { "data-key": `remove ${seat}` });
  });
  fill(byId("menu-remove"), ...removals);
  drawVote(update, send);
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
  byId("vote-question").textContent = say("table.undo_question", { name });
  const agree = await ask(dialog("vote"));
  if (voting) send({ type: "vote", agree });
}
