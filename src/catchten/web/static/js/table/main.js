// The page of one table: its lobby until the first deal, then the game.

import { byId } from "../dom.js";
import "../page.js";
import { followEvening, goToNewTable } from "../club/follow.js";
import { Connection } from "../connection.js";
import { wireDialogs } from "./dialogs.js";
import { drawListing } from "./listing.js";
import { drawLobby } from "./lobby.js";
import { Playback } from "./playback.js";

/** @import { Send } from "../connection.js" */
/** @import { Update } from "../types.js" */

const tableId = byId("lobby").dataset.table ?? "";
let latest = 0;

/** @type {Send} A command answers what the player sees, which may be behind the table. */
const send = (action, refused, wanted) =>
  connection.send(action, playback.shown?.table.seq ?? latest, refused, wanted);
const playback = new Playback(send);

const connection = new Connection(tableId, (update) => {
  latest = update.table.seq;
  const waiting = update.table.phase === "lobby";
  byId("lobby").hidden = !waiting;
  byId("table").hidden = waiting;
  if (waiting) drawLobby(tableId, update, send);
  else playback.receive(update);
  drawListing(tableId, update, send);
  const { round, phase } = update.table;
  if (round && phase === "finished") {
    followEvening(round.evening, (state) => goToNewTable(state, tableId));
  }
});

wireDialogs(tableId, () => /** @type {Update} */ (playback.shown), send);
