// The tricks or cards that each side took, as a scorer enters them.

/**
 * With two sides, the other has the rest.
 * @param {number[]} taken
 * @param {number} side
 * @param {number} count
 * @param {number} whole
 */
export function sharedOut(taken, side, count, whole) {
  const own = Math.max(0, Math.round(count) || 0); // too many is for the server to refuse
  const rest = (/** @type {number} */ n) => (taken.length === 2 ? Math.max(0, whole - own) : n);
  return taken.map((n, other) => (other === side ? own : rest(n)));
}

/**
 * The same counts in the other unit. The long trick has one card more.
 * @param {"tricks" | "cards"} unit
 * @param {{taken: number[], long_trick: number | null}} counts
 * @param {number} players
 * @param {boolean} hasLongTrick
 */
export function inUnit(unit, { taken, long_trick }, players, hasLongTrick) {
  if (unit === "cards") {
    return { taken: taken.map((n, side) => n * players + Number(n > 0 && side === long_trick)) };
  }
  const odd = hasLongTrick ? taken.findIndex((n) => n % players) : -1;
  return { taken: taken.map((n) => Math.floor(n / players)), long_trick: odd < 0 ? null : odd };
}
