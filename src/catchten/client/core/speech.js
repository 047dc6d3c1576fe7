// Saying things aloud, where the browser has a voice for the page's language.

import { prefs } from "./prefs.js";
import { redraw } from "./render.js";
import { language } from "./words.js";

const synthesis = /** @type {SpeechSynthesis | undefined} */ (globalThis.speechSynthesis);
synthesis?.addEventListener?.("voiceschanged", redraw); // the voices may load late

/** One on the device comes first, since it needs no network and tells nobody. */
export function voice() {
  const voices = synthesis?.getVoices().filter(({ lang }) => lang.startsWith(language)) ?? [];
  return voices.find(({ localService }) => localService) ?? voices[0];
}

/** @param {string} text */
export function speak(text) {
  const own = prefs.speech && voice();
  if (!own || !synthesis) return;
  if (synthesis.pending) synthesis.cancel(); // or it would fall ever further behind the cards
  const utterance = new SpeechSynthesisUtterance(text);
  synthesis.speak(Object.assign(utterance, { voice: own, lang: own.lang }));
}
