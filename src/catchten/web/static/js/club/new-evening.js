// The form for a new evening. It opens as it was last left, since a club's evenings are alike.

import { api } from "../api.js";
import { byId, chips, el, fill, go } from "../dom.js";
import "../page.js";
import { chooseSetup, summary } from "../setup.js";
import { Draft } from "../storage.js";
import { given, say } from "../words.js";

const usual = {
  name: "",
  setup: { ...given.setup, sides: 2, timer: 30 },
  rounds: 4,
  deals: 4,
  minutes: 20,
  real_cards: false,
  fixed_pairs: false,
  automatic: true,
};
/** @type {Draft<typeof usual>} */
const draft = new Draft("evening");
const form = { ...usual, ...draft.get() };
const inPairs = () => form.setup.players === 2 * form.setup.sides;

/** @param {Partial<typeof usual>} changes */
function change(changes) {
  draft.set(Object.assign(form, changes));
  draw();
}

/**
 * @param {"real_cards" | "fixed_pairs" | "automatic"} key
 * @param {string[]} words For the legend, for false and for true.
 */
function choice(key, ...words) {
  const [legend, no, yes] = words.map((word) => say(`evening.${word}`));
  /** @type {[boolean, string][]} */
  const both = [
    [false, no],
    [true, yes],
  ];
  // With real cards people change seats, which takes its own time.
  return chips(legend, both, form[key], (value) =>
    change({ [key]: value, ...(key === "real_cards" && { automatic: !value }) }),
  );
}

function draw() {
  const { setup, real_cards } = form;
  fill(
    byId("cards"),
    choice("real_cards", "cards", "on_screens", "real_cards"),
    el("small", {}, say(`evening.about.${real_cards ? "real" : "screens"}`)),
  );
  byId("summary").textContent = summary(real_cards ? { ...setup, timer: 0 } : setup, {
    bots: !real_cards,
  });
  fill(
    byId("choices"),
    inPairs() && choice("fixed_pairs", "partners", "drawn", "fixed"),
    choice("automatic", "next", "manual", "automatic"),
  );
}
draw();

for (const key of /** @type {const} */ (["name", "rounds", "deals", "minutes"])) {
  const input = /** @type {HTMLInputElement} */ (byId(key));
  input.value ||= `${form[key]}`; // it may have been typed in while the script was loading
  const take = () => {
    if (input.validity.valid) change({ [key]: key === "name" ? input.value : input.valueAsNumber });
  };
  input.addEventListener("input", take);
  take();
}

byId("change").addEventListener("click", async () => {
  const online = !form.real_cards;
  const setup = await chooseSetup(form.setup, { bots: online, timer: online, target: false });
  if (setup) change({ setup });
});

byId("new-evening").addEventListener("submit", async (event) => {
  event.preventDefault();
  const setup = form.real_cards ? { ...form.setup, timer: 0 } : form.setup;
  const body = { ...form, setup, fixed_pairs: form.fixed_pairs && inPairs() };
  const made = await api("POST /api/evenings", { body });
  if (!made) return;
  draft.set({ ...form, name: "" });
  go(`e/${made.id}`);
});
