// An evening for the whole room to see. A long list turns its own pages.

import { api } from "../core/api.js";
import { byId, el, fill, refill } from "../core/dom.js";
import { qr } from "../core/link.js";
import "../core/page.js";
import { poll } from "../core/poll.js";
import { say } from "../core/words.js";
import { drawProgress, memberName, placing } from "./standings.js";

const params = { evening_id: byId("evening").dataset.evening ?? "" };
const [PEOPLE, TABLES] = [25, 13]; // on one screen. The server's page is twice that many people
let screen = 0;
let screens = 1;

/** With real cards, the screens of standings are followed by those of who sits where. */
async function ask() {
  const now = screen;
  const page = Math.floor(now / 2) + 1;
  const state = await api("GET /api/evenings/{evening_id}", { params: { ...params, page } });
  if (!state) return null;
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

const refresh = poll(ask, ({ state, rows }) => {
  drawProgress(state);
  refill(byId("standings"), ...rows);
  byId("evening").dataset.phase = state.phase;
  byId("scan").hidden = state.begun >= state.rounds;
});

setInterval(() => {
  screen = (screen + 1) % screens;
  refresh();
}, 10_000);

const link = await api("GET /api/evenings/{evening_id}/link", { params });
if (link?.url) fill(byId("scan"), say("evening.scan"), qr(link.qr), el("small", {}, link.url));
else fill(byId("scan"), say("lobby.local"), el("small", {}, say("lobby.how_to_open")));
