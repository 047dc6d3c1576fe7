// Point to the puzzle of the player's own day.

import { linkButton } from "../core/controls.js";
import "../core/page.js";
import { mount } from "../core/render.js";
import { say } from "../core/words.js";

const now = new Date();
const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
mount("page", () => linkButton(say("puzzle.today"), `puzzles/today?day=${day}`, { id: "today" }));
