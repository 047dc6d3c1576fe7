// The organisers' page: who may join, the links, tables, members and the season.

import { api } from "../api.js";
import { byId, chips, fill } from "../dom.js";
import { showLink } from "../link.js";
import { confirm, toast } from "../notices.js";
import "../page.js";
import { chooseName } from "../setup.js";
import { Draft } from "../storage.js";
import { isolate, say } from "../words.js";

/** @import { MemberChange } from "../types.js" */

/** @param {unknown} done */
function reloadIf(done) {
  if (done) location.reload();
  return Boolean(done);
}

/** @type {[boolean, string][]} */
const doors = [
  [true, say("organiser.anyone")],
  [false, say("organiser.invited")],
];
const isOpen = byId("door").hasAttribute("data-is-open");
fill(
  byId("who"),
  chips(say("organiser.who"), doors, isOpen, async (open) => {
    if (await api("POST /api/club", { body: { open } })) toast(say("organiser.saved"), "news");
  }),
);

for (const kind of /** @type {const} */ (["invitation", "organiser"])) {
  const details = /** @type {HTMLElement} */ (document.querySelector(`[data-link=${kind}]`));
  const source = () => api("GET /api/club/links/{kind}", { params: { kind } });
  const show = () => showLink(byId(`${kind}-link`), source, say(`organiser.link.${kind}`));
  details.addEventListener("toggle", show);
  details.querySelector("button")?.addEventListener("click", async () => {
    const sure = await confirm(say("organiser.replace"), say("organiser.replace_about"));
    if (sure && (await api("POST /api/club", { body: { replace: kind } }))) show();
  });
}

/** @type {Record<string, MemberChange>} */
const CHANGES = {
  bar: { barred: true },
  readmit: { barred: false },
  appoint: { organiser: true },
  dismiss: { organiser: false },
};

document.addEventListener("click", async ({ target }) => {
  const { action, id = "", name = "" } = target instanceof HTMLElement ? target.dataset : {};
  if (!action) return;
  const [title, params] = [say(`organiser.${action}`), { member_id: id }];
  if (action === "rename") {
    return chooseName(title, name, async (name, refused) =>
      reloadIf(
        await api("POST /api/club/members/{member_id}", { params, body: { name }, refused }),
      ),
    );
  }
  const sure = () => confirm(title, say(`organiser.${action}_about`, { name: isolate(name) }));
  if (action !== "readmit" && !(await sure())) return;
  if (action === "close") {
    reloadIf(await api("POST /api/tables/{table_id}/close", { params: { table_id: id } }));
  } else if (action === "erase") {
    reloadIf(await api("POST /api/club/members/{member_id}/erase", { params, slow: true }));
  } else {
    reloadIf(await api("POST /api/club/members/{member_id}", { params, body: CHANGES[action] }));
  }
});

const number = Number(byId("season").dataset.number);
const [title, best] = ["season-name", "season-best"].map(
  (id) => /** @type {HTMLInputElement} */ (byId(id)),
);
/** @type {Draft<string[]>} */
const typed = new Draft(`season.${number}`);
[title.value, best.value] = typed.get() ?? [title.value, best.value];
byId("season").addEventListener("input", () => typed.set([title.value, best.value]));
byId("season").addEventListener("submit", async (event) => {
  event.preventDefault();
  const options = { params: { number }, body: { name: title.value, best: best.valueAsNumber } };
  if (!(await api("POST /api/club/seasons/{number}", options))) return;
  typed.clear();
  toast(say("organiser.saved"), "news");
});
byId("new-season").addEventListener("click", async () => {
  if (!(await confirm(say("organiser.new_season"), say("organiser.new_season_about")))) return;
  const options = { params: { number: number + 1 }, body: { best: Number(best.defaultValue) } };
  reloadIf(await api("POST /api/club/seasons/{number}", options));
});
