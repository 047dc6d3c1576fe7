// The analysis board: any card tried for any seat, with each card's value and the way back.

import { card } from "../cards/cards.js";
import { api } from "../core/api.js";
import { button, byId, el, fill } from "../core/dom.js";
import { offerLink } from "../core/link.js";
import { showFault } from "../core/notices.js";
import { stepper } from "./stepper.js";
import "../core/page.js";
import { name, number, say } from "../core/words.js";
import { bySide, drawBoard, earlierTricks } from "./board.js";
import { cardButton, drawEditor } from "./editor.js";
import { cardsIn, change, handsText, position } from "./position.js";

/** @import { Analysis } from "../core/types.js" */

const slider = stepper((at) => change({ at }), { keys: () => !position().editing });
let shown = ""; // the address of the position on the board

const unlocked = new Set([""]);

/**
 * A link that names a challenge shows nothing until the player has finished its deal.
 * @param {Record<string, string>} params
 */
async function isLocked({ challenge = "", deals = "16" }) {
  const key = challenge && `${challenge} ${deals}`;
  byId("locked").hidden = true;
  if (unlocked.has(key)) return false;
  byId("editor").hidden = byId("analysis").hidden = true;
  let locked = false;
  /** @param {import("../core/types.js").Refusal} refusal */
  const refused = ({ code }) => {
    locked = code === "unplayed_deal";
  };
  await api("GET /api/analysis/lock", { params: { challenge, deals }, refused });
  if (!locked) unlocked.add(key);
  byId("locked").hidden = !locked;
  byId("play-first").setAttribute("href", `c/${encodeURIComponent(challenge)}`);
  return locked;
}

async function load() {
  const [{ editing, params, plays, at }, asked] = [position(), location.hash];
  if ((params.challenge || !byId("locked").hidden) && (await isLocked(params))) return;
  if (location.hash !== asked) return;
  byId("editor").hidden = !editing;
  byId("analysis").hidden = editing;
  if (editing) return drawEditor();
  Object.assign(slider, { max: plays.length, value: at });
  byId("board").ariaBusy = "true";
  const wanted = () => location.hash === asked;
  await new Promise((resolve) => setTimeout(resolve, 80)); // the slider may still be moving
  /** @param {import("../core/types.js").Refusal} refusal */
  const refused = (refusal) => wanted() && showFault("fault", refusal);
  const found = await api("GET /api/analysis", { params, slow: true, wanted, refused });
  if (!wanted()) return;
  byId("board").ariaBusy = "false";
  drawActions(found?.sampled_position);
  if (!found) return;
  shown = asked;
  showFault("fault");
  draw(found);
}

/**
 * @param {Analysis} found
 * @param {string} code
 */
function play({ study, hand_number }, code) {
  const { plays, at, game, hands, found } = position();
  if (shown !== location.hash) return;
  if (plays[at] === code) return change({ at: at + 1 });
  if (!hands.flat(2).includes(code)) {
    hands[study.frames[0].deal.turn ?? 0][hand_number].push(code);
    found.push(code);
  }
  const left = game ?? (at < plays.length ? plays.join("") : null);
  setLine([...plays.slice(0, at), code], at + 1, left, { hands, found });
}

/**
 * Change the line of play. A card that was known only from being played is unknown again.
 * @param {string[]} plays
 * @param {number} at
 * @param {string | null} game
 * @param {{hands: string[][][], found: string[]}} known
 */
function setLine(plays, at, game, { hands, found } = position()) {
  const played = [...plays, ...cardsIn(game ?? "")];
  const stays = (/** @type {string} */ code) => played.includes(code) || !found.includes(code);
  const kept = handsText(hands.map((seat) => seat.map((hand) => hand.filter(stays))));
  change(
    { plays: plays.join(""), at, game, hands: kept, found: found.filter(stays).join("") },
    true,
  );
}

