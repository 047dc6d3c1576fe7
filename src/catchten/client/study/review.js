// A finished game from one seat. It opens on the costliest choice, and can be stepped through.

import { go, hash, here, setAddress } from "../core/address.js";
import { api } from "../core/api.js";
import { actions, button, folded, iconButton } from "../core/controls.js";
import { closeDialog } from "../core/dialogs.js";
import { linkBox, remoteLink } from "../core/link.js";
import { about } from "../core/page.js";
import { prefs } from "../core/prefs.js";
import { remote, remoteLatest } from "../core/remote.js";
import { el, mount } from "../core/render.js";
import { say } from "../core/words.js";
import { section } from "../table/record.js";
import { analysisLink, Board, failure, nameOf } from "./board.js";
import { graded, marksOf } from "./comment.js";
import { showMe } from "./example.js";
import { faultRow, faultsIn, figures, noFault } from "./overview.js";
import { placeIn, placeText } from "./place.js";
import { stepper } from "./stepper.js";

/** @import { Child } from "../core/render.js" */
/** @import { Study, SummaryData as Summary } from "../core/types.js" */
/** @import { Fault } from "./overview.js" */
/** @typedef {{deal: number, seat: number, cards: number, open: boolean}} At */

/** @type {{id: string, deals: number[], seats: number, you: number | null}} */
const review = JSON.parse(about.review ?? "");
const review_id = review.id;
const board = new Board();
/** @type {string | null} A card that the reader has tapped, to be told of it. */
let tapped = null;

// A refusal is told on the table, with a way to try again.
const patient = { slow: true, refused: () => {} };
const studies = remote((/** @type {number} */ number) =>
  api("GET /api/reviews/{review_id}/deals/{number}", { params: { review_id, number } }),
);
const summaries = remoteLatest((wanted, /** @type {number} */ number, /** @type {number} */ seat) =>
  api("GET /api/reviews/{review_id}/deals/{number}/seats/{seat}", {
    params: { review_id, number, seat },
    wanted,
    ...patient,
  }),
);
const moments = remoteLatest((wanted, /** @type {Omit<At, "open">} */ { deal, seat, cards }) =>
  api("GET /api/reviews/{review_id}/deals/{number}/seats/{seat}/cards/{cards}", {
    params: { review_id, number: deal, seat, cards },
    wanted,
    ...patient,
  }),
);
const link = remoteLink((/** @type {Omit<At, "open">} */ at) =>
  api("GET /api/reviews/{review_id}/link", { params: { review_id, ...at } }),
);

function retry() {
  for (const asked of [studies, summaries, moments]) asked.renew((answer) => answer === null);
}

/** @param {Partial<import("./place.js").Place>} changes */
function move(changes) {
  tapped = null;
  setAddress(`#${placeText({ ...placeIn(hash(), review), ...changes })}`);
}

/** @param {Fault} fault */
function showFault({ deal, cards_played }) {
  closeDialog("menu");
  move({ deal, cards: cards_played });
}

/**
 * The seat's deals that have been analysed. They are asked for one at a time.
 * @param {number} first
 * @param {number} seat
 */
function analysed(first, seat) {
  /** @type {Map<number, Summary>} */
  const done = new Map();
  for (const deal of new Set([first, ...review.deals])) {
    const summary = summaries(deal, seat);
    if (!summary) return { done, complete: false, failed: summary === null };
    done.set(deal, summary);
  }
  return { done, complete: true, failed: false };
}

