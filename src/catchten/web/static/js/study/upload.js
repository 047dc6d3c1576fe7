import { api } from "../api.js";
import { byId, go } from "../dom.js";
import { whenChosen } from "../files.js";
import "../page.js";
import { draftOf } from "../storage.js";

const text = /** @type {HTMLTextAreaElement} */ (byId("text"));
const draft = draftOf(text);

/**
 * @param {Blob} body Sent as it is, so that the server's reader can work out the encoding.
 * @returns {Promise<boolean>} Whether it was accepted.
 */
async function send(body) {
  byId("fault").textContent = "";
  byId("working").hidden = false;
  /** @param {import("../types.js").Refusal} refusal */
  const refused = ({ message }) => {
    byId("fault").textContent = message;
    text.ariaInvalid = "true";
  };
  const review = await api("POST /api/reviews", { body, refused, slow: true });
  byId("working").hidden = true;
  if (!review) return false;
  draft.clear();
  go(`review/${review.id}`);
  return true;
}

whenChosen("file", async (body) => {
  if (await send(body)) return;
  const decoded = await api("POST /api/reviews/text", { body, refused: () => {}, slow: true });
  if (!decoded) return;
  text.value = decoded.text;
  draft.set(text.value);
});

byId("upload").addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("working").hidden) send(new Blob([text.value]));
});
