import { api } from "../api.js";
import { byId, el, fill } from "../dom.js";
import "../page.js";
import { prefer, prefs } from "../prefs.js";
import { join, name, number, say } from "../words.js";
import { drawBoard, earlierTricks } from "./board.js";

const id = byId("puzzle").dataset.puzzle ?? "";
const params = { puzzle_id: id };

/** @param {string | null} chosen Null to be shown the answer. */
async function answer(chosen) {
  const solution = await api("GET /api/puzzles/{puzzle_id}/solution", { params });
  if (!solution) return;
  byId("comment").parentElement?.scrollIntoView({ block: "nearest" });
  const good = Object.keys(solution.answers);
  const card = chosen ?? good[0];
  const mark = chosen && say(good.includes(card) ? "review.right" : "review.wrong");
  const verdict = el("b", {}, name("card", card), mark ? `: ${mark}` : ".");
  if (!good.includes(card)) return fill(byId("comment"), verdict);

  const others = good.filter((other) => other !== card).map((other) => name("card", other));
  fill(
    byId("comment"),
    verdict,
    el(
      "p",
      {},
      solution.answers[card],
      " ",
      say("puzzle.gain", { n: number(solution.gain), card: solution.obvious }),
    ),
    others.length > 0 && el("p", {}, say("puzzle.also", { cards: join(others) })),
  );
  byId("answer").hidden = true;
  byId("next").classList.add("primary");
  byId("next").focus();
  if (chosen) prefer({ solved: [...new Set([...prefs.solved, id])] });
}

const study = await api("GET /api/puzzles/{puzzle_id}", { params });
if (study) {
  const [frame] = study.frames;
  const earlier = earlierTricks(study, frame);
  drawBoard(study, frame, answer);
  fill(byId("task"), say("puzzle.task", { name: study.names[frame.deal.turn ?? 0] }));
  earlier?.classList.add("panel");
  earlier?.setAttribute("open", "");
  fill(byId("earlier"), earlier);
  byId("answer").addEventListener("click", () => answer(null));
}
