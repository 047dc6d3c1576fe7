// A dialog for whatever a player calls up beside the game.

import { byId, dialog, fill } from "../core/dom.js";

/** @import { Child } from "../core/dom.js" */

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function aside(title, ...children) {
  dialog("menu").close();
  byId("aside-title").textContent = title;
  fill(byId("aside-body"), ...children);
  dialog("aside").showModal();
}
