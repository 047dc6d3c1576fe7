// Where a review stands, as its link has it after the #: DEAL-SEAT-CARDS-open.
// With no cards it is yet to open on the costliest choice: of that deal, or with none of the game.

/** @typedef {{deal: number | null, seat: number, cards: number | null, open: boolean}} Place */

/**
 * @param {string} text
 * @param {{deals: number[], seats: number, you: number | null}} review
 * @returns {Place}
 */
export function placeIn(text, { deals, seats, you }) {
  const parts = text.split("-");
  const [deal, seat, cards] = [0, 1, 2].map((n) =>
    /^\d+$/.test(parts[n]) ? Number(parts[n]) : null,
  );
  const known = deal !== null && deals.includes(deal);
  return {
    deal: known ? deal : null,
    seat: seat !== null && seat < seats ? seat : (you ?? 0),
    cards: known ? cards : null,
    open: parts[3] === "open",
  };
}

/** @param {Place} place */
export const placeText = ({ deal, seat, cards, open }) =>
  `${deal ?? ""}-${seat}-${cards ?? ""}${open ? "-open" : ""}`;
