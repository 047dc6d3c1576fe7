// A drill: a deal is shown trick by trick, and then stopped for a question.

import { shortName } from "../cards/cards.js";
import { hash, setAddress } from "../core/address.js";
import { api } from "../core/api.js";
import { button, linkButton, scrolling } from "../core/controls.js";
import { about } from "../core/page.js";
import { markDone } from "../core/prefs.js";
import { remote } from "../core/remote.js";
import { el, mount } from "../core/render.js";
import { name, say } from "../core/words.js";
import { Board, failure, sightOf } from "../study/board.js";
import { section, trickTable } from "../table/record.js";
import { exercise } from "./exercise.js";

/** @import { Drill } from "../core/types.js" */

const kind = about.kind ?? "";
const practice = exercise(`drill.${kind}`);
const board = new Board();
const drills = remote((/** @type {number} */ number) =>
  api("GET /api/drills/{kind}/{number}", { params: { kind, number } }),
);
let number = 0;
/** The tricks that have been shown. One more than there are is the question. */
let shown = 0;
/** @type {string | null} */
let answer = null;
let run = 0; // of right answers

/** @param {number} wanted It stands in the address, so that a reload keeps the deal. */
function begin(wanted = Math.floor(Math.random() * 1e9)) {
  [number, shown, answer] = [wanted, 0, null];
  setAddress(`${location.pathname}${location.search}#${number}`);
}

/**
 * @param {Drill} drill
 * @param {string} option
 */
function label({ study }, option) {
  if (kind === "trumps_out") return option;
  return kind === "highest" ? shortName(option) : study.players[Number(option)].name;
}

/** @param {Drill} drill */
function question(drill) {
  const options = drill.options.map((option) => {
    const onclick = () => {
      answer = option;
      run = option === drill.answer ? run + 1 : 0;
      markDone(`drill.${kind}`, run > 0);
    };
    const words = kind === "highest" && { "aria-label": name("card", option) };
    return el(
      "button",
      { type: "button", "data-key": option, onclick, ...words },
      label(drill, option),
    );
  });
  return [
    el("b", { id: "task" }, say(`drill.ask.${kind}`, { suit: drill.suit })),
    el("div", { id: "choices", class: "choices" }, options),
  ];
}

/** @param {Drill} drill */
function explained(drill) {
  const { study, suit, proof } = drill;
  const right = answer === drill.answer;
  const inSuit = (/** @type {string} */ code) => code[1] === suit;
  const held = study.frames[study.frames.length - 1].hands[0].filter(inSuit).length;
  const gone = study.tricks.flatMap(({ plays }) => plays).filter(([, code]) => inSuit(code)).length;
  const who = study.players[Number(drill.answer)]?.name ?? "";
  const fields = { suit, held, gone, n: drill.answer, name: who };
  const mark = right ? say("drill.right") : say("drill.wrong");
  return [
    el(
      "p",
      {},
      el("b", { class: right ? "grade good" : "grade mistake" }, mark),
      " ",
      say(`drill.why.${kind}`, kind === "highest" ? { card: drill.answer } : fields),
      !practice && run > 1 && ` ${say("drill.run", { n: run })}`,
    ),
    scrolling(trickTable(sightOf(study, 0), study.tricks, proof)),
  ];
}

/** @param {Drill} drill */
function controls({ study }) {
  const onward = { id: "next", class: "button primary", key: "next", "data-repeat": true };
  if (answer !== null) {
    if (practice) return practice.onward({ ...onward, key: "on" });
    return button(say("drill.another"), () => begin(), { ...onward, key: "on" });
  }
  const words = say(
    shown === study.tricks.length ? "drill.stop" : shown ? "drill.on" : "drill.begin",
  );
  const onclick = (/** @type {MouseEvent} */ { detail }) => {
    if (detail < 2) shown++; // a double tap must not skip a trick, since there is no way back
  };
  return (
    shown <= study.tricks.length && el("button", { ...onward, type: "button", onclick }, words)
  );
}

function view() {
  const drill = drills(number);
  if (!drill) {
    const waiting = drill === null ? failure(() => drills.renew()) : say("challenge.dealing");
    return el("div", { class: "column panel stack", role: "status" }, waiting);
  }
  const { study } = drill;
  const asking = shown > study.tricks.length;
  const watch = el("p", { id: "task" }, say(`drill.watch.${kind}`));
  return board.view({
    study: answer === null ? { ...study, tricks: [] } : study, // looking back would be no drill
    frame: study.frames[Math.min(shown, study.tricks.length)],
    seat: 0,
    title: practice?.title ?? name("drill.title", kind),
    fresh: asking,
    marks: answer !== null && kind === "highest" ? { [drill.answer]: "better" } : {},
    tip: answer !== null ? explained(drill) : asking ? question(drill) : watch,
    controls: controls(drill),
    panels: section(false, linkButton(say("path.title"), "path")),
  });
}

begin(/^\d{1,9}$/.test(hash()) ? Number(hash()) : undefined);
mount("page", view);
