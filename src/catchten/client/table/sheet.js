// Between deals and after the last: the result first, the sums on request, and what to do next.

import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { nameOf } from "../core/characters.js";
import { button, linkButton } from "../core/controls.js";
import { closeDialog, isOpen, openDialog } from "../core/dialogs.js";
import { beginLesson, playNow, reviewPath } from "../core/places.js";
import { markDone } from "../core/prefs.js";
import { remote } from "../core/remote.js";
import { el } from "../core/render.js";
import { name, say } from "../core/words.js";
import { afterDuel, duelScore } from "../path/duel.js";
import { moveUp } from "../study/move-up.js";
import { matchScore } from "./match.js";
import { isYourSide } from "./names.js";
import { besideOriginal, besideOthers, parLine } from "./par.js";
import { showLastTrick } from "./record.js";
import { declineButton, followRematch, isOffered, rematchButton, rematchLine } from "./rematch.js";
import {
  countOut,
  dealByDeal,
  dealResult,
  finalScore,
  itemised,
  verdict,
  wentToCount,
} from "./scores.js";
import { friendsLink, isScreen, send, tableId, updates } from "./session.js";
import { sound } from "./signals.js";
import { isSlow, nextTable } from "./slow.js";
import { waitingLine } from "./status.js";

/** @import { Update } from "../core/types.js" */

const NEXT = { class: "primary", "data-key": "next", autofocus: true };
/** The lessons that come before the chapters, each with what follows it. */
const FOLLOWING = {
  first: () => button(say("lesson.to_pairs"), () => beginLesson("pairs"), NEXT),
  pairs: () => button(say("lesson.to_path"), () => go("path"), NEXT),
};
const params = { table_id: tableId };
const progress = remote(() => api("GET /api/me/progress", { quiet: true }));
let opened = 0; // the `rewound_seq` of the deal whose sheet was last put up
let watched = false;
let closing = Promise.resolve(false);

/**
 * Put the sheet up when a deal ends, and take it down when the next begins.
 * @param {Update} update
 * @param {boolean} live Whether the deal ended before the player's eyes.
 */
export function followResults(update, live) {
  const { sheet, rewound_seq, winners } = update.table;
  if (!sheet) {
    opened = 0;
    return closeDialog("sheet");
  }
  const { lesson, phase } = update.table;
  if (lesson && phase === "finished" && update.you.host && !(lesson.name in FOLLOWING)) {
    markDone(`lesson.${lesson.name}`);
  }
  const fresh = opened !== rewound_seq;
  const news = followRematch(update) && !fresh;
  if (fresh) [opened, watched] = [rewound_seq, live];
  const won = winners.some((side) => isScreen || isYourSide(update, side));
  if (news) sound("turn");
  else if (fresh && live && won) sound("won");
  if (!isScreen && (fresh || news)) openSheet();
}

export function openSheet() {
  const shown = () => /** @type {Update} */ (updates.shown);
  if (isOpen("sheet")) return;
  closing = openDialog(
    "sheet",
    () => sheetTitle(shown()),
    () => sheet(shown()),
  );
}

export const sheetClosed = () => closing;

/** @param {Update} update */
export function sheetTitle({ table: { winners, attempt, round, points, lesson } }) {
  if (lesson && !(lesson.name in FOLLOWING)) return name("chapter", lesson.name);
  if (attempt?.duel) return say("duel.title", { name: nameOf(attempt.duel) });
  const deals = (attempt ?? round)?.deals ?? 0;
  const key = winners.length ? "game.over" : deals ? "challenge.deal" : "game.deal";
  return say(key, { number: points.length, deals });
}

/**
 * @param {Update} update
 */
export function result(update) {
  const { sheet, winners } = update.table;
  if (!winners.length) return sheet && dealResult(update, sheet);
  const score = wentToCount(update) ? countOut(update) : finalScore(update);
  return [verdict(update, watched), score, matchScore(update)];
}

