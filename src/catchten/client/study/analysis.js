// The analysis board: any card tried for any seat, with each card's value and the way back.

import { shortName } from "../cards/cards.js";
import { hash } from "../core/address.js";
import { api } from "../core/api.js";
import { actions, button, faultLine, folded, iconButton, linkButton } from "../core/controls.js";
import { closeDialog } from "../core/dialogs.js";
import { linkBox, remoteLink } from "../core/link.js";
import "../core/page.js";
import { el, mount, redraw } from "../core/render.js";
import { name, number, say } from "../core/words.js";
import { section } from "../table/record.js";
import { Board, bySide, nameOf } from "./board.js";
import { editor } from "./editor.js";
import { cardsIn, change, handsText, position, rulesOf } from "./position.js";
import { stepper } from "./stepper.js";
import { holders, values } from "./values.js";

/** @import { Child } from "../core/render.js" */
/** @import { Analysis, Refusal } from "../core/types.js" */

const board = new Board();
const link = remoteLink((/** @type {Record<string, string>} */ params) =>
  api("GET /api/analysis/link", { params }),
);
/** What was last asked for, as the server's query. */
let asked = "";
/** @type {{query: string, found: Analysis} | undefined} It stays on the board until the next comes. */
let shown;
/** @type {Refusal | null} */
let refusal = null;
/** @type {Set<string>} A link that names a challenge shows nothing until its deal is finished. */
const unlocked = new Set([""]);

/** @param {Record<string, string>} params */
const lockOf = ({ challenge = "", deals = "16" }) => challenge && `${challenge} ${deals}`;

/** @param {string} query */
async function load(query) {
  const { params, editing } = position();
  [asked, refusal] = [query, null];
  const wanted = () => asked === query;
  const refused = (/** @type {Refusal} */ one) => {
    if (wanted()) refusal = one;
  };
  if (!unlocked.has(lockOf(params))) {
    const lock = { challenge: params.challenge, deals: params.deals ?? "16" };
    if (await api("GET /api/analysis/lock", { params: lock, refused }))
      unlocked.add(lockOf(params));
  }
  if (!editing && !refusal) {
    await new Promise((resolve) => setTimeout(resolve, 80)); // the slider may still be moving
    const found = await api("GET /api/analysis", { params, slow: true, wanted, refused });
    if (found && wanted()) shown = { query, found };
  }
  redraw();
}

/**
 * @param {Analysis} found
 * @param {string} code
 */
function play({ study, hand_number }, code) {
  const { plays, at, game, hands, found } = position();
  if (shown?.query !== asked) return;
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
  const { seat } = position();
  change(
    { plays: plays.join(""), at, game, hands: kept, found: found.filter(stays).join(""), seat },
    true,
  );
}

function backToGame() {
  const { game, plays, at } = position();
  const same = cardsIn(game ?? "").findIndex((code, n) => code !== plays[n]);
  setLine(cardsIn(game ?? ""), same < 0 ? at : same, null);
}

/**
 * The cards that the seat to play may choose from, each with what it is worth.
 * @param {Analysis} found
 */
function choices(found) {
  const { study, cards, unknown, points } = found;
  const [{ legal }] = study.frames;
  if (points) return el("p", {}, say("example.result", { points: bySide(study, points) }));
  const { plays, at } = position();
  const codes = cards.length ? cards.map(({ card }) => card) : [...legal, ...unknown];
  const buttons = codes.map((code) => {
    const one = cards.find(({ card }) => card === code);
    const attributes = {
      type: "button",
      "data-key": code,
      class: one?.grade,
      title: one && name("grade", one.grade),
    };
    const made = { "aria-current": plays[at] === code && "true", onclick: () => play(found, code) };
    return el(
      "button",
      { ...attributes, ...made },
      shortName(code),
      one && el("small", {}, number(one.value, true)),
    );
  });
  const played = cards.find(({ card }) => card === plays[at]);
  return [
    el("p", {}, say(unknown.length ? "analysis.unknown" : "analysis.choose")),
    el("div", { id: "choices", class: "choices" }, buttons),
    played?.reason &&
      el("p", {}, shortName(played.card), `: ${name("grade", played.grade)}. ${played.reason}`),
  ];
}

