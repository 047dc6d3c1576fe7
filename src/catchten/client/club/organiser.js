// The organisers' page: who may join, the links, tables, members and the season.

import { api } from "../core/api.js";
import { actions, bound, button, chips, folded, numberField } from "../core/controls.js";
import { confirm, openDialog } from "../core/dialogs.js";
import { linkBox, remoteLink } from "../core/link.js";
import { chooseName } from "../core/name.js";
import { toast } from "../core/notices.js";
import { about } from "../core/page.js";
import { el, mount } from "../core/render.js";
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

let [isOpen, saving] = ["open" in about, false];

/** @param {boolean} open */
async function setPolicy(open) {
  if (saving) return; // or a later choice could overtake this one
  [isOpen, saving] = [open, true];
  const saved = await api("POST /api/club", { body: { open } });
  [isOpen, saving] = [saved ? open : !open, false];
  if (saved) toast(say("organiser.saved"), "news");
}

const links = remoteLink((/** @type {string} */ kind) =>
  api("GET /api/club/links/{kind}", { params: { kind } }),
);

/** @param {"invitation" | "organiser"} kind */
function linkSection(kind) {
  const title = say(`organiser.link.${kind}`);
  const replace = async () => {
    const sure = await confirm(say("organiser.replace"), say("organiser.replace_about"));
    if (sure && (await api("POST /api/club", { body: { replace: kind } }))) links.renew();
  };
  const view = () => [
    el("small", {}, say(`organiser.link_about.${kind}`)),
    linkBox(`${kind}-link`, links(kind), title),
    button(say("organiser.replace"), replace),
  ];
  return folded(kind, title, view, { class: "" });
}

mount("page", () => [
  chips(say("organiser.who"), policies, isOpen, setPolicy),
  linkSection("invitation"),
  linkSection("organiser"),
]);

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
    await openDialog("pass", label, () =>
      el(
        "div",
        { class: "stack" },
        el("p", {}, say("organiser.pass_about")),
        linkBox("pass-link", link, label),
      ),
    );
    location.reload();
  } else {
    reloadIf(await api("POST /api/club/members/{member_id}", { params, body: CHANGES[action] }));
  }
});

/** @type {{number: number, name: string, best: number}} */
const season = JSON.parse(about.season ?? "");
const { number } = season;
/** @type {Draft<string[]>} */
const typed = new Draft(`season.${number}`);
const [title = season.name, best = season.best] = typed.get() ?? [];
const form = { name: title, best: Number(best) };

/** @param {Partial<typeof form>} changes */
function change(changes) {
  Object.assign(form, changes);
  typed.set([form.name, `${form.best}`]);
}

async function onsubmit() {
  if (!(await api("POST /api/club/seasons/{number}", { params: { number }, body: form }))) return;
  typed.clear();
  toast(say("organiser.saved"), "news");
}

async function newSeason() {
  if (!(await confirm(say("organiser.new_season"), say("organiser.new_season_about")))) return;
  const options = { params: { number: number + 1 }, body: {} };
  reloadIf(await api("POST /api/club/seasons/{number}", options));
}

mount("season", () => {
  const named = { maxlength: 60, placeholder: say("club.season", { number }) };
  return el(
    "form",
    { class: "panel stack", onsubmit },
    el("h2", {}, say("club.league")),
    el(
      "label",
      { class: "stack tight" },
      say("organiser.season_name"),
      el("input", { ...named, ...bound(form.name, (name) => change({ name })) }),
    ),
    numberField(say("organiser.best"), form.best, (best) => change({ best }), { min: 1, max: 100 }),
    actions(
      button(say("organiser.new_season"), newSeason),
      el("button", { class: "primary" }, say("organiser.save")),
    ),
  );
});
