// The page of a challenge or of a day's deals: the way in, the player's result and the standings.

import { clearHash, go, hash, pageNumber, setAddress, setPageNumber } from "../core/address.js";
import { api } from "../core/api.js";
import { bound, button, folded, pager, panel } from "../core/controls.js";
import { guard } from "../core/guard.js";
import { copyField, linkBox, remoteLink } from "../core/link.js";
import { about } from "../core/page.js";
import { goToTable, reviewPath } from "../core/places.js";
import { prefer, prefs } from "../core/prefs.js";
import { el, mount } from "../core/render.js";
import { summary } from "../core/setup.js";
import { Typed } from "../core/storage.js";
import { onDevice } from "../core/transport.js";
import { name, say } from "../core/words.js";
import { compared, pollResults, shareLine, signed } from "./results.js";
import { standings } from "./standings.js";

/** @import { Comparison, OwnAttempt } from "../core/types.js" */

const params = { challenge_id: about.challenge ?? "" };
/** Whoever comes from their table's page is offered the name that their friends know. */
const knownAs = new URLSearchParams(location.search).has("named") ? prefs.name : "";
const typed = new Typed("public-name");
/** Whoever made it is here for its link. */
const made = hash() === "share";
if (made) clearHash();
/** @type {Comparison | undefined} */
let shown;
let note = { text: say("challenge.name_about"), isFault: false };

// On the static site a link holds the name, and is the only address that a friend can open.
const link = remoteLink(async (/** @type {string | undefined} */ _name) => {
  const found = await api("GET /api/challenges/{challenge_id}/link", { params });
  if (onDevice && found?.url) setAddress(found.url);
  return found;
});

const load = pollResults(
  () => ({ ...params, page: pageNumber() }),
  (results) => {
    if (!shown) guard();
    shown = results;
    if (onDevice) link(results.you?.name);
  },
);

/** @param {Comparison} results */
const isPractice = ({ you, practice }) => (you ? !you.counts : practice);

/** @param {Comparison} results */
const takesName = (results) => !isPractice(results) && !results.you?.unranked;

/** @param {Comparison} results */
const nameIn = ({ you }) =>
  typed.text ?? (you?.deals.length ? you.name : you?.name || prefs.public_name || knownAs);

/** @param {Comparison} results */
async function enter(results) {
  const chosen = takesName(results) ? nameIn(results).trim() : "";
  const changed = chosen !== (results.you?.name ?? ""); // if not, another tab may have set it
  const table = await api("POST /api/challenges/{challenge_id}/tables", {
    params,
    body: { name: changed ? chosen : null, todays: "today" in about }, // midnight may have passed
    refused: ({ message }) => {
      note = { text: message, isFault: true };
      document.getElementById("public-name")?.focus();
    },
  });
  if (!table) return;
  typed.clear();
  if (changed) prefer({ public_name: chosen });
  if (!results.you?.finished) return goToTable(table);
  note = { text: say(chosen ? "challenge.name_shown" : "challenge.name_hidden"), isFault: false };
  load();
}

/** @param {Comparison} results */
function own(results) {
  const { you, deals, streak } = results;
  const toBeat = !you?.finished && results.standings.find((one) => one.sender);
  const begin = you?.deals.length
    ? say("challenge.carry_on", { deal: you.deals.length + 1, deals })
    : say("challenge.play");
  const why = isPractice(results) ? "practice" : you?.unranked && `unranked.${you.unranked}`;
  return panel(
    "result",
    false,
    you?.finished && outcome(results, you),
    toBeat &&
      el(
        "p",
        { class: "final" },
        say("challenge.to_beat"),
        el("b", {}, signed(toBeat.margin)),
        say("challenge.unit"),
      ),
    why && el("p", { class: "ruling" }, say(`challenge.${why}`)),
    streak > 1 && el("p", { class: "final" }, name("challenge.streak", streak)),
    !you?.finished && [
      el("p", { id: "summary", class: "centred" }, summary(results.setup, { target: false })),
      button(begin, () => enter(results), { id: "begin", class: "primary big" }),
    ],
    you && you.deals.length > 0 && button(say("challenge.review"), () => review(results, you)),
  );
}

