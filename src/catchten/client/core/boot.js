// This stands in each page itself, in syntax that old browsers read too.

// A script or a style sheet that did not arrive: load the page again, once the server answers.
addEventListener(
  "error",
  function mend(event) {
    const { target } = event;
    if (!(target instanceof HTMLScriptElement || target instanceof HTMLLinkElement)) return;
    const file = target instanceof HTMLScriptElement ? target.src : target.href;
    removeEventListener("error", mend, true);
    const tries = Number(history.state) || 0;
    const reload = () => {
      history.replaceState(tries + 1, "");
      location.reload();
    };
    // A server that lacks the file has been upgraded, and its page will name another.
    const ask = () =>
      fetch(file, { cache: "no-store" }).then(
        ({ ok, status }) => (ok || status === 404 ? reload() : later()),
        later,
      );
    const later = () => void setTimeout(ask, 1000 * (tries + 1));
    if (tries < 10) later();
  },
  true,
);

// A page that was refused for now asks again, at random so that a room's phones are not in step.
// A <meta> refresh would only scroll, at an address with a # in it.
if (document.documentElement.hasAttribute("data-passing")) {
  setTimeout(() => location.reload(), 2000 + 3000 * Math.random());
}

// A button that is pressed before the scripts are there is pressed again once they are.
// guard.js takes over from here.
document.documentElement.setAttribute("data-guarded", "loading");
/** @type {HTMLElement | null} */
let pressed = null;
addEventListener(
  "click",
  (event) => {
    if (document.documentElement.getAttribute("data-guarded") !== "loading") return;
    if (event.isTrusted && performance.now() < 400) return event.preventDefault(); // a double tap's twin
    if (event.target instanceof Element) pressed = event.target.closest("button[type=button]");
  },
  true,
);
addEventListener("load", () => setTimeout(() => (pressed ? pressed.click() : null)));

addEventListener("DOMContentLoaded", () => {
  const note = document.getElementById("old-browser");
  if (note) note.hidden = CSS.supports("selector(:has(&))") && CSS.supports("mask", "none");
});
