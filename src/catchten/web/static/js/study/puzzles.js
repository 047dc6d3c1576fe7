// Tick the puzzles that were solved in this browser.

import { el } from "../dom.js";
import "../page.js";
import { prefs } from "../prefs.js";
import { say } from "../words.js";

for (const link of document.querySelectorAll("a[data-puzzle]")) {
  if (!prefs.solved.includes(link.getAttribute("data-puzzle") ?? "")) continue;
  link.classList.add("solved");
  link.append(el("span", { role: "img", "aria-label": say("puzzle.solved") }, "✓"));
}
