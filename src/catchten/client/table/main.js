// The page of one table: its lobby until the first deal, then the game.

import { byId } from "../core/dom.js";
import "../core/page.js";
import { followEvening, goToNewTable } from "../club/follow.js";
import { Connection } from "../core/connection.js";
import { tableId } from "./id.js";
import { drawListing, wireListing } from "./listing.js";
import { drawLobby, wireLobby } from "./lobby.js";
import { wireMenu } from "./menu.js";
import { Playback } from "./playback.js";

/** @import { Send } from "../core/connection.js" */
/** @import { Update } from "../core/types.js" */

const inClub = document.body.hasAttribute("data-club");
/** @type {Update} */
let received;
const latest = () => received;
/** What the player sees, which may be behind the table. */
const shown = () => playback.shown ?? received;

/** @type {Send} */
const send = (action, callbacks) => connection.send(action, shown().table.seq, callbacks);
const playback = new Playback(send);

const connection = new Connection(tableId, (update) => {
  const first = !received;
  received = update;
  const { round, phase } = update.table;
  byId("lobby").hidden = phase !== "lobby";
  byId("table").hidden = phase === "lobby";
  if (phase === "lobby") {
    drawLobby(latest, send);
    if (inClub && first) wireListing(latest, send);
    if (inClub) drawListing(update, send);
  } else playback.receive(update);
  if (round && phase === "finished") {
    followEvening(round.evening, (state) => goToNewTable(state, tableId));
  }
});

wireLobby(latest, send);
wireMenu(shown, send);
