// Asking to be told of turns and rounds by Web Push, in this browser.

import { api } from "../core/api.js";
import { checkbox } from "../core/controls.js";
import { toast } from "../core/notices.js";
import { remote } from "../core/remote.js";
import { el } from "../core/render.js";
import { say } from "../core/words.js";

// Not under the files' hash, so that the worker and its subscription outlast an upgrade.
const WORKER = new URL("static/friends/push-worker.js", document.baseURI);
const possible = "PushManager" in window && "Notification" in window && navigator.serviceWorker;
/** @type {boolean | undefined} What the player has just asked for, until it is so. */
let wish;

async function existing() {
  const made = await navigator.serviceWorker.getRegistration(WORKER).catch(() => undefined);
  return (await made?.pushManager.getSubscription()) ?? null;
}

/** @param {PushSubscription} subscription */
function send(subscription, quiet = false) {
  const { endpoint = "", keys: { p256dh = "", auth = "" } = {} } = subscription.toJSON();
  return api("POST /api/me/push", { body: { endpoint, p256dh, auth }, quiet });
}

// It is sent again on each visit, since the browser may have a new player or a new language.
const isOn = remote(async () => {
  const subscription = await existing();
  return Boolean(subscription && (await send(subscription, true)));
});

async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return toast(say("notice.denied"));
  const server = await api("GET /api/push");
  if (!server) return;
  const made = await navigator.serviceWorker.register(WORKER);
  while (!made.active) await new Promise((done) => setTimeout(done, 50));
  await (await existing())?.unsubscribe(); // it may be for another key
  const options = { userVisibleOnly: true, applicationServerKey: server.key };
  const subscription = await made.pushManager.subscribe(options);
  if (!(await send(subscription))) await subscription.unsubscribe();
}

/** Stop this browser's notices, as when its player signs out. */
export async function stopPush() {
  const subscription = possible ? await existing() : null;
  if (!subscription) return;
  await subscription.unsubscribe();
  await api("POST /api/me/push/stop", { body: { endpoint: subscription.endpoint } });
}

/** @param {boolean} on */
async function change(on) {
  if (wish !== undefined) return;
  wish = on;
  await (on ? turnOn() : stopPush()).catch(() => toast(say("notice.failed")));
  wish = undefined;
  isOn.renew();
}

/** @param {"turn" | "round"} about */
export function pushSwitch(about) {
  if (possible) return checkbox(say(`notice.ask_${about}`), wish ?? Boolean(isOn()), change);
  const apple = "standalone" in navigator && isSecureContext;
  return about === "turn" && el("small", {}, say(apple ? "notice.iphone" : "notice.impossible"));
}
