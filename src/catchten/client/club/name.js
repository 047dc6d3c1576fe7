// A stranger joins the club by the first thing that they do in it.

import { introduce } from "../core/name.js";
import { say } from "../core/words.js";

/**
 * @param {boolean} isMember
 * @param {(name: string, callbacks?: import("../core/api.js").Callbacks) => Promise<boolean>} act
 */
export const asMember = (isMember, act) =>
  isMember ? act("") : introduce(say("club.your_name"), act);
