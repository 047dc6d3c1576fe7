import { api } from "../api.js";
import { byId, go } from "../dom.js";
import "../page.js";

const picker = /** @type {HTMLInputElement} */ (byId("file"));
const text = /** @type {HTMLTextAreaElement} */ (byId("text"));
const SHOWN = 100_000; // bytes of a chosen file

/** @param {Blob} file Sent as it is, so that the server's reader can work out the encoding. */
async function send(file) {
  /** @param {string} message */
  const refused = (message) => {
    byId("fault").textContent = message;
    text.ariaInvalid = "true";
  };
  const review = await api("POST /api/reviews", { body: file, refused });
  if (review) go(`review/${review.id}`);
}

picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (!file) return;
  const bytes = new Uint8Array(await file.slice(0, SHOWN).arrayBuffer());
  text.value = new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8").decode(
    bytes,
  );
  send(file);
});

byId("upload").addEventListener("submit", (event) => {
  event.preventDefault();
  send(new Blob([text.value]));
});
