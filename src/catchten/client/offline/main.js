// On the static site, every page has this. A page that the builder rendered knows nothing of the
// player, so it is brought up to date once the worker answers.

import { guard } from "../core/guard.js";
import { mount } from "../core/render.js";
import { newId } from "../core/retry.js";
import { page, request } from "../core/transport.js";
import { say } from "../core/words.js";
import { ready } from "./install.js";

const role = document.body.dataset.rendered;
await ready;

if (role === "home") {
  const live = new DOMParser().parseFromString(await page("./"), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = live.getElementById(part.id);
    if (!fresh || fresh.innerHTML === part.innerHTML) continue;
    part.replaceChildren(...fresh.childNodes);
    guard();
  }
  dispatchEvent(new Event("filled"));
} else if (role === "received") {
  const body = { text: location.hash.slice(1) };
  const { data } = await request("POST", "api/challenges/received", {
    body,
    id: newId(),
    timeout: 0,
  });
  if (data.id) location.replace(new URL(`c/${data.id}`, document.baseURI));
  else mount("starting", () => data.message ?? say("offline.failed"));
} else if (role === "starting") location.reload();
