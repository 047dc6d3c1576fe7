import { api } from "./api.js";
import { byId, el, fill } from "./dom.js";
import "./drop.js";
import { whenChosen } from "./files.js";
import { confirm } from "./notices.js";
import "./page.js";
import { forget } from "./prefs.js";
import { Draft } from "./storage.js";
import { say } from "./words.js";

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
byId("export").setAttribute("href", `api/me/export?zone=${encodeURIComponent(timeZone)}`);

byId("erase").addEventListener("click", async () => {
  if (!(await confirm(say("games.erase"), say("games.erase_about")))) return;
  fill(byId("report"), say("games.erasing"));
  if (!(await api("POST /api/me/erase", { slow: true }))) return fill(byId("report"));
  forget();
  location.reload();
});

/** @type {Draft<import("./types.js").Imported>} It outlasts the reload that shows the new games. */
const report = new Draft("import");

byId("import").addEventListener("click", () => byId("archive").click());
whenChosen("archive", async (body) => {
  fill(byId("report"), say("games.importing"));
  const done = await api("POST /api/me/import", {
    body,
    slow: true,
    refused: ({ message }) => fill(byId("report"), el("p", { class: "fault sentence" }, message)),
  });
  if (!done) return;
  report.set(done);
  location.reload();
});

const done = report.get();
report.clear();
if (done) {
  const faults = done.failed.map(({ file, message }) =>
    el("p", { class: "fault" }, `${file}: ${message}`),
  );
  fill(
    byId("report"),
    el("p", {}, say("games.imported", { added: done.added, known: done.known })),
    done.updated > 0 && el("p", {}, say("games.updated", { n: done.updated })),
    ...done.diverged.map((file) => el("p", {}, say("games.diverged", { file }))),
    ...faults,
  );
  byId("report").scrollIntoView({ block: "center" });
}
