// The form that makes or changes an evening. For a new one it opens as it was last left, since a
// club's evenings are alike.

import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { bound, button, changeable, chips, numberField } from "../core/controls.js";
import { toast } from "../core/notices.js";
import { about } from "../core/page.js";
import { el, mount } from "../core/render.js";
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
const evening = JSON.parse(about.evening ?? "null");
/** @type {Record<"rounds" | "deals" | "minutes", number>} */
const limits = JSON.parse(about.limits ?? "");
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

async function changeSetup() {
  const online = !form.real_cards;
  const setup = await chooseSetup(form.setup, { bots: online, timer: online, target: false });
  if (setup) change({ setup });
}

function leave() {
  draft.clear();
  go(`e/${evening?.id}`, "replace");
}

async function onsubmit() {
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
}

function view() {
  const { setup, real_cards } = form;
  const table = summary(real_cards ? { ...setup, timer: 0 } : setup, {
    bots: !real_cards,
    target: false,
  });
  const named = { id: "name", maxlength: 60, placeholder: say("evening.title") };
  const numbers = /** @type {const} */ (["rounds", "deals", "minutes"]).map((key) => {
    const range = { id: key, min: (key === "rounds" && evening?.begun) || 1, max: limits[key] };
    return numberField(say(`evening.field.${key}`), form[key], (n) => change({ [key]: n }), range);
  });
  return el(
    "form",
    { class: "panel stack", autocomplete: "off", onsubmit },
    el(
      "label",
      { class: "stack tight" },
      say("evening.name"),
      el("input", { ...named, ...bound(form.name, (name) => change({ name })) }),
    ),
    !locked && [
      el(
        "div",
        { id: "cards", class: "stack" },
        choice("real_cards", "cards", "on_screens", "real_cards"),
        el("small", {}, say(`evening.about.${real_cards ? "real" : "screens"}`)),
      ),
      changeable(table, changeSetup),
    ],
    numbers,
    locked && el("small", {}, say("evening.from_next")),
    inPairs() && !locked && choice("fixed_pairs", "partners", "drawn", "fixed"),
    choice("automatic", "next", "manual", "automatic"),
    el("button", { class: "primary big" }, say(evening ? "organiser.save" : "evening.make")),
    evening && button(say("page.cancel"), leave),
  );
}

if (evening?.begun) lock();
mount("page", view);
