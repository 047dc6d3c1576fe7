// The page's one table or score pad: what the server last sent, and the way to answer it.

import { api } from "../core/api.js";
import { Connection } from "../core/connection.js";
import { linkButton } from "../core/controls.js";
import { remoteLink } from "../core/link.js";
import { about } from "../core/page.js";
import { onDevice } from "../core/transport.js";
import { say } from "../core/words.js";

/** @import { Send } from "../core/connection.js" */
/** @import { Update } from "../core/types.js" */

export const tableId = about.table ?? "";
/** Whether this page is a big screen, which has no seat and no buttons. */
export const isScreen = "screen" in about;

/**
 * `shown` is what the player sees, which may be behind the `latest`.
 * @type {{latest?: Update, shown?: Update}}
 */
export const updates = {};
/** @type {Connection} */
let connection;

/** @param {(update: Update, before: Update | undefined) => void} take */
export function connect(take) {
  const receive = (/** @type {Update} */ update) => {
    const before = updates.latest;
    updates.latest = update;
    take(update, before);
  };
  connection = new Connection(tableId, receive, isScreen);
}

/**
 * By default a command answers the update that the player sees.
 * @type {(...given: [...Parameters<Send>, seq?: number]) => ReturnType<Send>}
 */
export const send = (action, callbacks, seq) =>
  connection.send(action, seq ?? (updates.shown ?? updates.latest)?.table.seq ?? 0, callbacks);

export const invitation = remoteLink(() =>
  api("GET /api/tables/{table_id}/invite", { params: { table_id: tableId } }),
);

/** @param {string} code */
export const readableCode = (code) => `${code.slice(0, 4)}-${code.slice(4)}`;

export const friendsLink = () =>
  linkButton(say("friends.title"), `friends/${tableId}`, { id: "friends" });

export function fileLink() {
  const download = !onDevice;
  return linkButton(say("table.download"), `api/tables/${tableId}/file`, { download });
}
