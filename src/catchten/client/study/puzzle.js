// One puzzle. Only the first card that is tapped counts.

import { api } from "../core/api.js";
import { actions, button, linkButton } from "../core/controls.js";
import { about } from "../core/page.js";
import { prefs } from "../core/prefs.js";
import { remote } from "../core/remote.js";
import { el, mount, redraw } from "../core/render.js";
import { Draft } from "../core/storage.js";
import { join, name, number, say } from "../core/words.js";
import { exercise } from "../path/exercise.js";
import { section } from "../table/record.js";
import { analysisLink, Board, failure, openEarlier, sightOf } from "./board.js";
import { showMe } from "./example.js";
import { reason } from "./reason.js";

/** @import { Tried } from "../core/types.js" */

const params = { puzzle_id: about.puzzle ?? "" };
const theme = new URLSearchParams(location.search).get("theme");
const next = `puzzles/next?${new URLSearchParams({ after: params.puzzle_id, ...(theme && { theme }) })}`;
const practice = exercise(params.puzzle_id);
const board = new Board();
const position = remote(() => api("GET /api/puzzles/{puzzle_id}", { params }));
/** @type {Draft<{card: string | null}>} The first try, until the server has it. */
const unsent = new Draft(`puzzle.${params.puzzle_id}`);
/** @type {{card: string | null} | undefined} Its card is null if the answer was asked for. */
let chosen;
/** @type {Tried | null} */
let tried = null;

/** @param {string | null} card */
async function choose(card) {
  if (chosen && !tried) return;
  chosen = { card };
  if (tried) return;
  unsent.set(chosen);
  tried = await api("POST /api/puzzles/{puzzle_id}/try", { params, body: chosen });
  unsent.clear();
  if (!tried) chosen = undefined;
  redraw();
  if (tried?.solved) document.getElementById("next")?.focus();
}

/**
 * @param {Tried} solution
 * @param {string} card
 */
function explained({ answers, wrong, gain, obvious, to_win, solved, rating, change }, card) {
  const good = Object.keys(answers);
  const right = good.includes(card);
  const others = good.filter((other) => other !== card).map((other) => name("card", other));
  const worth = to_win
    ? say("puzzle.gain_game", { n: Math.round(100 * gain), card: obvious })
    : say("puzzle.gain", { n: number(gain), card: obvious });
  const mark = right ? say("review.right") : say("puzzle.wrong", { card: good[0] });
  const said = right ? answers[card] : wrong[card];
  // An example of a rule is explained by the rule, and the coach's own words are a tap further.
  const words = about.advice
    ? { reason: about.advice, figures: `${said.reason} ${said.figures}`, chapter: null }
    : said;
  const grade = { class: right ? "grade good" : "grade mistake" };
  return [
    el("b", grade, name("card", card), chosen?.card ? `: ${mark}` : "."),
    el(
      "p",
      {},
      about.rule && el("b", {}, `${about.rule}. `),
      reason(words, right && gain ? worth : ""),
    ),
    right && others.length > 0 && el("p", {}, say("puzzle.also", { cards: join(others) })),
    chosen?.card &&
      right !== solved &&
      el("small", {}, say(solved ? "puzzle.was_solved" : "puzzle.was_missed")),
    !practice &&
      change !== 0 &&
      el(
        "small",
        { id: "rating" },
        say("puzzle.rated", { rating, change: `${change > 0 ? "+" : "−"}${Math.abs(change)}` }),
      ),
  ];
}

/** @param {import("../core/types.js").Study} study */
function task(study) {
  const nearTarget = Boolean(study.totals?.some(Boolean));
  const tricks = study.tricks.slice(0, study.frames[0].deal.tricks_done);
  const look = () => openEarlier(sightOf(study, study.you ?? 0), tricks);
  const id = params.puzzle_id;
  const before = prefs.missed.includes(id) ? "missed" : prefs.solved.includes(id) && "solved";
  return [
    el("b", { id: "task" }, say(nearTarget ? "puzzle.task_game" : "puzzle.task")),
    tricks.length > 1 && el("p", {}, button(say("puzzle.look_back"), look, { class: "inline" })),
    before && el("small", {}, say(`puzzle.was_${before}`)),
  ];
}

function view() {
  const study = position();
  if (!study)
    return (
      study === null &&
      el(
        "div",
        { class: "column panel stack" },
        failure(() => position.renew()),
      )
    );
  const [frame] = study.frames;
  const seat = frame.deal.turn ?? 0;
  const [best = ""] = Object.keys(tried?.answers ?? {});
  const card = chosen?.card ?? best;
  const right = tried && card in tried.answers;
  const played = [...study.tricks, frame.deal.trick].flatMap((trick) => trick?.plays ?? []);
  const example = () =>
    api("GET /api/puzzles/{puzzle_id}/example", { params: { ...params, card } });
  const onward = { id: "next", class: tried ? "button primary" : "button" };
  return board.view({
    study,
    frame,
    seat,
    title: practice?.title ?? about.title ?? "",
    fresh: true,
    marks: !tried
      ? { [card]: "chosen" }
      : right
        ? { [card]: "better" }
        : { [best]: "better", [card]: "worse" },
    choose,
    tip: tried ? explained(tried, card) : task(study),
    controls: [
      tried ? showMe(example) : button(say("review.answer"), () => choose(null), { id: "answer" }),
      practice ? practice.onward(onward) : linkButton(say("puzzle.next"), next, onward),
    ],
    panels: section(
      false,
      actions(
        practice ? linkButton(say("path.title"), "path") : linkButton(say("puzzle.all"), "puzzles"),
        tried && analysisLink(study, played.length, seat),
      ),
    ),
  });
}

mount("page", view);
const first = unsent.get();
if (first) choose(first.card);
