// The home page: the table that Play deals, and the ways to play with friends.

import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { bound, changeable, chips, faultLine, icon } from "../core/controls.js";
import { closeDialog, openDialog } from "../core/dialogs.js";
import { introduce } from "../core/name.js";
import { toast } from "../core/notices.js";
import { about } from "../core/page.js";
import { goToTable } from "../core/places.js";
import { prefer, prefs } from "../core/prefs.js";
import { el, mount } from "../core/render.js";
import { changesIn, chooseSetup, summary } from "../core/setup.js";
import { Typed } from "../core/storage.js";
import { onDevice } from "../core/transport.js";
import { say } from "../core/words.js";

async function change() {
  const before = prefs.setup;
  const after = await chooseSetup(before);
  if (after) prefer({ setup: changesIn(before, after) });
}

function newTable() {
  closeDialog("with-friends");
  introduce(say("home.your_name"), async (name, callbacks) =>
    goToTable(await api("POST /api/tables", { body: { setup: prefs.setup, name }, ...callbacks })),
  );
}

let dealing = false;

async function newChallenge() {
  closeDialog("with-friends");
  if (dealing) return;
  let deals = 4;
  /** @type {[number, string][]} */
  const counts = [2, 4, 8, 12].map((n) => [n, `${n}`]);
  const first = () =>
    chips(say("challenge.how_many"), counts, deals, (n) => {
      deals = n;
    });
  const words = { title: say("home.challenge"), done: say("challenge.make_link") };
  const setup = await chooseSetup(prefs.setup, { target: false, first, ...words });
  if (!setup) return;
  dealing = true;
  toast(say("challenge.dealing"), "news");
  const made = await api("POST /api/challenges", { body: { setup, deals }, slow: true });
  dealing = false;
  if (made) go(`c/${made.id}#share`);
}

const typed = new Typed("code");
let fault = "";

/**
 * On an iPhone, links never open in the Home Screen's copy of the site, so they can be pasted.
 * @param {string} text A link, or a message with one in it.
 */
function openLink(text) {
  const link = text.split(/\s+/).find((word) => word.startsWith(document.baseURI));
  fault = link ? "" : say("offline.not_our_link");
  if (!link) return;
  typed.clear();
  go(link);
}

async function join() {
  const code = typed.text ?? "";
  if (onDevice) return openLink(code);
  const id = code.match(/\/t\/([0-9a-f]{20})/)?.[1]; // an invitation, pasted whole
  /** @type {import("../core/connection.js").Refused} */
  const refused = ({ message }) => {
    fault = message;
  };
  const table = id ? { id } : await api("POST /api/join", { body: { code }, refused });
  if (goToTable(table)) typed.clear();
}

function withFriends() {
  /** @type {(picture: string, key: string) => import("../core/render.js").View[]} */
  const tile = (picture, key) => [
    icon(picture),
    el("b", {}, say(`home.${key}`)),
    el("small", {}, say(`home.${key}_more`)),
  ];
  const code = el("input", {
    id: "code",
    required: true,
    autocomplete: "off",
    autocapitalize: onDevice ? "off" : "characters",
    spellcheck: "false",
    placeholder: !onDevice && "ABCD-EFGH",
    "aria-describedby": "code-fault",
    "aria-invalid": fault !== "" && "true",
    ...bound(typed.text ?? "", (text) => {
      fault = "";
      typed.set(text);
    }),
  });
  return el(
    "div",
    { class: "stack" },
    el(
      "div",
      { class: "tiles" },
      about.club &&
        el("a", { href: "club", id: "club" }, [
          icon("club"),
          el("b", {}, el("bdi", {}, about.club)),
          el("small", {}, say("club.tile")),
        ]),
      el(
        "button",
        { type: "button", id: "new-table", onclick: newTable },
        tile("friends", "table"),
      ),
      el(
        "button",
        { type: "button", id: "new-challenge", onclick: newChallenge },
        tile("challenge", "challenge"),
      ),
      about.server && el("a", { href: about.server }, tile("club", "online")),
    ),
    el(
      "form",
      { class: "join", onsubmit: join },
      el("label", { for: "code" }, say("home.code")),
      code,
      el("button", {}, say("home.join")),
    ),
    faultLine("code-fault", fault),
  );
}

mount("page", () => changeable(summary(prefs.setup), change));

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("#friends")) openDialog("with-friends", say("home.friends"), withFriends);
});
