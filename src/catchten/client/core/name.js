// Asking for a name.

import { byId, dialog } from "./dom.js";
import { showFault } from "./notices.js";
import { say } from "./words.js";

/**
 * The dialog stays open, with the name in it, until the name is accepted or given up.
 * @param {string} question
 * @param {string} suggestion
 * @param {(name: string, callbacks: import("./api.js").Callbacks) => Promise<boolean>} use
 * @param {string} action What the button says.
 */
export function chooseName(question, suggestion, use, action = say("setup.done")) {
  const box = dialog("ask-name");
  const form = /** @type {HTMLFormElement} */ (box.querySelector("form"));
  const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  byId("ask-name-title").textContent = question;
  byId("ask-name-done").textContent = action;
  input.value = suggestion;
  showFault("name-fault");
  let busy = false;
  // The dialog may since have been closed, and opened for another name.
  const wanted = () => box.open && form.onsubmit === submit;
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    const done = await use(input.value, {
      refused: (refusal) => showFault("name-fault", refusal),
      wanted,
    });
    if (done && wanted()) box.close();
    busy = false;
  }
  form.onsubmit = submit;
  box.showModal();
}
