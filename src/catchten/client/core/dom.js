// Making and finding elements. Text only ever enters the page as text nodes.

import { guard } from "./guard.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | ((event: Event) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` and the like are listeners, and `--x` a CSS variable.
 * @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (name.startsWith("--") && element instanceof HTMLElement) {
      element.style.setProperty(name, String(value));
    } else if (value !== false && value !== null) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return populate(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/**
 * @param {string} text
 * @param {(event: Event) => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(text, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, text);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (byId(id));
}

/**
 * Replace an element's children. Focus passes to the new child with the same `data-key`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  const replacement = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (replacement instanceof HTMLElement) replacement.focus();
}

/**
 * Like `fill`, for whatever a socket or a poll redraws. Nothing is replaced unless it would look
 * different, but the buttons that stay do what the new ones would. If buttons come, go or move, a
 * press that is on its way is ignored.
 * @param {Element} parent
 * @param {Child[]} children
 * @returns {boolean} Whether anything changed.
 */
export function refill(parent, ...children) {
  const fresh = el("div", {}, ...children);
  if (fresh.innerHTML === parent.innerHTML) {
    const buttons = fresh.querySelectorAll("button");
    for (const [n, kept] of parent.querySelectorAll("button").entries())
      kept.onclick = buttons[n].onclick;
    return false;
  }
  const keys = (/** @type {Element} */ box) =>
    [...box.querySelectorAll("[data-key]")].map((one) => one.getAttribute("data-key")).join();
  if (keys(parent) && !keys(fresh).startsWith(keys(parent))) guard();
  fill(parent, ...fresh.childNodes);
  return true;
}

/**
 * A row of radio buttons.
 * @template T
 * @param {string} legend
 * @param {[T, string][]} choices Each value with its label.
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function chips(legend, choices, chosen, choose) {
  const labels = choices.map(([value, label]) => {
    const attributes = { type: "radio", name: legend, "data-key": `${legend} ${value}` };
    const input = el("input", { ...attributes, checked: value === chosen });
    input.addEventListener("change", () => choose(value));
    return el("label", {}, input, label);
  });
  return el("fieldset", { class: "chips" }, el("legend", {}, legend), ...labels);
}

/**
 * @param {string} path From the root of the site.
 * @param {"assign" | "replace"} [how] Back does not return to a page that was replaced.
 */
export function go(path, how = "assign") {
  guard(5000); // the page is on its way out
  location[how](new URL(path, document.baseURI));
}

/** @param {string} name Of a drawing in icons.svg. */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#icon-${name}` }));
}
