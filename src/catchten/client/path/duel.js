// A duel on the score sheet: who made more of each deal, where the two parted, and who has won.

import { shortName } from "../cards/cards.js";
import { portrait } from "../cards/portrait.js";
import { signed } from "../challenges/results.js";
import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { faceOf, nameOf } from "../core/characters.js";
import { button } from "../core/controls.js";
import { beginDuel } from "../core/places.js";
import { poll } from "../core/poll.js";
import { prefs } from "../core/prefs.js";
import { remote } from "../core/remote.js";
import { el } from "../core/render.js";
import { say } from "../core/words.js";
import { confetti } from "../table/scores.js";
import { sound } from "../table/signals.js";

/** @import { Duel } from "../core/types.js" */

/** @type {Duel | null} */
let duel = null;

/**
 * Whether the opponent has played every deal that the player has.
 * @param {Duel} found
 */
const isKnown = ({ deals }) => deals.every(({ theirs }) => theirs);

/** @param {Duel} found */
function keep(found) {
  if (found.first) sound("won");
  duel = { ...found, first: found.first || Boolean(duel?.first) };
}

/** @param {Duel} now */
function verdict({ level, result, first, following }) {
  const faces = [
    result !== "lost" && portrait({ name: prefs.name, bot: null, face: prefs.face }),
    result !== "won" && faceOf(level),
  ];
  const after = following ? say("duel.waits", { name: nameOf(following) }) : say("duel.all");
  return el(
    "p",
    { class: "verdict" },
    el("span", { class: "winners" }, faces, first && confetti()),
    el("b", {}, say(`duel.${first ? "first" : result}`, { name: nameOf(level) })),
    first && after,
  );
}

/** @param {Duel} now */
function scores({ level, deals, length }) {
  const numbers = Array.from({ length }, (_, n) => n);
  const mine = deals.map(({ margin }) => margin);
  const theirs = deals.map((deal) => deal.theirs?.margin ?? Number.NaN);
  const sum = (/** @type {number[]} */ margins) => margins.reduce((a, b) => a + b, 0);
  /** @type {(own: number | undefined, other: number) => import("../core/render.js").View} */
  const cell = (own, other) => {
    const text =
      own === undefined ? "" : Number.isNaN(own) ? "…" : signed(own).replace(/[.,]0$/, "");
    return el("td", {}, own !== undefined && own > other ? el("mark", {}, text) : text);
  };
  /** @type {(who: string, own: number[], other: number[]) => import("../core/render.js").View} */
  const row = (who, own, other) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, who),
      numbers.map((n) => cell(own[n], other[n])),
      cell(sum(own), sum(other)),
    );
  const head = [...numbers.map((n) => n + 1), say("duel.total")];
  return el(
    "table",
    { id: "duel", class: "sheet duel" },
    el("caption", {}, say("duel.margins")),
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        el("td"),
        head.map((text) => el("th", { scope: "col" }, text)),
      ),
    ),
    el("tbody", {}, row(say("game.you"), mine, theirs), row(nameOf(level), theirs, mine)),
  );
}

/** @param {Duel} now */
function parting({ level, deals }) {
  const { margin, theirs } = deals[deals.length - 1];
  if (!theirs) return null;
  const [name, gap, parted] = [nameOf(level), margin - theirs.margin, theirs.first_difference];
  if (!parted) return say("duel.same_play", { name });
  return [
    el(
      "b",
      {},
      say(`duel.${gap > 0 ? "more" : gap < 0 ? "less" : "same"}`, { name, n: Math.abs(gap) }),
    ),
    ` ${say("duel.parted", { trick: parted.trick })} `,
    el("span", { class: "whole" }, shortName(parted.yours), ","),
    " ",
    el("span", { class: "whole" }, `${name} `, shortName(parted.theirs), "."),
  ];
}

/**
 * @param {string} challenge_id
 * @param {number} done The deals that are finished.
 */
export function duelScore(challenge_id, done) {
  const oncreate = (/** @type {Element} */ box) => {
    const options = { params: { challenge_id }, wanted: () => box.isConnected, slow: true };
    poll(() => api("GET /api/challenges/{challenge_id}/duel", options), keep, {
      every: 500,
      until: isKnown,
    });
  };
  const now = duel?.deals.length === done && duel;
  return el(
    "div",
    { key: done, class: "stack duel-score", "aria-live": "polite", oncreate },
    now && [now.result && verdict(now), scores(now), el("p", { id: "parting" }, parting(now))],
  );
}

const soFar = remote(async (/** @type {string} */ challenge_id, /** @type {number} */ _done) => {
  const options = { params: { challenge_id }, quiet: true };
  const found = await api("GET /api/challenges/{challenge_id}/duel", options);
  if (found && !isKnown(found)) setTimeout(() => soFar.renew((one) => one === found), 1000);
  return found;
});

/**
 * The note above the hand: what a duel is, and after its first deal who leads.
 * @param {import("../core/types.js").Update} update
 */
export function duelNote({ table: { attempt, points, deal } }) {
  if (!attempt?.duel || !attempt.challenge || !deal) return "";
  const name = nameOf(attempt.duel);
  if (!points.length) return say("duel.about", { name, deals: attempt.deals });
  const known =
    duel?.deals.length === points.length ? duel : soFar(attempt.challenge, points.length);
  if (!known || !isKnown(known)) return "";
  const lead = known.deals.reduce((sum, one) => sum + one.margin - (one.theirs?.margin ?? 0), 0);
  return say(`duel.${lead > 0 ? "ahead" : lead < 0 ? "behind" : "level"}`, {
    name,
    n: Math.abs(lead),
  });
}

/**
 * The ways on from a finished duel.
 * @param {string} level
 * @param {import("../core/render.js").Attributes} usual For the one that most will want.
 */
export function afterDuel(level, usual) {
  const won = duel?.result === "won";
  return [
    button(say("duel.again"), () => beginDuel(level), won ? {} : usual),
    button(say("path.title"), () => go("path#current"), won ? usual : {}),
  ];
}
