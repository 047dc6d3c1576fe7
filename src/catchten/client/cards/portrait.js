// Who sits in a seat: a bot's face, the one that a person chose, or their initial.

import { el } from "../core/render.js";
import { constants, say } from "../core/words.js";

/** @typedef {import("../core/prefs.js").Face} Face */

/**
 * A bot goes by its name, or if it has only a number by its level. The thistle stands for a person
 * with no name.
 * @param {import("../core/types.js").Player} player
 */
export function portrait({ name, bot, face }) {
  const named = Object.values(constants.families).find((names) => names.includes(name));
  const family = bot ? (named ?? constants.families[bot]) : undefined;
  const own = bot ? family?.[0] : face;
  const initial = !own && !bot && name.match(/\p{L}\p{M}*/u)?.[0].toUpperCase();
  const picture = initial
    ? el("span", {}, initial)
    : el("svg", { viewBox: "-21 -20 42 42" }, el("use", { href: `#face-${own || "nobody"}` }));
  const colour = initial ? (initial.codePointAt(0) ?? 0) % 5 : undefined;
  const relative = family?.indexOf(name);
  return el(
    "span",
    { class: "portrait", "aria-hidden": "true", "data-relative": relative, "data-colour": colour },
    picture,
  );
}

/**
 * @param {string} name
 * @param {string} chosen
 * @param {(face: Face) => unknown} choose
 */
export function facePicker(name, chosen, choose) {
  const faces = constants.faces.map((face) => {
    const label = say(`face.${face || "none"}`);
    const words = { "aria-label": label, title: label, "aria-pressed": `${face === chosen}` };
    const attributes = { type: "button", "data-repeat": true, onclick: () => choose(face) };
    return el("button", { ...attributes, ...words }, portrait({ name, bot: null, face }));
  });
  return el("fieldset", { class: "chips face-picker" }, el("legend", {}, say("face.title")), faces);
}
