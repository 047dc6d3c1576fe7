// A game that begins before Python has started, in the page from which it was asked for.

import { setAddress } from "../core/address.js";
import { toast } from "../core/notices.js";
import { about } from "../core/page.js";
import { prefs } from "../core/prefs.js";
import { lendChannel } from "../core/transport.js";
import { constants, language, say } from "../core/words.js";
import { isLastCard, loadKernel } from "./kernel-deal.js";
import { earlyGames, keepEarly, served } from "./service.js";

/** @import { EarlyFacts, EarlyGame } from "./kernel-deal.js" */
/** @import { Refusal, Update } from "../core/types.js" */
/** @typedef {EarlyFacts & {style: string, showTable: () => Promise<unknown>}} Built */
/**
 * How a game goes on from some moves. `next` are those that can be made here: with none, only the
 * service can go on. `refusal` answers any other card.
 * @typedef {(moves: string[]) => {update: Update, next: string[], refusal?: Refusal}} Course
 */

export let isAtTable = false;

/**
 * @param {Built} built
 * @param {{lesson: boolean} | EarlyGame} which A new game or the first lesson, or one that is kept.
 */
export async function playEarly(built, which) {
  if (isAtTable) return;
  isAtTable = true;
  const kernel = await loadKernel(built, constants);
  const id = [...crypto.getRandomValues(new Uint8Array(10))]
    .map((n) => (256 + n).toString(16).slice(1))
    .join("");
  const cards = () => ({ setup: prefs.setup, dealt: kernel.shuffle(prefs.setup) });
  /** @type {EarlyGame} */
  const game =
    "id" in which ? which : { id, face: prefs.face, moves: [], ...(which.lesson ? {} : cards()) };

  /** @type {Course} */
  function course(moves) {
    const { setup, dealt } = game;
    if (!setup || !dealt) {
      const { update, next, refusal } = built.lesson[moves.join(" ")];
      return { update, next, refusal: refusal[language] };
    }
    const update = kernel.updateOf(setup, dealt, moves);
    const bots = () => [kernel.choose(setup, dealt, moves)];
    const next = isLastCard(update) ? [] : update.you.legal.length ? update.you.legal : bots();
    return { update, next };
  }

  keepEarly({ ...game, moves: withBots(course, game.moves, () => {}) });
  lendChannel((_, on) => earlyGames()[game.id] && openEarlyChannel(game.id, course, on));
  if (location.hash !== `#t=${game.id}`) setAddress(`./#t=${game.id}`, true);
  served().then(() => setAddress(`${document.baseURI}t/${game.id}`));
  await becomeTable(built, game.id);
  if (game.setup && !built.iterations[game.setup.level])
    toast(say("table.warming_about", { level: "skilled" }), "news");
}

/**
 * Put what table/table.html has in place of this page's own.
 * @param {Built} built
 * @param {string} id
 */
function becomeTable({ style, showTable }, id) {
  const own = "main > :not(#installing, #overlays), link[href$='home/home.css']";
  for (const part of document.querySelectorAll(own)) part.remove();
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  const parts = '<div id="page"></div><div id="log" class="unseen" role="log"></div>';
  document.getElementById("overlays")?.insertAdjacentHTML("beforebegin", parts);
  about.table = id;
  scrollTo(0, 0);
  return showTable();
}

/**
 * Add the bots' cards, up to the player's next turn.
 * @param {Course} course
 * @param {string[]} moves
 * @param {(update: Update) => unknown} take Gets the update for each state on the way.
 */
function withBots(course, moves, take) {
  for (let all = moves; ; ) {
    const { update, next } = course(all);
    take(update);
    if (!next.length) served(true);
    if (!next.length || update.you.legal.length) return all;
    all = [...all, next[0]];
  }
}

/**
 * Answer the table's page as the service would, until the service has taken the game over.
 * @param {string} id
 * @param {Course} course
 * @param {Parameters<typeof import("../core/transport.js").openChannel>[1]} on
 */
function openEarlyChannel(id, course, on) {
  const closed = new AbortController();
  const send = (/** @type {object} */ message) =>
    queueMicrotask(() => closed.signal.aborted || on.message(JSON.stringify(message)));

  /** @param {Update} update */
  function show(update) {
    update.table.seats[0].face = earlyGames()[id].face;
    send(update);
  }

  /** Another tab may have played a card, or handed the game over. */
  function look() {
    const game = earlyGames()[id];
    if (game) show(course(game.moves).update);
    else if (!closed.signal.aborted) on.lost();
  }

  /** @param {string} text */
  function answer(text) {
    const [command, game] = [JSON.parse(text), earlyGames()[id]];
    if (!game) return look();
    const { update, next, refusal } = course(game.moves);
    const refuse = (/** @type {object} */ why) => send({ type: "error", id: command.id, ...why });
    const move = command.type === "undo" && update.you.can_undo ? "undo" : command.card;
    if (command.type === "ping") return send({ type: "pong" });
    if (command.type === "leave") return send({ type: "ack", id: command.id });
    if (!move || !next.length) {
      served(true); // the page sends it again once the service has the game
      return send({ type: "pong" });
    }
    if (move !== "undo" && command.seq < update.table.seq) return refuse({ code: "stale" });
    if (move !== "undo" && !next.includes(move)) return refuse(refusal ?? { code: "stale" });
    keepEarly({ ...game, moves: withBots(course, [...game.moves, move], show) });
    send({ type: "ack", id: command.id });
  }

  addEventListener("storage", look, { signal: closed.signal });
  served().then(look);
  queueMicrotask(on.open);
  look();
  return { send: answer, close: () => closed.abort() };
}