function edit() {
  closeDialog("menu");
  change({ edit: 1 }, true);
}

/** @param {Analysis} found */
function panels(found) {
  const { study, seat, expected, cards, sampled_position: sampled } = found;
  const { setup, at, params } = position();
  const carried = new URLSearchParams(
    [...new URLSearchParams(hash())].filter(([key]) => ["seat", "who"].includes(key)),
  );
  const another = new URLSearchParams({ ...rulesOf(setup), edit: "1" });
  const onclick = () => closeDialog("menu");
  const outlook =
    seat === null
      ? say("analysis.no_hand")
      : say("analysis.seen_by", {
          name: nameOf(study, seat),
          expected: number(expected ?? 0, true),
        });
  const nameless = new URL(`#${new URLSearchParams(params)}`, location.href).href;
  const share = () => linkBox("link", link(params), say("analysis.link"), nameless);
  return [
    !found.points &&
      section(
        false,
        el(
          "div",
          { id: "values", class: "stack" },
          el("p", {}, outlook),
          cards.length > 0 && values(found),
        ),
      ),
    section(
      false,
      actions(
        sampled &&
          linkButton(say("analysis.imagine"), `analysis#${sampled}&at=${at}&${carried}`, {
            onclick,
          }),
        button(say("analysis.edit"), edit),
        linkButton(say("analysis.new"), `analysis#${another}`, { onclick }),
      ),
      Object.keys(found.holders).length > 0 &&
        folded("holders", say("analysis.holders"), () => holders(found), { class: "" }),
      folded("share", say("analysis.share"), share, { class: "" }),
    ),
  ];
}

/** @param {Child[]} children */
const notice = (...children) =>
  el("div", { class: "column stack" }, el("h1", {}, say("home.analysis")), ...children);

function view() {
  const { editing, params, plays, at, game, seat, players } = position();
  const query = JSON.stringify([editing, editing ? lockOf(params) : params]);
  if (query !== asked) load(query);
  if (refusal?.code === "unplayed_deal") {
    const way = linkButton(say("challenge.play"), `c/${encodeURIComponent(params.challenge)}`, {
      class: "button primary",
    });
    return notice(el("p", { id: "locked", class: "panel" }, say("analysis.locked")), way);
  }
  const open = unlocked.has(lockOf(params));
  if (editing && open) return editor();
  const fault = refusal && [
    faultLine("fault", refusal.message),
    actions(
      button(say("review.retry"), () => load(query), { id: "retry" }),
      open && button(say("analysis.edit"), edit),
    ),
  ];
  if (!shown || !open)
    return notice(
      fault ? el("div", { class: "panel stack" }, fault) : el("p", {}, say("review.working")),
    );

  const study = {
    ...shown.found.study,
    players: players.slice(0, shown.found.study.players.length),
  };
  const found = { ...shown.found, study };
  const undo = at > 0 && at === plays.length && (() => setLine(plays.slice(0, -1), at - 1, game));
  return board.view({
    study,
    frame: study.frames[0],
    seat: Math.min(seat, study.players.length - 1),
    title: say("home.analysis"),
    open: true,
    choose: (code) => play(found, code),
    tool: iconButton("undo", say("analysis.undo"), undo, { id: "undo" }),
    tip: [
      fault ||
        el("div", { class: "stack", "aria-busy": `${shown.query !== asked}` }, choices(found)),
      actions(game !== null && button(say("analysis.back"), backToGame)),
    ],
    controls: stepper(at, plays.length, (to) => change({ at: to })),
    more: say("analysis.more"),
    panels: panels(found),
  });
}

mount("page", view);
