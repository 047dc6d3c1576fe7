import { api } from "../core/api.js";
import { byId, el, fill } from "../core/dom.js";
import "./drop.js";
import { whenChosen } from "../core/files.js";
import { confirm } from "../core/notices.js";
import "../core/page.js";
import { forget } from "../core/prefs.js";
import { Draft } from "../core/storage.js";
import { say } from "../core/words.js";

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
byId("export").setAttribute("href", `api/me/export?zone=${encodeURIComponent(timeZone)}`);

/** @param {import("../core/dom.js").Child[]} lines */
function tell(...lines) {
  fill(byId("report"), ...lines);
  byId("report").scrollIntoView();
}

byId("erase").addEventListener("click", async () => {
  if (!(await confirm(say("games.erase"), say("games.erase_about")))) return;
  tell(say("games.erasing"));
  if (!(await api("POST /api/me/erase", { slow: true }))) return fill(byId("report"));
  forget();
  location.reload();
});

/** @type {Draft<import("../core/types.js").Imported>} It outlasts the reload that shows the new games. */
const report = new Draft("import");

byId("import").addEventListener("click", () => byId("archive").click());
whenChosen("archive", async (body) => {
  tell(say("games.importing"));
  const done = await api("POST /api/me/import", {
    body,
    slow: true,
    refused: ({ message }) => tell(el("p", { class: "fault sentence" }, message)),
  });
  if (!done) return;
  report.set(done);
  history.scrollRestoration = "manual"; // or the browser would scroll away from the report
  location.reload();
});

const done = report.get();
report.clear();
if (done) {
  const faults = done.failed.map(({ file, message }) =>
    el("p", { class: "fault" }, `${file}: ${message}`),
  );
  tell(
    el("p", {}, say("games.imported", { added: done.added, known: done.known })),
    done.updated > 0 && el("p", {}, say("games.updated", { n: done.updated })),
    ...done.diverged.map((file) => el("p", {}, say("games.diverged", { file }))),
    ...faults,
  );
  addEventListener("pageshow", () => {
    history.scrollRestoration = "auto";
  });
}
