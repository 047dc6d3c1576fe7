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

// Buttons do nothing until the scripts are there. guard.js takes over from here.
document.documentElement.setAttribute("data-guarded", "loading");
addEventListener(
  "click",
  (event) => {
    const loading = document.documentElement.getAttribute("data-guarded") === "loading";
    if (loading && performance.now() < 400) event.preventDefault();
  },
  true,
);

addEventListener("DOMContentLoaded", () => {
  const note = document.getElementById("old-browser");
  if (note) note.hidden = CSS.supports("selector(:has(&))") && CSS.supports("mask", "none");
});
