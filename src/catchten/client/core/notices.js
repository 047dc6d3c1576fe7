// Telling the player something in passing. dialogs.js draws it above whatever is open.

import { el, redraw } from "./render.js";

let told = { text: "", kind: "" };
let toastTimer = 0;
/** @type {Map<unknown, string>} */
const waits = new Map();

/**
 * @param {string} text
 * @param {"fault" | "news"} kind
 */
export function toast(text, kind = "fault") {
  told = { text, kind };
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => toast(""), 5000);
  redraw();
}

/**
 * Say that something is being waited for, until this is called again with no text.
 * @param {unknown} waiter
 * @param {string} [text]
 */
export function showWait(waiter, text) {
  if (text === waits.get(waiter)) return;
  if (text) waits.set(waiter, text);
  else waits.delete(waiter);
  redraw();
}

export const notices = () =>
  el(
    "div",
    { id: "notices" },
    el("p", { id: "connection", role: "status" }, [...waits.values()][0]),
    el("p", { id: "toast", role: "alert", class: told.kind === "news" && "news" }, told.text),
  );
