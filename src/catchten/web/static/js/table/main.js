// The page of one table: its lobby until the first deal, then the game.

import { byId } from "../dom.js";
import "../page.js";
import { wireAsides } from "./asides.js";
import { Director } from "./director.js";
import { drawLobby } from "./lobby.js";
import { Line } from "./socket.js";

/** @import { Send, Update } from "../types.js" */

const tableId = byId("lobby").dataset.table ?? "";
let latest = 0;

/** @type {Send} A command answers what the player sees, which may be behind the table. */
const send = (command) => line.send(command, director.shown?.table.seq ?? latest);
const director = new Director(send);

const line = new Line(tableId, (update) => {
  latest = update.table.seq;
  const waiting = update.table.phase === "lobby";
  byId("lobby").hidden = !waiting;
  byId("table").hidden = waiting;
  if (waiting) drawLobby(tableId, update, send);
  else director.receive(update);
});

wireAsides(tableId, () => /** @type {Update} */ (director.shown), send);
