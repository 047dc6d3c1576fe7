// This stands in each page itself, in syntax that old browsers read too.

// A script or a style sheet that did not arrive: load the page again, once the server answers.
addEventListener(
  "error",
  function mend(event) {
    if (!/^(SCRIPT|LINK)$/.test(event.target instanceof Element ? event.target.tagName : ""))
      return;
    removeEventListener("error", mend, true);
    const tries = Number(history.state) || 0;
    const reload = () => {
      history.replaceState(tries + 1, "");
      location.reload();
    };
    const ask = () => fetch("healthz").then((answer) => (answer.ok ? reload() : later()), later);
    const later = () => void setTimeout(ask, 1000 * (tries + 1));
    if (tries < 10) later();
  },
  true,
);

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
