// What this browser remembers.

import { given, language } from "./words.js";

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
  /** @type {import("./pad/entry.js").Draft | null} */
  draft: null,
  /** @type {string[]} */
  solved: [],
  setup: given.setup,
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
