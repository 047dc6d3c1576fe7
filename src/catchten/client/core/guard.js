// One press is one action. For a moment after a press, and after something has come up under the
// finger or taken the focus, the page takes no press: it would be meant for what was there before.
// Only a control marked `data-repeat` is meant to be pressed again at once.

const MOMENT = 400;
const root = document.documentElement;
let timer = 0;
let begunEarly = false; // the finger came down in time to be ignored, whenever it lifts

const guarded = () => root.hasAttribute("data-guarded");

function release() {
  clearTimeout(timer);
  root.removeAttribute("data-guarded");
}

/** @param {number} time In milliseconds. */
export function guard(time = MOMENT) {
  clearTimeout(timer);
  root.setAttribute("data-guarded", "");
  timer = setTimeout(release, time);
}

addEventListener(
  "pointerdown",
  () => {
    begunEarly = guarded();
  },
  true,
);

addEventListener(
  "click",
  (event) => {
    if (!event.isTrusted || !(event.target instanceof Element)) return;
    const early = begunEarly;
    begunEarly = false;
    if (guarded() || early) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.target.closest("button, a, summary")?.matches(":not([data-repeat])")) guard();
  },
  true,
);

addEventListener(
  "keydown",
  (event) => {
    begunEarly = false;
    const presses = event.key === "Enter" || event.key === " ";
    // Any other key shows that the player has seen what is there.
    if (!presses) release();
    else if (
      event.repeat &&
      !(event.target instanceof Element && event.target.matches("input, textarea"))
    ) {
      event.preventDefault();
    }
  },
  true,
);
addEventListener("input", release, true);

// The press that brought this page may have a twin on its way.
guard(Math.max(0, MOMENT - performance.now()));
