import { byId } from "./dom.js";

/**
 * Hand over each file that is chosen, even the same one again after it was mended.
 * @param {string} id Of a file field.
 * @param {(file: Blob) => unknown} take
 */
export function whenChosen(id, take) {
  const picker = /** @type {HTMLInputElement} */ (byId(id));
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) take(file);
  });
}
