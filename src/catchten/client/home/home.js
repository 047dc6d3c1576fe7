import { api } from "../core/api.js";
import { byId, chips, go } from "../core/dom.js";
import "../games/drop.js";
import { showFault, toast } from "../core/notices.js";
import "../core/page.js";
import { chooseName } from "../core/name.js";
import { goToTable } from "../core/places.js";
import { prefer, prefs } from "../core/prefs.js";
import { chooseSetup, summary } from "../core/setup.js";
import { draftOf } from "../core/storage.js";
import { say } from "../core/words.js";

function draw() {
  byId("summary").textContent = summary(prefs.setup);
}
addEventListener("prefs", draw);
draw();

byId("change").addEventListener("click", async () => {
  const setup = await chooseSetup(prefs.setup);
  if (setup) prefer({ setup });
});

byId("new-table").addEventListener("click", () =>
  chooseName(say("home.your_name"), prefs.name, async (name, callbacks) => {
    const table = await api("POST /api/tables", {
      body: { setup: prefs.setup, name },
      ...callbacks,
    });
    if (table) prefer({ name });
    return goToTable(table);
  }),
);

let dealing = false;
byId("new-challenge").addEventListener("click", async () => {
  if (dealing) return;
  let deals = 4;
  /** @type {[number, string][]} */
  const counts = [2, 4, 8, 12].map((n) => [n, `${n}`]);
  const row = chips(say("challenge.how_many"), counts, deals, (n) => {
    deals = n;
  });
  const setup = await chooseSetup(prefs.setup, {
    target: false,
    first: row,
    title: say("home.challenge"),
    done: say("challenge.make_link"),
  });
  if (!setup) return;
  dealing = true;
  byId("new-challenge").ariaBusy = "true";
  toast(say("challenge.dealing"), "news");
  const made = await api("POST /api/challenges", { body: { setup, deals }, slow: true });
  byId("new-challenge").ariaBusy = null;
  dealing = false;
  if (made) go(`c/${made.id}#share`);
});

document.addEventListener("click", async ({ target }) => {
  const offer = target instanceof Element && target.closest("[data-lesson]");
  if (offer) goToTable(await api("POST /api/lessons"));
});

const code = /** @type {HTMLInputElement} */ (byId("code"));
const typed = draftOf(code);
byId("join").addEventListener("submit", async (event) => {
  event.preventDefault();
  const id = code.value.match(/\/t\/([0-9a-f]{20})/)?.[1]; // an invitation, pasted whole
  const table = id
    ? { id }
    : await api("POST /api/join", {
        body: { code: code.value },
        refused: (refusal) => showFault("code-fault", refusal),
      });
  if (goToTable(table)) typed.clear();
});
