// Giving up an unfinished game, or removing a finished one, from a list of games.

import { api } from "../core/api.js";
import { confirm } from "../core/dialogs.js";
import { isolate, say } from "../core/words.js";

/**
 * A game's players, score and date, as its row has them.
 * @param {string} id
 */
function describe(id) {
  const texts = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(`#game-${id} ${selector}`)].map((one) => one.textContent ?? "");
  const facts = [texts(".total").join(" – "), ...texts("time")].filter(Boolean);
  return `${texts(".who").map(isolate).join(" – ")}\n${facts.join(" · ")}`;
}

document.addEventListener("click", async ({ target }) => {
  const control = target instanceof Element && target.closest("[data-drop], [data-remove]");
  if (!control) return;
  const action = control.hasAttribute("data-drop") ? "drop" : "remove";
  const about = action === "drop" && control.hasAttribute("data-kept") ? "hide" : action;
  const params = { table_id: control.getAttribute(`data-${action}`) ?? "" };
  const question = `${describe(params.table_id)}\n\n${say(`games.${about}_about`)}`;
  if (!(await confirm(say(`games.${action}`), question))) return;
  if (await api(`POST /api/tables/{table_id}/${action}`, { params })) location.reload();
});
