// A stranger joins the club by the first thing that they do in it.

import { prefer, prefs } from "../prefs.js";
import { chooseName } from "../setup.js";
import { say } from "../words.js";

/**
 * @param {boolean} isMember
 * @param {(name: string, refused?: import("../connection.js").Refused) => Promise<boolean>} act
 */
export function asMember(isMember, act) {
  if (isMember) return void act("");
  chooseName(say("club.your_name"), prefs.name, async (name, refused) => {
    const done = await act(name, refused);
    if (done) prefer({ name });
    return done;
  });
}
