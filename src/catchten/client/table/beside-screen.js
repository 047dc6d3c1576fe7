// A player's own page, where a big screen can show the table.

import { button, checkbox, linkButton } from "../core/controls.js";
import { openDialog } from "../core/dialogs.js";
import { el, redraw } from "../core/render.js";
import { say } from "../core/words.js";
import { invitation, readableCode, tableId } from "./session.js";

/** @import { Update } from "../core/types.js" */

const narrow = matchMedia("(width < 700px)");
narrow.addEventListener("change", redraw);
let wholeTable = false;

/** @param {Update} update */
const besideScreen = ({ table, you }) => table.screen && you.seats.length > 0 && narrow.matches;

/**
 * While a big screen shows the table, a phone shows mainly the hand.
 * @param {Update} update
 */
export const isHandOnly = (update) => besideScreen(update) && !wholeTable;

/** @param {Update} update */
export function screenLink({ table: { code }, you }) {
  if (narrow.matches) {
    const site = new URL("..", invitation()?.url || location.href).href;
    const how = say("screen.how", { site, code: readableCode(code) });
    const explain = () => openDialog("screen", say("screen.open"), () => el("p", {}, how));
    return button(say("screen.open"), explain, { class: "online" });
  }
  // Whoever plays or runs the table still needs this page.
  const target = (you.host || you.seats.length > 0) && "_blank";
  const attributes = { class: "button online", target };
  return linkButton(say("screen.open"), `t/${tableId}?screen=true`, attributes);
}

/** @param {Update} update */
export const wholeTableSwitch = (update) =>
  besideScreen(update) &&
  checkbox(say("screen.whole_table"), wholeTable, (on) => {
    wholeTable = on;
  });
