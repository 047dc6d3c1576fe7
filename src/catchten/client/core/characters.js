// The characters that the bots' levels are, and choosing among them.

import { portrait } from "../cards/portrait.js";
import { el } from "./render.js";
import { constants, name, say } from "./words.js";

/** @param {string} level */
export const nameOf = (level) => constants.families[level][0];

/** @param {string} level */
export const faceOf = (level) => portrait({ name: nameOf(level), bot: level, face: "" });

/**
 * "Flora (Expert)".
 * @param {string} level
 */
export const titleOf = (level) => say("character.title", { name: nameOf(level), level });

/**
 * The ladder as a row of faces, weakest first, above a line on the one that is chosen.
 * @param {string} chosen
 * @param {(level: string) => unknown} choose
 */
export function levelPicker(chosen, choose) {
  const faces = constants.levels.map((level) => {
    const radio = { type: "radio", name: "level", value: level, checked: level === chosen };
    const words = { "aria-label": titleOf(level), "aria-describedby": "about-level" };
    const input = el("input", { ...radio, ...words, onchange: () => choose(level) });
    return el("label", { key: level, title: titleOf(level) }, input, faceOf(level), nameOf(level));
  });
  const rung = constants.levels.indexOf(chosen) + 1;
  const place = { level: name("level", chosen), n: rung, of: constants.levels.length };
  const about = rung > 0 && [
    el("b", {}, say("character.rung", place)),
    ` ${say(`character.${chosen}`, { name: nameOf(chosen) })}`,
    ` ${say("character.blunders", { n: constants.deals_to_a_blunder[chosen] })}`,
  ];
  return el(
    "fieldset",
    { key: "level", class: "chips ladder" },
    el("legend", {}, say("setup.level")),
    faces,
    el("p", { id: "about-level" }, about),
  );
}
