// What every page has: dialogs that open and close, and the settings.

import { restyle } from "./cards.js";
import { byId, chips, dialog, el, fill } from "./dom.js";
import { courts, prefer, prefs } from "./prefs.js";
import { say } from "./words.js";

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const opens = target.closest("[data-open]")?.getAttribute("data-open");
  if (opens || target.closest("[data-close]")) target.closest("dialog")?.close();
  if (opens) dialog(opens).showModal();
});

/** @param {"confirm" | "auto" | "sound" | "four" | "tracker"} key */
function toggle(key) {
  const box = el("input", { type: "checkbox", checked: prefs[key] });
  box.addEventListener("change", () => prefer({ [key]: box.checked }));
  return el("label", { class: "field" }, say(`prefs.${key}`), box);
}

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
  toggle("four"),
  toggle("tracker"),
  toggle("confirm"),
  toggle("auto"),
  toggle("sound"),
);
addEventListener("prefs", restyle);
restyle();
