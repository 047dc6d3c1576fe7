// A position as its link has it, after the #. `Position` in app/study/requests.py has the format.

import { constants } from "../core/words.js";

/** @import { Setup } from "../core/types.js" */

const RULES = /** @type {(keyof Setup)[]} */ ([
  "players",
  "sides",
  ...constants.options.map(({ name }) => name),
]);
// The line that was left, cards that are in a hand only since they were played, and the editor.
const OWN = ["game", "found", "edit"];

/** @param {string} text */
export const cardsIn = (text) => text.match(/../g) ?? /** @type {string[]} */ ([]);

export function position() {
  const query = new URLSearchParams(location.hash.slice(1));
  const text = (/** @type {string} */ key) => query.get(key) ?? "";
  const setup = { ...constants.setup };
  for (const key of RULES.filter((one) => query.has(one))) {
    const usual = typeof setup[key];
    Reflect.set(
      setup,
      key,
      usual === "number"
        ? Number(text(key))
        : usual === "boolean"
          ? text(key) === "true"
          : text(key),
    );
  }
  return {
    setup,
    totals: text("totals").split(".").map(Number),
    dealer: Number(text("dealer")),
    turned: text("turned"),
    hands: text("hands")
      .split(".")
      .map((seat) => seat.split("_").map(cardsIn)),
    plays: cardsIn(text("plays")),
    at: Number(text("at")),
    game: query.get("game"),
    found: cardsIn(text("found")),
    editing: query.has("edit") || !query.get("turned"),
    /** What the server is asked. */
    params: Object.fromEntries([...query].filter(([key]) => !OWN.includes(key))),
  };
}

/** @param {string[][][]} hands By seat, and then by separate hand. */
export const handsText = (hands) =>
  hands.map((seat) => seat.map((hand) => hand.join("")).join("_")).join(".");

/** @param {Setup} setup */
export const rulesOf = (setup) => Object.fromEntries(RULES.map((key) => [key, setup[key]]));

/**
 * @param {Record<string, string | number | boolean | null>} changes Null drops a key.
 * @param {boolean} [remembered] Whether the browser's Back returns to the position before.
 */
export function change(changes, remembered = false) {
  const query = new URLSearchParams(location.hash.slice(1));
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) query.delete(key);
    else query.set(key, `${value}`);
  }
  const address = `${location.pathname}${location.search}#${query}`;
  history[remembered ? "pushState" : "replaceState"](null, "", address);
  dispatchEvent(new Event("hashchange"));
}
