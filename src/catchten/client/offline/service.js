// Waiting for Python to answer, and handing it the games that were begun without it.

import { read, write } from "../core/storage.js";
import { post } from "../core/transport.js";
import { say } from "../core/words.js";
import { fetchNow, ready, tellWait } from "./install.js";

/** @import { EarlyGame } from "./kernel-deal.js" */

const EARLY = `catchten.early ${document.baseURI}`;
const START_SECONDS = "catchten.start";

/** @returns {Record<string, EarlyGame>} By id. */
export const earlyGames = () => read(EARLY) ?? {};

/** @param {EarlyGame} game */
export const keepEarly = (game) => write(EARLY, { ...earlyGames(), [game.id]: game });

/** Only Python renders a page that has no mark. */
export let isRunning = !document.body.hasAttribute("data-rendered");
/** @type {Promise<void> | undefined} */
let starting;
let [waitedFor, trouble] = [false, ""];
const usualTime = 1000 * (read(START_SECONDS) ?? 5);
let dueAt = 0;

let hurry = () => {};
/** Python's start takes the processor from a page that is dealing, so it waits a moment. */
const headStart = new Promise((resolve) => {
  hurry = () => resolve(null);
  setTimeout(hurry, 2500);
});

const pause = () => new Promise((done) => setTimeout(done, 2000));

async function start() {
  await ready;
  if (!isRunning) await headStart;
  const began = performance.now();
  dueAt = began + usualTime;
  while (!isRunning) {
    isRunning = (await post("api/start", {})) < 500;
    trouble = isRunning ? "" : "offline.failed";
    if (isRunning) write(START_SECONDS, (performance.now() - began) / 1000);
    else await pause();
  }
  // Play goes on meanwhile, so a game is let go only if it is still as it was sent.
  while (Object.keys(earlyGames()).length) {
    const [game] = Object.values(earlyGames());
    const status = await post("api/early", game);
    const { [game.id]: now, ...others } = earlyGames();
    trouble = status < 500 ? "" : "page.cannot_save";
    if (trouble) await pause();
    else if (now?.moves.length === game.moves.length) write(EARLY, others);
  }
}

/**
 * Resolves once Python answers, and has every game.
 * @param {boolean} waiting Whether the player is kept waiting, and so is to be told for what.
 */
export function served(waiting = false) {
  const isLate = !isRunning || Object.keys(earlyGames()).length > 0;
  starting ??= start().finally(() => {
    [starting, waitedFor] = [undefined, false];
    tellWait(null);
  });
  if (waiting && isLate && !waitedFor) {
    waitedFor = true;
    fetchNow();
    hurry();
    const left = () =>
      Math.max(1, Math.round((dueAt ? dueAt - performance.now() : usualTime) / 1000));
    tellWait(() => say(trouble || "offline.starting", { seconds: left() }));
  }
  return starting;
}
