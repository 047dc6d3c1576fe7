// Carrying a player to another device by a private link, and cutting devices off.

import { api } from "../core/api.js";
import { byId, go } from "../core/dom.js";
import { showLink } from "../core/link.js";
import { confirm, showFault, toast } from "../core/notices.js";
import "../core/page.js";
import { forget } from "../core/prefs.js";
import { say } from "../core/words.js";

// What the page is doing stands in its address, so it outlasts a reload or a change of language.
const SHOWING = "mine";
// The path tells it from a private link, whose random key may begin in the same way.
const MEMBERS_LINK = /\bclub(\?[^#]*)?#me-/;
const key = () => location.hash.slice(1);

function draw() {
  const following = key() !== "" && key() !== SHOWING;
  byId("take").hidden = !following;
  byId("own").hidden = following;
  byId("show").hidden = key() === SHOWING;
  byId("link").replaceChildren();
  if (key() === SHOWING) showLink(byId("link"), () => api("GET /api/me/link"), say("device.link"));
}

/** @param {string} hash */
function turnTo(hash) {
  history.replaceState(null, "", `${location.pathname}${location.search}#${hash}`);
  showFault("fault");
  draw();
}

byId("show").addEventListener("click", () => turnTo(SHOWING));
byId("cancel").addEventListener("click", () => turnTo(""));

byId("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  const pasted = /** @type {HTMLInputElement} */ (byId("old-link")).value;
  const found = pasted.trim().split("#").at(-1) ?? "";
  if (!/^[\w.-]+$/.test(found)) toast(say("device.not_private"));
  else if (MEMBERS_LINK.test(pasted)) go(`club#${found}`);
  else turnTo(found);
});

/** @param {"POST /api/me/link" | "POST /api/me/link/borrow"} route */
async function useLink(route) {
  /** @type {import("../core/connection.js").Refused} */
  const refused = (refusal) => showFault("fault", refusal);
  if (await api(route, { body: { key: key() }, refused })) {
    if (route.endsWith("borrow")) forget();
    location.replace(new URL("games", document.baseURI)); // so that Back does not show the key
  }
}

byId("follow").addEventListener("click", () => useLink("POST /api/me/link"));
byId("borrow").addEventListener("click", () => useLink("POST /api/me/link/borrow"));

byId("replace").addEventListener("click", async () => {
  if (!(await confirm(say("device.replace"), say("device.replace_about")))) return;
  // The first gives this browser a token that is no link, so that a lost answer cannot lock it out.
  if (!(await api("GET /api/me/link")) || !(await api("POST /api/me/link/replace"))) return;
  turnTo(SHOWING);
  toast(say("device.replaced"), "news");
});

byId("sign-out").addEventListener("click", async () => {
  if (!(await confirm(say("device.sign_out"), say("device.sign_out_about")))) return;
  if (!(await api("POST /api/me/sign-out"))) return;
  forget();
  go("./");
});

addEventListener("hashchange", draw);
draw();
