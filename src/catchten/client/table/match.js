// The games that each side has won this evening, or in this match.

import { el } from "../core/render.js";
import { join, say } from "../core/words.js";
import { isYourSide, sideNames, sideTag } from "./names.js";

/** @import { Update } from "../core/types.js" */

/** @param {Update} update */
export const matchGoesOn = ({ table }) => table.setup.best_of > 1 && table.match?.winner === null;

/** @param {Update} update */
export function matchScore(update) {
  const { match, setup } = update.table;
  if (!match) return null;
  /** @param {number[]} won */
  const tally = (won) =>
    won.flatMap((n, side) => [
      side > 0 && " · ",
      el("span", { class: "whole" }, sideTag(update, side), ` ${n}`),
    ]);
  const { games, matches, winner } = match;
  let title = say("match.games");
  if (setup.best_of > 1) title = say("match.first_to", { n: (setup.best_of + 1) / 2 });
  if (winner !== null) {
    const key = isYourSide(update, winner) ? "match.you_win" : "match.won";
    title = say(key, { names: join(sideNames(update, winner)) });
  }
  const earlier = matches.reduce((sum, n) => sum + n) > (winner === null ? 0 : 1);
  return el(
    "p",
    { class: "ruling match" },
    el("b", {}, title),
    " ",
    ...tally(games),
    earlier && el("small", {}, say("match.matches"), " ", ...tally(matches)),
  );
}
