// The table on a big screen, for a whole room. It has no seat and no buttons.

import { qr } from "../core/link.js";
import { el } from "../core/render.js";
import { summary } from "../core/setup.js";
import { say } from "../core/words.js";
import { bar } from "./bar.js";
import { chairs, codeLine } from "./lobby.js";
import { felt, progress, scene, scores, status } from "./scene.js";
import { invitation } from "./session.js";
import { result, sheetTitle } from "./sheet.js";

/** Nobody touches it, so it would otherwise go dark. The browser lets go whenever it is hidden. */
export function keepAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}

/** @param {import("../core/types.js").Update} update */
export function screen(update) {
  const { deal, sheet, setup } = update.table;
  const link = invitation();
  const ended =
    sheet &&
    !scene.taken &&
    el("section", { class: "panel stack ended" }, el("h2", {}, sheetTitle(update)), result(update));
  return el(
    "div",
    { id: "table", class: deal ? "table screen" : "table screen inviting" },
    el("h1", { class: deal && "unseen" }, say("game.title")),
    deal
      ? [
          bar(deal, null, progress(update, deal)),
          scores(update),
          felt(update, deal, ended),
          el("div", { class: "moment", "aria-hidden": "true" }, scene.moment),
        ]
      : chairs(update),
    el("p", { class: "status" }, deal ? status(update) : summary(setup)),
    el(
      "div",
      { class: "invitation" },
      link?.url ? [el("p", {}, say("screen.scan")), qr(link.qr)] : link && say("lobby.local"),
      codeLine(update),
    ),
  );
}
