// What this browser remembers.

import { language } from "./words.js";

export const prefs = {
  speed: "normal",
  confirm: false,
  auto: false,
  sound: true,
  four: false,
  /** The Jack, Queen and King's letters; empty to follow the language. */
  courts: "",
  tracker: false,
  name: "",
  /** @type {string[]} */
  padNames: [],
  /** @type {import("./types.js").Draft | null} */
  draft: null,
  /** @type {string[]} */
  solved: [],
  /** @type {import("./types.js").Setup} */
  setup: {
    players: 4,
    sides: 4,
    ruleset: "italian",
    honours: "captor",
    must_trump: false,
    target: 41,
    level: "expert",
    timer: 0,
    hints: false,
  },
};

try {
  const kept = JSON.parse(localStorage.getItem("catchten") ?? "{}");
  Object.assign(prefs, kept, { setup: { ...prefs.setup, ...kept.setup } });
} catch {
  // Storage is blocked: the settings last as long as the page.
}

/** @param {Partial<typeof prefs>} changes */
export function prefer(changes) {
  Object.assign(prefs, changes);
  try {
    localStorage.setItem("catchten", JSON.stringify(prefs));
  } catch {
    // As above.
  }
  dispatchEvent(new Event("prefs"));
}

export function courts() {
  return prefs.courts || (language === "it" ? "FDR" : "JQK");
}

/**
 * A time at normal speed, in milliseconds, at the speed that the player chose.
 * @param {number} normal
 */
export function paced(normal) {
  return normal * ({ slow: 1.7, fast: 0.5 }[prefs.speed] ?? 1);
}
