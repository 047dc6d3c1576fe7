// On the static site, a table's channel leads to the service worker.

import { newId } from "../core/retry.js";

/** @type {typeof import("../core/transport.js").openChannel} */
export function openWorkerChannel(table, on) {
  const workers = navigator.serviceWorker;
  const channel = newId();
  /** Each message to the worker also keeps it awake. */
  const post = (/** @type {object} */ message) =>
    workers.controller?.postMessage({ channel, ...message });
  /** @param {MessageEvent} event */
  const hear = ({ data }) => {
    if (data.channel !== channel) return;
    if (data.kind === "message") on.message(data.text);
    else if (data.kind === "open") on.open();
    else on.lost();
  };
  const close = () => {
    workers.removeEventListener("message", hear);
    removeEventListener("pagehide", close);
    post({ kind: "close" });
  };
  workers.addEventListener("message", hear);
  workers.startMessages();
  addEventListener("pagehide", close);
  post({ kind: "open", table });
  navigator.storage?.persist?.().catch(() => {}); // now that there is a game to lose
  return { send: (text) => post({ kind: "send", text }), close };
}
