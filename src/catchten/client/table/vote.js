// The question whether another player may take a card back.

import { countdown } from "../core/clock.js";
import { actions, button } from "../core/controls.js";
import { closeDialog, openDialog } from "../core/dialogs.js";
import { el } from "../core/render.js";
import { say } from "../core/words.js";
import { seatName } from "./names.js";
import { send } from "./session.js";

/** @import { Update } from "../core/types.js" */

let voting = false;

/** @param {Update} update */
export async function followVote(update) {
  const asked = voting;
  voting = update.you.must_vote;
  if (!voting) closeDialog("vote");
  if (!voting || asked) return;
  const name = seatName(update, update.table.undo ?? 0);
  const agree = await openDialog("vote", say("table.undo_vote"), () => [
    el(
      "p",
      {},
      say("table.undo_question", { name }),
      " ",
      countdown(update, update.table.waiting?.seconds),
    ),
    actions(
      button(say("table.refuse"), () => closeDialog("vote")),
      button(say("table.allow"), () => closeDialog("vote", true), { class: "primary" }),
    ),
  ]);
  if (voting) send({ type: "vote", agree });
}
