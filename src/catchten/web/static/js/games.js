import { api } from "./api.js";
import { ask, byId, dialog } from "./dom.js";
import "./page.js";
import { prefer } from "./prefs.js";

byId("erase").addEventListener("click", async () => {
  if (!(await ask(dialog("sure"))) || !(await api("POST /api/me/erase"))) return;
  prefer({ name: "", padNames: [], draft: null, solved: [] });
  location.reload();
});
