// Telling the player something, and asking. Whatever is said shows above any open dialog.

import { byId, dialog } from "./dom.js";
import { guard } from "./guard.js";

const [toastBox, waitBox] = [byId("toast"), byId("connection")];
/** @type {Element[]} The open dialogs, the topmost last. */
let stack = [];

new MutationObserver((changes) => {
  for (const { target } of changes) {
    if (!(target instanceof HTMLDialogElement)) continue;
    stack = stack.filter((box) => box !== target);
    if (target.open) stack.push(target);
    guard();
    // All but the top dialog is inert and dimmed.
    (stack.at(-1) ?? document.querySelector("main"))?.append(byId("notices"));
  }
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });

let toastTimer = 0;

/**
 * @param {string} text
 * @param {"fault" | "news"} kind
 */
export function toast(text, kind = "fault") {
  toastBox.textContent = text;
  toastBox.className = kind === "news" ? "news" : "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toastBox.replaceChildren(), 5000);
}

/**
 * Show beside a form why it was refused, or with no refusal take that away.
 * @param {string} id Of the place for it, which the fields name in `aria-describedby`.
 * @param {{message: string}} [refusal]
 */
export function showFault(id, refusal) {
  byId(id).textContent = refusal?.message ?? "";
  byId(id).classList.toggle("fault", Boolean(refusal));
  for (const field of document.querySelectorAll(`[aria-describedby~="${id}"]`)) {
    field.ariaInvalid = refusal ? "true" : null;
  }
}

/** @type {Map<unknown, string>} */
const waits = new Map();

/**
 * Say that something is being waited for, until this is called again with no text.
 * @param {unknown} waiter
 * @param {string} [text]
 */
export function showWait(waiter, text) {
  if (text) waits.set(waiter, text);
  else waits.delete(waiter);
  const [shown = ""] = waits.values();
  if (waitBox.textContent !== shown) waitBox.textContent = shown;
}

/**
 * Show a dialog, and resolve to whether it was closed by its "yes" button.
 * @param {HTMLDialogElement} box
 * @returns {Promise<boolean>}
 */
export function ask(box) {
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => {
    box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true });
  });
}

/** @type {Promise<boolean>} */
let asking = Promise.resolve(false);

/**
 * Ask before doing what cannot be taken back.
 * @param {string} title
 * @param {string} question
 * @param {string} yes
 */
export function confirm(title, question, yes = title) {
  asking = asking.then(() => {
    byId("sure-title").textContent = title;
    byId("sure-question").textContent = question;
    byId("sure-yes").textContent = yes;
    return ask(dialog("sure"));
  });
  return asking;
}
