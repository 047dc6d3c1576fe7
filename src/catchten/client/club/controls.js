// What an organiser can do on an evening's page.

import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { actions, button, linkButton, panel } from "../core/controls.js";
import { confirm } from "../core/dialogs.js";
import { chooseName } from "../core/name.js";
import { toast } from "../core/notices.js";
import { isolate, name, say } from "../core/words.js";

/** @import { Callbacks } from "../core/api.js" */
/** @import { EntryChange, EveningPlacing, EveningState } from "../core/types.js" */

/** @type {EveningPlacing | null} The first of a pair that is being made. */
let chosen = null;

/**
 * @param {EveningState} state
 * @param {() => unknown} refresh
 */
export function organising(state, refresh) {
  const { phase, begun, real_cards } = state;
  const params = { evening_id: state.id };

  /**
   * @param {string} key
   * @param {string} about
   * @param {() => Promise<unknown>} act
   */
  function asked(key, about, act) {
    const title = say(`evening.${key}`);
    const press = async () => {
      const unfinished = key === "end" && real_cards && state.tables_left > 0;
      const warning = unfinished ? ` ${name("evening.pads_open", state.tables_left)}` : "";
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
    /** @type {import("../core/types.js").Refusal | undefined} */
    let refusal;
    /** @type {import("../core/connection.js").Refused} */
    const refused = (one) => {
      refusal = one;
    };
    const options = { params, body: { name: typed, same_person }, ...callbacks, refused };
    if (await api("POST /api/evenings/{evening_id}/entries", options)) {
      toast(say("evening.added", { name: isolate(typed) }), "news");
      refresh();
      return true;
    }
    if (refusal?.code === "is_it_member") {
      const who = { name: isolate(`${refusal.fields.name}`) };
      const [title, question, yes] = ["is_it", "is_it_about", "it_is"].map((key) =>
        say(`evening.${key}`, who),
      );
      if (await confirm(title, question, yes)) return enter(typed, callbacks, true);
    }
    if (refusal) callbacks.refused?.(refusal);
    return false;
  };
  const add = () =>
    chooseName(say("evening.add"), "", enter, { action: say("evening.add_name"), many: true });

  const going = phase === "playing" || phase === "interval";
  return panel(
    "controls",
    say("evening.organise"),
    ["open", "interval"].includes(phase) &&
      begun < state.rounds &&
      button(say("evening.begin", { round: begun + 1 }), begin, { class: "primary big" }),
    actions(
      real_cards && begun < state.rounds && button(say("evening.add"), add),
      phase === "playing" &&
        asked("end_round", `end_round_about.${real_cards ? "real" : "screens"}`, endRound),
      phase !== "ended" && linkButton(say("evening.change"), `e/${state.id}/change`),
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
  };
  /** @type {(text: string, act: () => unknown) => import("../core/render.js").View} */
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
