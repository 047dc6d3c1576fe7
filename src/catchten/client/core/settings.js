// The dialog of settings.

import { restyle } from "../cards/cards.js";
import { byId, chips, el, fill } from "./dom.js";
import { courts, prefer, prefs } from "./prefs.js";
import { say } from "./words.js";

/** @param {"confirm_play" | "auto_play" | "sound" | "four_colours" | "tracker"} key */
function toggle(key) {
  const box = el("input", { type: "checkbox", checked: prefs[key], "data-key": key });
  box.addEventListener("change", () => prefer({ [key]: box.checked }));
  return el("label", { class: "field" }, say(`prefs.${key}`), box);
}

function drawSettings() {
  fill(
    byId("prefs-body"),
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
    toggle("four_colours"),
    toggle("tracker"),
    toggle("confirm_play"),
    toggle("auto_play"),
    toggle("sound"),
  );
  restyle();
}

addEventListener("prefs", drawSettings);
drawSettings();
