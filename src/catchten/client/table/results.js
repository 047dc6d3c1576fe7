// Between deals and after the last: the score sheet, the count-out, and what to do next.

import { api } from "../core/api.js";
import { button, byId, dialog, el, fill, go, refill } from "../core/dom.js";
import { guard } from "../core/guard.js";
import { playNow } from "../core/places.js";
import { paced } from "../core/prefs.js";
import { constants, say } from "../core/words.js";
import { moveUp } from "../study/move-up.js";
import { tableId } from "./id.js";
import { matchScore } from "./match.js";
import { review } from "./menu.js";
import { isYourSide } from "./names.js";
import { besideOriginal, besideOthers, parLine } from "./par.js";
import { showLastTrick } from "./record.js";
import {
  begunLine,
  declineButton,
  followRematch,
  heldFor,
  offerLine,
  rematchButton,
} from "./rematch.js";
import { atStep, BEAT, countOut, itemised } from "./sheet.js";
import { sound } from "./signals.js";
import { waitingLine } from "./waiting.js";

/** @import { Send } from "../core/connection.js" */
/** @import { Update } from "../core/types.js" */

const NEXT = { class: "primary", "data-key": "next", "aria-describedby": "sheet-body" };
const box = dialog("sheet");
let opened = 0; // the `rewound_seq` of the deal whose sheet was last put up
let counting = false;
let offerEnds = 0; // a timer
const suggestion = el("div", { class: "stack" });

/**
 * @param {Update} update
 * @param {Send} send
 * @param {boolean} watched Whether the deal ended before the player's eyes.
 */
export function drawResults(update, send, watched) {
  const { sheet, rewound_seq, winners } = update.table;
  if (!sheet) {
    opened = 0;
    return box.close();
  }
  const news = followRematch(update) && opened === rewound_seq;
  clearTimeout(offerEnds);
  if (heldFor(update)) {
    offerEnds = setTimeout(() => {
      drawActions(update, send);
      fill(byId("sheet-waiting"), begunLine(update));
      guard();
    }, heldFor(update) + 10);
  }
  if (news) {
    sound("turn");
    guard(); // the buttons change
  }
  const fresh = opened !== rewound_seq;
  if (fresh) {
    opened = rewound_seq;
    if (update.you.can_challenge) suggest();
    turnTo(update, winners.length > 0 && !watched, false);
  }
  drawActions(update, send);
  if (fresh || news) openSheet();
}

async function suggest() {
  const progress = await api("GET /api/me/progress", { quiet: true });
  fill(suggestion, ...(progress ? moveUp(progress) : []));
  if (suggestion.isConnected && suggestion.children.length) guard(); // the buttons move
}

async function challengeFriends() {
  const params = { table_id: tableId };
  const made = await api("POST /api/tables/{table_id}/challenge", { params });
  if (made) go(`c/${made.id}#share`);
}

export function openSheet() {
  if (!box.open) box.showModal();
  focusNext();
}

function focusNext() {
  /** @type {HTMLElement | null} */ (box.querySelector("[data-key=next]"))?.focus({
    preventScroll: true,
  });
}

/**
 * @param {Update} update
 * @param {boolean} count Whether to show the count-out rather than the deal.
 * @param {boolean} slowly
 */
function turnTo(update, count, slowly) {
  const { sheet, points, winners, lesson, attempt, round } = update.table;
  const tip = lesson && (count || !winners.length) && say(`lesson.${lesson.tip}`);
  counting = count;
  const title = count ? "game.count_out" : attempt || round ? "challenge.deal" : "game.deal";
  byId("sheet-title").textContent = say(title, {
    number: points.length,
    deals: (attempt ?? round)?.deals ?? 0,
  });
  const table = count ? countOut(update, slowly) : sheet && itemised(update, sheet);
  const challenge = attempt?.challenge;
  const { target } = update.table.setup;
  const several = update.table.totals.filter((total) => total >= target).length > 1;
  // What follows from the winner waits for the count-out to name them.
  const after = el(
    "div",
    { class: "stack", ...atStep(constants.steps.length) },
    count && matchScore(update),
    !lesson && !challenge && !round && parLine(update, count),
    besideOriginal(update),
    count && update.table.rated && el("a", { href: "club/ratings" }, say("club.rated_after")),
    count && suggestion,
    count && update.you.can_challenge && button(say("challenge.make"), challengeFriends),
  );
  if (count) table?.append(after);
  fill(
    byId("sheet-body"),
    challenge && besideOthers(update, challenge),
    table,
    !count && el("small", {}, say(challenge ? "challenge.margin" : "game.cards_note")),
    !count && after,
    !count &&
      winners.length > 0 &&
      several &&
      el("p", { class: "ruling" }, say("game.several_out", { target })),
    tip && el("p", { class: "ruling" }, tip),
  );
  if (count && slowly && winners.some((side) => isYourSide(update, side))) {
    setTimeout(() => sound("won"), paced((constants.steps.length + 1) * BEAT));
  }
}

/**
 * @param {Update} update
 * @param {Send} send
 */
function drawActions(update, send) {
  const { table, you } = update;
  const offered = heldFor(update) > 0;
  const turnOver = () => {
    turnTo(update, !counting, true);
    drawActions(update, send);
    focusNext();
  };
  const other = say(counting ? "game.deal_points" : "game.who_won");
  const turn = button(other, turnOver, { "data-key": "deal" });
  const actions = [];
  if (counting && table.lesson) actions.push(button(say("lesson.done"), playNow, NEXT));
  else if (offered)
    actions.push(turn, declineButton(table.rematch ?? ""), rematchButton(update, send, NEXT));
  else if (counting) {
    const home = el("a", { class: "button", href: "./", "data-key": "home" }, say("page.home"));
    actions.push(
      home,
      turn,
      (you.seats.length > 0 || table.rematch) && rematchButton(update, send, NEXT),
    );
  } else {
    const last = button(say("table.last"), () => showLastTrick(update), { "data-key": "last" });
    actions.push(last, table.winners.length ? button(other, turnOver, NEXT) : onward(update, send));
  }
  refill(
    byId("sheet-actions"),
    !table.lesson &&
      !table.round &&
      button(say("review.title"), () => review(update), { "data-key": "review" }),
    ...actions,
  );
  refill(
    byId("sheet-waiting"),
    table.stopped && say(table.round ? "evening.time_up" : "club.stopped"),
    ...(offered ? offerLine(update) : waitingLine(update)),
  );
}

/**
 * The way on from a deal that nobody has won the game with.
 * @param {Update} update
 * @param {Send} send
 */
function onward({ table, you }, send) {
  if (table.phase !== "finished") {
    if (!you.seats.length) return null;
    const { ready } = table.seats[you.seats[0]];
    const attributes = { ...NEXT, "aria-disabled": `${ready}` };
    return button(say("table.next_deal"), () => ready || send({ type: "ready" }), attributes);
  }
  if (table.original_points && document.referrer.includes("/review/")) {
    // The referrer lacks the deal and the seat, which stand after the #.
    return button(
      say("review.back"),
      () => (history.length > 1 ? history.back() : go(document.referrer)),
      NEXT,
    );
  }
  const challenge = table.attempt?.challenge;
  const standings = table.round ? `e/${table.round.evening}` : challenge && `c/${challenge}`;
  return button(
    say(standings ? "challenge.standings" : "home.games"),
    () => go(standings || "games"),
    NEXT,
  );
}
