// Between deals and after the last: the score sheet, the count-out, and what to do next.

import { api } from "../api.js";
import { button, byId, dialog, el, fill, go } from "../dom.js";
import { guard } from "../guard.js";
import { moveUp } from "../move-up.js";
import { playNow } from "../page.js";
import { paced } from "../prefs.js";
import { say } from "../words.js";
import { review, showLastTrick } from "./dialogs.js";
import { besideOriginal, besideOthers, parLine } from "./luck.js";
import { matchGoesOn, matchScore } from "./match.js";
import { isYourSide } from "./names.js";
import { countOut, itemised } from "./sheet.js";
import { sound } from "./signals.js";
import { waitingLine } from "./waiting.js";

/** @import { Send } from "../connection.js" */
/** @import { Update } from "../types.js" */

const box = dialog("sheet");
let opened = 0; // the `rewound_seq` of the deal whose sheet was last put up
let counting = false;
let wantsRematch = false;
/** @type {string | null} The rematch as last seen. */
let known = null;
let offered = false; // by someone else, who is still waiting
let offerEnds = 0; // a timer
const suggestion = el("div", { class: "stack" });

/**
 * @param {Update} update
 * @param {Send} send
 * @param {boolean} watched Whether the deal ended before the player's eyes.
 */
export function drawResults(update, send, watched) {
  const { sheet, rewound_seq, winners, rematch } = update.table;
  if (!sheet) {
    opened = 0;
    return box.close();
  }
  if (wantsRematch && rematch) go(`t/${rematch}`);
  const news = opened === rewound_seq && rematch && rematch !== known && !wantsRematch;
  const held = update.table.rematch_held;
  offered = Boolean(rematch && held) && !wantsRematch && update.you.seats.length > 0;
  clearTimeout(offerEnds);
  if (offered) {
    offerEnds = setTimeout(() => {
      offered = false;
      drawActions(update, send);
      fill(byId("sheet-waiting"), say("table.rematch_begun"));
      guard();
    }, held * 1000);
  }
  known = rematch;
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
  const progress = await api("GET /api/me/progress", { quiet: true, refused: () => {} });
  fill(suggestion, ...(progress ? moveUp(progress) : []));
  if (suggestion.isConnected && suggestion.children.length) guard(); // the buttons move
}

async function challengeFriends() {
  const params = { table_id: byId("lobby").dataset.table ?? "" };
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
  // What follows from the winner waits for the count-out to name them.
  const after = el(
    "div",
    { class: "stack", "data-step": 6, "--step": 7 },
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
    tip && el("p", { class: "ruling" }, tip),
  );
  if (count && slowly && winners.some((side) => isYourSide(update, side))) {
    setTimeout(() => sound("won"), paced(7 * 550));
  }
}

/**
 * @param {Update} update
 * @param {Send} send
 */
function drawActions(update, send) {
  const { table, you } = update;
  const next = { class: "primary", "data-key": "next", "aria-describedby": "sheet-body" };
  /** @param {boolean} count */
  const turn = (count) => () => {
    turnTo(update, count, true);
    drawActions(update, send);
    focusNext();
  };
  const goesOn = matchGoesOn(update);
  const join = say(goesOn ? "match.next_game" : "table.join_rematch");
  const actions = [];
  if (table.allows_review && !table.lesson && !table.round)
    actions.push(button(say("review.title"), () => review(update), { "data-key": "review" }));
  if (counting && table.lesson) actions.push(button(say("lesson.done"), playNow, next));
  else if (offered && table.rematch) {
    const params = { table_id: table.rematch };
    const decline = async () => {
      if (await api("POST /api/tables/{table_id}/decline", { params })) go("./");
    };
    const other = counting
      ? say("game.deal", { number: table.points.length })
      : say("game.count_out");
    actions.push(
      button(other, turn(!counting), { "data-key": "deal" }),
      button(say("table.decline"), decline, { "data-key": "home" }),
      button(join, () => go(`t/${table.rematch}`), next),
    );
  } else if (counting) {
    const rematch = () => {
      wantsRematch = true;
      return table.rematch ? go(`t/${table.rematch}`) : send({ type: "rematch" });
    };
    actions.push(
      el("a", { class: "button", href: "./", "data-key": "home" }, say("page.home")),
      button(say("game.deal", { number: table.points.length }), turn(false), {
        "data-key": "deal",
      }),
      (you.seats.length > 0 || table.rematch) &&
        button(table.rematch || goesOn ? join : say("table.rematch"), rematch, next),
    );
  } else {
    actions.push(button(say("table.last"), () => showLastTrick(update), { "data-key": "last" }));
    if (table.winners.length) actions.push(button(say("game.count_out"), turn(true), next));
    else if (
      table.phase === "finished" &&
      table.original &&
      document.referrer.includes("/review/")
    ) {
      actions.push(button(say("review.back"), () => go(document.referrer), next));
    } else if (table.phase === "finished" && table.round) {
      const { evening } = table.round;
      actions.push(button(say("challenge.standings"), () => go(`e/${evening}`), next));
    } else if (table.phase === "finished") {
      const challenge = table.attempt?.challenge;
      const leave = () => go(challenge ? `c/${challenge}` : "games");
      actions.push(button(say(challenge ? "challenge.standings" : "home.games"), leave, next));
    } else if (you.seats.length) {
      const ready = table.seats[you.seats[0]].ready;
      actions.push(
        button(say("table.next_deal"), () => ready || send({ type: "ready" }), {
          ...next,
          "aria-disabled": `${ready}`,
        }),
      );
    }
  }
  fill(byId("sheet-actions"), ...actions);
  fill(
    byId("sheet-waiting"),
    table.stopped && say(table.round ? "evening.time_up" : "club.stopped"),
    ...(offered ? [say(goesOn ? "match.offered" : "table.rematch_offered")] : waitingLine(update)),
  );
}
