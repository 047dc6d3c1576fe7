import { api } from "../core/api.js";
import { byId, go } from "../core/dom.js";
import { whenChosen } from "../core/files.js";
import { showFault } from "../core/notices.js";
import "../core/page.js";
import { draftOf } from "../core/storage.js";

const text = /** @type {HTMLTextAreaElement} */ (byId("text"));
const draft = draftOf(text);

/**
 * @param {Blob} body Sent as it is, so that the server's reader can work out the encoding.
 * @returns {Promise<boolean>} Whether it was accepted.
 */
async function send(body) {
  showFault("fault");
  byId("working").hidden = false;
  /** @type {import("../core/connection.js").Refused} */
  const refused = (refusal) => showFault("fault", refusal);
  const review = await api("POST /api/reviews", { body, refused, slow: true });
  byId("working").hidden = true;
  if (!review) return false;
  draft.clear();
  go(`review/${review.id}`);
  return true;
}

whenChosen("file", async (body) => {
  if (await send(body)) return;
  const decoded = await api("POST /api/reviews/text", { body, quiet: true, slow: true });
  if (!decoded) return;
  text.value = decoded.text;
  draft.set(text.value);
});

byId("upload").addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("working").hidden) send(new Blob([text.value]));
});
