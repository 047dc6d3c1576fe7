// Dialogs. Each is a view like any other, and Back or Escape closes the topmost.

import { catchBack } from "./address.js";
import { actions, button, iconButton } from "./controls.js";
import { guard } from "./guard.js";
import { notices } from "./notices.js";
import { el, mount, redraw } from "./render.js";
import { say } from "./words.js";

/** @import { Child } from "./render.js" */
/** @typedef {{id: string, key: number, title: string | (() => string), view: () => Child, resolve: (agreed: boolean) => void}} Open */

/** @type {Open[]} The topmost is last. */
let stack = [];
let opened = 0;

/**
 * Show a dialog, in place of any that has its id.
 * @param {string} id
 * @param {Open["title"]} title
 * @param {Open["view"]} view
 * @returns {Promise<boolean>} Whether it was closed by agreeing.
 */
export function openDialog(id, title, view) {
  closeDialog(id);
  catchBack(closeTopmost);
  guard();
  return new Promise((resolve) => {
    stack.push({ id, key: ++opened, title, view, resolve });
    redraw();
  });
}

/** @param {string} id */
export function closeDialog(id, agreed = false) {
  const found = stack.find((one) => one.id === id);
  if (!found) return;
  stack = stack.filter((one) => one !== found);
  guard();
  redraw();
  found.resolve(agreed);
}

/** @param {string} [id] By default, any. */
export const isOpen = (id) => stack.some((one) => !id || one.id === id);

function closeTopmost() {
  const top = stack.at(-1);
  if (top) closeDialog(top.id);
  if (stack.length) catchBack(closeTopmost);
  return Boolean(top);
}

/** @param {Open} open */
function dialog(open) {
  const { id, key, title, view } = open;
  const attributes = {
    id,
    key,
    "aria-labelledby": `${id}-title`,
    oncreate: (/** @type {HTMLDialogElement} */ box) => box.showModal(),
    onremove: (/** @type {HTMLDialogElement} */ box) => box.close(), // which gives the focus back
    onclose: () => stack.includes(open) && closeDialog(id),
  };
  const head = el(
    "div",
    { class: "dialog-head" },
    el("h2", { id: `${id}-title`, tabindex: -1 }, typeof title === "string" ? title : title()),
    iconButton("close", say("page.close"), () => closeDialog(id)),
  );
  // All but the topmost is inert and dimmed, so that is where the notices go.
  return el("dialog", attributes, head, view(), open === stack.at(-1) && notices());
}

mount("overlays", () => [stack.map(dialog), !stack.length && notices()]);

let asking = Promise.resolve(false);

/**
 * Ask before doing what cannot be taken back.
 * @param {string} title
 * @param {string} question
 * @param {string} yes
 */
export function confirm(title, question, yes = title) {
  const view = () => [
    el("p", { id: "sure-question" }, question),
    actions(
      button(say("page.cancel"), () => closeDialog("sure")),
      button(yes, () => closeDialog("sure", true), { id: "sure-yes", class: "primary" }),
    ),
  ];
  asking = asking.then(() => openDialog("sure", title, view));
  return asking;
}
