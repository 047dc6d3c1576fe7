// Telling the player what happened by other means than the picture: sound, a screen reader and the tab.

import { prefs } from "../core/prefs.js";
import { el, mount, redraw } from "../core/render.js";
import { say } from "../core/words.js";

/** Notes in hertz, one after another. */
const TUNES = {
  card: [190],
  turn: [587, 784],
  saved: [523, 659],
  caught: [523, 659, 784, 1047],
  round: [784, 659, 523, 659, 784, 1047],
  won: [392, 523, 659, 784, 659, 784, 1047],
};

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only once the player has touched the page.
for (const touch of ["pointerup", "keydown"]) addEventListener(touch, allowSound);

/** Some browsers also allow it on a page that a touch on the one before has led to. */
export function allowSound() {
  if (!prefs.sound) return;
  audio ??= new AudioContext();
  audio.resume();
}

/**
 * @param {keyof typeof TUNES} tune
 * @returns {number} For how many milliseconds it plays.
 */
export function sound(tune) {
  if (!prefs.sound || audio?.state !== "running") return 0;
  const length = tune === "card" ? 0.06 : 0.3;
  for (const [n, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + n * 0.1;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.14, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
  return 100 * TUNES[tune].length + 1000 * length;
}

/** @type {import("../core/render.js").View[]} */
let said = [];
let count = 0;
mount("log", () => said);

/**
 * Have a screen reader say something, once.
 * @param {string} text
 */
export function announce(text) {
  said = [...said.slice(-99), el("p", { key: ++count }, text)];
  redraw();
}

const title = document.title;

/** @param {boolean} yourTurn */
export function flagTab(yourTurn) {
  document.title = yourTurn ? `● ${say("table.your_turn")} · ${title}` : title;
}