/** @returns {Child} */
function view() {
  const place = placeIn(hash(), review);
  const { seat, open } = place;
  const deal = place.deal ?? review.deals[0];
  const study = studies(deal);
  if (!study) return study === null && el("div", { class: "column panel stack" }, failure(retry));
  const found = analysed(deal, seat);
  const faults = faultsIn(found.done);
  if (place.cards === null && (place.deal === null ? found.complete : found.done.has(deal))) {
    const worst = faults.find((fault) => place.deal === null || fault.deal === deal);
    move({ deal: worst?.deal ?? deal, cards: worst?.cards_played ?? 0 });
    return view();
  }

  const last = study.frames.length - 1;
  const at = { deal, seat, open, cards: Math.min(place.cards ?? 0, last) };
  const frame = study.frames[at.cards];
  const choosing = place.cards !== null && frame.deal.turn === seat && frame.legal.length > 1;
  const moment = choosing ? moments({ deal, seat, cards: at.cards }) : undefined;
  const verdict = moment?.verdict;
  const code = tapped && verdict?.cards[tapped] ? tapped : (verdict?.played ?? "");
  const current = faults.findIndex((one) => one.deal === deal && one.cards_played === at.cards);
  const next = faults[(current + 1) % faults.length];
  const example = () =>
    api("GET /api/reviews/{review_id}/deals/{number}/cards/{cards}/example", {
      params: { review_id, number: deal, cards: at.cards, card: code },
    });
  const working = (/** @type {string} */ key) =>
    el(
      "label",
      { id: "working" },
      say(key),
      el("progress", found.done.size ? { max: review.deals.length, value: found.done.size } : {}),
    );

  /** @type {Child} */
  let tip = el(
    "p",
    {},
    lastPlay(study, at.cards) ?? (found.complete && !next && noFault([...found.done.values()])),
  );
  if (verdict) tip = graded(verdict, code, open);
  else if (moment === null || (place.cards === null && found.failed)) tip = failure(retry);
  else if (place.cards === null) tip = working("review.finding");
  else if (choosing && !moment) tip = el("p", {}, say("review.working"));
  const onward = actions(
    verdict && verdict.cards[code].grade !== "good" && showMe(example),
    place.cards !== null &&
      next &&
      next !== faults[current] &&
      button(say(current < 0 ? "review.worst" : "review.next_fault"), () => showFault(next), {
        id: "next-fault",
      }),
  );

  const all = [...found.done.values()];
  const overview = section(
    say("review.luck_and_play"),
    found.complete && figures(all, seat % study.setup.sides),
    found.complete && el("small", {}, say("review.par_about")),
    found.failed ? failure(retry) : !found.complete && el("p", {}, say("review.working")),
    found.complete && !next && el("p", {}, noFault(all)),
    el(
      "div",
      { id: "faults", class: "menu" },
      faults.map((fault, n) => faultRow(fault, n === current, () => showFault(fault))),
    ),
  );
  return board.view({
    study,
    frame,
    seat,
    open,
    title: say("game.deal", { number: deal + 1 }),
    fresh: choosing,
    marks: verdict ? marksOf(verdict, code) : {},
    choose: (card) => {
      tapped = verdict ? card : null;
    },
    tool: iconButton("eye", say("review.show_hands"), () => move({ open: !open }), {
      id: "open",
      "aria-pressed": `${open}`,
    }),
    tip: [tip, onward],
    controls: stepper(at.cards, last, (cards) => move({ deal, cards })),
    more: say("review.overview"),
    panels: [overview, elsewhere(study, at)],
  });
}

/**
 * @param {Study} study
 * @param {number} cards
 */
function lastPlay(study, cards) {
  const play = study.tricks.flatMap(({ plays }) => plays)[cards - 1];
  return play && say("table.plays", { name: nameOf(study, play[0]), card: play[1] });
}

/**
 * The ways to another deal or seat, and on from this position.
 * @param {Study} study
 * @param {At} at
 */
function elsewhere(study, at) {
  const { deal, seat, cards } = at;
  /** @type {(key: "deal" | "seat", choices: [number, string][]) => Child} */
  const select = (key, choices) => {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
      move({ deal, [key]: Number(target.value), cards: null });
    const options = choices.map(([value, text]) => el("option", { value }, text));
    const attributes = { id: key, "aria-label": say(`review.${key}`), value: at[key], onchange };
    return choices.length > 1 && el("select", attributes, options);
  };
  const playOn = async () => {
    const body = { deal, seat, cards_played: cards, level: prefs.setup.level };
    const table = await api("POST /api/reviews/{review_id}/table", { params: { review_id }, body });
    if (table) go(`t/${table.id}?${new URLSearchParams({ review: `${review_id}#${hash()}` })}`);
  };
  const share = () => linkBox("link", link({ deal, seat, cards }), say("review.link"), here());
  return section(
    false,
    actions(
      select(
        "deal",
        review.deals.map((n) => [n, say("game.deal", { number: n + 1 })]),
      ),
      select(
        "seat",
        study.players.map((_, n) => [n, nameOf(study, n)]),
      ),
    ),
    actions(
      analysisLink(study, cards, seat),
      study.frames[cards].deal.turn !== null && button(say("review.play_on"), playOn),
    ),
    folded("share", say("review.share"), share, { class: "online" }),
  );
}

mount("page", view);