/** @param {Analysis} found */
function draw(found) {
  const { study, seat, expected, points, unknown } = found;
  const [frame] = study.frames;
  const choose = (/** @type {string} */ code) => play(found, code);
  drawBoard(study, frame, { choose });
  const turn = study.names[frame.deal.turn ?? 0];
  const cards = unknown.map((code) =>
    cardButton(code, () => choose(code), { "data-suit": code[1] }),
  );
  fill(
    byId("unknown"),
    cards.length > 0 && el("p", {}, say("analysis.unknown", { name: turn })),
    el("div", { class: "pack" }, ...cards),
  );
  const outlook = points
    ? say("example.result", { points: bySide(study, points) })
    : seat === null
      ? say("analysis.no_hand")
      : say("analysis.seen_by", { name: study.names[seat], expected: number(expected ?? 0, true) });
  fill(byId("values"), el("p", {}, outlook), found.cards.length > 0 && values(found, choose));
  byId("holders").hidden = !Object.keys(found.holders).length;
  fill(byId("chances"), holders(found));
  fill(byId("earlier"), earlierTricks(study, frame));
}

/**
 * @param {string[]} headings
 * @param {(HTMLElement | false)[]} rows
 */
function table(headings, rows) {
  const head = el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)));
  return el("table", { class: "values" }, el("thead", {}, head), el("tbody", {}, ...rows));
}

const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;

/**
 * @param {Analysis} found
 * @param {(code: string) => void} choose
 */
function values({ cards }, choose) {
  const { plays, at } = position();
  const [near, open] = [cards[0].chance !== null, cards[0].open_hand !== null];
  const keys = [
    "analysis.card",
    "review.grade",
    "review.expected",
    near && "analysis.game",
    open && "review.open_hand",
  ];
  const headings = keys.flatMap((key) => (key ? [say(key)] : []));
  const rows = cards.flatMap(({ card: code, grade, value, error, chance, open_hand, reason }) => [
    el(
      "tr",
      {},
      el(
        "th",
        { scope: "row" },
        cardButton(code, () => choose(code)),
      ),
      el(
        "td",
        {},
        name("grade", grade),
        plays[at] === code && el("small", {}, name("review.mark", "chosen")),
      ),
      el("td", {}, number(value, true), el("small", {}, `± ${number(2 * error)}`)),
      near && el("td", {}, percent(chance ?? 0)),
      open && el("td", {}, number(open_hand ?? 0, true)),
    ),
    plays[at] === code &&
      reason !== null &&
      el("tr", {}, el("td", { colspan: headings.length, class: "why" }, reason)),
  ]);
  return table(headings, rows);
}

/** @param {Analysis} found */
function holders({ holders: chances, study, seat }) {
  const seats = [...study.names.keys()].filter(
    (n) => n !== seat || Object.values(chances).some((by) => by[n]),
  );
  const trumps = study.frames[0].deal.turned[1];
  const order = Object.keys(chances).sort(
    (a, b) => Number(b[1] === trumps) - Number(a[1] === trumps),
  );
  const rows = order.map((code) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, card(code)),
      ...seats.map((n) => el("td", { "--share": chances[code][n] }, percent(chances[code][n]))),
    ),
  );
  return table([say("analysis.card"), ...seats.map((n) => study.names[n])], rows);
}

/** @param {string | null | undefined} sampled */
function drawActions(sampled) {
  const { game, plays, at } = position();
  const back = () => {
    const same = cardsIn(game ?? "").findIndex((code, n) => code !== plays[n]);
    setLine(cardsIn(game ?? ""), same < 0 ? at : same, null);
  };
  const undo = () => setLine(plays.slice(0, -1), at - 1, game);
  fill(
    byId("actions"),
    game !== null && button(say("analysis.back"), back, { class: "primary", "data-key": "game" }),
    at > 0 && at === plays.length && button(say("analysis.undo"), undo, { "data-key": "undo" }),
    sampled &&
      el("a", { class: "button", href: `analysis#${sampled}&at=${at}` }, say("analysis.imagine")),
    button(say("analysis.edit"), () => change({ edit: 1 }, true), { "data-key": "edit" }),
    el("a", { class: "button", href: "analysis#edit=1" }, say("analysis.new")),
  );
}

addEventListener("hashchange", () => {
  byId("share").removeAttribute("open"); // its link was that of the position before
  load();
});
offerLink(() => api("GET /api/analysis/link", { params: position().params }), say("analysis.link"));
load();
