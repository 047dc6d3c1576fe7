// A link to pass on: to copy, to share or to scan.

import { api } from "./api.js";
import { button, byId, el, fill, svg } from "./dom.js";
import { confirm } from "./notices.js";
import { say } from "./words.js";

/** @import { Link, PrivateLink } from "./types.js" */
/** @typedef {() => Promise<Link | PrivateLink | null>} Source */

/**
 * @param {string} table_id
 * @returns {Source}
 */
export const invitation = (table_id) => () =>
  api("GET /api/tables/{table_id}/invite", { params: { table_id } });

/** @type {Map<HTMLElement, () => void>} The links on the page, which a restart may have changed. */
const shown = new Map();

function redraw() {
  for (const [box, draw] of shown) if (box.isConnected) draw();
}
addEventListener("reconnected", redraw);

async function openToNetwork() {
  if (await api("POST /api/network")) redraw();
}

export async function offerToReopen() {
  if (await confirm(say("lobby.closed"), say("lobby.closed_about"), say("lobby.open"))) {
    openToNetwork();
  } else api("POST /api/network/dismiss");
}

/**
 * @param {HTMLElement} box
 * @param {Source} source
 * @param {string} label
 * @param {string} [localUrl] To offer while no other computer can reach the server.
 */
export async function showLink(box, source, label, localUrl) {
  shown.set(box, () => showLink(box, source, label, localUrl));
  const link = await source();
  if (!link) return;
  const reach = "reach" in link ? link.reach : null;
  const closed = !link.url || reach === "computer";
  fill(
    box,
    link.url && copyField(box.id, label, { url: link.url }),
    !closed && link.qr.length > 0 && qr(link.qr),
    reach ? el("p", {}, say(`device.reach.${reach}`)) : closed && el("p", {}, say("lobby.local")),
    link.can_open && button(say("lobby.open"), openToNetwork, { class: "primary" }),
    closed && el("small", {}, say(link.can_open ? "lobby.open_about" : "lobby.how_to_open")),
    closed &&
      localUrl &&
      !link.can_open &&
      copyField(box.id, say("lobby.local_link"), { url: localUrl }),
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
 * @param {{url: string} | {text: string}} content
 */
export function copyField(id, label, content) {
  const [value] = Object.values(content);
  const input = el("input", { id: `${id}-url`, readonly: true, value });
  const copy = button(say("page.copy"), async () => {
    input.select();
    let done = true;
    try {
      await navigator.clipboard.writeText(value);
    } catch {
      done = document.execCommand("copy"); // over plain HTTP there is no clipboard API
    }
    copy.textContent = say(done ? "page.copied" : "page.copy_by_hand");
  });
  const share = () => navigator.share(content).catch(() => {});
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
export function qr(rows) {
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
