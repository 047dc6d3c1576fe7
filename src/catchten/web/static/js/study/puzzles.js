// Tick the puzzles that are solved, and point to that of the player's own day.

import { byId, el } from "../dom.js";
import "../page.js";
import { prefs } from "../prefs.js";
import { say } from "../words.js";

for (const link of document.querySelectorAll("a[data-puzzle]")) {
  if (!prefs.solved.includes(link.getAttribute("data-puzzle") ?? "")) continue;
  link.classList.add("solved");
  link.append(el("span", { role: "img", "aria-label": say("puzzle.solved") }, "✓"));
}

const now = new Date();
const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
byId("today").setAttribute("href", `puzzles/today?day=${day}`);
