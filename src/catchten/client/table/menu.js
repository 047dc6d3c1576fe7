// The table's menu, and the buttons in the corners of the cloth.

import { button, byId, el, go, refill } from "../core/dom.js";
import { invitation, showLink } from "../core/link.js";
import { confirm } from "../core/notices.js";
import { reviewPath } from "../core/places.js";
import { summary } from "../core/setup.js";
import { constants, say } from "../core/words.js";
import { aside } from "./aside.js";
import { tableId } from "./id.js";
import { legend } from "./legend.js";
import { matchScore } from "./match.js";
import { seatName } from "./names.js";
import { showLastTrick } from "./record.js";
import { readmissions, remove } from "./seating.js";
import { dealByDeal } from "./sheet.js";

/** @import { Send } from "../core/connection.js" */
/** @import { Say, Update } from "../core/types.js" */

/**
 * Open the review of the last finished deal; beside the table, if the game goes on.
 * @param {Update} update
 */
export async function review({ table, you }) {
  // Browsers let a page open a tab only straight after a click, so before asking the server.
  const tab = (table.phase !== "finished" && open()) || window;
  const path = await reviewPath(tableId, table.points.length - 1, you.seats[0] ?? 0);
  if (path) tab.location.assign(new URL(path, document.baseURI));
  else if (tab !== window) tab.close();
}

/**
 * @param {() => Update} shown
 * @param {Send} send
 */
export function wireMenu(shown, send) {
  /** @type {(id: string, act: () => unknown) => void} */
  const on = (id, act) =>
    byId(id).addEventListener("click", () => byId(id).ariaDisabled === "true" || act());
  on("last", () => showLastTrick(shown()));
  on("undo", () => send({ type: "undo" }));
  on("say", () => {
    const keys = Object.keys(constants.words).filter((key) => key.startsWith("phrase."));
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
export function drawMenu(update, send) {
  const { table, you } = update;
  const others = [...table.seats.keys()].filter(
    (n) => table.seats[n].person && !you.seats.includes(n),
  );
  byId("undo").hidden = !you.seats.length || !table.allows_undo;
  byId("menu-review").hidden = !table.points.length || Boolean(table.round);
  byId("undo").ariaDisabled = String(!you.can_undo);
  byId("last").ariaDisabled = String(!table.deal?.last_trick);
  byId("say").hidden = !you.seats.length || !(others.length || table.spectators);
  byId("menu-invite").hidden = Boolean(table.attempt || table.round);
  byId("menu-evening").hidden = !table.round;
  byId("menu-evening").setAttribute("href", `e/${table.round?.evening}`);
  byId("menu-file").hidden = Boolean(table.round);
  byId("menu-summary").textContent = summary(table.setup, { target: table.has_target });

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
  const returns = own
    .filter((seat) => table.seats[seat].away)
    .map((seat) =>
      button(
        say("table.name_back", { name: seatName(update, seat) }),
        () => send({ type: "back" }),
        {
          "data-key": `back ${seat}`,
          "data-close": true,
        },
      ),
    );
  refill(byId("menu-remove"), ...returns, ...removals, ...readmissions(update, send));
}
