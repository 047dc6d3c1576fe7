// Asking for a name.

import { facePicker } from "../cards/portrait.js";
import { bound, faultLine } from "./controls.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { prefer, prefs } from "./prefs.js";
import { el, redraw } from "./render.js";
import { say } from "./words.js";

/** @typedef {(name: string, callbacks: import("./api.js").Callbacks) => Promise<boolean>} Use */

/**
 * The dialog stays open, with the name in it, until the name is accepted or given up.
 * @param {string} question
 * @param {string} name To begin with.
 * @param {Use} use
 * @param {object} options
 * @param {string} [options.action] What the button says.
 * @param {boolean} [options.many] Whether to go on asking for more names.
 * @param {() => import("./render.js").Child} [options.more] To show below the name.
 */
export async function chooseName(question, name, use, options = {}) {
  const { action = say("setup.done"), many, more } = options;
  let [fault, busy, open] = ["", false, true];
  /** @param {{message: string}} refusal */
  const refused = ({ message }) => {
    fault = message;
    redraw();
  };
  async function onsubmit() {
    if (busy) return;
    busy = true;
    const done = await use(name, { refused, wanted: () => open });
    busy = false;
    if (done && many) [name, fault] = ["", ""];
    else if (done && open) closeDialog("ask-name");
  }
  const view = () =>
    el(
      "form",
      { class: "stack", onsubmit },
      el("input", {
        required: true,
        autofocus: true,
        maxlength: 24,
        autocomplete: "nickname",
        "aria-labelledby": "ask-name-title",
        "aria-describedby": "name-fault",
        "aria-invalid": fault !== "" && "true",
        ...bound(name, (typed) => {
          name = typed;
        }),
      }),
      faultLine("name-fault", fault),
      more?.(),
      el("button", { class: "primary" }, action),
    );
  await openDialog("ask-name", question, view);
  open = false;
}

/**
 * Ask for the player's own name and face, and keep them.
 * @param {string} question
 * @param {Use} use
 */
export function introduce(question, use) {
  /** @type {Use} */
  const keep = async (name, callbacks) => {
    const done = await use(name, callbacks);
    if (done) prefer({ name });
    return done;
  };
  const more = () => facePicker(prefs.name, prefs.face, (face) => prefer({ face }));
  return chooseName(question, prefs.name, keep, { more });
}
