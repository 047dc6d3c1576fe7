// Names and sides for a new score pad.

import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { bound, changeable, chips } from "../core/controls.js";
import "../core/page.js";
import { prefer, prefs } from "../core/prefs.js";
import { el, mount } from "../core/render.js";
import { chooseSetup, sideMark, summary } from "../core/setup.js";
import { Draft } from "../core/storage.js";
import { constants, say } from "../core/words.js";

const usual = {
  setup: { ...prefs.setup, timer: 0, hints: false, target: constants.setup.target },
  names: prefs.pad_names,
  dealer: 0,
};
/** @type {Draft<Partial<typeof usual>>} */
const draft = new Draft("new-pad");
const form = { ...usual, ...draft.get() };

/** @param {Partial<typeof usual>} changes */
function change(changes) {
  Object.assign(form, changes);
  form.dealer %= form.setup.players;
  draft.set(form);
}

const names = () => Array.from({ length: form.setup.players }, (_, seat) => form.names[seat] ?? "");

async function changeSetup() {
  const setup = await chooseSetup(form.setup, { bots: false });
  if (setup) change({ setup });
}

async function onsubmit() {
  const body = { ...form, names: names() };
  const pad = await api("POST /api/pads", { body });
  if (!pad) return;
  prefer({ pad_names: body.names });
  draft.set({ setup: form.setup }); // the next pad is likely to be of the same table
  go(`t/${pad.id}`);
}

mount("page", () => {
  const { setup, dealer } = form;
  const label = (/** @type {number} */ seat) => say("table.player", { number: seat + 1 });
  const fields = names().map((name, seat) => {
    const rename = (/** @type {string} */ typed) =>
      change({ names: Object.assign([...form.names], names(), { [seat]: typed }) });
    const input = el("input", { required: true, maxlength: 24, size: 12, ...bound(name, rename) });
    return el("label", { class: "field" }, sideMark(setup, seat % setup.sides), label(seat), input);
  });
  /** @type {[number, string][]} */
  const dealers = names().map((name, seat) => [seat, name || label(seat)]);
  return el(
    "form",
    { class: "panel stack", onsubmit },
    changeable(summary(setup, { bots: false }), changeSetup),
    el("h2", {}, say("pad.names")),
    el("div", { id: "names", class: "stack" }, fields),
    setup.sides < setup.players && el("small", {}, say("legend.partners")),
    chips(say("pad.first_dealer"), dealers, dealer, (seat) => change({ dealer: seat })),
    el("button", { class: "primary big" }, say("pad.start")),
  );
});
