// Choosing a table, and saying in a line what was chosen.

import { byId, chips, dialog, el, fill } from "./dom.js";
import { guard } from "./guard.js";
import { ask } from "./notices.js";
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
    name("setup.count", setup.players),
    setup.players > 3 && partners(setup.players, setup.sides),
    ...mentioned.map((key) => say(`option.${key}.summary`, { value: `${setup[key]}` })),
    (setup.best_of ?? 1) > 1 && say("match.best_of", { n: setup.best_of ?? 1 }).toLowerCase(),
    setup.timer && say("setup.seconds_a_card", { n: setup.timer }),
    setup.hints && say("setup.allowed.true"),
    bots && setup.level && say("setup.bots", { level: setup.level }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Setup} start
 * @param {object} table
 * @param {boolean} [table.friends] Whether other people will sit at it.
 * @param {boolean} [table.bots]
 * @param {boolean} [table.timer]
 * @param {boolean} [table.match] Whether its games can make a match.
 * @param {boolean} [table.target] Whether it is played to one, and not for a number of deals.
 * @param {HTMLElement} [table.first] A row of the caller's own.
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
  let setup = { ...start };
  // What was asked for comes back as soon as it is possible again.
  const wished = { players: start.players, ruleset: start.ruleset };
  let partnersEach = start.players / start.sides;

  /** @param {Partial<Setup>} changes */
  function change(changes) {
    setup = { ...setup, ...changes };
    if (changes.sides) partnersEach = setup.players / changes.sides;
    if (changes.players || changes.ruleset) {
      Object.assign(setup, Object.assign(wished, changes));
      const seats = Object.keys(constants.sides[setup.ruleset]).map(Number);
      if (!seats.includes(setup.players)) {
        if (changes.ruleset) setup.players = Math.max(...seats);
        else setup.ruleset = "classic";
      }
      const sides = setup.players / partnersEach;
      setup.sides = constants.sides[setup.ruleset][setup.players].includes(sides)
        ? sides
        : setup.players;
      guard(); // rows come and go
    }
    draw();
  }

  /**
   * @template {keyof Setup} K
   * @param {K} key
   * @param {Setup[K][]} values
   * @param {(value: Setup[K]) => string} label
   */
  function row(key, values, label, legend = say(`setup.${key}`)) {
    /** @type {[Setup[K], string][]} */
    const choices = values.map((value) => [value, label(value)]);
    const choose = (/** @type {Setup[K]} */ value) => change({ [key]: value });
    return values.length > 1 && chips(legend, choices, setup[key], choose);
  }

  /** @param {RuleOption} option */
  function optionRow(option) {
    const key = keyOf(option);
    const label = say(`option.${key}.label`);
    if (!option.limits) {
      return row(key, option.choices, (value) => say(`option.${key}.${value}`), label);
    }
    if (!target && key === "target") return false;
    const [min, max] = option.limits;
    const input = el("input", { type: "number", min, max, required: true, value: setup[key] });
    input.addEventListener("input", () => {
      if (input.validity.valid) setup = { ...setup, [key]: input.valueAsNumber };
    });
    return el("label", { class: "field" }, label, input);
  }

  function draw() {
    const { players, ruleset } = setup;
    const [rulesets, ...others] = constants.options.map(optionRow);
    fill(
      byId("setup-main"),
      first,
      row("players", Object.keys(constants.sides.classic).map(Number), String),
      row("sides", constants.sides[ruleset][players].toReversed(), (n) => partners(players, n)),
      bots && row("level", constants.levels, (level) => name("level", level)),
      rulesets,
      match &&
        row("best_of", [1, 3, 5], (n) => say(n > 1 ? "match.best_of" : "match.single", { n })),
    );
    fill(
      byId("setup-more"),
      ...others,
      friends && row("hints", [false, true], (on) => name("setup.allowed", `${on}`)),
      timer &&
        row("timer", [0, 15, 30, 60], (n) => say(n ? "setup.seconds" : "setup.no_timer", { n })),
    );
  }

  byId("setup-title").textContent = title;
  byId("setup-done").textContent = done;
  draw();
  return (await ask(dialog("setup"))) ? setup : null;
}
