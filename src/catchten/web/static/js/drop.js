// Giving up a game from a list of games.

import { api } from "./api.js";
import { confirm } from "./notices.js";
import { say } from "./words.js";

for (const control of document.querySelectorAll("[data-drop]")) {
  control.addEventListener("click", async () => {
    const about = control.hasAttribute("data-kept") ? "games.hide_about" : "games.drop_about";
    if (!(await confirm(say("games.drop"), say(about)))) return;
    const params = { table_id: control.getAttribute("data-drop") ?? "" };
    if (await api("POST /api/tables/{table_id}/drop", { params })) location.reload();
  });
}
