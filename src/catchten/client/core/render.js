// The one way to draw. A page is a function from its state to a description of elements, and
// `redraw` brings the document into line with it. An element that is described again is kept, and
// with it its focus, its typed text and whether it is open. Text only ever enters as text nodes.

import { guard } from "./guard.js";

/**
 * `onclick` and the like are listeners, after which the page is drawn again. `oncreate` and
 * `onremove` get the element. `--x` is a CSS variable. An element is told from its siblings by its
 * `key`, `id` or `data-key`, or else by its place in the description.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((given: any) => unknown)>} Attributes
 */
/** @typedef {{tag: string, attributes: Attributes, children: Child[]}} View */
/** @typedef {View | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | (Leaf | Leaf[])[])[])[]} Child */

/**
 * Describe an element.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {View}
 */
export const el = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/** @type {WeakMap<Node, {key: string, view: View | string}>} What each node was last drawn as. */
const drawn = new WeakMap();
/** @type {Map<Element, () => Child>} */
const mounted = new Map();
/** @type {(() => unknown)[]} */
let created = [];
/** @type {EventTarget | null} Where the player is acting, while its listener runs. */
let acting = null;
let [drawing, outdated] = [false, false];

/**
 * Draw a view in a box, now and at every redraw.
 * @param {Element | string} box An element, or its id.
 * @param {() => Child} view
 */
export function mount(box, view) {
  const found = typeof box === "string" ? document.getElementById(box) : box;
  if (found) mounted.set(found, view);
  redraw();
}

/** Call this when state has changed outside a listener. */
export function redraw() {
  outdated = true;
  if (drawing) return;
  drawing = true;
  try {
    while (outdated) {
      outdated = false;
      // The page is mounted last but described first, since a dialog may show a part of it.
      const views = [...mounted].reverse().map(([box, view]) => ({ box, view: view() }));
      for (const { box, view } of views.reverse()) draw(box, view);
    }
  } finally {
    drawing = false;
  }
}

/** @param {Element} box */
const controlsIn = (box) => [...box.querySelectorAll(":is(button, a):not([data-repeat])")];

/**
 * @param {Element} box
 * @param {Child} view
 */
function draw(box, view) {
  const [focused, before] = [document.activeElement, controlsIn(box)];
  drawChildren(box, [view]);
  // An element that is moved among its siblings loses the focus.
  if (document.activeElement === document.body && focused instanceof HTMLElement) {
    if (box.contains(focused)) focused.focus({ preventScroll: true });
  }
  // A press that is on its way was meant for what stood there before.
  const after = controlsIn(box);
  const first = before.findIndex((control, n) => control !== after[n]);
  if (first >= 0 && !acting) for (const control of after.slice(first)) guard(undefined, control);
  const hooks = created;
  created = [];
  for (const hook of hooks) hook();
}

/**
 * List the children with their keys. One that is left out still counts as a place.
 * @param {Child[]} children
 * @returns {[string, View | string][]}
 */
function keyed(children, path = "") {
  return children.flatMap((child, n) => {
    if (Array.isArray(child)) return keyed(child, `${path}${n}.`);
    if (!child && child !== 0) return [];
    if (typeof child !== "object") return [[`text ${path}${n}`, `${child}`]];
    const { key, id, "data-key": dataKey } = child.attributes;
    const own = key ?? (id || dataKey);
    return [[own === undefined ? `${child.tag} at ${path}${n}` : `${child.tag} ${own}`, child]];
  });
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
function drawChildren(parent, children) {
  const old = [...parent.childNodes];
  const byKey = new Map(old.map((node) => [drawn.get(node)?.key, node]));
  /** @type {Map<string, number>} Siblings with one key are told apart by their order. */
  const seen = new Map();
  const nodes = keyed(children).map(([own, view]) => {
    seen.set(own, (seen.get(own) ?? 0) + 1);
    const key = `${seen.get(own)} ${own}`;
    const node = byKey.get(key) ?? create(parent, view);
    const before = drawn.get(node)?.view;
    drawn.set(node, { key, view });
    if (typeof view === "string") {
      if (view !== before) node.nodeValue = view;
    } else if (node instanceof Element) {
      drawChildren(node, view.children);
      setAttributes(node, typeof before === "object" ? before.attributes : {}, view.attributes);
    }
    return node;
  });
  const kept = new Set(nodes);
  for (const node of old.filter((one) => !kept.has(one))) {
    announceRemoval(node);
    node.remove();
  }
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node} node */
function announceRemoval(node) {
  const view = drawn.get(node)?.view;
  if (typeof view === "object") call(view.attributes.onremove, node);
  node.childNodes.forEach(announceRemoval);
}

/**
 * @param {Element} parent
 * @param {View | string} view
 */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode("");
  const element =
    view.tag === "svg" || parent instanceof SVGElement
      ? document.createElementNS("http://www.w3.org/2000/svg", view.tag)
      : document.createElement(view.tag);
  if (view.attributes.oncreate) created.push(() => call(view.attributes.oncreate, element));
  return element;
}

/** @type {(hook: unknown, given: unknown) => unknown} */
const call = (hook, given) => typeof hook === "function" && hook(given);

/**
 * Only what has changed is set, so that what the player has typed or opened stays.
 * @param {Element} element
 * @param {Attributes} before
 * @param {Attributes} attributes
 */
function setAttributes(element, before, attributes) {
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (name === "checked") Reflect.set(element, name, Boolean(value));
    else if (value === before[name] || ["key", "oncreate", "onremove"].includes(name)) continue;
    else if (name.startsWith("on")) Reflect.set(element, name, value ? listener(value) : null);
    else if (name.startsWith("--") && element instanceof HTMLElement) {
      element.style.setProperty(name, `${value ?? ""}`);
    } else if (name === "value" && element.matches("input, textarea, select")) {
      if (element !== acting) Reflect.set(element, name, value ?? ""); // not under the caret
    } else if (value === false || value === null || value === undefined) {
      element.removeAttribute(name);
    } else element.setAttribute(name, value === true ? "" : `${value}`);
  }
}

/** @param {unknown} handle */
function listener(handle) {
  return (/** @type {Event} */ event) => {
    if (event.type === "submit") event.preventDefault();
    const outer = acting;
    acting = event.target;
    try {
      const result = call(handle, event);
      if (result instanceof Promise) result.finally(redraw);
      redraw();
    } finally {
      acting = outer;
    }
  };
}
