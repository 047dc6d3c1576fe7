// An evening for the whole room to see. A long list turns its own pages.

import { api } from "../api.js";
import { byId, el, fill, refill } from "../dom.js";
import { qr } from "../link.js";
import "../page.js";
import { poll } from "../poll.js";
import { say } from "../words.js";
import { drawProgress, placing } from "./standings.js";

const params = { evening_id: byId("evening").dataset.evening ?? "" };
const SHOWN = 25; // half of the server's page
let half = 0;
let people = 0;

async function ask() {
  const from = half;
  const page = Math.floor(from / 2) + 1;
  const state = await api("GET /api/evenings/{evening_id}", { params: { ...params, page } });
  return (
    state && { ...state, you: null, standings: state.standings.splice((from % 2) * SHOWN, SHOWN) }
  );
}

const refresh = poll(ask, (state) => {
  people = state.people;
  drawProgress(state);
  refill(byId("standings"), ...state.standings.map((one) => placing(state, one)));
  byId("scan").hidden = state.begun >= state.rounds;
});

setInterval(() => {
  half = (half + 1) * SHOWN < people ? half + 1 : 0;
  refresh();
}, 10_000);

const link = await api("GET /api/evenings/{evening_id}/link", { params });
if (link?.url) fill(byId("scan"), say("evening.scan"), qr(link.qr), el("small", {}, link.url));
