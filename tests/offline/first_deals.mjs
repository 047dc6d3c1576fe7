// Play first deals as a page does, and print each with its updates: node first_deals.mjs FILE

import { readFileSync } from "node:fs";
import { isLastCard, loadKernel } from "../../src/catchten/client/offline/kernel-deal.js";

const { facts, constants, setups } = JSON.parse(readFileSync(process.argv[2], "utf8"));
// The page takes its chance from here, and a test must be seeded.
let state = 1;
crypto.getRandomValues = (words) => {
  state = (state * 48271) % 2147483647;
  return words.fill(state);
};
const below = (n) => crypto.getRandomValues(new Uint32Array(1))[0] % n;
const kernel = await loadKernel(facts, constants);

for (const setup of setups) {
  const [dealt, moves, updates] = [kernel.shuffle(setup), [], []];
  for (;;) {
    const update = kernel.updateOf(setup, dealt, moves);
    updates.push(update);
    if (isLastCard(update)) break;
    const { legal, can_undo } = update.you;
    if (!legal.length) moves.push(kernel.choose(setup, dealt, moves));
    else moves.push(can_undo && !below(30) ? "undo" : legal[below(legal.length)]);
  }
  console.log(JSON.stringify({ game: { id: "0".repeat(20), setup, dealt, moves }, updates }));
}
