// Step through a finished deal, see how each choice was graded, and try the costly ones again.

import { api } from "../api.js";
import { card } from "../cards.js";
import { button, byId, el, fill, go } from "../dom.js";
import { offerLink } from "../link.js";
import "../page.js";
import { prefs } from "../prefs.js";
import { isolate, name, number, say } from "../words.js";
import { drawBoard, earlierTricks } from "./board.js";
import { chart } from "./chart.js";

/** @import { MomentData as Moment, Study, VerdictData as Verdict } from "../types.js" */

const review_id = byId("review").dataset.review ?? "";
const dealBox = /** @type {HTMLSelectElement} */ (byId("deal"));
const seatBox = /** @type {HTMLSelectElement} */ (byId("seat"));
const slider = /** @type {HTMLInputElement} */ (byId("step"));

/** @type {Study} */
let study;
/** @type {Moment[]} By cards played; filled in as the analysis arrives. */
let moments = [];
let at = 0;
/** @type {{chosen?: string} | null} While a choice is being tried again. */
let trial = null;
/** @type {Set<Verdict>} Those whose answer has been found or asked for. */
const answered = new Set();

async function load() {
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
  step(0);
  const pending = [...study.frames.keys()];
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
      drawOverview();
      if (cards === at) drawComment();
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
  drawBoard(study, study.frames[at], trial && attempt);
  drawComment();
  drawOverview();
}

/** @param {number} cards */
function tryAgain(cards) {
  step(cards, {});
  byId("board").scrollIntoView();
  /** @type {HTMLElement | null} */ (byId("board").querySelector("[aria-disabled=false]"))?.focus();
}

/** @param {string} chosen */
function attempt(chosen) {
  const verdict = /** @type {Verdict} */ (moments[at].verdict);
  if (verdict.cards[chosen].grade === "good") answered.add(verdict);
  trial = { chosen };
  drawComment();
}

/** @param {Verdict} verdict */
function cost({ cards, played, to_win }) {
  const { loss } = cards[played];
  return to_win
    ? say("review.cost_game", { n: Math.round(100 * loss) })
    : say("review.cost", { n: number(loss) });
}

function drawComment() {
  const moment = moments[at];
  const verdict = moment?.verdict;
  const player = isolate(study.names[Number(seatBox.value)]);
  const faulty = verdict && verdict.grade !== "good";
  /** @type {(string | HTMLElement | null | undefined | false)[]} */
  const lines = [];
  if (trial && verdict) {
    const good = trial.chosen && verdict.cards[trial.chosen].grade === "good";
    const mark =
      trial.chosen &&
      `${name("card", trial.chosen)}: ${say(good ? "review.right" : "review.wrong")}`;
    lines.push(mark ? el("b", {}, mark) : say("review.trying"));
  } else if (verdict) {
    const grade = `${name("grade", verdict.grade)}${faulty ? `: ${cost(verdict)}` : ""}.`;
    lines.push(
      say(Number(seatBox.value) === study.you ? "review.your_choice" : "review.choice", {
        name: player,
        card: verdict.played,
      }),
      el("b", {}, grade),
    );
    const luck = verdict.open_loss ? (faulty ? "open_worse" : "luck") : "open_same";
    lines.push(el("small", {}, say(`review.${luck}`, { n: number(verdict.open_loss) })));
  } else lines.push(lastPlay());
  if (faulty && answered.has(verdict)) {
    lines.push(
      trial?.chosen !== verdict.best && say("review.better", { card: verdict.best }),
      verdict.reason,
    );
  }
  if (moment && !trial)
    lines.push(el("small", {}, say("review.now", { expected: number(moment.expected, true) })));
  const paragraphs = lines.map((line) => line && el("p", {}, line));
  fill(byId("comment"), ...paragraphs, trial && earlierTricks(study, study.frames[at]));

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
    study.frames[at].deal.turn !== null &&
      button(say("review.play_on"), playOn, { "data-key": open ? "play" : "on" }),
  );
}

function lastPlay() {
  const { trick, last_trick } = study.frames[at].deal;
  const play = trick?.plays.at(-1) ?? last_trick?.plays.at(-1);
  return play && say("table.plays", { name: isolate(study.names[play[0]]), card: play[1] });
}

function drawOverview() {
  const known = moments.filter(Boolean);
  const done = known.length === study.frames.length;
  byId("working").hidden = done;
  Object.assign(byId("progress"), { max: study.frames.length, value: known.length });
  fill(byId("chart"), chart(known, study.frames.length - 1, at, step));

  const faults = known
    .flatMap(({ verdict, cards_played }) =>
      verdict && verdict.grade !== "good" ? [{ verdict, cards_played }] : [],
    )
    .sort((a, b) => b.verdict.cards[b.verdict.played].loss - a.verdict.cards[a.verdict.played].loss)
    .slice(0, 3)
    .map(({ verdict, cards_played }) => {
      const trick = say("place.trick", { trick: study.frames[cards_played].deal.tricks_done + 1 });
      const text = el(
        "span",
        {},
        el("b", {}, name("grade", verdict.grade)),
        ` (${trick}): ${cost(verdict)}`,
      );
      const again = button(say("review.try"), () => tryAgain(cards_played), {
        "data-key": cards_played,
      });
      return el("p", { class: "lapse" }, card(verdict.played), text, again);
    });
  fill(byId("faults"), ...faults, done && !faults.length && el("p", {}, say("review.flawless")));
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
  box.addEventListener("change", load);
}
slider.addEventListener("input", () => step(slider.valueAsNumber));
byId("back").addEventListener("click", () => step(at - 1));
byId("forward").addEventListener("click", () => step(at + 1));
addEventListener("keydown", ({ key, target }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !trial && target instanceof Element && !target.matches("input, select")) step(at + by);
});
offerLink(
  () =>
    api("GET /api/reviews/{review_id}/link", {
      params: { review_id, deal: dealBox.value, seat: seatBox.value },
    }),
  say("review.link"),
);
load();
