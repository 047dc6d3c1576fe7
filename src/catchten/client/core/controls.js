// The controls that every page is built from.

import { el } from "./render.js";
import { say } from "./words.js";

/** @import { Attributes, Child } from "./render.js" */

/**
 * Unless it has a key, a button with other words is another button.
 * @param {string} text
 * @param {(event: Event) => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(text, onclick, attributes = {}) {
  const key = attributes.id ?? attributes["data-key"] ?? text;
  return el("button", { type: "button", key, onclick, ...attributes }, text);
}

/**
 * A link that looks like a button.
 * @param {string} text
 * @param {string} href
 * @param {Attributes} attributes
 */
export const linkButton = (text, href, attributes = {}) =>
  el("a", { key: text, class: "button", href, ...attributes }, text);

/** @param {string} name Of a drawing in icons.svg. */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return el("svg", attributes, el("use", { href: `#icon-${name}` }));
}

/**
 * @param {string} name Of its icon.
 * @param {string} label
 * @param {(() => unknown) | false} onclick False while it cannot be used.
 * @param {Attributes} attributes
 */
export function iconButton(name, label, onclick, attributes = {}) {
  const words = { "aria-label": label, title: label, "aria-disabled": !onclick && "true" };
  const own = { type: "button", key: name, class: "round", onclick };
  return el("button", { ...own, ...words, ...attributes }, icon(name));
}

/**
 * A row of radio buttons.
 * @template T
 * @param {string} legend
 * @param {[T, string][]} choices Each value with its label.
 * @param {T} chosen
 * @param {(value: T) => unknown} choose
 */
export function chips(legend, choices, chosen, choose) {
  const labels = choices.map(([value, label]) => {
    const radio = { type: "radio", name: legend, checked: value === chosen };
    const input = el("input", { ...radio, onchange: () => choose(value) });
    return el("label", { key: `${value}` }, input, label);
  });
  return el("fieldset", { key: legend, class: "chips" }, el("legend", {}, legend), labels);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @param {Attributes} attributes
 */
export function checkbox(label, checked, change, attributes = {}) {
  const onchange = () => change(!checked);
  const box = el("input", { type: "checkbox", checked, onchange, ...attributes });
  return el("label", { key: label, class: "field" }, label, box);
}

/**
 * @param {string} label
 * @param {number} value
 * @param {(value: number) => unknown} change Gets only valid numbers.
 * @param {Attributes} attributes
 */
export function numberField(label, value, change, attributes) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    target.validity.valid && change(target.valueAsNumber);
  const input = el("input", { type: "number", required: true, ...attributes, value, oninput });
  return el("label", { key: label, class: "field" }, label, input);
}

/**
 * The attributes that join a text field to a value.
 * @param {string} value
 * @param {(value: string) => unknown} change
 */
export const bound = (value, change) => ({
  value,
  oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => change(target.value),
});

/**
 * Why a form was refused. Its fields name `id` in `aria-describedby`.
 * @param {string} id
 * @param {string} message Empty if it was not.
 */
export const faultLine = (id, message) =>
  el("p", { id, class: "fault sentence", role: "alert" }, message);

/**
 * Each file that is chosen is handed over, even the same one again after it was mended.
 * @param {(file: Blob) => unknown} take
 * @param {Attributes} attributes
 */
export function fileField(take, attributes) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    target.value = "";
    return file && take(file);
  };
  return el("input", { type: "file", onchange, ...attributes });
}

/**
 * A line that says what was chosen, and leads to changing it.
 * @param {string} text
 * @param {(() => unknown) | false} change
 */
export function changeable(text, change) {
  const summary = el("span", { id: "summary" }, text);
  if (!change) return el("p", {}, summary);
  const attributes = { type: "button", id: "change", class: "quiet", onclick: change };
  return el("button", attributes, summary, " ", el("u", {}, say("home.change")));
}

/** @param {Child[]} children */
export const actions = (...children) => el("div", { class: "actions" }, ...children);

/**
 * @param {string} id
 * @param {string | false} title
 * @param {Child[]} children
 */
export const panel = (id, title, ...children) =>
  el("section", { id, class: "panel stack" }, title && el("h2", {}, title), ...children);

/**
 * The way to the pages of standings above and below the one that is shown.
 * @param {number} page From 1.
 * @param {boolean} more Whether there is a page below.
 * @param {(page: number) => unknown} turnTo
 */
export const pager = (page, more, turnTo) =>
  (page > 1 || more) &&
  actions(
    page > 1 && button(say("challenge.higher"), () => turnTo(page - 1)),
    more && button(say("challenge.lower"), () => turnTo(page + 1)),
  );

/** @type {Set<string>} */
const unfolded = new Set();

/**
 * A folded section whose content is drawn, and so asked for, only while it is open.
 * @param {string} id
 * @param {string} title
 * @param {() => Child} view
 * @param {Attributes} attributes
 */
export function folded(id, title, view, attributes = {}) {
  const ontoggle = (/** @type {{target: HTMLDetailsElement}} */ { target }) =>
    target.open ? unfolded.add(id) : unfolded.delete(id);
  const onremove = () => unfolded.delete(id);
  return el(
    "details",
    { id, class: "panel", ontoggle, onremove, ...attributes },
    el("summary", {}, title),
    unfolded.has(id) && el("div", { class: "stack" }, view()),
  );
}

/** @param {(string | false | undefined | null)[]} names */
export const classNames = (...names) => names.filter(Boolean).join(" ");

/**
 * With large text a table may be wider than the screen.
 * @param {Child} table
 */
export const scrolling = (table) => el("div", { class: "scrolls", tabindex: 0 }, table);
