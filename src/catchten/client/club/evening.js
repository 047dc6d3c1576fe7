// An evening's page: joining, the way to one's table, the standings and the rounds.

import { api } from "../core/api.js";
import { button, byId, el, go, refill } from "../core/dom.js";
import { offerLink } from "../core/link.js";
import { confirm } from "../core/notices.js";
import { drawPager } from "../core/pager.js";
import "../core/page.js";
import { poll } from "../core/poll.js";
import { summary } from "../core/setup.js";
import { say } from "../core/words.js";
import { drawControls, entryControls } from "./controls.js";
import { goToNewTable } from "./follow.js";
import { asMember } from "./name.js";
import { drawRounds } from "./rounds.js";
import { drawProgress, placing, scoreText } from "./standings.js";

/** @import { OwnEntry, EveningPlacing, EveningState } from "../core/types.js" */

const params = { evening_id: byId("evening").dataset.evening ?? "" };
let page = 1;
/** @type {boolean | undefined} */
let wasBegun;
const refresh = poll(
  () =>
    api("GET /api/evenings/{evening_id}", {
      params: { ...params, page },
      refused: () => location.reload(),
    }),
  draw,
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
function draw(state) {
  if (goToNewTable(state)) return;
  const { standings, begun, phase } = state;
  if (state.is_organiser && wasBegun !== begun > 0) byId("share").toggleAttribute("open", !begun);
  wasBegun = begun > 0;
  // An organiser with real cards needs the tables and their pads before the standings.
  if (
    state.is_organiser &&
    state.real_cards &&
    byId("rounds").nextElementSibling !== byId("share")
  ) {
    byId("share").before(byId("rounds"));
  }
  // The stored count follows the list by a moment.
  const listed = page === 1 && !state.more && standings.filter((one) => one.playing);
  drawProgress(listed ? { ...state, playing: listed.length } : state);
  const table = summary(state.setup, { bots: false, target: false });
  const plan = say("evening.plan", {
    rounds: state.rounds,
    deals: state.deals,
    minutes: state.minutes,
  });
  refill(byId("title"), state.name || say("evening.title"));
  refill(byId("summary"), `${plan} · ${table}`);
  refill(byId("own"), ...own(state));
  drawControls(state, refresh);

  refill(byId("standings-title"), say(begun ? "challenge.standings" : "evening.entrants"));
  const rows = standings.map((one) =>
    placing(state, one, partnerButton(state, one), ...entryControls(state, one, refresh)),
  );
  refill(byId("standings"), ...rows, !rows.length && el("li", {}, say("evening.nobody")));
  drawPager(page, state.more, (to) => {
    page = to;
    refresh();
  });
  byId("csv").hidden = !begun;
  drawRounds(state);
  const stays = state.you?.playing && begun < state.rounds;
  refill(
    byId("after"),
    stays && button(say("evening.leave"), leave, { "data-key": "leave" }),
    phase === "ended" && el("a", { class: "button", href: "club/league" }, say("club.league")),
  );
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
  if (begun >= rounds) return [place || (phase === "playing" && line("too_late"))];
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

offerLink(() => api("GET /api/evenings/{evening_id}/link", { params }), say("evening.link"));
