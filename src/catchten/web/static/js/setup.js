// Choosing a table, and a name to sit down with.

import { ask, byId, chips, dialog, el, fill } from "./dom.js";
import { given, name, say } from "./words.js";

/** @import { Setup } from "./types.js" */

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
 * @param {Setup} setup
 * @param {boolean} bots Whether bots may play.
 */
export function summary(setup, bots = true) {
  return [
    name("setup.count", setup.players),
    setup.players > 3 && partners(setup.players, setup.sides),
    say(`game.ruleset.${setup.ruleset}`),
    setup.honours === "holder" && say("game.holder"),
    setup.must_trump && say("game.must_trump"),
    setup.target !== 41 && say("game.target", { target: setup.target }),
    setup.timer > 0 && say("setup.seconds", { n: setup.timer }),
    setup.hints && say("setup.allowed.true"),
    bots && say("setup.bots", { level: setup.level }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Setup} start
 * @param {{friends?: boolean, bots?: boolean}} table Who will sit at it.
 * @returns {Promise<Setup | null>} Null if the dialog was dismissed.
 */
export async function chooseSetup(start, { friends = false, bots = true } = {}) {
  let setup = { ...start };

  /** @param {Partial<Setup>} changes */
  function change(changes) {
    const size = setup.players / setup.sides;
    setup = { ...setup, ...changes };
    const seats = Object.keys(given.sides[setup.ruleset]).map(Number);
    if (!seats.includes(setup.players)) {
      if (changes.ruleset) setup.players = Math.max(...seats);
      else setup.ruleset = "classic";
    }
    if (!changes.sides) {
      const alike = given.sides[setup.ruleset][setup.players].includes(setup.players / size);
      setup.sides = alike ? setup.players / size : setup.players;
    }
    draw();
  }

  /**
   * @template {keyof Setup} K
   * @param {K} key
   * @param {Setup[K][]} values
   * @param {(value: Setup[K]) => string} label
   */
  function row(key, values, label) {
    /** @type {[Setup[K], string][]} */
    const choices = values.map((value) => [value, label(value)]);
    const choose = (/** @type {Setup[K]} */ value) => change({ [key]: value });
    return values.length > 1 && chips(say(`setup.${key}`), choices, setup[key], choose);
  }

  function draw() {
    const { players, ruleset } = setup;
    const target = el("input", {
      type: "number",
      min: 1,
      max: 1000,
      required: true,
      value: setup.target,
    });
    target.addEventListener("input", () => {
      if (target.validity.valid) setup.target = target.valueAsNumber;
    });
    fill(
      byId("setup-main"),
      row("players", Object.keys(given.sides.classic).map(Number), String),
      row("sides", given.sides[ruleset][players], (sides) => partners(players, sides)),
      bots && row("level", given.levels, (level) => name("level", level)),
      row("ruleset", ["italian", "classic"], (key) => name("setup.rulesets", key)),
    );
    fill(
      byId("setup-more"),
      friends && row("hints", [false, true], (on) => name("setup.allowed", `${on}`)),
      row("honours", ["captor", "holder"], (key) => name("setup.honour", key)),
      row("must_trump", [false, true], (must) => name("setup.forced", `${must}`)),
      friends &&
        row("timer", [0, 15, 30, 60], (n) => say(n ? "setup.seconds" : "setup.no_timer", { n })),
      el("label", { class: "field" }, say("setup.target"), target),
    );
  }

  draw();
  return (await ask(dialog("setup"))) ? setup : null;
}

/**
 * @param {string} question
 * @param {string} suggestion
 */
export async function chooseName(question, suggestion) {
  const input = /** @type {HTMLInputElement} */ (dialog("ask-name").querySelector("input"));
  byId("ask-name-title").textContent = question;
  input.value = suggestion;
  return (await ask(dialog("ask-name"))) ? input.value : null;
}
