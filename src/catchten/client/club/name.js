// A stranger joins the club by the first thing that they do in it.

import { chooseName } from "../core/name.js";
import { prefer, prefs } from "../core/prefs.js";
import { say } from "../core/words.js";

/**
 * @param {boolean} isMember
 * @param {(name: string, callbacks?: import("../core/api.js").Callbacks) => Promise<boolean>} act
 */
export function asMember(isMember, act) {
  if (isMember) return void act("");
  chooseName(say("club.your_name"), prefs.name, async (name, callbacks) => {
    const done = await act(name, callbacks);
    if (done) prefer({ name });
    return done;
  });
}