/** @param {Update} update */
function sheet(update) {
  const { table, you } = update;
  const { lesson, round, winners } = table;
  const [challenge, over] = [table.attempt?.challenge, winners.length > 0];
  const duel = table.attempt?.duel;
  const sums = el(
    "details",
    { id: "sums", open: lesson?.name === "first" && !over },
    el("summary", {}, say("game.sums")),
    el(
      "div",
      { class: "stack" },
      duel && result(update),
      table.sheet && itemised(update, table.sheet),
      over && table.points.length > 1 && dealByDeal(update),
      button(say("table.last"), () => showLastTrick(update), { "data-key": "last" }),
    ),
  );
  const better = you.can_challenge && progress();
  const body = el(
    "div",
    { id: "sheet-body", class: "stack" },
    challenge && duel && duelScore(challenge, table.points.length),
    !duel && result(update),
    lesson && el("p", { class: "ruling" }, say(`lesson.${lesson.tip}`)),
    challenge && !duel && besideOthers(update, challenge),
    !(lesson || challenge || round || table.among_friends) && parLine(update),
    besideOriginal(update),
    over && table.rated && el("a", { href: "club/ratings" }, say("club.rated_after")),
    sums,
    over && table.among_friends && you.seats.length > 0 && friendsLink(),
    you.can_challenge && button(say("challenge.make"), challengeFriends),
    better && moveUp(better),
  );
  const waiting = el(
    "p",
    { id: "sheet-waiting" },
    table.stopped && say(round ? "evening.time_up" : "club.stopped"),
    rematchLine(update) || waitingLine(update),
  );
  const buttons = el(
    "div",
    { id: "sheet-actions", class: "actions" },
    !lesson &&
      !round &&
      button(say("review.title"), () => review(update), { "data-key": "review" }),
    lesson && table.phase === "finished"
      ? afterLesson(lesson.name)
      : over
        ? afterTheGame(update)
        : onward(update),
  );
  return [body, el("div", { class: "pinned" }, waiting, buttons)];
}

/**
 * Open the review of the whole game; or beside the table, of its last finished deal.
 * @param {Update} update
 */
export async function review({ table, you }) {
  const over = table.phase === "finished";
  // Browsers let a page open a tab only straight after a click, so before asking the server.
  const tab = (!over && open()) || window;
  const path = await reviewPath(tableId, over ? "" : table.points.length - 1, you.seats[0] ?? 0);
  if (path) tab.location.assign(new URL(path, document.baseURI));
  else if (tab !== window) tab.close();
}

async function challengeFriends() {
  const made = await api("POST /api/tables/{table_id}/challenge", { params });
  if (made) go(`c/${made.id}#share`);
}

/** @param {string} lesson */
function afterLesson(lesson) {
  const following = Reflect.get(FOLLOWING, lesson);
  if (following) return [button(say("lesson.done"), playNow), following()];
  return button(say("lesson.to_practice"), () => go(`path/${lesson}/practice`), NEXT);
}

/** @param {Update} update */
function afterTheGame(update) {
  const { table, you } = update;
  const next = nextTable(update);
  return [
    next && next.id !== table.rematch && linkButton(say("slow.next_table"), `t/${next.id}`),
    isOffered(update) ? declineButton(table.rematch ?? "") : linkButton(say("page.home"), "./"),
    (you.seats.length > 0 || you.host || table.rematch) && rematchButton(update, NEXT),
  ];
}

/**
 * The way on from a deal that nobody has won the game with.
 * @param {Update} update
 */
function onward(update) {
  const { table, you } = update;
  if (table.phase !== "finished") {
    if (isSlow(update)) return button(say("table.next_deal"), () => closeDialog("sheet"), NEXT);
    if (!you.seats.length) return null;
    const { ready } = table.seats[you.seats[0]];
    const attributes = { ...NEXT, "aria-disabled": `${ready}` };
    return button(say("table.next_deal"), () => ready || send({ type: "ready" }), attributes);
  }
  if (table.attempt?.duel) return afterDuel(table.attempt.duel, NEXT);
  const reviewed = table.original_points && new URLSearchParams(location.search).get("review");
  if (reviewed) return button(say("review.back"), () => go(`review/${reviewed}`), NEXT);
  const challenge = table.attempt?.challenge;
  const standings = table.round ? `e/${table.round.evening}` : challenge && `c/${challenge}`;
  const words = say(standings ? "challenge.standings" : "home.games");
  return button(words, () => go(standings || "games"), NEXT);
}
