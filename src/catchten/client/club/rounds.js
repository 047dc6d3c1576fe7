// Each round of an evening: who sat where, and afterwards what every table did with each deal.

import { shortName } from "../cards/cards.js";
import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { button, folded, linkButton } from "../core/controls.js";
import { reviewPath } from "../core/places.js";
import { remote } from "../core/remote.js";
import { el } from "../core/render.js";
import { join, name, number, say } from "../core/words.js";
import { memberName, scoreText } from "./standings.js";

/** @import { EveningState, RoundState, RoundTable } from "../core/types.js" */

/** @type {EveningState} */
let latest;
let lastSeen = "";
const roundOf = remote((/** @type {number} */ number) =>
  api("GET /api/evenings/{evening_id}/rounds/{number}", {
    params: { evening_id: latest.id, number },
  }),
);

/** @param {EveningState} state */
export function rounds(state) {
  latest = state;
  const { phase, begun, tables_left, standings, real_cards, is_organiser } = state;
  const seen = JSON.stringify([phase, tables_left, standings]);
  if (seen !== lastSeen) {
    lastSeen = seen;
    roundOf.renew((round) => !round?.deals.length); // one whose deals are shown is closed for good
  }
  const each = Array.from({ length: begun }, (_, number) => {
    const open = is_organiser && real_cards && phase === "playing" && number === begun - 1;
    const title = say("evening.round", { round: number + 1 });
    return folded(`round-${number}`, title, () => body(roundOf(number)), { open });
  });
  return el("div", { id: "rounds", class: "stack" }, each.reverse());
}

/** @param {RoundState | null | undefined} round */
const body = (round) =>
  round && [
    round.void && el("p", { class: "ruling" }, say("evening.void")),
    round.deals.length ? round.deals.map((_, n) => deal(round, n)) : seating(round),
  ];

/**
 * @param {RoundState} round
 * @param {RoundTable} table
 * @param {(side: number) => string} result
 */
function bySide({ sides }, { names, absent }, result) {
  const shown = names.map((one, seat) => {
    const note = absent.includes(seat) ? ` (${say("evening.absent")})` : "";
    return one === null ? say("evening.bot") : memberName(one) + note;
  });
  const cells = [...new Set(sides)].flatMap((side) => {
    const who = shown.filter((_, seat) => sides[seat] === side);
    return [el("span", {}, who.join(" + ")), el("b", {}, result(side))];
  });
  return el("div", { class: "sides" }, ...cells);
}

/**
 * @param {RoundTable} table
 * @param {number} n
 * @param {string | false} note
 * @param {import("../core/render.js").Child[]} rest
 */
function tableRow({ yours }, n, note, ...rest) {
  const title = [el("b", {}, say("evening.table", { table: n + 1 })), el("small", {}, note)];
  return el("li", { class: yours ? "ours" : "" }, el("span", { class: "who" }, ...title), ...rest);
}

/** @param {RoundState} round */
function seating(round) {
  const rows = round.tables.map((table, n) =>
    tableRow(
      table,
      n,
      say("evening.played", { done: table.done, deals: round.count }),
      latest.real_cards && table.id && linkButton(say("evening.pad"), `t/${table.id}`),
      bySide(round, table, (side) =>
        table.points.length ? `${table.points.reduce((sum, deal) => sum + deal[side], 0)}` : "",
      ),
    ),
  );
  const resting = join(round.resting.map(memberName));
  return [
    el("ul", { class: "rows" }, ...rows),
    resting &&
      el(
        "p",
        {},
        say("evening.sitting", { names: resting, score: scoreText(latest, round.resting_score) }),
      ),
    !latest.real_cards && el("small", {}, say("evening.sealed")),
  ];
}

/**
 * @param {RoundState} round
 * @param {number} n
 */
function deal(round, n) {
  const { hands, dealer, turned, par } = round.deals[n];
  const own = round.tables.find((table) => table.yours);
  const held = hands.map((hand, seat) => {
    const facts = [
      own?.names[seat] ||
        say(own?.names[seat] === null ? "evening.bot" : "table.player", { number: seat + 1 }),
      seat === dealer && say("evening.dealer"),
      `${say("challenge.par")} ${number(par[round.sides[seat]])}`,
    ];
    return el("li", {}, el("small", {}, facts.filter(Boolean).join(" · ")), ...hand.map(shortName));
  });
  const rows = round.tables.map((table, place) => {
    if (!table.points[n]) return tableRow(table, place, say("evening.not_played"));
    /** @param {number} side */
    const result = (side) => {
      const scores = table.scores[n].filter((_, seat) => round.sides[seat] === side);
      const people = table.names.filter((_, seat) => round.sides[seat] === side);
      const shown = scores
        .filter((_, k) => people[k] !== null)
        .map((one) => scoreText(latest, one));
      const after = shown.length ? ` (${[...new Set(shown)].join(", ")})` : "";
      return `${table.points[n][side]}${after}`;
    };
    const look = button(say("review.title"), () => review(table, n));
    const note = table.cut_short && n === table.done - 1 && say("evening.cut_short");
    return tableRow(table, place, note, look, bySide(round, table, result));
  });
  const title = `${say("game.deal", { number: n + 1 })} · ${say("table.trumps")}: ${name("suit", turned[1])}`;
  return el(
    "details",
    { class: "dealt" },
    el("summary", {}, title),
    el("ul", { class: "hands" }, ...held),
    el("small", {}, say("evening.points_and_score")),
    el("ul", { class: "rows" }, ...rows),
  );
}

/**
 * @param {RoundTable} table
 * @param {number} n
 */
async function review({ id, names }, n) {
  const path = await reviewPath(id ?? "", n, Math.max(0, names.indexOf(latest.you?.name ?? "")));
  if (path) go(path);
}
