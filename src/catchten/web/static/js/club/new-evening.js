// The form that makes or changes an evening. For a new one it opens as it was last left, since a
// club's evenings are alike.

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
/** @type {(typeof usual & {id: string, begun: number}) | null} The one that is being changed. */
const evening = JSON.parse(byId("new-evening").dataset.evening ?? "null");
/** @type {Draft<Partial<typeof usual>>} */
const draft = new Draft(evening ? `evening.${evening.id}` : "evening");
const keys = /** @type {(keyof typeof usual)[]} */ (Object.keys(usual));
const stored = Object.fromEntries(evening ? keys.map((key) => [key, evening[key]]) : []);
const form = { ...usual, ...stored, ...draft.get() };
const inPairs = () => form.setup.players === 2 * form.setup.sides;

/** Only this is sent, so that what another organiser has changed meanwhile stays. */
const changed = () =>
  Object.fromEntries(
    keys.filter((key) => form[key] !== stored[key]).map((key) => [key, form[key]]),
  );

/** @param {Partial<typeof usual>} changes */
function change(changes) {
  Object.assign(form, changes);
  draft.set(evening ? changed() : form);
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
  byId("cards").hidden = byId("change").hidden = Boolean(evening?.begun);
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
    inPairs() && !evening?.begun && choice("fixed_pairs", "partners", "drawn", "fixed"),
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
  if (evening) {
    const table = evening.begun ? {} : { setup, fixed_pairs: body.fixed_pairs };
    const options = { params: { evening_id: evening.id }, body: { ...changed(), ...table } };
    if (!(await api("POST /api/evenings/{evening_id}", options))) return;
    draft.clear();
    return go(`e/${evening.id}`, "replace");
  }
  const made = await api("POST /api/evenings", { body });
  if (!made) return;
  draft.set({ ...form, name: "" });
  go(`e/${made.id}`);
});
