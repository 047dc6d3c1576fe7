// The player's level on the bots' ladder, table by table.

import { api } from "../core/api.js";
import { faceOf, nameOf } from "../core/characters.js";
import { button, linkButton } from "../core/controls.js";
import { playNow } from "../core/places.js";
import { poll } from "../core/poll.js";
import { el, mount } from "../core/render.js";
import { moveUp } from "./move-up.js";
import "../core/page.js";
import { seating } from "../core/setup.js";
import { constants, date, name, number, say } from "../core/words.js";

/** @import { DatedLevel, TableProgress } from "../core/types.js" */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 190, 4, 44, 10, 166];
const FEWEST_DEALS = 8; // after which it is said what costs most

/** @param {number} place On the ladder, from 1. */
const nearest = (place) => constants.levels[Math.round(place) - 1];

/** @param {DatedLevel[]} levels */
function chart(levels) {
  const rungs = constants.levels.length - 1;
  const y = (/** @type {number} */ place) => BOTTOM - ((place - 1) / rungs) * (BOTTOM - TOP);
  const x = (/** @type {number} */ n) => LEFT + (n * (WIDTH - LEFT - RIGHT)) / (levels.length - 1);
  /** @param {"level" | "low" | "high"} key */
  const points = (key) => levels.map((level, n) => `${x(n)},${y(level[key])}`);
  const [first, last] = [levels[0], levels[levels.length - 1]].map(({ at }) =>
    date(new Date(1000 * at), { dateStyle: "medium" }),
  );
  const marks = constants.levels.flatMap((level, n) => [
    el("line", { class: "cursor", x1: LEFT, x2: WIDTH - RIGHT, y1: y(n + 1), y2: y(n + 1) }),
    el("text", { x: WIDTH - RIGHT + 4, y: y(n + 1) + 4 }, nameOf(level)),
  ]);
  return el(
    "svg",
    {
      class: "chart levels",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": say("progress.chart"),
    },
    el("polygon", { points: [...points("low"), ...points("high").reverse()].join(" ") }),
    ...marks,
    el("polyline", { points: points("level").join(" ") }),
    first !== last && el("text", { x: LEFT, y: HEIGHT - 3 }, first),
    el("text", { x: WIDTH - RIGHT, y: HEIGHT - 3, "text-anchor": "end" }, last),
  );
}

/**
 * The level, or the way to it while it is too unsure to be named.
 * @param {TableProgress} table
 */
function standing({ deals, deals_needed, levels }) {
  const now = levels.at(-1);
  if (!now) {
    const max = deals_needed ?? deals;
    const text = say("home.to_level", { n: max - deals });
    return el("label", {}, text, el("progress", { max, value: deals }));
  }
  const [level, low, high] = [now.level, now.low, now.high].map(nearest);
  return [
    el(
      "p",
      { class: "level" },
      faceOf(level),
      say("progress.level", { name: nameOf(level), level }),
    ),
    el("p", {}, say(low === high ? "progress.graded" : "progress.range", { low, high, n: deals })),
    levels.length > 1 && [chart(levels), el("small", {}, say("progress.chart"))],
  ];
}

/** @param {TableProgress} table */
function panel(table) {
  const costs = Object.entries(table.kinds)
    .filter(([, loss]) => loss >= 0.05)
    .sort((a, b) => b[1] - a[1]);
  const rows = costs.map(([kind, loss]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, name("progress.kind", kind)),
      el("td", { "--share": loss / (costs[0][1] || 1) }, number(loss)),
    ),
  );
  return el(
    "section",
    { class: "panel stack" },
    el("h2", {}, seating(table)),
    standing(table),
    table.deals >= FEWEST_DEALS &&
      rows.length > 0 &&
      el(
        "table",
        { class: "values" },
        el("caption", {}, say("progress.kinds")),
        el("tbody", {}, ...rows),
      ),
    linkButton(
      say("progress.practise", { theme: table.theme }),
      `puzzles/next?theme=${table.theme}`,
    ),
  );
}

/** @type {import("../core/types.js").Progress | undefined} */
let progress;

mount("page", () => {
  if (!progress) return null;
  const { tables, waiting } = progress;
  const suggestion = moveUp(progress);
  return [
    tables.length + waiting === 0 &&
      el(
        "div",
        { class: "panel stack" },
        el("p", { id: "none" }, say("progress.none")),
        button(say("home.play"), playNow, { class: "primary" }),
      ),
    suggestion && el("div", { class: "panel stack" }, suggestion),
    tables.map(panel),
    el("p", { role: "status" }, waiting > 0 && say("progress.waiting", { n: waiting })),
  ];
});

/** @param {import("../core/types.js").Progress} found */
function keep(found) {
  progress = found;
}

poll(() => api("GET /api/me/progress"), keep, { every: 4000, until: ({ waiting }) => !waiting });
