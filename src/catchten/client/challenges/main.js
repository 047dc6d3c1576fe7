// The page of a challenge or of a day's deals: the way in, the player's result and the standings.

import { api } from "../core/api.js";
import { byId, el, fill, go } from "../core/dom.js";
import { guard } from "../core/guard.js";
import { copyField, offerLink, showLink } from "../core/link.js";
import { showFault } from "../core/notices.js";
import "../core/page.js";
import { drawPager } from "../core/pager.js";
import { goToTable, reviewPath } from "../core/places.js";
import { prefer, prefs } from "../core/prefs.js";
import { summary } from "../core/setup.js";
import { draftOf } from "../core/storage.js";
import { date, name, say } from "../core/words.js";
import { compared, pollResults, signed } from "./results.js";
import { standings } from "./standings.js";

/** @import { Comparison, OwnAttempt } from "../core/types.js" */

const params = { challenge_id: byId("challenge").dataset.challenge ?? "" };
const link = () => api("GET /api/challenges/{challenge_id}/link", { params });
const input = /** @type {HTMLInputElement} */ (byId("public-name"));
const typed = draftOf(input);
/** @type {Comparison | undefined} */
let shown;
let page = 1;
const load = pollResults(() => ({ ...params, page }), draw);

/** @param {Comparison} results */
function draw(results) {
  if (JSON.stringify(results) === JSON.stringify(shown)) return; // open rows stay open
  const { you, finishers, deals } = results;
  if (!shown) {
    if (typed.get() === undefined)
      input.value = you?.deals.length ? you.name : you?.name || prefs.public_name;
    // Whoever made it is here for its link.
    if (byId("share") && location.hash === "#share") {
      history.replaceState(null, "", location.pathname + location.search);
      byId("share").setAttribute("open", "");
      byId("own").before(byId("share"));
    }
    guard();
  }
  if (
    byId("share") &&
    "onDevice" in document.body.dataset &&
    (!shown || shown.you?.name !== you?.name)
  ) {
    renewLink();
  }
  shown = results;
  byId("dealing").hidden = true;
  byId("own").hidden = byId("ranking").hidden = false;
  byId("summary").textContent = summary(results.setup, { target: false });
  byId("save-name").hidden = !you?.finished;
  byId("begin").hidden = Boolean(you?.finished);
  byId("begin").textContent = you?.deals.length
    ? say("challenge.carry_on", { deal: you.deals.length + 1, deals })
    : say("challenge.play");
  const practice = you ? !you.counts : results.practice;
  const toBeat = !you?.finished && results.standings.find((one) => one.sender);
  byId("naming").hidden = practice || Boolean(you?.unranked);
  fill(
    byId("result"),
    you?.finished && outcome(results, you),
    toBeat &&
      el(
        "p",
        { class: "final" },
        say("challenge.to_beat"),
        el("b", {}, signed(toBeat.margin)),
        say("challenge.unit"),
      ),
    practice && el("p", { class: "ruling" }, say("challenge.practice")),
    !practice &&
      you?.unranked &&
      el("p", { class: "ruling" }, say(`challenge.unranked.${you.unranked}`)),
    results.streak > 1 && el("p", { class: "final" }, name("challenge.streak", results.streak)),
    el("div", { id: "share-line", class: "stack" }),
  );
  if (results.day && you?.finished) drawShareLine(results.day, you);

  fill(byId("standings"), ...standings(results, page === 1));
  const note = you?.finished
    ? ""
    : say(finishers ? "challenge.finish_first" : "challenge.nobody_yet");
  const apart =
    results.against_other_bots && name("challenge.other_bots", results.against_other_bots);
  byId("standings-note").textContent = [note, apart].filter(Boolean).join(" ");
  drawPager(page, results.more, (to) => {
    page = to;
    load();
  });

  byId("by-deal").hidden = !you?.deals.length;
  const open = [...byId("deals").querySelectorAll("details")].map((one) => one.open);
  const each = (you?.deals ?? []).map(({ margin }, n) => {
    const title = `${say("game.deal", { number: n + 1 })}: ${signed(margin)}`;
    const heading = el("summary", { "data-key": n }, title);
    return el("details", { open: open[n] ?? false }, heading, ...compared(results, n));
  });
  fill(byId("deals"), ...each);
}

/** On the static site a link holds the name, and is the only address that a friend can open. */
async function renewLink() {
  showLink(byId("link"), link, say("challenge.link"));
  const url = (await link())?.url;
  if (url) history.replaceState(null, "", url);
}

/**
 * @param {Comparison} results
 * @param {OwnAttempt} you
 */
function outcome({ finishers }, { margin, rank, deals }) {
  const par = deals.reduce((sum, deal) => sum + (deal.par ?? Number.NaN), 0);
  const facts = [
    `${say("challenge.par")} ${Number.isNaN(par) ? "…" : signed(par)}`,
    rank && finishers > 1 && say("challenge.rank", { rank, finishers }),
  ];
  const big = el("b", {}, signed(margin));
  return el(
    "p",
    { class: "final" },
    say("challenge.your_result"),
    big,
    facts.filter(Boolean).join(" · "),
  );
}

/**
 * Each deal is only above, near or below par, which says nothing of its cards.
 * @param {string} day
 * @param {OwnAttempt} you
 */
async function drawShareLine(day, { margin, deals, counts }) {
  if (deals.some((deal) => deal.par === null)) return;
  const par = deals.reduce((sum, deal) => sum + (deal.par ?? 0), 0);
  const marks = deals.map(({ margin, par }) => {
    const gain = margin - (par ?? 0);
    return gain > 1 ? "⬆️" : gain < -1 ? "⬇️" : "➡️";
  });
  const when = date(new Date(`${day}T12:00`), { day: "numeric", month: "long" });
  const title = `${say("game.title")}, ${when}${counts ? "" : ` (${say("games.kind.practice")})`}:`;
  const draw = (/** @type {string | null | undefined} */ url) => {
    const beside = `(${say("challenge.par").toLowerCase()} ${signed(par)})`;
    const text = [title, signed(margin), beside, marks.join(""), url].filter(Boolean).join(" ");
    const seen = el("p", { class: "final", "aria-hidden": "true" }, marks.join(" "));
    fill(byId("share-line"), seen, copyField("share-line", say("challenge.share"), { text }));
  };
  draw(null);
  draw((await link())?.url);
}

byId("enter").addEventListener("submit", async (event) => {
  event.preventDefault();
  const chosen = byId("naming").hidden ? "" : input.value.trim();
  const table = await api("POST /api/challenges/{challenge_id}/tables", {
    params,
    body: {
      name: chosen === (shown?.you?.name ?? "") ? null : chosen, // another tab may have set it
      todays: "today" in byId("challenge").dataset, // midnight may have passed since
    },
    refused: (refusal) => showFault("name-note", refusal),
  });
  if (!table) return;
  typed.clear();
  if (chosen !== (shown?.you?.name ?? "")) prefer({ public_name: chosen });
  if (!shown?.you?.finished) return goToTable(table);
  showFault("name-note");
  fill(byId("name-note"), say(chosen ? "challenge.name_shown" : "challenge.name_hidden"));
  load();
});

byId("review").addEventListener("click", async () => {
  const path = await reviewPath(shown?.you?.table ?? "", 0, shown?.seat ?? 0);
  if (path) go(path);
});

if (byId("share")) offerLink(link, say("challenge.link"));
