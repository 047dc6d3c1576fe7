// The form that makes or changes an evening. For a new one it opens as it was last left, since a
// club's evenings are alike.

import { api } from "../core/api.js";
import { byId, chips, el, fill, go } from "../core/dom.js";
import { toast } from "../core/notices.js";
import "../core/page.js";
import { chooseSetup, summary } from "../core/setup.js";
import { Draft } from "../core/storage.js";
import { constants, say } from "../core/words.js";

const usual = {
  name: "",
  setup: { ...constants.setup, sides: 2, timer: 30 },
  rounds: 4,
  deals: 4,
  minutes: 20,
  real_cards: false,
  fixed_pairs: false,
  automatic: true,
};
/** @type {(typeof usual & {id: string, begun: number}) | null} The one that is being changed. */
const evening = JSON.parse(byId("new-evening").dataset.evening ?? "null");
/** @type {Draft<Partial<typeof usual> & {from?: string}>} `from` is the evening as it then was. */
const draft = new Draft(evening ? `evening.${evening.id}` : "evening");
const keys = /** @type {(keyof typeof usual)[]} */ (Object.keys(usual));
const stored = Object.fromEntries(evening ? keys.map((key) => [key, evening[key]]) : []);
const origin = JSON.stringify(stored);
const { from, ...drafted } = draft.get() ?? {};
const form = { ...usual, ...stored, ...((!evening || from === origin) && drafted) };
const inPairs = () => form.setup.players === 2 * form.setup.sides;
let locked = false;

/**
 * Only this is sent, so that what another organiser has changed meanwhile stays.
 * @param {typeof usual} values
 */
function changed(values) {
  const differing = keys.filter(
    (key) => JSON.stringify(values[key]) !== JSON.stringify(stored[key]),
  );
  return Object.fromEntries(differing.map((key) => [key, values[key]]));
}

/** @param {Partial<typeof usual>} changes */
function change(changes) {
  Object.assign(form, changes);
  draft.set(evening ? { ...changed(form), from: origin } : form);
  draw();
}

/** What the first round fixes goes back to how the evening has it, and leaves the form. */
function lock() {
  const { setup, real_cards, fixed_pairs, automatic } = evening ?? usual;
  locked = true;
  // The choice of cards had set `automatic` too.
  change({ setup, real_cards, fixed_pairs, ...(form.real_cards !== real_cards && { automatic }) });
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
  byId("cards").hidden = byId("change").hidden = locked;
  fill(
    byId("cards"),
    choice("real_cards", "cards", "on_screens", "real_cards"),
    el("small", {}, say(`evening.about.${real_cards ? "real" : "screens"}`)),
  );
  byId("summary").textContent = summary(real_cards ? { ...setup, timer: 0 } : setup, {
    bots: !real_cards,
    target: false,
  });
  fill(
    byId("choices"),
    inPairs() && !locked && choice("fixed_pairs", "partners", "drawn", "fixed"),
    choice("automatic", "next", "manual", "automatic"),
  );
}
if (evening?.begun) lock();
else draw();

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

function leave() {
  draft.clear();
  go(`e/${evening?.id}`, "replace");
}
if (evening) byId("cancel").addEventListener("click", leave);

byId("new-evening").addEventListener("submit", async (event) => {
  event.preventDefault();
  const setup = form.real_cards ? { ...form.setup, timer: 0 } : form.setup;
  const body = { ...form, setup, fixed_pairs: form.fixed_pairs && inPairs() };
  if (evening) {
    /** @type {import("../core/connection.js").Refused} */
    const refused = ({ code, message }) => {
      if (code === "evening_begun") lock();
      toast(message);
    };
    const params = { evening_id: evening.id };
    const options = { params, body: changed(locked ? form : body), refused };
    if (await api("POST /api/evenings/{evening_id}", options)) leave();
    return;
  }
  const made = await api("POST /api/evenings", { body });
  if (!made) return;
  draft.set({ ...form, name: "" });
  go(`e/${made.id}`);
});
