// What the review says of one choice.

import { shortName } from "../cards/cards.js";
import { el } from "../core/render.js";
import { name, number, say } from "../core/words.js";
import { reason } from "./reason.js";

/** @import { VerdictData as Verdict } from "../core/types.js" */

/**
 * What a card cost: in whole points, or in chances of the game if it cost no point.
 * @param {{points_lost: number, game_lost: number | null}} loss
 */
export function cost({ points_lost, game_lost }) {
  const [points, chance] = [Math.round(points_lost), Math.round(100 * (game_lost ?? 0))];
  const losses = [
    points > 0 && say("review.lost", { n: points }),
    chance > 0 && say("review.game_lost", { n: chance }),
  ];
  return losses.filter(Boolean).join(", ");
}

/**
 * @param {Verdict} verdict
 * @param {string} code The card that was played, or another that the reader has tapped.
 * @param {boolean} open Whether the hands are open, so that luck can be told from skill.
 */
export function graded({ cards, played, best, mattered, open_loss }, code, open) {
  const one = cards[code];
  const good = one.grade === "good";
  const mark = good && !mattered ? say("review.no_matter") : name("grade", one.grade);
  const luck = open_loss ? (good ? "luck" : "open_worse") : good ? "open_same" : "got_away";
  return [
    el(
      "p",
      {},
      say(code === played ? "review.was_played" : "review.instead"),
      " ",
      shortName(code),
      ": ",
      el("b", { class: `grade ${one.grade}` }, mark),
      !good && cost(one) && ` (${cost(one)})`,
    ),
    one.reason &&
      el("p", {}, el("b", {}, say("review.rather"), " ", shortName(best), ". "), reason(one)),
    open && code === played && el("small", {}, say(`review.${luck}`, { n: number(open_loss) })),
  ];
}

/**
 * The signs that go on the cards of the hand.
 * @param {Verdict} verdict
 * @param {string} code
 */
export const marksOf = ({ cards, best }, code) =>
  cards[code].grade === "good" ? { [code]: "better" } : { [code]: "worse", [best]: "better" };
