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
 * @param {object} options
 * @param {number} [options.text] The size of the page's text, where 1 is the usual.
 * @param {boolean} [options.open] Whether the hands lie open above the names.
 * @param {boolean} [options.everyone] Whether the bottom seat is shown as fully as the others.
 */
export function layOut(width, height, players, { text = 1, open = false, everyone = false } = {}) {
  const larger = Math.min(text, 1.2); // on a phone, names that grew more would squeeze the trick
  const wished = Math.max(72 * larger, Math.min(width * 0.22 * larger, height * 0.3, 136 * text));
  const plate = Math.round(Math.min(width * 0.25, wished));
  const font = Math.min(Math.max(13, plate * 0.165 * Math.sqrt(larger)), 17 * text);
  const plateHeight = font * 2.95;
  const margin = Math.max(4, Math.min(width, height) * 0.035 - 8);
  const flank = ON_EACH_FLANK[width > height * 1.3 ? "wide" : "tall"][players];
  const across = players - 1 - 2 * flank;
  // Where there is room a face rises over the name. Elsewhere it is a badge, and `portrait` is 0.
  const portrait = height > 400 && !open ? Math.min(plate * 0.62, height * 0.125) : 0;
  const rise = open ? font * 4.9 : portrait * 0.88 || font * 0.8;
  const below = everyone ? rise : 0;
  const seatHeight = rise + plateHeight + 16; // with the tag that may hang below

  // The trick is a grid round the middle, with the largest cards that fit between the seats.
  const room = {
    x: width - 2 * (margin + 4 + (flank ? plate : 0)),
    y: height - 2 * (margin + font * 0.85 + plateHeight) - rise - below,
  };
  const [{ grid, columns, rows, card }] = grids(flank, across)
    .map((grid) => {
      // A top row that passes above the flanks' seats has the whole width.
      const clear = flank > 0 && grid[0].y >= 1.5 && room.y / 4 >= seatHeight - 8;
      const beside = grid.filter(({ y }) => !clear || y > -grid[0].y);
      const columns = 1 + 2 * Math.max(...beside.map(({ x }) => x));
      const rows = 1 + 2 * grid[0].y;
      const card = Math.min(
        116 * text,
        width * 0.23,
        room.x / columns / WIDE,
        room.y / rows / TALL,
      );
      return { grid, columns, rows, card };
    })
    .sort((a, b) => b.card - a.card);
  // Spare room moves each card towards its player.
  const step = {
    x: Math.min(room.x / columns, card * WIDE * (players > 4 ? 1.45 : 1.1)),
    y: Math.min(room.y / rows, card * TALL * 1.25),
  };
  const middle = { x: width / 2, y: (height + rise - below) / 2 };
  const cards = grid.map(({ x, y }) => ({ x: middle.x + x * step.x, y: middle.y + y * step.y }));

  // A flank's seats are level with its cards, if they fit so.
  const left = margin + plate / 2;
  const level = cards.slice(1, 1 + flank).reduce((sum, { y }) => sum + y / flank, 0);
  const lowest = height - margin - 56 - plateHeight / 2; // above the buttons in the corners
  const gap = Math.max(seatHeight + 4, step.y);
  const first = Math.min(lowest, level + rise / 2 + ((flank - 1) / 2) * gap);
  const flanks = Array.from({ length: flank }, (_, n) => ({ x: left, y: first - n * gap }));
  const apart = Math.min(
    (width - 2 * left) / Math.max(1, across - 1),
    Math.max(plate * 1.25, step.x * 1.3),
  );
  const seats = [
    { x: middle.x, y: height - margin - 3 - plateHeight / 2 },
    ...flanks,
    ...Array.from({ length: across }, (_, n) => ({
      x: middle.x + (n - (across - 1) / 2) * apart,
      y: margin + rise + plateHeight / 2,
    })),
    ...flanks.map(({ x, y }) => ({ x: width - x, y })).reverse(),
  ];
  return { plate, font, portrait, card, seats, cards };
}

/**
 * The ways to lay a trick out.
 * @param {number} flank
 * @param {number} across
 */
function grids(flank, across) {
  const level = [[], [0], [0.5, -0.5]][flank];
  return [
    grid(0.5, Math.max(1, (across + 1) / 2), level, across), // two rows, with the flanks' cards to either side
    grid(1, 1, [[], [0.25], [1, 0]][flank], across), // three, with those under the top row
    grid((flank + 1) / 2, 0.52, level, across), // two columns, for a tall screen
  ];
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
