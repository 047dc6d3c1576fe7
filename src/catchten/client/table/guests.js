// When the server's address has changed, guests' browsers are strangers to it.

import { api } from "../core/api.js";
import { folded } from "../core/controls.js";
import { copyField, remoteLink } from "../core/link.js";
import { el } from "../core/render.js";
import { say } from "../core/words.js";
import { invitation, tableId } from "./session.js";

/** @import { Update } from "../core/types.js" */

const links = remoteLink((/** @type {string} */ _absent) =>
  api("POST /api/tables/{table_id}/guests", { params: { table_id: tableId } }),
);

/**
 * For the computer's owner, a link for each absent guest; for a stranger, the word to ask for one.
 * @param {Update} update
 */
export function guestLinks({ table, you }) {
  const absent = table.seats.filter((seat) => seat.person && !seat.present);
  if (!absent.length) return null;
  if (document.body.hasAttribute("data-tunnelled")) {
    return !you.seats.length && el("p", { id: "guest-help" }, say("tunnel.ask_for_link"));
  }
  const view = () => [
    el("p", {}, say("tunnel.guests_about")),
    links(absent.map(({ name }) => name).join())?.guests.map(({ name, url }, n) =>
      copyField(`guest-${n}`, name, { url }),
    ),
  ];
  return invitation()?.tunnel && invitation()?.url && folded("guests", say("tunnel.guests"), view);
}
