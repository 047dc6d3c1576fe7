// A stranger joins the club by the first thing that they do in it.

import { chooseName } from "../name.js";
import { prefer, prefs } from "../prefs.js";
import { say } from "../words.js";

/**
 * @param {boolean} isMember
 * @param {(name: string, callbacks?: import("../api.js").Callbacks) => Promise<boolean>} act
 */
export function asMember(isMember, act) {
  if (isMember) return void act("");
  chooseName(say("club.your_name"), prefs.name, async (name, callbacks) => {
    const done = await act(name, callbacks);
    if (done) prefer({ name });
    return done;
  });
}
