// Each round of an evening: who sat where, and afterwards what every table did with each deal.

import { shortName } from "../cards/cards.js";
import { api } from "../core/api.js";
import { button, byId, el, go, refill } from "../core/dom.js";
import { reviewPath } from "../core/places.js";
import { join, name, number, say } from "../core/words.js";
import { memberName, scoreText } from "./standings.js";

/** @import { EveningState, RoundState, RoundTable } from "../core/types.js" */

/** @type {EveningState} */
let latest;
/** @type {Map<number, string>} What the evening was like when each round was last asked for. */
const asked = new Map();

/** @param {EveningState} state */
export function drawRounds(state) {
  latest = state;
  const all = byId("rounds");
  for (let number = all.children.length; number < state.begun; number++) {
    const title = el("summary", {}, say("evening.round", { round: number + 1 }));
    const body = el("div", { id: `round-${number}`, class: "stack" });
    const open =
      state.is_organiser &&
      state.real_cards &&
      state.phase === "playing" &&
      number === state.begun - 1;
    all.prepend(el("details", { class: "panel", open, ontoggle: () => load(number) }, title, body));
  }
  for (let number = 0; number < state.begun; number++) load(number);
}

/** @param {number} number */
async function load(number) {
  const body = byId(`round-${number}`);
  const { id, phase, begun, tables_left, standings, real_cards } = latest;
  const closed = number < begun - Number(phase === "playing");
  const now = closed && !real_cards ? "closed" : JSON.stringify([phase, tables_left, standings]);
  if (!body.closest("[open]") || asked.get(number) === now) return;
  asked.set(number, now);
  const params = { evening_id: id, number };
  const round = await api("GET /api/evenings/{evening_id}/rounds/{number}", { params });
  if (!round) return;
  const parts = round.deals.length ? round.deals.map((_, n) => deal(round, n)) : seating(round);
  refill(body, round.void && el("p", { class: "ruling" }, say("evening.void")), ...parts);
}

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
 * @param {import("../core/dom.js").Child[]} rest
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
      latest.real_cards &&
        table.id &&
        el("a", { class: "button", href: `t/${table.id}` }, say("evening.pad")),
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
