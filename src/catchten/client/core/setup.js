// Choosing a table, and saying in a line what was chosen.

import { levelPicker, nameOf } from "./characters.js";
import { chips, numberField } from "./controls.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { guard } from "./guard.js";
import { el } from "./render.js";
import { constants, name, say } from "./words.js";

/** @import { RuleOption, Rules, Setup } from "./types.js" */

/**
 * @param {number} players
 * @param {number} sides
 */
function partners(players, sides) {
  const size = players / sides;
  return size < 3
    ? say(size === 1 ? "setup.alone" : "setup.pairs")
    : say("setup.teams", { sides, size });
}

/**
 * Partners share a shape, which needs no colour to be seen.
 * @param {{players: number, sides: number}} setup
 * @param {number} side
 */
export const sideMark = ({ players, sides }, side) => (sides < players ? `${"●▲■★"[side]} ` : "");

/** @param {{players: number, sides: number}} setup */
export const seating = ({ players, sides }) =>
  name("setup.count", players) + (players > 3 ? ` · ${partners(players, sides)}` : "");

/** @param {RuleOption} option */
const keyOf = (option) => /** @type {keyof Rules} */ (option.name);

/**
 * @param {Rules & Partial<Setup>} setup
 * @param {{bots?: boolean, target?: boolean}} table Whether bots may play, and a target ends it.
 */
export function summary(setup, { bots = true, target = true } = {}) {
  const mentioned = constants.options
    .map(keyOf)
    .filter((key) => key === "ruleset" || setup[key] !== constants.setup[key])
    .filter((key) => target || key !== "target");
  return [
    seating(setup),
    ...mentioned.map((key) => say(`option.${key}.summary`, { value: `${setup[key]}` })),
    (setup.best_of ?? 1) > 1 && say("match.best_of", { n: setup.best_of ?? 1 }).toLowerCase(),
    setup.pace === "slow"
      ? say("setup.paced.slow")
      : setup.timer && say("setup.seconds_a_card", { n: setup.timer }),
    setup.hints && say("setup.allowed.true"),
    bots && setup.level && say("setup.bots", { name: nameOf(setup.level), level: setup.level }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A setup that is being chosen. What was asked for comes back as soon as it is possible again. */
export class Choice {
  #wished;
  #partners;

  /** @param {Setup} start */
  constructor(start) {
    this.setup = { ...start };
    // Rules that only the number of players made necessary were never wished for.
    const usual = constants.setup.ruleset;
    const ruleset = start.players in constants.sides[usual] ? start.ruleset : usual;
    this.#wished = { players: start.players, ruleset };
    this.#partners = start.players / start.sides;
  }

  /** @param {Partial<Setup>} changes */
  change(changes) {
    const setup = Object.assign(this.setup, changes);
    if (changes.sides) this.#partners = setup.players / changes.sides;
    if (!changes.players && !changes.ruleset) return;
    Object.assign(setup, Object.assign(this.#wished, changes));
    const seats = Object.keys(constants.sides[setup.ruleset]).map(Number);
    if (!seats.includes(setup.players)) {
      if (changes.ruleset) setup.players = Math.max(...seats);
      else setup.ruleset = "classic";
    }
    const [sides, possible] = [setup.players / this.#partners, constants.sides[setup.ruleset]];
    setup.sides = possible[setup.players].includes(sides) ? sides : setup.players;
    guard(); // rows come and go
  }
}

/**
 * What differs in a setup. Seats, sides and rules depend on each other, so they go together.
 * @param {Setup} before
 * @param {Setup} after
 * @returns {Partial<Setup>}
 */
export function changesIn(before, after) {
  const seating = ["players", "sides", "ruleset"];
  const differs = (/** @type {string} */ key) =>
    Reflect.get(before, key) !== Reflect.get(after, key);
  const sent = (/** @type {string} */ key) =>
    seating.includes(key) ? seating.some(differs) : differs(key);
  return Object.fromEntries(Object.entries(after).filter(([key]) => sent(key)));
}

/**
 * @param {Setup} start
 * @param {object} table
 * @param {boolean} [table.friends] Whether other people will sit at it.
 * @param {boolean} [table.bots]
 * @param {boolean} [table.timer]
 * @param {boolean} [table.match] Whether its games can make a match.
 * @param {boolean} [table.target] Whether it is played to one, and not for a number of deals.
 * @param {() => import("./render.js").Child} [table.first] A row of the caller's own.
 * @param {string} [table.title]
 * @param {string} [table.done]
 * @returns {Promise<Setup | null>} Null if the dialog was dismissed.
 */
export async function chooseSetup(
  start,
  {
    friends = false,
    bots = true,
    timer = friends,
    target = true,
    match = target,
    first,
    title = say("setup.title"),
    done = say("setup.done"),
  } = {},
) {
  const choice = new Choice(start);
  const { setup } = choice;

  /**
   * @template {keyof Setup} K
   * @param {K} key
   * @param {Setup[K][]} values
   * @param {(value: Setup[K]) => string} label
   */
  function row(key, values, label, legend = say(`setup.${key}`)) {
    /** @type {[Setup[K], string][]} */
    const choices = values.map((value) => [value, label(value)]);
    const choose = (/** @type {Setup[K]} */ value) => choice.change({ [key]: value });
    return values.length > 1 && chips(legend, choices, setup[key], choose);
  }

  /** @param {RuleOption} option */
  function optionRow(option) {
    const key = keyOf(option);
    const label = say(`option.${key}.label`);
    if (!option.limits) {
      return row(key, option.choices, (value) => say(`option.${key}.${value}`), label);
    }
    const [min, max] = option.limits;
    const change = (/** @type {number} */ value) => choice.change({ [key]: value });
    const shown = target || key !== "target";
    return shown && numberField(label, Number(setup[key]), change, { min, max });
  }

  function view() {
    const { players, ruleset } = setup;
    const [rulesets, ...others] = constants.options.map(optionRow);
    const more = el(
      "div",
      { id: "setup-more", class: "stack" },
      others,
      friends && row("hints", [false, true], (on) => name("setup.allowed", `${on}`)),
      timer &&
        setup.pace !== "slow" &&
        row("timer", [0, 15, 30, 60], (n) => say(n ? "setup.seconds" : "setup.no_timer", { n })),
    );
    return el(
      "form",
      { class: "stack", onsubmit: () => closeDialog("setup", true) },
      first?.(),
      row("players", Object.keys(constants.sides.classic).map(Number), String),
      row("sides", constants.sides[ruleset][players].toReversed(), (n) => partners(players, n)),
      bots && levelPicker(setup.level, (level) => choice.change({ level })),
      rulesets,
      match &&
        row("best_of", [1, 3, 5], (n) => say(n > 1 ? "match.best_of" : "match.single", { n })),
      el("details", {}, el("summary", {}, say("setup.more")), more),
      el(
        "div",
        { class: "pinned stack" },
        el("button", { id: "setup-done", class: "primary" }, done),
      ),
    );
  }

  return (await openDialog("setup", title, view)) ? setup : null;
}