/**
 * @param {Comparison} results
 * @param {OwnAttempt} you
 */
function outcome({ finishers }, { margin, rank, deals }) {
  const par = deals.reduce((sum, deal) => sum + (deal.par ?? Number.NaN), 0);
  const facts = [
    `${say("challenge.par")}: ${Number.isNaN(par) ? "…" : signed(par)}`,
    rank && finishers > 1 && say("challenge.rank", { rank, finishers }),
  ];
  const big = el("b", {}, signed(margin));
  return el(
    "p",
    { class: "final" },
    say("challenge.your_result"),
    big,
    el("small", {}, say("challenge.unit")),
    facts.filter(Boolean).join(" · "),
  );
}

/** @param {Comparison} results */
function ranking(results) {
  const { you, finishers, against_other_bots: apart, more } = results;
  const notes = [
    !you?.finished && say(finishers ? "challenge.finish_first" : "challenge.nobody_yet"),
    apart && name("challenge.other_bots", apart),
  ].filter(Boolean);
  const turnTo = (/** @type {number} */ page) => {
    setPageNumber(page);
    load();
  };
  return panel(
    "ranking",
    say("challenge.standings"),
    el("ol", { id: "standings", class: "standings" }, standings(results, pageNumber() === 1)),
    notes.length > 0 && el("p", {}, notes.join(" ")),
    pager(pageNumber(), more, turnTo),
    el(
      "details",
      {},
      el("summary", {}, say("challenge.how_scored")),
      el("p", {}, say("challenge.margin")),
    ),
  );
}

/** @param {Comparison} results */
function naming(results) {
  const input = el("input", {
    id: "public-name",
    maxlength: 24,
    autocomplete: "nickname",
    "aria-describedby": "name-note",
    "aria-invalid": note.isFault && "true",
    ...bound(nameIn(results), typed.set),
  });
  return el(
    "form",
    { id: "naming", class: "panel stack", onsubmit: () => enter(results) },
    el(
      "div",
      { class: "link" },
      el("label", { for: "public-name" }, say("challenge.name")),
      input,
      results.you?.finished && el("button", {}, say("challenge.save_name")),
    ),
    el(
      "small",
      { id: "name-note", class: note.isFault ? "sentence fault" : "sentence", role: "status" },
      note.text,
    ),
  );
}

/**
 * @param {Comparison} results
 * @param {OwnAttempt} you
 */
async function review({ seat }, { table }) {
  const path = await reviewPath(table, "", seat);
  if (path) go(path);
}

/**
 * @param {Comparison} results
 * @param {OwnAttempt} you
 */
function byDeal(results, you) {
  const each = you.deals.map(({ margin }, n) => {
    const title = `${say("game.deal", { number: n + 1 })}: ${signed(margin)}`;
    return el("details", {}, el("summary", {}, title), compared(results, n));
  });
  const deals = el("div", { id: "deals" }, each);
  return panel("by-deal", say("challenge.by_deal"), deals);
}

function view() {
  if (!shown) return el("p", { class: "panel", role: "status" }, say("challenge.dealing"));
  const { you, day } = shown;
  const box = () => linkBox("link", link(you?.name), say("challenge.link"), location.href);
  const share = !day && folded("share", say("challenge.send"), box, { open: made });
  const line = day && you?.finished && shareLine(day, you);
  const text = line && [line.text, link(you?.name)?.url].filter(Boolean).join(" ");
  return [
    made && share,
    own(shown),
    ranking(shown),
    takesName(shown) && naming(shown),
    line &&
      panel(
        "share-line",
        false,
        el("p", { class: "final", "aria-hidden": "true" }, line.marks.join(" ")),
        copyField("share-line", say("challenge.share"), { text: `${text}` }),
      ),
    !made && share,
    you && you.deals.length > 0 && byDeal(shown, you),
  ];
}

mount("page", view);
