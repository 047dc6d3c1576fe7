// What the review says of one choice.

import { el } from "../core/dom.js";
import { isolate, name, number, say } from "../core/words.js";
import { cost } from "./overview.js";

/** @import { Study, VerdictData as Verdict } from "../core/types.js" */

/**
 * Points and chances of the game each have a line of their own.
 * @param {Verdict} verdict
 * @param {Study} study
 * @param {number} seat
 */
export function graded({ cards, played, best, grade, mattered, totals, open_loss }, study, seat) {
  const { points_lost, chance } = cards[played];
  const costly = grade !== "good" || points_lost >= 0.5;
  const mark = `${name("grade", grade)}${costly ? `: ${cost(points_lost)}` : ""}.`;
  const percent = {
    chance: Math.round(100 * (chance ?? 0)),
    best: Math.round(100 * (cards[best].chance ?? 0)),
  };
  const game = percent.chance < percent.best ? "review.cost_game" : "review.same_game";
  const open = open_loss ? (costly ? "open_worse" : "luck") : costly ? "got_away" : "open_same";
  return [
    say(seat === study.you ? "review.your_choice" : "review.choice", {
      name: isolate(study.names[seat]),
      card: played,
    }),
    el("b", {}, mattered || costly ? mark : say("review.no_matter")),
    costly && chance !== null && say(game, { ...percent, totals: totals.join("\u00a0–\u00a0") }),
    el("small", {}, say(`review.${open}`, { n: number(open_loss) })),
  ];
}
