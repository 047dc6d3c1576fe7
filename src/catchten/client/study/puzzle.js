import { api } from "../core/api.js";
import { byId, el, fill } from "../core/dom.js";
import "../core/page.js";
import { prefs } from "../core/prefs.js";
import { join, name, number, say } from "../core/words.js";
import { analysisLink, drawBoard, earlierTricks } from "./board.js";
import { showMe } from "./example.js";

/** @import { Study } from "../core/types.js" */

const params = { puzzle_id: byId("puzzle").dataset.puzzle ?? "" };

/**
 * @param {Study} study
 * @param {string | null} chosen Null to be shown the answer.
 */
async function answer(study, chosen) {
  const tried = await api("POST /api/puzzles/{puzzle_id}/try", { params, body: { card: chosen } });
  if (!tried) return;
  const good = Object.keys(tried.answers);
  const card = chosen ?? good[0];
  const right = good.includes(card);
  const others = good.filter((other) => other !== card).map((other) => name("card", other));
  const gain = tried.to_win
    ? say("puzzle.gain_game", { n: Math.round(100 * tried.gain), card: tried.obvious })
    : say("puzzle.gain", { n: number(tried.gain), card: tried.obvious });
  const mark = right ? say("review.right") : say("puzzle.wrong", { card: good[0] });
  fill(
    byId("comment"),
    el("b", {}, name("card", card), chosen ? `: ${mark}` : "."),
    el("p", {}, right ? `${tried.answers[card]} ${gain}` : tried.wrong[card]),
    right && others.length > 0 && el("p", {}, say("puzzle.also", { cards: join(others) })),
    right !== tried.solved &&
      el("small", {}, say(tried.solved ? "puzzle.was_solved" : "puzzle.was_missed")),
  );
  const marks = right ? { [card]: "better" } : { [good[0]]: "better", [card]: "chosen" };
  drawBoard(study, study.frames[0], { choose: (one) => answer(study, one), secret: true, marks });
  const { deal } = study.frames[0];
  const played = [...study.tricks, deal.trick].flatMap((trick) => trick?.plays ?? []);
  fill(
    byId("actions"),
    showMe(() => api("GET /api/puzzles/{puzzle_id}/example", { params: { ...params, card } })),
    analysisLink(study, played.length),
  );
  byId("next").classList.add("primary");
  byId("comment").parentElement?.scrollIntoView({ block: "nearest" });
  if (right) byId("next").focus();
}

const study = await api("GET /api/puzzles/{puzzle_id}", { params });
if (study) {
  const [frame] = study.frames;
  const earlier = earlierTricks(study, frame);
  drawBoard(study, frame, { choose: (card) => answer(study, card), secret: true });
  fill(
    byId("task"),
    say(study.totals?.some(Boolean) ? "puzzle.task_game" : "puzzle.task", {
      name: study.names[frame.deal.turn ?? 0],
    }),
  );
  if (prefs.missed.includes(params.puzzle_id)) fill(byId("comment"), say("puzzle.was_missed"));
  else if (prefs.solved.includes(params.puzzle_id)) fill(byId("comment"), say("puzzle.was_solved"));
  earlier?.classList.add("panel");
  earlier?.setAttribute("open", "");
  fill(byId("earlier"), earlier);
  byId("answer").addEventListener("click", () => answer(study, null));
}
