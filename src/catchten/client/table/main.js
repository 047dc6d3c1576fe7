// The page of one table: its lobby until the first deal, then the game.

import { followEvening, goToNewTable } from "../club/follow.js";
import { closeDialog } from "../core/dialogs.js";
import { mount } from "../core/render.js";
import { claimFocus } from "./hand.js";
import { inClub, joinOlderQuickGame } from "./listing.js";
import { lobby } from "./lobby.js";
import { receive } from "./playback.js";
import { table } from "./scene.js";
import { keepAwake, screen } from "./screen.js";
import { followFace } from "./seating.js";
import { connect, isScreen, tableId, updates } from "./session.js";

mount("page", () => {
  const update = updates.shown ?? updates.latest;
  if (!update) return null;
  if (isScreen) return screen(update);
  return update.table.deal ? table(update, update.table.deal) : lobby(update);
});

connect((update, before) => {
  const { round, phase } = update.table;
  if (phase !== "lobby") receive(update);
  else if (inClub && !before && !isScreen) joinOlderQuickGame();
  if (phase !== "lobby" && before?.table.phase === "lobby") closeDialog("aside");
  followFace(update);
  if (round && phase === "finished" && !isScreen) {
    followEvening(round.evening, (state) => goToNewTable(state, tableId));
  }
});

addEventListener("prefs", () => followFace(updates.latest));
addEventListener("keydown", ({ key }) => key.startsWith("Arrow") && claimFocus());
if (isScreen) keepAwake();
