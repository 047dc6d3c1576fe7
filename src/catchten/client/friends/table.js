// The page of a table among friends: the way to its next game, and a challenge for its people.

import { api } from "../core/api.js";
import { button } from "../core/controls.js";
import { toast } from "../core/notices.js";
import { about } from "../core/page.js";
import { playAgain } from "../core/places.js";
import { mount } from "../core/render.js";
import { say } from "../core/words.js";

const params = { table_id: about.table ?? "" };

async function sendChallenge() {
  toast(say("challenge.dealing"), "news");
  const made = await api("POST /api/tables/{table_id}/challenges", { params, slow: true });
  if (made) location.reload(); // the page now has it
}

mount("page", () => [
  button(
    say(about.phase === "finished" ? "friends.again" : "friends.to_table"),
    () => playAgain(params.table_id),
    {
      id: "again",
      class: "primary big",
    },
  ),
  "apart" in about && button(say("friends.challenge"), sendChallenge, { id: "challenge" }),
]);
