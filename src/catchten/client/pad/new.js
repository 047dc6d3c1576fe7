// Names and sides for a new score pad.

import { api } from "../core/api.js";
import { byId, chips, el, fill, go } from "../core/dom.js";
import "../core/page.js";
import { prefer, prefs } from "../core/prefs.js";
import { chooseSetup, sideMark, summary } from "../core/setup.js";
import { Draft } from "../core/storage.js";
import { say } from "../core/words.js";

/** @type {Draft<{setup: import("../core/types.js").Setup, names?: string[], dealer?: number}>} */
const draft = new Draft("new-pad");
let {
  setup = { ...prefs.setup, timer: 0, hints: false },
  names = [...prefs.pad_names],
  dealer = 0,
} = draft.get() ?? {};
const keep = () => draft.set({ setup, names, dealer });

const seats = () => [...Array(setup.players).keys()];
const label = (/** @type {number} */ seat) => say("table.player", { number: seat + 1 });

function drawDealer() {
  /** @type {[number, string][]} */
  const choices = seats().map((seat) => [seat, names[seat] || label(seat)]);
  const choose = (/** @type {number} */ seat) => {
    dealer = seat;
    keep();
  };
  fill(byId("dealer"), chips(say("pad.first_dealer"), choices, dealer, choose));
}

function draw() {
  dealer %= setup.players;
  byId("summary").textContent = summary(setup, { bots: false });
  const fields = seats().map((seat) => {
    const input = el("input", {
      required: true,
      maxlength: 24,
      size: 12,
      value: names[seat] ?? "",
    });
    input.addEventListener("input", () => {
      names[seat] = input.value;
      keep();
      drawDealer();
    });
    return el("label", { class: "field" }, sideMark(setup, seat % setup.sides), label(seat), input);
  });
  const paired = setup.sides < setup.players && el("small", {}, say("legend.partners"));
  fill(byId("names"), ...fields, paired);
  drawDealer();
}

byId("change").addEventListener("click", async () => {
  setup = (await chooseSetup(setup, { bots: false })) ?? setup;
  keep();
  draw();
});

byId("new-pad").addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = { setup, names: names.slice(0, setup.players), dealer };
  const pad = await api("POST /api/pads", { body });
  if (!pad) return;
  prefer({ pad_names: body.names });
  draft.set({ setup }); // the next pad is likely to be of the same table
  go(`t/${pad.id}`);
});

draw();
