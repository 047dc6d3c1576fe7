// Being asked whether another player may take a card back.

import { byId, dialog, fill } from "../dom.js";
import { ask } from "../notices.js";
import { say } from "../words.js";
import { seatName } from "./names.js";
import { countdown } from "./waiting.js";

/** @import { Send } from "../connection.js" */
/** @import { Update } from "../types.js" */

let voting = false;

/**
 * @param {Update} update
 * @param {Send} send
 */
export async function drawVote(update, send) {
  const asked = voting;
  voting = update.you.must_vote;
  if (!voting) dialog("vote").close();
  if (!voting || asked) return;
  const name = seatName(update, update.table.undo ?? 0);
  const clock = countdown(update, update.table.waiting?.seconds);
  fill(byId("vote-question"), say("table.undo_question", { name }), " ", clock);
  const agree = await ask(dialog("vote"));
  if (voting) send({ type: "vote", agree });
}
