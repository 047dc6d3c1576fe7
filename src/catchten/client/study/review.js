// Step through a finished deal, see how each choice was graded, and try the costly ones again.

import { api } from "../core/api.js";
import { button, byId, el, fill, go } from "../core/dom.js";
import { offerLink } from "../core/link.js";
import { stepper } from "./stepper.js";
import "../core/page.js";
import { prefs } from "../core/prefs.js";
import { isolate, name, number, say } from "../core/words.js";
import { analysisLink, drawBoard, earlierTricks } from "./board.js";
import { chart } from "./chart.js";
import { graded } from "./comment.js";
import { showMe } from "./example.js";
import { faultRow, figures, noFault } from "./overview.js";

/** @import { MomentData as Moment, Study, SummaryData as Summary, VerdictData as Verdict } from "../core/types.js" */

const review_id = byId("review").dataset.review ?? "";
const dealBox = /** @type {HTMLSelectElement} */ (byId("deal"));
const seatBox = /** @type {HTMLSelectElement} */ (byId("seat"));
const slider = stepper((cards) => step(cards), { keys: () => !trial });

/** @type {Study} */
let study;
/** @type {Moment[]} By cards played; filled in as the analysis arrives. */
let moments = [];
let at = 0;
/** @type {{chosen?: string} | null} While a choice is being tried again. */
let trial = null;
/** @type {Set<Verdict>} Those whose answer has been found or asked for. */
const answered = new Set();

/** @type {Map<number, Summary>} By deal, for the chosen seat; filled in as they arrive. */
let summaries = new Map();

async function summarise() {
  const own = new Map();
  summaries = own;
  for (const { value } of dealBox.options) {
    const summary = await api("GET /api/reviews/{review_id}/deals/{number}/seats/{seat}", {
      params: { review_id, number: value, seat: seatBox.value },
      slow: true,
      wanted: () => summaries === own,
    });
    if (!summary || summaries !== own) return;
    own.set(Number(value), summary);
    drawSummaries();
  }
}

/** @param {number} [again] A choice to be tried again, by cards played. */
async function load(again) {
  const own = /** @type {Moment[]} */ ([]);
  moments = own;
  history.replaceState(
    null,
    "",
    `${location.pathname}${location.search}#${dealBox.value}-${seatBox.value}`,
  );
  const params = { review_id, number: dealBox.value };
  const loaded = await api("GET /api/reviews/{review_id}/deals/{number}", { params });
  if (!loaded || moments !== own) return;
  study = loaded;
  slider.max = `${study.frames.length - 1}`;
  if (again === undefined) step(0);
  else tryAgain(again);
  drawSummaries();
  const pending = [...new Set([at, ...study.frames.keys()])];
  const work = async () => {
    while (pending.length && moments === own) {
      const cards = pending.shift() ?? 0;
      const moment = await api(
        "GET /api/reviews/{review_id}/deals/{number}/seats/{seat}/cards/{cards}",
        {
          params: { ...params, seat: seatBox.value, cards },
          slow: true,
          wanted: () => moments === own,
        },
      );
      if (!moment || moments !== own) return;
      own[cards] = moment;
      drawChart();
      if (cards === at) step(at, trial);
    }
  };
  await Promise.all([work(), work()]);
}

/**
 * @param {number} cards
 * @param {typeof trial} trying
 */
function step(cards, trying = null) {
  if (!study) return;
  at = Math.max(0, Math.min(study.frames.length - 1, cards));
  trial = trying;
  slider.value = `${at}`;
  const verdict = moments[at]?.verdict;
  const marks =
    verdict && !trial
      ? { ...(answered.has(verdict) && { [verdict.best]: "better" }), [verdict.played]: "chosen" }
      : {};
  drawBoard(study, study.frames[at], { choose: trial && attempt, secret: Boolean(trial), marks });
  drawComment();
  drawChart();
}

/** @param {number} cards */
function tryAgain(cards) {
  step(cards, {});
  byId("board").scrollIntoView();
  /** @type {HTMLElement | null} */ (byId("board").querySelector("[aria-disabled=false]"))?.focus();
}

/** @param {string} chosen */
function attempt(chosen) {
  trial = { chosen };
  drawComment();
}

