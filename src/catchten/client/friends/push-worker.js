// A service worker that shows the server's notices, and opens the table when one is tapped.

/** @type {any} TypeScript cannot have a page's types and a worker's at once. */
const pushed = globalThis;
const home = new URL("../../", pushed.registration.scope);

pushed.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, path } = event.data.json();
  const [icon, data] = ["static/icon-192.png", path].map((one) => new URL(one, home).href);
  const options = { body, icon, data, tag: path, renotify: true };
  event.waitUntil(pushed.registration.showNotification(title, options));
});

pushed.addEventListener("notificationclick", (/** @type {any} */ event) => {
  const open = async (/** @type {string} */ url) => {
    const pages = await pushed.clients.matchAll({ type: "window", includeUncontrolled: true });
    const page = pages.find((/** @type {{url: string}} */ one) => one.url === url);
    return page ? page.focus() : pushed.clients.openWindow(url);
  };
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
