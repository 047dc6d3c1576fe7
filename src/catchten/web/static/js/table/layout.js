// Where the seats and their cards lie, for any number of players on any screen.

/** @typedef {{x: number, y: number}} Point */

/** How many sit on the left (and as many on the right), by the number of players. */
const ON_EACH_FLANK = { tall: [0, 0, 0, 0, 1, 1, 2, 2, 2], wide: [0, 0, 0, 1, 1, 1, 1, 1, 2] };
// A cell of the trick's grid, in card widths.
const WIDE = 1.08;
const TALL = 1.48;

/**
 * Places run clockwise from the bottom.
 * @param {number} width
 * @param {number} height
 * @param {number} players
 */
export function layOut(width, height, players) {
  const plate = Math.round(Math.max(70, Math.min(width * 0.22, height * 0.3, 150)));
  const plateHeight = Math.max(38, plate * 0.36);
  const margin = Math.max(4, Math.min(width, height) * 0.035 - 8);
  const flank = ON_EACH_FLANK[width > height * 1.3 ? "wide" : "tall"][players];
  const across = players - 1 - 2 * flank;

  const fan = height > 440 ? plate * 0.3 : 0; // the others' cards, where there is room to show them

  const top = margin + fan + plateHeight / 2;
  const left = margin + plate / 2;
  const gap = Math.max(plateHeight + fan + 22, height * 0.28);
  /** @type {Point[]} */
  const flanks = Array.from({ length: flank }, (_, n) => ({
    x: left,
    y: (height + fan) / 2 + ((flank - 1) / 2 - n) * gap,
  }));
  const step = Math.min(
    (width - 2 * left) / Math.max(1, across - 1),
    Math.max(plate * 1.25, width * 0.26),
  );
  const seats = [
    { x: width / 2, y: height - margin - 3 - plateHeight / 2 },
    ...flanks,
    ...Array.from({ length: across }, (_, n) => ({
      x: width / 2 + (n - (across - 1) / 2) * step,
      y: top,
    })),
    ...flanks.map(({ x, y }) => ({ x: width - x, y })).reverse(),
  ];

  // The trick is a grid round the middle, with the largest cards that fit between the seats.
  const room = {
    x: width - 2 * (margin + 4 + (flank ? plate : 0)),
    y: height - 2 * (margin + 10 + plateHeight) - fan,
  };
  const [best] = [
    flanksBeside(flank, across),
    flanksBelow(flank, across),
    flanksBetween(flank, across),
  ]
    .map((grid) => {
      const columns = 1 + 2 * Math.max(...grid.map(({ x }) => x));
      const rows = 1 + 2 * grid[0].y;
      return {
        grid,
        card: Math.min(116, width * 0.23, room.x / columns / WIDE, room.y / rows / TALL),
      };
    })
    .sort((a, b) => b.card - a.card);
  const cards = best.grid.map(({ x, y }) => ({
    x: width / 2 + x * best.card * WIDE,
    y: (height + fan) / 2 + y * best.card * TALL,
  }));
  return { plate, fan, card: best.card, seats, cards };
}

/**
 * Two rows, with the flanks' cards to either side of them.
 * @param {number} flank
 * @param {number} across
 */
function flanksBeside(flank, across) {
  const heights = flank === 2 ? [0.5, -0.5] : [0];
  return grid(0.5, (across + 1) / 2, heights.slice(0, flank), across);
}

/**
 * Three rows, with the flanks' cards under the top one.
 * @param {number} flank
 * @param {number} across
 */
function flanksBelow(flank, across) {
  const heights = flank === 2 ? [1, 0] : [0.25];
  return grid(1, 1, heights.slice(0, flank), across);
}

/**
 * For a tall screen: two columns, with the flanks' cards in rows of their own.
 * @param {number} flank
 * @param {number} across
 */
function flanksBetween(flank, across) {
  const heights = flank === 2 ? [0.5, -0.5] : [0];
  return grid((flank + 1) / 2, 0.52, heights.slice(0, flank), across);
}

/**
 * @param {number} bottom The row of the bottom card; the top row mirrors it.
 * @param {number} out The flanks' column.
 * @param {number[]} heights The flanks' rows, lowest first.
 * @param {number} across
 * @returns {Point[]}
 */
function grid(bottom, out, heights, across) {
  return [
    { x: 0, y: bottom },
    ...heights.map((y) => ({ x: -out, y })),
    ...Array.from({ length: across }, (_, n) => ({ x: n - (across - 1) / 2, y: -bottom })),
    ...heights.map((y) => ({ x: out, y })).reverse(),
  ];
}
