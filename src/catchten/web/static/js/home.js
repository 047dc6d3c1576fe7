import { byId } from "./dom.js";
import { api, go } from "./http.js";
import "./page.js";
import { prefer, prefs } from "./prefs.js";
import { chooseName, chooseSetup, summary } from "./setup.js";
import { say } from "./words.js";

let busy = false; // a double tap must not open two tables

/**
 * @param {string} path
 * @param {object} body
 */
async function goToTable(path, body) {
  if (busy) return false;
  busy = true;
  const table = await api(path, body);
  busy = Boolean(table);
  if (table) go(`t/${table.id}`);
  return busy;
}

// Coming back through the browser's history must show today's list of games.
addEventListener("pageshow", (event) => event.persisted && location.reload());

byId("summary").textContent = summary(prefs.setup);

byId("play").addEventListener("click", () =>
  goToTable("tables", { setup: prefs.setup, start: true }),
);

byId("change").addEventListener("click", async () => {
  prefer({ setup: (await chooseSetup(prefs.setup)) ?? prefs.setup });
  byId("summary").textContent = summary(prefs.setup);
});

byId("friends").addEventListener("click", async () => {
  const name = await chooseName(say("home.your_name"), prefs.name);
  if (name && (await goToTable("tables", { setup: prefs.setup, name }))) prefer({ name });
});

for (const offer of document.querySelectorAll("[data-lesson]")) {
  offer.addEventListener("click", () => goToTable("lessons", {}));
}

byId("join").addEventListener("submit", (event) => {
  event.preventDefault();
  goToTable("join", { code: /** @type {HTMLInputElement} */ (byId("code")).value });
});
