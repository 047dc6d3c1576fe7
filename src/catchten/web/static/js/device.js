// Carrying a player to another device by a private link.

import { byId } from "./dom.js";
import { api, go } from "./http.js";
import { showLink } from "./link.js";
import "./page.js";
import { say } from "./words.js";

const key = location.hash.slice(1);
byId("give").hidden = Boolean(key);
byId("take").hidden = !key;
if (key) history.replaceState(null, "", location.pathname);

byId("show").addEventListener("click", () => {
  byId("show").hidden = true;
  showLink(byId("link"), "me/link", say("device.link"));
});

byId("follow").addEventListener("click", async () => {
  if (await api("me/link", { key })) go("games");
});
