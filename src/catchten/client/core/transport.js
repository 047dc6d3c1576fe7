// The only way out of the page: one request, or one channel to a table. Nothing here retries.

import { openWorkerChannel } from "../offline/channel.js";

/** @typedef {{status: number, data: any}} Answer */
/** @typedef {{send: (text: string) => void, close: () => void}} Channel */

// On the static site the service worker answers, once it is there. It may be slow, but never gone.
export const onDevice = document.body.hasAttribute("data-on-device");
/** @type {(waiting: boolean) => unknown} */
let served = () => {};
/** @type {(...given: Parameters<typeof openChannel>) => Channel | undefined} */
let lent = () => undefined;

/** @param {typeof served} wait What the static site must wait for before each request. */
export function waitFirst(wait) {
  served = wait;
}

/** @param {typeof lent} open Gives a table's channel while the page itself is playing the table. */
export function lendChannel(open) {
  lent = open;
}

/**
 * Send JSON at once, and return the status; 503 if there is no answer.
 * @param {string} path
 * @param {unknown} body
 */
export const post = (path, body) =>
  fetch(path, { method: "POST", body: JSON.stringify(body) }).then(
    ({ status }) => status,
    () => 503,
  );

/**
 * Rejects if there is no answer. A proxy's has no data. Any body but a file goes as JSON.
 * @param {string} method
 * @param {string} path From the root of the site.
 * @param {{body?: unknown, id: string, timeout: number, quiet?: boolean}} options `timeout` is in ms, or 0 for none.
 * @returns {Promise<Answer>}
 */
export async function request(method, path, { body, id, timeout, quiet }) {
  await served(!quiet);
  const isFile = body instanceof Blob;
  const response = await fetch(path, {
    method,
    body: isFile ? body : JSON.stringify(body),
    headers: { "idempotency-key": id, ...(isFile ? {} : { "content-type": "application/json" }) },
    signal: timeout && !onDevice ? AbortSignal.timeout(timeout) : null,
  });
  const { status, headers } = response;
  const ours = status < 300 || headers.get("content-type") === "application/json";
  return { status, data: ours && status !== 204 ? await response.json() : {} };
}

/** @param {string} path From the root of the site. */
export const page = async (path) => (await fetch(path)).text();

/**
 * Nothing is heard from a channel once it has been closed. What is sent before it opens is lost.
 * @param {string} tableId
 * @param {{screen: boolean, open: () => void, message: (text: string) => void, lost: () => void}} on
 * @returns {Channel}
 */
export function openChannel(tableId, on) {
  if (onDevice) return lent(tableId, on) ?? openWorkerChannel(tableId, on);
  const base = document.baseURI.replace(/^http/, "ws");
  const path = `api/tables/${tableId}/socket${on.screen ? "?screen" : ""}`;
  const socket = new WebSocket(new URL(path, base));
  socket.onopen = on.open;
  socket.onmessage = (event) => on.message(event.data);
  socket.onclose = on.lost;
  return {
    send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
