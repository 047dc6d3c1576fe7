// Being asked whether another player may take a card back.

import { byId, dialog, fill } from "../core/dom.js";
import { ask } from "../core/notices.js";
import { say } from "../core/words.js";
import { seatName } from "./names.js";
import { countdown } from "./waiting.js";

/** @import { Send } from "../core/connection.js" */
/** @import { Update } from "../core/types.js" */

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
