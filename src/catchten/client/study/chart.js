// The expected result of a deal, card by card.

import { svg } from "../core/dom.js";
import { say } from "../core/words.js";

/** @import { MomentData as Moment } from "../core/types.js" */

const [WIDTH, HEIGHT, LEFT] = [340, 150, 26];

/**
 * @param {Moment[]} moments Those analysed so far, in order.
 * @param {number} cards In the whole deal.
 * @param {number} at
 * @param {(cards: number) => void} go
 */
export function chart(moments, cards, at, go) {
  const sizes = moments.flatMap((m) => [Math.abs(m.expected), Math.abs(m.open_hand ?? 0)]);
  const reach = Math.ceil(Math.max(10, ...sizes) / 10) * 10;
  const x = (/** @type {number} */ n) => LEFT + (n * (WIDTH - LEFT - 6)) / cards;
  const y = (/** @type {number} */ margin) => HEIGHT / 2 - (margin / reach) * (HEIGHT / 2 - 8);
  /** @param {"expected" | "open_hand"} key */
  const points = (key) =>
    moments
      .flatMap((m) => (m[key] === null ? [] : [`${x(m.cards_played)},${y(m[key])}`]))
      .join(" ");

  const picture = svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": say("review.chart"),
    },
    ...[reach, reach / 2, 0, -reach / 2, -reach].flatMap((margin) => [
      svg("line", { x1: LEFT, x2: WIDTH, y1: y(margin), y2: y(margin) }),
      svg(
        "text",
        { x: LEFT - 3, y: y(margin) + 3, "text-anchor": "end" },
        margin > 0 ? `+${margin}` : margin,
      ),
    ]),
    svg("line", { class: "cursor", x1: x(at), x2: x(at), y1: 0, y2: HEIGHT }),
    svg("polyline", { class: "open", points: points("open_hand") }),
    svg("polyline", { points: points("expected") }),
    ...moments
      .filter((m) => m.verdict && m.verdict.grade !== "good")
      .map((m) => svg("circle", { cx: x(m.cards_played), cy: y(m.expected), r: 5 })),
  );
  picture.addEventListener("click", (event) => {
    const box = picture.getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * WIDTH;
    go(Math.round(((across - LEFT) * cards) / (WIDTH - LEFT - 6)));
  });
  return picture;
}
