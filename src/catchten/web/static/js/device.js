// Carrying a player to another device by a private link.

import { api } from "./api.js";
import { byId, go } from "./dom.js";
import { showLink } from "./link.js";
import "./page.js";
import { say } from "./words.js";

const key = location.hash.slice(1);
byId("give").hidden = Boolean(key);
byId("take").hidden = !key;
if (key) history.replaceState(null, "", location.pathname);

byId("show").addEventListener("click", () => {
  byId("show").hidden = true;
  showLink(byId("link"), () => api("GET /api/me/link"), say("device.link"));
});

byId("follow").addEventListener("click", async () => {
  if (await api("POST /api/me/link", { body: { key } })) go("games");
});
