import { api } from "./api.js";
import { byId, go } from "./dom.js";
import "./page.js";
import { prefer, prefs } from "./prefs.js";
import { chooseName, chooseSetup, summary } from "./setup.js";
import { say } from "./words.js";

let busy = false; // a double tap must not open two tables

/** @param {() => Promise<import("./types.js").Found | null>} ask */
async function goToTable(ask) {
  if (busy) return false;
  busy = true;
  const table = await ask();
  busy = Boolean(table);
  if (table) go(`t/${table.id}`);
  return busy;
}

// Coming back through the browser's history must show today's list of games.
addEventListener("pageshow", (event) => event.persisted && location.reload());

byId("summary").textContent = summary(prefs.setup);

byId("play").addEventListener("click", () =>
  goToTable(() => api("POST /api/tables", { body: { setup: prefs.setup, start: true } })),
);

byId("change").addEventListener("click", async () => {
  prefer({ setup: (await chooseSetup(prefs.setup)) ?? prefs.setup });
  byId("summary").textContent = summary(prefs.setup);
});

byId("friends").addEventListener("click", async () => {
  const name = await chooseName(say("home.your_name"), prefs.name);
  if (!name) return;
  const body = { setup: prefs.setup, name };
  if (await goToTable(() => api("POST /api/tables", { body }))) prefer({ name });
});

for (const offer of document.querySelectorAll("[data-lesson]")) {
  offer.addEventListener("click", () => goToTable(() => api("POST /api/lessons")));
}

byId("join").addEventListener("submit", (event) => {
  event.preventDefault();
  const code = /** @type {HTMLInputElement} */ (byId("code")).value;
  goToTable(() => api("POST /api/join", { body: { code } }));
});
