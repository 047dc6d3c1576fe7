// The player's level beside the bots', table by table.

import { api } from "../core/api.js";
import { poll } from "../core/poll.js";
import { el, mount } from "../core/render.js";
import { moveUp } from "./move-up.js";
import "../core/page.js";
import { summary } from "../core/setup.js";
import { constants, date, name, number, say } from "../core/words.js";

/** @import { TableProgress } from "../core/types.js" */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [340, 190, 22, 78, 8, 172];

/**
 * Less loss is higher up.
 * @param {TableProgress} table
 */
function chart({ levels, bots }) {
  const most = Math.ceil(Math.max(bots.beginner, ...levels.map(({ loss }) => loss)) + 0.5);
  const y = (/** @type {number} */ loss) => TOP + (Math.min(loss, most) / most) * (BOTTOM - TOP);
  const shown = levels.length > 1 ? levels : [levels[0], levels[0]];
  const x = (/** @type {number} */ n) => LEFT + (n * (WIDTH - LEFT - RIGHT)) / (shown.length - 1);
  /** @param {"loss" | "low" | "high"} key */
  const points = (key) => shown.map((level, n) => `${x(n)},${y(level[key])}`);
  const day = (/** @type {number} */ at) => date(new Date(1000 * at), { dateStyle: "medium" });
  let free = 0; // labels are kept from overlapping
  const marks = Object.entries(bots)
    .sort((a, b) => a[1] - b[1])
    .flatMap(([level, loss]) => {
      free = Math.max(free + 11, y(loss) + 4);
      return [
        el("line", { class: "cursor", x1: LEFT, x2: WIDTH - RIGHT, y1: y(loss), y2: y(loss) }),
        el("text", { x: WIDTH - RIGHT + 4, y: free }, name("level", level)),
      ];
    });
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
    ...[0, most].map((n) => el("text", { x: LEFT - 4, y: y(n) + 4, "text-anchor": "end" }, n)),
    el("polyline", { points: points("loss").join(" ") }),
    el("text", { x: LEFT, y: HEIGHT - 3 }, day(shown[0].at)),
    el(
      "text",
      { x: WIDTH - RIGHT, y: HEIGHT - 3, "text-anchor": "end" },
      day(shown[shown.length - 1].at),
    ),
  );
}

/**
 * @param {TableProgress} table
 * @param {number} fewest
 */
function panel(table, fewest) {
  const { ruleset, players, sides, deals, levels, kinds } = table;
  const title = el(
    "h2",
    {},
    summary({ ...constants.setup, ruleset, players, sides }, { bots: false }),
  );
  const now = levels.at(-1);
  if (!now) {
    const text = say("progress.too_few", { n: deals, fewest });
    const bar = el("label", {}, text, el("progress", { max: fewest, value: deals }));
    return el("section", { class: "panel stack" }, title, bar);
  }
  const level = (/** @type {string} */ one) =>
    one === "below" ? say("progress.below") : name("level", one);
  const costs = Object.entries(kinds).sort((a, b) => b[1] - a[1]);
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
    title,
    el("p", { class: "level" }, say("progress.level", { level: level(now.nearest) })),
    now.at_least !== now.at_most &&
      el("p", {}, say("progress.range", { low: level(now.at_least), high: level(now.at_most) })),
    el(
      "p",
      {},
      say("progress.loss", {
        loss: number(now.loss),
        low: number(now.low),
        high: number(now.high),
        n: deals,
      }),
    ),
    chart(table),
    el("small", {}, say("progress.chart")),
    el(
      "table",
      { class: "values" },
      el("caption", {}, say("progress.kinds")),
      el("tbody", {}, ...rows),
    ),
  );
}

/** @type {import("../core/types.js").Progress | undefined} */
let progress;

mount("page", () => {
  if (!progress) return null;
  const { tables, waiting, deals_needed } = progress;
  const suggestion = moveUp(progress);
  return [
    tables.length + waiting === 0 && el("p", { id: "none", class: "panel" }, say("progress.none")),
    suggestion && el("div", { class: "panel stack" }, suggestion),
    tables.map((table) => panel(table, deals_needed)),
    el("p", { role: "status" }, waiting > 0 && say("progress.waiting", { n: waiting })),
  ];
});

/** @param {import("../core/types.js").Progress} found */
function keep(found) {
  progress = found;
}

poll(() => api("GET /api/me/progress"), keep, { every: 4000, until: ({ waiting }) => !waiting });
