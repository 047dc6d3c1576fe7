// A page for the client's modules to run in. test_units.py writes the samples.

import { readFileSync } from "node:fs";
import { after } from "node:test";
import { GlobalRegistrator } from "@happy-dom/global-registrator";

const { constants, updates } = JSON.parse(readFileSync(process.env.SAMPLES, "utf8"));
GlobalRegistrator.register({ url: "http://whist.test/" });
after(() => GlobalRegistrator.unregister());
document.documentElement.lang = "en";
document.body.innerHTML =
  '<script type="application/json" id="constants"></script><div id="overlays"></div>';
document.getElementById("constants").textContent = JSON.stringify(constants);
const { mount } = await import("../../src/catchten/client/core/render.js");

/** Draw a view in a box of its own, and return that. */
export function drawn(view) {
  const box = document.body.appendChild(document.createElement("div"));
  mount(box, typeof view === "function" ? view : () => view);
  return box;
}

export const texts = (box, selector) =>
  [...box.querySelectorAll(selector)].map((one) => one.textContent);

export { updates };
