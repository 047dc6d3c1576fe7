import { api } from "./api.js";
import { byId } from "./dom.js";
import "./drop.js";
import { goToTable } from "./page.js";
import { prefer, prefs } from "./prefs.js";
import { chooseName, chooseSetup, summary } from "./setup.js";
import { draftOf } from "./storage.js";
import { say } from "./words.js";

function draw() {
  byId("summary").textContent = summary(prefs.setup);
}
addEventListener("prefs", draw);
draw();

byId("change").addEventListener("click", async () => {
  const setup = await chooseSetup(prefs.setup);
  if (setup) prefer({ setup });
});

byId("friends").addEventListener("click", () =>
  chooseName(say("home.your_name"), prefs.name, async (name, refused, wanted) => {
    const table = await api("POST /api/tables", {
      body: { setup: prefs.setup, name },
      refused,
      wanted,
    });
    if (table) prefer({ name });
    return goToTable(table);
  }),
);

for (const offer of document.querySelectorAll("[data-lesson]")) {
  offer.addEventListener("click", async () => goToTable(await api("POST /api/lessons")));
}

const code = /** @type {HTMLInputElement} */ (byId("code"));
const typed = draftOf(code);
byId("join").addEventListener("submit", async (event) => {
  event.preventDefault();
  const id = code.value.match(/\/t\/([0-9a-f]{20})/)?.[1]; // an invitation, pasted whole
  const table = id ? { id } : await api("POST /api/join", { body: { code: code.value } });
  if (goToTable(table)) typed.clear();
});
