// The only way out of the page: one request, or one channel to a table. Nothing here retries.

/** @typedef {{status: number, data: any}} Answer */
/** @typedef {{send: (text: string) => void, close: () => void}} Channel */

/**
 * Rejects if there is no answer. Any body but a file goes as JSON.
 * @param {string} method
 * @param {string} path From the root of the site.
 * @param {unknown} body
 * @returns {Promise<Answer>}
 */
export async function request(method, path, body) {
  const json = { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const content = body instanceof Blob ? { body } : body ? json : {};
  const response = await fetch(path, { method, ...content });
  return { status: response.status, data: response.status === 204 ? {} : await response.json() };
}

/**
 * Nothing is heard from a channel once it has been closed. What is sent before it opens is lost.
 * @param {string} tableId
 * @param {{open: () => void, message: (text: string) => void, lost: () => void}} on
 * @returns {Channel}
 */
export function openChannel(tableId, on) {
  const base = document.baseURI.replace(/^http/, "ws");
  const socket = new WebSocket(new URL(`api/tables/${tableId}/socket`, base));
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
