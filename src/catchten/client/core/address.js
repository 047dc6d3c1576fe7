// The page's address, which holds what a reload or a link should keep, and the Back button.
//
// While a dialog is open, the history has a spare entry on top for Back to take away. Closing the
// dialog leaves that entry, since removing it would race with wherever the dialog's button leads.
// Back then passes through it.

import { guard } from "./guard.js";
import { redraw } from "./render.js";

let address = location.href;
/** @type {number[]} When the address was last changed. */
let changes = [];
let pending = 0;
let onSpare = history.state === "spare";
/** Returns whether it has dealt with a press of Back. */
let onBack = () => false;

/**
 * Leave for another page.
 * @param {string} path From the root of the site.
 * @param {"assign" | "replace"} [how] Back does not return to a page that was replaced.
 */
export function go(path, how = "assign") {
  guard(5000); // the page is on its way out
  const leave = () => {
    location[how](new URL(path, document.baseURI));
    return true;
  };
  if (how === "assign" || !onSpare) return void leave();
  onBack = leave;
  history.back();
}

/**
 * Give this page another address.
 * @param {string} url Relative to the page, as `#part` is.
 * @param {boolean} [remembered] Whether Back returns to the one before.
 */
export function setAddress(url, remembered = false) {
  address = new URL(url, address).href;
  onSpare &&= !remembered;
  const replace = () => history.replaceState(history.state, "", address);
  clearTimeout(pending);
  if (remembered) history.pushState(null, "", address);
  // Browsers refuse more than about 100 changes in 30 seconds, which a slider soon makes.
  else if (changes.filter((at) => at > Date.now() - 30_000).length < 20) replace();
  else pending = setTimeout(replace, 400);
  changes = [...changes.slice(-19), Date.now()];
}

/** The page's address, which the browser may show a moment later. */
export const here = () => address;

export const hash = () => new URL(address).hash.slice(1);

export const clearHash = () => setAddress(location.pathname + location.search);

/** Which page of a long list is shown, from 1. */
export const pageNumber = () =>
  Math.max(1, Math.floor(Number(new URL(address).searchParams.get("page"))) || 1);

/** @param {number} page */
export function setPageNumber(page) {
  const url = new URL(address);
  url.searchParams.set("page", `${page}`);
  setAddress(url.href);
}

/**
 * Be asked first at the next press of Back.
 * @param {() => boolean} handle Returns whether it has dealt with it.
 */
export function catchBack(handle) {
  onBack = handle;
  if (onSpare) return;
  history.replaceState("below", "", address);
  history.pushState("spare", "");
  onSpare = true;
}

addEventListener("popstate", ({ state }) => {
  const leftSpare = onSpare && state === "below";
  onSpare = state === "spare";
  if (leftSpare) {
    history.replaceState("below", "", address);
    if (!onBack()) history.back();
  }
  address = location.href;
  redraw();
});
