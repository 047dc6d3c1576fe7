// Giving up a game from a list of games.

import { api } from "./api.js";
import { confirm } from "./notices.js";
import { say } from "./words.js";

for (const control of document.querySelectorAll("[data-drop]")) {
  control.addEventListener("click", async () => {
    if (!(await confirm(say("games.drop"), say("games.drop_about")))) return;
    const params = { table_id: control.getAttribute("data-drop") ?? "" };
    if (await api("POST /api/tables/{table_id}/drop", { params })) location.reload();
  });
}
