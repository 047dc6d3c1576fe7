// A game file to review: chosen, or pasted. A faulty one can be mended in the box.

import { go } from "../core/address.js";
import { api } from "../core/api.js";
import { bound, faultLine, fileField } from "../core/controls.js";
import "../core/page.js";
import { el, mount } from "../core/render.js";
import { Typed } from "../core/storage.js";
import { say } from "../core/words.js";

const typed = new Typed("text");
let [fault, working] = ["", false];

/**
 * @param {Blob} body Sent as it is, so that the server's reader can work out the encoding.
 * @returns {Promise<boolean>} Whether it was accepted.
 */
async function send(body) {
  [fault, working] = ["", true];
  /** @type {import("../core/connection.js").Refused} */
  const refused = ({ message }) => {
    fault = message;
  };
  const review = await api("POST /api/reviews", { body, refused, slow: true });
  working = false;
  if (!review) return false;
  typed.clear();
  go(`review/${review.id}`);
  return true;
}

/** @param {Blob} body */
async function sendFile(body) {
  if (await send(body)) return;
  const decoded = await api("POST /api/reviews/text", { body, quiet: true, slow: true });
  if (decoded) typed.set(decoded.text);
}

mount("page", () =>
  el(
    "form",
    { class: "panel stack", onsubmit: () => working || send(new Blob([typed.text ?? ""])) },
    el("p", {}, say("review.upload_about")),
    el("label", { for: "file" }, say("review.file")),
    fileField(sendFile, { id: "file" }),
    el("label", { for: "text" }, say("review.text")),
    el("textarea", {
      id: "text",
      rows: 12,
      required: true,
      spellcheck: "false",
      autocapitalize: "off",
      "aria-describedby": "fault",
      "aria-invalid": fault !== "" && "true",
      ...bound(typed.text ?? "", typed.set),
    }),
    faultLine("fault", fault),
    working && el("progress", { "aria-label": say("review.working") }),
    el("button", { class: "primary" }, say("review.submit")),
  ),
);
