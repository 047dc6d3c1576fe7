// Carrying a player to another device by a private link, and cutting devices off.

import { go, hash, setAddress } from "../core/address.js";
import { api } from "../core/api.js";
import { actions, button, faultLine, panel } from "../core/controls.js";
import { confirm } from "../core/dialogs.js";
import { linkBox, remoteLink } from "../core/link.js";
import { toast } from "../core/notices.js";
import "../core/page.js";
import { forget } from "../core/prefs.js";
import { el, mount } from "../core/render.js";
import { say } from "../core/words.js";
import { stopPush } from "../friends/push.js";

// What the page is doing stands in its address, so it outlasts a reload or a change of language.
const SHOWING = "mine";
// The path tells it from a private link, whose random key may begin in the same way.
const MEMBERS_LINK = /\bclub(\?[^#]*)?#me-/;
const link = remoteLink((/** @type {number} */ _replacements) => api("GET /api/me/link"));
/** A guest's link, after the server's address has changed, names the table to go back to. */
const table = new URLSearchParams(location.search).get("table");
let [fault, replacements] = ["", 0];

/** @param {string} part */
function turnTo(part) {
  setAddress(`#${part}`);
  fault = "";
}

/** @param {{target: HTMLFormElement}} event */
function paste({ target }) {
  const pasted = target.querySelector("input")?.value ?? "";
  const found = pasted.trim().split("#").at(-1) ?? "";
  if (!/^[\w.-]+$/.test(found)) toast(say("device.not_private"));
  else if (MEMBERS_LINK.test(pasted)) go(`club#${found}`);
  else turnTo(found);
}

/** @param {"POST /api/me/link" | "POST /api/me/link/borrow"} route */
async function useLink(route) {
  /** @type {import("../core/connection.js").Refused} */
  const refused = ({ message }) => {
    fault = message;
  };
  if (!(await api(route, { body: { key: hash() }, refused }))) return;
  if (route.endsWith("borrow")) forget();
  go(table ? `t/${encodeURIComponent(table)}` : "games", "replace"); // so that Back does not show the key
}

async function replace() {
  if (!(await confirm(say("device.replace"), say("device.replace_about")))) return;
  // The first gives this browser a token that is no link, so that a lost answer cannot lock it out.
  if (!(await api("GET /api/me/link")) || !(await api("POST /api/me/link/replace"))) return;
  replacements++;
  turnTo(SHOWING);
  toast(say("device.replaced"), "news");
}

async function signOut() {
  if (!(await confirm(say("device.sign_out"), say("device.sign_out_about")))) return;
  await stopPush();
  if (!(await api("POST /api/me/sign-out"))) return;
  forget();
  go("./");
}

const following = () =>
  panel(
    "take",
    say(table ? "tunnel.back" : "device.follow"),
    el("p", {}, say(table ? "tunnel.back_about" : "device.follow_about")),
    faultLine("fault", fault),
    actions(
      button(say("page.cancel"), () => turnTo("")),
      button(say("device.confirm"), () => useLink("POST /api/me/link"), {
        id: "follow",
        class: "primary",
      }),
    ),
    !table && [
      el("p", {}, say("device.borrow_about")),
      button(say("device.borrow"), () => useLink("POST /api/me/link/borrow")),
    ],
  );

const own = () => [
  panel(
    "own",
    false,
    el("p", {}, say("device.about")),
    hash() === SHOWING
      ? linkBox("link", link(replacements), say("device.link"))
      : button(say("device.show"), () => turnTo(SHOWING), { id: "show", class: "primary" }),
  ),
  el(
    "form",
    { class: "panel join", onsubmit: paste },
    el("label", { for: "old-link" }, say("device.paste")),
    el("input", {
      id: "old-link",
      required: true,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    }),
    el("button", {}, say("device.use")),
  ),
  actions(button(say("device.replace"), replace), button(say("device.sign_out"), signOut)),
];

mount("page", () => (["", SHOWING].includes(hash()) ? own() : following()));