function drawComment() {
  const moment = moments[at];
  const verdict = moment?.verdict;
  const faulty = verdict && verdict.grade !== "good";
  /** @type {(string | HTMLElement | null | undefined | false)[]} */
  const lines = [];
  if (trial) {
    const tried = trial.chosen && verdict?.cards[trial.chosen];
    const good = tried && tried.grade === "good";
    if (good && verdict) answered.add(verdict);
    const mark =
      tried &&
      `${name("card", trial.chosen ?? "")}: ${say(good ? "review.right" : "review.wrong")}`;
    lines.push(mark ? el("b", {}, mark) : say("review.trying"));
  } else if (verdict) lines.push(...graded(verdict, study, Number(seatBox.value)));
  else lines.push(lastPlay());
  const explained = faulty && answered.has(verdict);
  if (explained) {
    lines.push(
      trial?.chosen !== verdict.best && say("review.better", { card: verdict.best }),
      verdict.reason,
    );
  }
  if (moment && !trial)
    lines.push(el("small", {}, say("review.now", { expected: number(moment.expected, true) })));
  const paragraphs = lines.map((line) => line && el("p", {}, line));
  fill(byId("comment"), ...paragraphs, trial && earlierTricks(study, study.frames[at]));

  const example = () =>
    api("GET /api/reviews/{review_id}/deals/{number}/cards/{cards}/example", {
      params: { review_id, number: dealBox.value, cards: at, card: verdict?.played ?? "" },
    });
  const reveal = () => {
    if (verdict) answered.add(verdict);
    step(at);
  };
  const playOn = async () => {
    const from = { deal: Number(dealBox.value), seat: Number(seatBox.value), cards_played: at };
    const table = await api("POST /api/reviews/{review_id}/table", {
      params: { review_id },
      body: { ...from, level: prefs.setup.level },
    });
    if (table) go(`t/${table.id}`);
  };
  const open = faulty && !answered.has(verdict);
  fill(
    byId("actions"),
    open && !trial && button(say("review.try"), () => tryAgain(at), { class: "primary" }),
    open && button(say("review.answer"), reveal, { "data-key": "on" }),
    explained && showMe(example),
    !(open && trial) && analysisLink(study, at),
    study.frames[at].deal.turn !== null &&
      button(say("review.play_on"), playOn, { "data-key": open ? "play" : "on" }),
  );
}

function lastPlay() {
  const { trick, last_trick } = study.frames[at].deal;
  const play = trick?.plays.at(-1) ?? last_trick?.plays.at(-1);
  return play && say("table.plays", { name: isolate(study.names[play[0]]), card: play[1] });
}

function drawChart() {
  const known = moments.filter(Boolean);
  byId("working").hidden = known.length === study.frames.length;
  Object.assign(byId("progress"), { max: study.frames.length, value: known.length });
  fill(byId("chart"), chart(known, study.frames.length - 1, at, step));
}

function drawSummaries() {
  if (!study) return;
  const [side, shown] = [study.sides[Number(seatBox.value)], Number(dealBox.value)];
  const [all, count] = [[...summaries.values()], dealBox.options.length];
  /** @param {number} deal */
  const faultsOf = (deal) =>
    (summaries.get(deal)?.faults ?? []).map((fault) => {
      const trick = say("place.trick", { trick: fault.trick });
      const place = count > 1 ? `${say("place.deal", { deal: deal + 1 })}, ${trick}` : trick;
      const again = () => {
        if (deal === Number(dealBox.value)) return tryAgain(fault.cards_played);
        dealBox.value = `${deal}`;
        load(fault.cards_played);
      };
      return { weight: fault.weight, draw: () => faultRow(fault, place, again) };
    });
  const [worst] = [...summaries.keys()].flatMap(faultsOf).sort((a, b) => b.weight - a.weight);
  const waiting = el(
    "label",
    {},
    say("review.working"),
    el("progress", { max: count, value: all.length }),
  );
  fill(byId("figures"), figures(all.length < count ? [] : all, side));
  fill(byId("worst"), all.length < count ? waiting : (worst?.draw() ?? noFault(all)));

  const one = all.filter((summary) => summary === summaries.get(shown));
  const rows = faultsOf(shown).map(({ draw }) => draw());
  byId("this-deal").hidden = count === 1 && rows.length < 2;
  fill(
    byId("faults"),
    count > 1 && figures(one, side),
    ...rows,
    one.length > 0 && !rows.length && noFault(one),
  );
}

const [deal, seat] = location.hash.slice(1).split("-");
for (const [box, wanted] of /** @type {const} */ ([
  [dealBox, deal],
  [seatBox, seat],
])) {
  box.selectedIndex = Math.max(
    0,
    [...box.options].findIndex((option) => option.value === wanted),
  );
  box.addEventListener("change", () => load());
}
seatBox.addEventListener("change", summarise);
offerLink(
  () =>
    api("GET /api/reviews/{review_id}/link", {
      params: { review_id, deal: dealBox.value, seat: seatBox.value },
    }),
  say("review.link"),
);
summarise();
load();
