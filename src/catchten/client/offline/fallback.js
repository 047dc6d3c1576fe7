// A server's own service worker. When a page cannot be had, it leads to the static site.

/** @type {any} TypeScript cannot have a page's types and a worker's at once. */
const fallback = globalThis;

fallback.addEventListener("fetch", (/** @type {any} */ event) => {
  const site = `${fallback.registration.scope}offline/`;
  if (event.request.mode !== "navigate" || event.request.url.startsWith(site)) return;
  event.respondWith(fetch(event.request).catch(() => Response.redirect(`${site}?away`)));
});
