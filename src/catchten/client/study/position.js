// A position as its link has it, after the #. `Position` in app/study/requests.py has the format.

import { hash, setAddress } from "../core/address.js";
import { constants } from "../core/words.js";

/** @import { Player, Setup } from "../core/types.js" */

const RULES = /** @type {(keyof Setup)[]} */ ([
  "players",
  "sides",
  ...constants.options.map(({ name }) => name),
]);
// Only this page reads these: the line that was left, cards that are in a hand only since they were
// played, the editor and the dealer that it began with, the nearest seat, and who the players are.
const OWN = ["game", "found", "edit", "began", "seat", "who"];

/** @param {string} text */
export const cardsIn = (text) => text.match(/../g) ?? /** @type {string[]} */ ([]);

export function position() {
  const query = new URLSearchParams(hash());
  const text = (/** @type {string} */ key) => query.get(key) ?? "";
  const setup = { ...constants.setup };
  for (const key of RULES.filter((one) => query.has(one))) {
    const read = { number: Number(text(key)), boolean: text(key) === "true" };
    Reflect.set(setup, key, Reflect.get(read, typeof setup[key]) ?? text(key));
  }
  const hands = text("hands")
    .split(".")
    .map((seat) => seat.split("_").map(cardsIn));
  const sizes = hands.map((seat) => seat.flat().length);
  return {
    setup,
    totals: text("totals").split(".").map(Number),
    dealer: Number(text("dealer")),
    turned: text("turned"),
    hands,
    plays: cardsIn(text("plays")),
    at: Number(text("at")),
    game: query.get("game"),
    found: cardsIn(text("found")),
    editing: query.has("edit") || !query.get("turned"),
    began: Number(query.get("began") ?? text("dealer")),
    seat: /^[0-7]$/.test(text("seat")) ? Number(text("seat")) : sizes.indexOf(Math.max(...sizes)),
    players: playersIn(text("who")),
    /** What the server is asked. */
    params: Object.fromEntries([...query].filter(([key]) => !OWN.includes(key))),
  };
}

/**
 * Where the link names nobody, the players borrow the bots' names and faces.
 * @param {string} text
 * @returns {Player[]}
 */
function playersIn(text) {
  /** @type {unknown[][]} */
  let named = [];
  try {
    named = [...JSON.parse(text)].filter(Array.isArray);
  } catch {
    // Then there are none.
  }
  return Object.values(constants.families).map(([usual], seat) => {
    const [name, bot, face] = named[seat] ?? [usual, null, usual];
    return { name: `${name}`, bot: bot ? `${bot}` : null, face: `${face}` };
  });
}

/** @param {string[][][]} hands By seat, and then by separate hand. */
export const handsText = (hands) =>
  hands.map((seat) => seat.map((hand) => hand.join("")).join("_")).join(".");

/** @param {Setup} setup */
export const rulesOf = (setup) => Object.fromEntries(RULES.map((key) => [key, `${setup[key]}`]));

/**
 * @param {Record<string, string | number | boolean | null>} changes Null drops a key.
 * @param {boolean} [remembered] Whether the browser's Back returns to the position before.
 */
export function change(changes, remembered = false) {
  const query = new URLSearchParams(hash());
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) query.delete(key);
    else query.set(key, `${value}`);
  }
  setAddress(`#${query}`, remembered);
}
