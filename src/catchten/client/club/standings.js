// What an evening's page and its projector share: how far it has come, and a row of the standings.

import { countdown } from "../core/clock.js";
import { el } from "../core/render.js";
import { isolate, name, number, say } from "../core/words.js";

/** @import { EveningPlacing, EveningState } from "../core/types.js" */
/** @import { Child } from "../core/render.js" */

/** @param {string} text */
export const memberName = (text) => isolate(text) || say("club.erased");

/**
 * @param {EveningState} state
 * @param {number} score
 */
export const scoreText = ({ real_cards }, score) =>
  real_cards && Number.isInteger(score) ? `${score}` : number(score, !real_cards);

/**
 * @param {EveningState} state
 * @param {number} playing
 */
export function progress(state, playing = state.playing) {
  const { phase, begun, rounds, seconds, tables_left, obstacle } = state;
  const played = phase === "interval" && begun >= rounds;
  const title = played ? "evening.all_played" : `evening.phase.${phase}`;
  const count =
    phase === "playing"
      ? name("evening.tables_left", tables_left)
      : name("evening.people", playing);
  const label = say(phase === "interval" ? "evening.next_in" : "evening.time_left");
  return [
    el("h2", { id: "phase", "aria-live": "polite" }, say(title, { round: begun, rounds })),
    el(
      "p",
      { id: "progress" },
      (phase === "playing" || (phase === "open" && playing > 0)) && el("span", {}, count),
      played && el("span", {}, say("evening.pads_stay")),
      obstacle && el("span", {}, `${say("evening.held_up")}: ${obstacle}.`),
      seconds !== null && !obstacle && el("span", {}, `${label} `, countdown(state, seconds)),
    ),
  ];
}

/**
 * @param {EveningState} state
 * @param {EveningPlacing} one
 * @param {Child[]} controls
 */
export function placing(state, one, ...controls) {
  const notes = [
    one.table !== null && say("evening.table", { table: one.table + 1 }),
    one.resting && say("evening.resting"),
    !one.playing && state.phase !== "ended" && say("evening.gone"),
    one.partner && say("evening.partner", { name: isolate(one.partner) }),
  ].filter(Boolean);
  return el(
    "li",
    { key: one.member, class: one.member === state.you?.member && "ours" },
    state.begun > 0 && el("span", { class: "rank" }, one.rank),
    el("span", { class: "who" }, memberName(one.name), el("small", {}, notes.join(" · "))),
    controls.some(Boolean) && el("span", { class: "controls" }, ...controls),
    one.rank !== null && el("b", {}, scoreText(state, one.score)),
  );
}
