// What every page has: the settings, dates, and the ways to a game.

import { api } from "./api.js";
import { offerToReopen } from "./link.js";
import { beginDuel, beginLesson, playAgain, playNow } from "./places.js";
import { openSettings } from "./settings.js";
import { onDevice } from "./transport.js";
import { date } from "./words.js";

/** What the template says of this page, in the `data-` attributes of the box that it is drawn in. */
export const about = document.getElementById("page")?.dataset ?? {};

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("#settings")) openSettings();
  if (target.closest("[data-play]")) playNow();
  const lesson = target.closest("[data-lesson]")?.getAttribute("data-lesson");
  const duel = target.closest("[data-duel]")?.getAttribute("data-duel");
  const again = target.closest("[data-again]")?.getAttribute("data-again");
  if (again) playAgain(again);
  if (lesson) beginLesson(lesson);
  if (duel) beginDuel(duel);
  // The other language's page is the same page, at the same place.
  const link = target.closest("a[hreflang]");
  if (link instanceof HTMLAnchorElement) {
    const url = new URL(location.href);
    url.searchParams.set("lang", link.hreflang);
    link.href = url.href;
  }
});

// A browser cannot point at a faulty field that is folded away.
addEventListener(
  "invalid",
  ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""),
  true,
);

// A page that Back brings out of the browser's memory is out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());

function showDates() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = date(new Date(time.dateTime), { dateStyle: "medium", timeStyle: "short" });
  }
}
addEventListener("filled", showDates);
showDates();

// The server's static site is fetched in the background, for the day that the network goes;
// but not on a connection that the player may pay for.
const { saveData, type } = Reflect.get(navigator, "connection") ?? {};
if (document.body.hasAttribute("data-offline") && !saveData && type !== "cellular") {
  navigator.serviceWorker
    ?.register("offline/sw.js", { type: "module" })
    .then(async (made) => {
      await navigator.serviceWorker.register("fallback.js");
      await made.update();
    })
    .catch(() => {});
}

if (document.body.hasAttribute("data-reopen")) offerToReopen();
addEventListener("reconnected", async () => {
  if (!onDevice && (await api("GET /api/network", { quiet: true }))?.reopen) offerToReopen();
});
