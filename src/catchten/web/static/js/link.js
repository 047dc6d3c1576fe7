// A link to pass on: to copy, to share or to scan.

import { api } from "./api.js";
import { button, byId, el, fill, svg } from "./dom.js";
import { say } from "./words.js";

/** @typedef {() => Promise<import("./types.js").Link | null>} Source */

/**
 * @param {string} table_id
 * @returns {Source}
 */
export const invitation = (table_id) => () =>
  api("GET /api/tables/{table_id}/invite", { params: { table_id } });

/**
 * @param {HTMLElement} box
 * @param {Source} source
 * @param {string} label
 * @param {string} [localUrl] To offer while no other computer can reach the server.
 */
export async function showLink(box, source, label, localUrl) {
  const link = await source();
  if (!link) return;
  if (link.url) return fill(box, field(box.id, label, link.url), qr(link.qr));
  const open = async () => (await api("POST /api/network")) && showLink(box, source, label);
  fill(
    box,
    el("p", {}, say("lobby.local")),
    link.can_open && button(say("lobby.open"), open, { class: "primary" }),
    el("small", {}, say(link.can_open ? "lobby.open_about" : "lobby.how_to_open")),
    localUrl && !link.can_open && field(box.id, say("lobby.local_link"), localUrl),
  );
}

/**
 * Show the page's link when its `share` section is opened.
 * @param {Source} source
 * @param {string} label
 */
export function offerLink(source, label) {
  byId("share").addEventListener("toggle", () =>
    showLink(byId("link"), source, label, location.href),
  );
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} url
 */
function field(id, label, url) {
  const input = el("input", { id: `${id}-url`, readonly: true, value: url });
  const copy = button(say("page.copy"), async () => {
    input.select();
    let done = true;
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      done = document.execCommand("copy"); // over plain HTTP there is no clipboard API
    }
    copy.textContent = say(done ? "page.copied" : "page.copy_by_hand");
  });
  const share = () => navigator.share({ url }).catch(() => {});
  return el(
    "div",
    { class: "link" },
    el("label", { for: input.id }, label),
    input,
    copy,
    "share" in navigator && button(say("page.share"), share),
  );
}

/** @param {string[]} rows */
function qr(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 8; // scanners need a margin of four squares
  return svg(
    "svg",
    { class: "qr", viewBox: `-4 -4 ${size} ${size}`, role: "img", "aria-label": say("page.qr") },
    svg("path", { d: squares.join(""), "shape-rendering": "crispEdges" }),
  );
}
