// Giving up an unfinished game, or removing a finished one, from a list of games.

import { api } from "./api.js";
import { confirm } from "./notices.js";
import { say } from "./words.js";

document.addEventListener("click", async ({ target }) => {
  const control = target instanceof Element && target.closest("[data-drop], [data-remove]");
  if (!control) return;
  const action = control.hasAttribute("data-drop") ? "drop" : "remove";
  const about = action === "drop" && control.hasAttribute("data-kept") ? "hide" : action;
  if (!(await confirm(say(`games.${action}`), say(`games.${about}_about`)))) return;
  const params = { table_id: control.getAttribute(`data-${action}`) ?? "" };
  if (await api(`POST /api/tables/{table_id}/${action}`, { params })) location.reload();
});
