// The coach's suggestion of stronger bots.

import { titleOf } from "../core/characters.js";
import { button } from "../core/controls.js";
import { playNow } from "../core/places.js";
import { prefer, prefs } from "../core/prefs.js";
import { el } from "../core/render.js";
import { constants, say } from "../core/words.js";

/**
 * Nothing, unless the player has outgrown the bots that Play gives them.
 * @param {import("../core/types.js").Progress} progress
 */
export function moveUp({ tables }) {
  const { players, sides, level: now } = prefs.setup;
  const level = tables.find((one) => one.players === players && one.sides === sides)?.ready_for;
  if (!level || constants.levels.indexOf(level) <= constants.levels.indexOf(now)) return null;
  const play = () => {
    prefer({ setup: { level } });
    playNow();
  };
  return [
    el("p", {}, say("progress.move_up", { now: titleOf(now) })),
    button(say("progress.play_level", { level: titleOf(level) }), play, { "data-key": "move-up" }),
  ];
}
