// The organisers' page: who may join, the links, tables, members and the season.

import { api } from "../core/api.js";
import { byId, chips, dialog, fill } from "../core/dom.js";
import { showLink } from "../core/link.js";
import { ask, confirm, toast } from "../core/notices.js";
import "../core/page.js";
import { chooseName } from "../core/name.js";
import { Draft } from "../core/storage.js";
import { isolate, say } from "../core/words.js";

/** @import { MemberChange } from "../core/types.js" */

/** @param {unknown} done */
function reloadIf(done) {
  if (done) location.reload();
  return Boolean(done);
}

/** @type {[boolean, string][]} */
const policies = [
  [true, say("organiser.anyone")],
  [false, say("organiser.invited")],
];

/** @param {boolean} isOpen As the server has it. */
function drawPolicy(isOpen) {
  const choose = async (/** @type {boolean} */ open) => {
    byId("who").inert = true; // or a later choice could overtake this one
    const saved = await api("POST /api/club", { body: { open } });
    byId("who").inert = false;
    drawPolicy(saved ? open : isOpen);
    /** @type {HTMLElement | null} */ (byId("who").querySelector(":checked"))?.focus();
    if (saved) toast(say("organiser.saved"), "news");
  };
  fill(byId("who"), chips(say("organiser.who"), policies, isOpen, choose));
}
drawPolicy(byId("joining").hasAttribute("data-is-open"));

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
    return chooseName(title, name, async (name, callbacks) =>
      reloadIf(
        await api("POST /api/club/members/{member_id}", { params, body: { name }, ...callbacks }),
      ),
    );
  }
  const sure = () => confirm(title, say(`organiser.${action}_about`, { name: isolate(name) }));
  if (!["readmit", "hand_over"].includes(action) && !(await sure())) return;
  if (action === "close") {
    reloadIf(await api("POST /api/tables/{table_id}/close", { params: { table_id: id } }));
  } else if (action === "discard") {
    reloadIf(await api("POST /api/evenings/{evening_id}/delete", { params: { evening_id: id } }));
  } else if (action === "erase") {
    reloadIf(await api("POST /api/club/members/{member_id}/erase", { params, slow: true }));
  } else if (action === "unlink" || action === "hand_over") {
    const link = await api("POST /api/club/members/{member_id}/unlink", { params, slow: true });
    if (!link) return;
    const label = say("organiser.pass_title", { name: isolate(name) });
    byId("pass-title").textContent = label;
    await showLink(byId("pass-link"), async () => link, label);
    await ask(dialog("pass"));
    location.reload();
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
  const options = { params: { number: number + 1 }, body: {} };
  reloadIf(await api("POST /api/club/seasons/{number}", options));
});
