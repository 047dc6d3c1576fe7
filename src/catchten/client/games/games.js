// Under a player's games: exporting, importing and erasing them.

import { api } from "../core/api.js";
import { actions, button, fileField, linkButton } from "../core/controls.js";
import { confirm } from "../core/dialogs.js";
import { onDevice } from "../core/transport.js";
import "../core/page.js";
import { forget } from "../core/prefs.js";
import { el, mount, redraw } from "../core/render.js";
import { Draft } from "../core/storage.js";
import { say } from "../core/words.js";
import { stopPush } from "../friends/push.js";
import "./drop.js";

/** @import { Child } from "../core/render.js" */

/** @type {Draft<import("../core/types.js").Imported>} It outlasts the reload that shows the new games. */
const imported = new Draft("import");
/** @type {Child} */
let report = null;

/** @param {Child} lines */
function tell(lines) {
  report = lines;
  redraw();
  document.getElementById("report")?.scrollIntoView();
}

async function erase() {
  if (!(await confirm(say("games.erase"), say("games.erase_about")))) return;
  tell(say("games.erasing"));
  if (!(await api("POST /api/me/erase", { slow: true }))) return tell(null);
  if (!onDevice) await stopPush();
  forget();
  location.reload();
}

/** @param {Blob} body */
async function importFile(body) {
  tell(say("games.importing"));
  const done = await api("POST /api/me/import", {
    body,
    slow: true,
    refused: ({ message }) => tell(el("p", { class: "fault sentence" }, message)),
  });
  if (!done) return;
  imported.set(done);
  history.scrollRestoration = "manual"; // or the browser would scroll away from the report
  location.reload();
}

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

mount("page", () => [
  el("div", { id: "report", class: "panel stack", role: "status" }, report),
  actions(
    linkButton(say("games.export"), `api/me/export?zone=${encodeURIComponent(timeZone)}`, {
      id: "export",
      download: !onDevice,
    }),
    button(say("games.import"), () => document.getElementById("archive")?.click()),
    button(say("games.erase"), erase, { id: "erase" }),
  ),
  fileField(importFile, { id: "archive", accept: ".zip,application/zip", hidden: true }),
]);

const done = imported.get();
imported.clear();
if (done) {
  tell([
    el("p", {}, say("games.imported", { added: done.added, known: done.known })),
    done.updated > 0 && el("p", {}, say("games.updated", { n: done.updated })),
    done.diverged.map((file) => el("p", {}, say("games.diverged", { file }))),
    done.failed.map(({ file, message }) => el("p", { class: "fault" }, `${file}: ${message}`)),
  ]);
  addEventListener("pageshow", () => {
    history.scrollRestoration = "auto";
  });
}
