// Mark the puzzles that were tried, and point to that of the player's own day.

import { byId, el } from "../core/dom.js";
import "../core/page.js";
import { prefs } from "../core/prefs.js";
import { say } from "../core/words.js";

for (const theme of document.querySelectorAll("details:has(a[data-puzzle])")) {
  const links = theme.querySelectorAll("a[data-puzzle]");
  for (const link of links) {
    const id = link.getAttribute("data-puzzle") ?? "";
    const result = prefs.missed.includes(id) ? "missed" : prefs.solved.includes(id) && "solved";
    if (!result) continue;
    link.classList.add(result);
    const sign = result === "solved" ? "✓" : "✗";
    link.append(el("span", { role: "img", "aria-label": say(`puzzle.${result}`) }, sign));
  }
  const count = { n: theme.querySelectorAll(".solved").length, all: links.length };
  theme.querySelector("summary")?.append(" ", el("small", {}, say("puzzle.count", count)));
}

const now = new Date();
const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
byId("today").setAttribute("href", `puzzles/today?day=${day}`);
