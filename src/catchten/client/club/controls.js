// What an organiser can do on an evening's page.

import { api } from "../core/api.js";
import { button, byId, el, go, refill } from "../core/dom.js";
import { chooseName } from "../core/name.js";
import { confirm, showFault, toast } from "../core/notices.js";
import { isolate, name, say } from "../core/words.js";

/** @import { Callbacks } from "../core/api.js" */
/** @import { EntryChange, EveningPlacing, EveningState } from "../core/types.js" */

/** @type {EveningPlacing | null} The first of a pair that is being made. */
let chosen = null;
/** @type {EveningState} */
let latest;

/**
 * @param {EveningState} state
 * @param {() => unknown} refresh
 */
export function drawControls(state, refresh) {
  latest = state;
  const { phase, begun, real_cards } = state;
  const params = { evening_id: state.id };
  byId("organising").hidden = !state.is_organiser;

  /**
   * @param {string} key
   * @param {string} about
   * @param {() => Promise<unknown>} act
   */
  function asked(key, about, act) {
    const title = say(`evening.${key}`);
    const press = async () => {
      const unfinished = key === "end" && real_cards && latest.tables_left > 0;
      const warning = unfinished ? ` ${name("evening.pads_open", latest.tables_left)}` : "";
      if (await confirm(title, say(`evening.${about}`) + warning)) act().then(refresh);
    };
    return button(title, press, { "data-key": `${key} ${begun}` });
  }
  const round = (/** @type {number} */ number) => ({ params: { ...params, number } });
  const begin = () =>
    api("POST /api/evenings/{evening_id}/rounds/{number}/begin", round(begun)).then(refresh);
  const endRound = () =>
    api("POST /api/evenings/{evening_id}/rounds/{number}/end", round(begun - 1));
  const end = () => api("POST /api/evenings/{evening_id}/end", { params });
  const remove = async () =>
    (await api("POST /api/evenings/{evening_id}/delete", { params })) &&
    new Promise(() => go("club"));
  /** @type {(name: string, callbacks: Callbacks, same_person?: boolean) => Promise<boolean>} */
  const enter = async (typed, callbacks, same_person = false) => {
    /** @param {import("../core/types.js").Refusal} refusal */
    const refused = async (refusal) => {
      const who = { name: isolate(`${refusal.fields.name}`) };
      const words = () =>
        ["is_it", "is_it_about", "it_is"].map((key) => say(`evening.${key}`, who));
      const [title, question, yes] = refusal.code === "is_it_member" ? words() : [];
      if (title && (await confirm(title, question, yes))) enter(typed, callbacks, true);
      else callbacks.refused?.(refusal);
    };
    const options = { params, body: { name: typed, same_person }, ...callbacks, refused };
    if (await api("POST /api/evenings/{evening_id}/entries", options)) {
      toast(say("evening.added", { name: isolate(typed) }), "news");
      showFault("name-fault");
      byId("ask-name").querySelector("form")?.reset();
      refresh();
    }
    return false; // the dialog stays open for the next name
  };
  const add = () => chooseName(say("evening.add"), "", enter, say("evening.add_name"));

  const going = phase === "playing" || phase === "interval";
  const next = { class: "primary big", "data-key": `begin ${begun}` };
  refill(
    byId("controls"),
    ["open", "interval"].includes(phase) &&
      begun < state.rounds &&
      button(say("evening.begin", { round: begun + 1 }), begin, next),
    el(
      "div",
      { class: "actions" },
      real_cards && begun < state.rounds && button(say("evening.add"), add, { "data-key": "add" }),
      phase === "playing" &&
        asked("end_round", `end_round_about.${real_cards ? "real" : "screens"}`, endRound),
      phase !== "ended" &&
        el("a", { class: "button", href: `e/${state.id}/change` }, say("evening.change")),
      going ? asked("end", "end_about", end) : asked("delete", "delete_about", remove),
    ),
  );
}

/**
 * Beside a name in the standings.
 * @param {EveningState} state
 * @param {EveningPlacing} one
 * @param {() => unknown} refresh
 */
export function entryControls(state, one, refresh) {
  if (!state.is_organiser || state.begun >= state.rounds || !one.name) return [];
  const params = { evening_id: state.id, member_id: one.member };
  /** @param {EntryChange} body */
  const change = (body) => () => {
    chosen = null;
    api("POST /api/evenings/{evening_id}/entries/{member_id}", { params, body }).then(refresh);
  };
  const choose = () => {
    chosen = chosen ? null : one;
    refresh();
  };
  /** @type {(text: string, act: () => unknown) => HTMLElement} */
  const control = (text, act) => button(text, act, { "data-key": `${one.member} ${text}` });
  if (!one.playing) return [control(say("evening.put_back"), change({ playing: true }))];
  const question = say("evening.take_out_about", { name: isolate(one.name) });
  const out = control(say("evening.take_out"), async () => {
    if (await confirm(say("evening.take_out"), question)) change({ playing: false })();
  });
  if (!state.fixed_pairs) return [out];
  if (one.partner) return [control(say("evening.split"), change({ partner: "" })), out];
  if (!chosen) return [control(say("evening.pair_up"), choose), out];
  if (chosen.member === one.member) return [control(say("page.cancel"), choose)];
  const text = say("evening.pair_with", { name: isolate(chosen.name) });
  return [control(text, change({ partner: chosen.member }))];
}
