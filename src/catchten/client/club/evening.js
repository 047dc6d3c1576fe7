// An evening's page: joining, the way to one's table, the standings and the rounds.

import { go, pageNumber, setPageNumber } from "../core/address.js";
import { api } from "../core/api.js";
import { actions, button, folded, linkButton, pager, panel } from "../core/controls.js";
import { confirm } from "../core/dialogs.js";
import { linkBox, remoteLink } from "../core/link.js";
import { about } from "../core/page.js";
import { poll } from "../core/poll.js";
import { el, mount } from "../core/render.js";
import { summary } from "../core/setup.js";
import { constants, language, say } from "../core/words.js";
import { pushSwitch } from "../friends/push.js";
import { entryControls, organising } from "./controls.js";
import { goToNewTable } from "./follow.js";
import { asMember } from "./name.js";
import { rounds } from "./rounds.js";
import { placing, progress, scoreText } from "./standings.js";

/** @import { OwnEntry, EveningPlacing, EveningState } from "../core/types.js" */

const params = { evening_id: about.evening ?? "" };
const link = remoteLink(() => api("GET /api/evenings/{evening_id}/link", { params }));
/** @type {EveningState | undefined} */
let latest;
const refresh = poll(
  () =>
    api("GET /api/evenings/{evening_id}", {
      params: { ...params, page: pageNumber() },
      refused: () => location.reload(),
    }),
  (state) => {
    if (!goToNewTable(state)) latest = state;
  },
);

/**
 * @param {OwnEntry} body
 * @param {import("../core/api.js").Callbacks} [callbacks]
 */
async function enter(body, callbacks) {
  const done = await api("POST /api/evenings/{evening_id}/entry", { params, body, ...callbacks });
  await refresh();
  return Boolean(done);
}

/** @param {EveningState} state */
function view(state) {
  const { standings, begun, phase, real_cards, is_organiser } = state;
  // The stored count follows the list by a moment.
  const listed = pageNumber() === 1 && !state.more && standings.filter((one) => one.playing);
  const plan = [
    say("evening.plan", { rounds: state.rounds, deals: state.deals, minutes: state.minutes }),
    summary(state.setup, { bots: false, target: false }),
  ];
  const share = () => [
    linkBox("link", link(), say("evening.link"), location.href),
    linkButton(say("evening.projector"), `e/${state.id}/projector`, { target: "_blank" }),
  ];
  const rows = standings.map((one) =>
    placing(state, one, partnerButton(state, one), ...entryControls(state, one, refresh)),
  );
  const turnTo = (/** @type {number} */ page) => {
    setPageNumber(page);
    refresh();
  };
  // An organiser with real cards needs the tables and their pads before the standings.
  const roundsFirst = is_organiser && real_cards;
  return [
    panel(
      "state",
      false,
      progress(state, listed ? listed.length : state.playing),
      el("div", { id: "own", class: "stack" }, own(state)),
      phase !== "ended" && el("small", { id: "summary" }, plan.join(" · ")),
    ),
    is_organiser && phase !== "ended" && organising(state, refresh),
    roundsFirst && rounds(state),
    phase !== "ended" &&
      folded("share", say("evening.share"), share, { open: is_organiser && !begun }),
    panel(
      "ranking",
      say(begun ? "challenge.standings" : "evening.entrants"),
      el(
        "ol",
        { id: "standings", class: "rows" },
        rows,
        !rows.length && el("li", {}, say("evening.nobody")),
      ),
      pager(pageNumber(), state.more, turnTo),
      el(
        "details",
        {},
        el("summary", {}, say("challenge.how_scored")),
        el("p", {}, say(`evening.about.${real_cards ? "real" : "screens"}`)),
      ),
      standings.some((one) => one.rank) && spreadsheets(),
    ),
    !roundsFirst && rounds(state),
    actions(
      state.you?.playing && begun < state.rounds && button(say("evening.leave"), leave),
      phase === "ended" && linkButton(say("club.league"), "club/league"),
    ),
    is_organiser && phase === "ended" && organising(state, refresh),
  ];
}

function spreadsheets() {
  const names = new Intl.DisplayNames(language, { type: "language" });
  const links = [...new Set([language, ...constants.languages])].map((code) => {
    const href = `api/evenings/${params.evening_id}/standings.csv?lang=${code}`;
    return [" ", el("a", { href, download: true }, names.of(code))];
  });
  return el("p", { class: "csv" }, say("club.csv"), links);
}

async function leave() {
  if (await confirm(say("evening.leave"), say("evening.leave_about"))) enter({ playing: false });
}

/** @param {EveningState} state */
function own(state) {
  const { you, begun, rounds, phase } = state;
  const line = (/** @type {string} */ key, fields = {}) =>
    el("p", {}, say(`evening.${key}`, fields));
  const place =
    you?.rank && line("your_place", { rank: you.rank, score: scoreText(state, you.score) });
  if (state.is_barred) return [el("p", {}, say("club.barred"))];
  if (you?.table_id) {
    const text = say("evening.to_table", { table: (you.table ?? 0) + 1 });
    const attributes = { class: "primary big", "data-key": you.table_id };
    return [place, button(text, () => go(`t/${you.table_id}`), attributes)];
  }
  if (you?.resting) return [place, line("sitting_out")];
  if (begun >= rounds)
    return [place || (phase === "playing" && !state.is_organiser && line("too_late"))];
  if (!you?.playing) {
    const join = () => asMember(state.is_member, (name, callbacks) => enter({ name }, callbacks));
    const style = state.is_organiser ? "" : "primary big";
    const attributes = { class: style, "data-key": `join ${state.is_member}` };
    return [
      place,
      you && line("not_drawn"),
      button(say(begun ? "evening.join_late" : "evening.join"), join, attributes),
    ];
  }
  return [
    place,
    line(state.real_cards ? "joined_real" : you.rank ? "keep_open" : "joined"),
    state.fixed_pairs && !you.partner && line("choose_partner"),
    pushSwitch("round"),
  ];
}

/**
 * @param {EveningState} state
 * @param {EveningPlacing} one
 */
function partnerButton({ you, fixed_pairs, begun, rounds, is_organiser }, one) {
  if (!fixed_pairs || !you?.playing || !one.playing || begun >= rounds || is_organiser) return null;
  const isYou = one.member === you.member;
  if (isYou ? !you.partner : you.partner || one.partner) return null;
  const change = () => enter({ partner: isYou ? "" : one.member });
  return button(say(isYou ? "evening.split" : "evening.pair"), change, { "data-key": one.member });
}

mount("page", () => latest && view(latest));
