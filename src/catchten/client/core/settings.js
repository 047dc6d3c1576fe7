// The dialog of settings, and those that change how every page looks.

import { drawing } from "../cards/cards.js";
import { facePicker } from "../cards/portrait.js";
import { checkbox, chips } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { courts, prefer, prefs } from "./prefs.js";
import { el, mount, redraw } from "./render.js";
import { voice } from "./speech.js";
import { say } from "./words.js";

/** @param {"large_print" | "confirm_play" | "auto_play" | "sound" | "speech" | "four_colours" | "tracker"} key */
const toggle = (key) => checkbox(say(`prefs.${key}`), prefs[key], (on) => prefer({ [key]: on }));

const view = () =>
  el(
    "div",
    { class: "stack" },
    toggle("large_print"),
    toggle("four_colours"),
    toggle("sound"),
    voice() && toggle("speech"),
    facePicker(prefs.name, prefs.face, (face) => prefer({ face })),
    chips(
      say("prefs.speed"),
      ["slow", "normal", "fast"].map((speed) => [speed, say(`prefs.speeds.${speed}`)]),
      prefs.speed,
      (speed) => prefer({ speed }),
    ),
    chips(
      say("prefs.indices"),
      ["JQK", "FDR"].map((letters) => [letters, [...letters].join(" ")]),
      courts(),
      (letters) => prefer({ courts: letters }),
    ),
    toggle("tracker"),
    toggle("confirm_play"),
    toggle("auto_play"),
  );

export const openSettings = () => openDialog("prefs", say("page.settings"), view);

function restyle() {
  document.body.classList.toggle("four-colour", prefs.four_colours);
  document.documentElement.classList.toggle("large-print", prefs.large_print);
  redraw();
}
addEventListener("prefs", restyle);
restyle();

// The cards that came with the page follow the settings too.
for (const card of document.querySelectorAll(".card[data-card]")) {
  mount(card, () => drawing(card.getAttribute("data-card") ?? ""));
}
