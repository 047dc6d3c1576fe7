// A link to pass on: to copy, to share or to scan.

import { api } from "./api.js";
import { button } from "./controls.js";
import { confirm } from "./dialogs.js";
import { remote } from "./remote.js";
import { el } from "./render.js";
import { closeTunnel, offerTunnel } from "./tunnel.js";
import { say } from "./words.js";

/** @import { Link, PrivateLink } from "./types.js" */

/**
 * Like `remote`, for links, which a restart, opening the network or a tunnel may change.
 * @template {unknown[]} A
 * @template T
 * @param {(...given: A) => Promise<T | null>} ask
 */
export function remoteLink(ask) {
  const link = remote(ask);
  for (const news of ["reconnected", "opened"]) addEventListener(news, () => link.renew());
  return link;
}

async function openToNetwork() {
  if (await api("POST /api/network")) dispatchEvent(new Event("opened"));
}

export async function offerToReopen() {
  if (await confirm(say("lobby.closed"), say("lobby.closed_about"), say("lobby.open"))) {
    openToNetwork();
  } else api("POST /api/network/dismiss");
}

/**
 * @param {string} id
 * @param {Link | PrivateLink | null | undefined} link
 * @param {string} label
 * @param {string} [localUrl] To offer while no other computer can reach the server.
 */
export function linkBox(id, link, label, localUrl) {
  if (!link) return el("div", { id, class: "stack" });
  const reach = "reach" in link ? link.reach : null;
  const closed = !link.url || reach === "computer";
  return el(
    "div",
    { id, class: "stack" },
    link.url && copyField(id, label, { url: link.url }),
    !closed && link.qr.length > 0 && qr(link.qr),
    reach ? el("p", {}, say(`device.reach.${reach}`)) : closed && el("p", {}, say("lobby.local")),
    link.can_open && button(say("lobby.open"), openToNetwork, { class: "primary" }),
    closed && el("small", {}, say(link.can_open ? "lobby.open_about" : "lobby.how_to_open")),
    link.tunnel === "closed" && button(say("tunnel.invite"), offerTunnel, { id: "tunnel" }),
    link.tunnel === "open" && button(say("tunnel.close"), closeTunnel, { id: "tunnel-close" }),
    closed &&
      localUrl &&
      !link.can_open &&
      copyField(`${id}-local`, say("lobby.local_link"), { url: localUrl }),
  );
}

let copied = { value: "", words: "" };

/**
 * @param {string} id
 * @param {string} label
 * @param {{url: string} | {text: string}} content
 */
export function copyField(id, label, content) {
  const [value] = Object.values(content);
  const copy = async () => {
    /** @type {HTMLInputElement} */ (document.getElementById(`${id}-url`)).select();
    let done = true;
    try {
      await navigator.clipboard.writeText(value);
    } catch {
      done = document.execCommand("copy"); // over plain HTTP there is no clipboard API
    }
    copied = { value, words: say(done ? "page.copied" : "page.copy_by_hand") };
  };
  return el(
    "div",
    { class: "link" },
    el("label", { for: `${id}-url` }, label),
    el("input", { id: `${id}-url`, readonly: true, value }),
    button(copied.value === value ? copied.words : say("page.copy"), copy, { key: "copy" }),
    "share" in navigator &&
      button(say("page.share"), () => navigator.share(content).catch(() => {})),
  );
}

/** @param {string[]} rows */
export function qr(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 8; // scanners need a margin of four squares
  return el(
    "svg",
    { class: "qr", viewBox: `-4 -4 ${size} ${size}`, role: "img", "aria-label": say("page.qr") },
    el("path", { d: squares.join(""), "shape-rendering": "crispEdges" }),
  );
}
