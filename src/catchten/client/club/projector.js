// An evening for the whole room to see. A long list turns its own pages.

import { api } from "../core/api.js";
import { noteArrival } from "../core/clock.js";
import { qr, remoteLink } from "../core/link.js";
import { about } from "../core/page.js";
import { poll } from "../core/poll.js";
import { el, mount } from "../core/render.js";
import { say } from "../core/words.js";
import { memberName, placing, progress } from "./standings.js";

const params = { evening_id: about.evening ?? "" };
const [PEOPLE, TABLES] = [25, 13]; // on one screen. The server's page is twice that many people
let screen = 0;
let screens = 1;

/** With real cards, the screens of standings are followed by those of who sits where. */
async function ask() {
  const now = screen;
  const page = Math.floor(now / 2) + 1;
  const state = await api("GET /api/evenings/{evening_id}", { params: { ...params, page } });
  if (!state) return null;
  noteArrival(state);
  const seated = state.real_cards && state.phase === "playing";
  const ranked = Math.max(1, Math.ceil(state.people / PEOPLE));
  const options = { params: { ...params, number: state.begun - 1 } };
  const round = seated && (await api("GET /api/evenings/{evening_id}/rounds/{number}", options));
  screens = ranked + (round ? Math.ceil(round.tables.length / TABLES) : 0);
  if (now < ranked || !round) {
    const shown = state.standings.splice((now % 2) * PEOPLE, PEOPLE);
    const rows = shown.map((one) => placing({ ...state, you: null }, { ...one, partner: null }));
    return { state, rows };
  }
  return { state, rows: tables(round).splice((now - ranked) * TABLES, TABLES) };
}

/** @param {import("../core/types.js").RoundState} round */
function tables({ tables, sides }) {
  return tables.map(({ names }, n) => {
    const teams = [...new Set(sides)].map((side) =>
      names.filter((_, seat) => sides[seat] === side),
    );
    const who = teams.map((team) => team.map((one) => memberName(one ?? "")).join(" + "));
    const title = el("b", {}, say("evening.table", { table: n + 1 }));
    return el("li", {}, title, el("span", { class: "who" }, who.join(" – ")));
  });
}

/** @type {Awaited<ReturnType<typeof ask>>} */
let shown = null;
const refresh = poll(ask, (answer) => {
  shown = answer;
});

setInterval(() => {
  screen = (screen + 1) % screens;
  refresh();
}, 10_000);

const link = remoteLink(() => api("GET /api/evenings/{evening_id}/link", { params }));

function invitation() {
  const found = link();
  if (found?.url) return [say("evening.scan"), qr(found.qr), el("small", {}, found.url)];
  return found && [say("lobby.local"), el("small", {}, say("lobby.how_to_open"))];
}

mount("page", () => {
  if (!shown) return null;
  const { state, rows } = shown;
  return el(
    "div",
    { class: "projector", "data-phase": state.phase },
    el(
      "div",
      { class: "stack" },
      el("p", {}, el("bdi", {}, about.club)),
      el("h1", {}, el("bdi", {}, state.name || say("evening.title"))),
      progress(state),
      state.begun < state.rounds && el("div", { id: "scan", class: "stack" }, invitation()),
    ),
    el("ol", { id: "standings", class: "rows panel" }, rows),
  );
});
