// One press is one action. For a moment after a press the page takes no other, and nor does a
// control that has just come up under the finger: the press would be meant for what was there before.
// Only a control marked `data-repeat` is meant to be pressed again at once.

const MOMENT = 400;
const root = document.documentElement;
/** @type {Map<Element, number>} What is guarded, each with its timer. */
const timers = new Map();
let begunEarly = false; // the finger came down in time to be ignored, whenever it lifts

/** @param {Element} element */
function release(element) {
  clearTimeout(timers.get(element));
  timers.delete(element);
  element.removeAttribute("data-guarded");
}

function releaseAll() {
  for (const element of timers.keys()) release(element);
}

/**
 * Ignore presses for a while, on the whole page or on one control.
 * @param {number} time In milliseconds.
 * @param {Element} element
 */
export function guard(time = MOMENT, element = root) {
  clearTimeout(timers.get(element));
  element.setAttribute("data-guarded", "");
  timers.set(element, setTimeout(release, time, element));
}

addEventListener(
  "pointerdown",
  () => {
    begunEarly = timers.has(root);
  },
  true,
);

addEventListener(
  "click",
  (event) => {
    if (!event.isTrusted || !(event.target instanceof Element)) return;
    const early = begunEarly;
    begunEarly = false;
    if (early || event.target.closest("[data-guarded]")) {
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
    if (!presses) releaseAll();
    else if (
      event.repeat &&
      !(event.target instanceof Element && event.target.matches("input, textarea"))
    ) {
      event.preventDefault();
    }
  },
  true,
);
addEventListener("input", releaseAll, true);

// The press that brought this page may have a twin on its way.
guard(Math.max(0, MOMENT - performance.now()));
