// The player's settings and tried puzzles. The server has them; the browser keeps a copy, with
// the changes that the server has yet to take.

import { api } from "./api.js";
import { clearDrafts, Draft, read, write } from "./storage.js";
import { constants, say } from "./words.js";

/** @import { Profile, Settings, Setup } from "./types.js" */

const KEY = "catchten";
const usual = {
  speed: "normal",
  confirm_play: false,
  auto_play: false,
  sound: true,
  four_colours: false,
  /** The Jack, Queen and King's letters; empty to follow the language. */
  courts: "",
  tracker: false,
  large_print: false,
  speech: false,
  face: /** @type {Face} */ (""),
  name: "",
  public_name: "",
  /** @type {string[]} */
  pad_names: [],
  /** @type {string[]} */
  solved: [],
  /** @type {string[]} */
  missed: [],
  /** Gentler bots than the API's, until the coach suggests moving up. */
  setup: { ...constants.setup, level: "casual" },
};

/** @typedef {NonNullable<Settings["face"]>} Face */
/** @typedef {Partial<Omit<typeof usual, "setup">> & {setup?: Partial<Setup>}} Values */
/** @typedef {{id: string | null, saved: Values, unsent: Values}} Kept */

export const prefs = { ...usual };

/** @returns {Kept} */
function kept() {
  return read(KEY) ?? { id: null, saved: {}, unsent: {} };
}

/** Convert the first stored form, which had the values alone and the score pad's draft. */
function migrate() {
  const found = read(KEY);
  if (!found || found.unsent) return;
  const { padNames = [], draft, setup, four, auto, confirm, ...same } = found;
  const rest = { ...same, four_colours: four, auto_play: auto, confirm_play: confirm };
  if (draft) new Draft(`pad.${draft.table}.${draft.deal}`).set({ ...draft, seq: 0 });
  const unsent = Object.fromEntries(
    Object.entries(rest).filter(([key, value]) => key in usual && value !== undefined),
  );
  if (padNames.length) unsent.pad_names = padNames.map((/** @type {string?} */ name) => name ?? "");
  if (setup) unsent.setup = { ...usual.setup, ...setup };
  write(KEY, { id: null, saved: {}, unsent });
}

/** @param {Kept} state */
function keep(state) {
  write(KEY, state);
  refresh();
}

function refresh() {
  const { saved, unsent } = kept();
  const [solved, missed] = /** @type {const} */ (["solved", "missed"]).map((list) => [
    ...new Set([...(saved[list] ?? []), ...(unsent[list] ?? [])]),
  ]);
  const chosen = { ...saved.setup, ...unsent.setup };
  // In pairs the levels differ more, and a side seldom scores nothing.
  const setup = { ...usual.setup, ...("players" in chosen ? {} : { sides: 2 }), ...chosen };
  const before = JSON.stringify(prefs);
  Object.assign(prefs, usual, saved, unsent, { solved, missed, setup });
  if (JSON.stringify(prefs) !== before) dispatchEvent(new Event("prefs"));
}

/** @param {Profile} profile */
const valuesOf = ({ settings, solved, missed }) => ({ ...settings, solved, missed });

let sending = false;

async function send() {
  if (sending) return;
  sending = true;
  for (let sent = kept().unsent; Object.keys(sent).length; sent = kept().unsent) {
    const { solved, missed, ...settings } = sent;
    const body = { settings: /** @type {Settings} */ (settings), solved, missed };
    const profile = await api("POST /api/me/profile", { body, quiet: true });
    if (!profile) break; // the changes hold in this browser, and the next page tries again
    const unsent = Object.entries(kept().unsent).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(sent, key)),
    );
    keep({ id: profile.id, saved: valuesOf(profile), unsent: Object.fromEntries(unsent) });
  }
  sending = false;
}

/** @param {Values} changes Of the setup too, only the keys that change. */
export function prefer(changes) {
  const state = kept();
  const setup = changes.setup && { setup: { ...state.unsent.setup, ...changes.setup } };
  keep({ ...state, unsent: { ...state.unsent, ...changes, ...setup } });
  send();
}

/** @param {string} mark A step of the path, which is kept among the puzzles that were tried. */
export function markDone(mark, right = true) {
  const list = right ? "solved" : "missed";
  if ([...prefs.solved, ...prefs.missed].includes(mark)) return;
  prefer({ [list]: [...(kept().unsent[list] ?? []), mark] });
}

/** Leave nothing of the player in this browser. */
export function forget() {
  keep({ id: null, saved: {}, unsent: {} });
  clearDrafts();
}

export function courts() {
  return prefs.courts || say("language.courts");
}

/**
 * A time at normal speed, in milliseconds, at the speed that the player chose.
 * @param {number} normal
 */
export function paced(normal) {
  return normal * ({ slow: 1.7, fast: 0.5 }[prefs.speed] ?? 1);
}

migrate();
/** @type {Profile | null} An error page has none. */
const served = JSON.parse(document.getElementById("profile")?.textContent ?? "null");
if (served) {
  if (kept().id && !served.id) forget(); // signed out, or erased, from another device
  keep({ ...kept(), id: served.id, saved: valuesOf(served) });
  send();
} else refresh();
addEventListener("storage", refresh);
