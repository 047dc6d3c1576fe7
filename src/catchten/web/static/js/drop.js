// Giving up a game from a list of games.

import { api } from "./api.js";
import { confirm } from "./notices.js";
import { say } from "./words.js";

document.addEventListener("click", async ({ target }) => {
  const control = target instanceof Element && target.closest("[data-drop]");
  if (!control) return;
  const about = control.hasAttribute("data-kept") ? "games.hide_about" : "games.drop_about";
  if (!(await confirm(say("games.drop"), say(about)))) return;
  const params = { table_id: control.getAttribute("data-drop") ?? "" };
  if (await api("POST /api/tables/{table_id}/drop", { params })) location.reload();
});
