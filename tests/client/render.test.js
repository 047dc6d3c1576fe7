import assert from "node:assert/strict";
import { test } from "node:test";
import { bound, button, checkbox } from "../../src/catchten/client/core/controls.js";
import { remote, remoteLatest } from "../../src/catchten/client/core/remote.js";
import { el, redraw } from "../../src/catchten/client/core/render.js";
import { drawn, texts } from "./page.js";

// It reads the address as it loads, so the page must be there first.
const { hash, setAddress } = await import("../../src/catchten/client/core/address.js");

const settled = () => new Promise((done) => setTimeout(done));

test("text stays text, a zero is shown and nothing else that is false is", () => {
  const box = drawn(el("p", {}, "<b>", 0, false, null, undefined, "", [["!"]]));
  assert.equal(box.innerHTML, "<p>&lt;b&gt;0!</p>");
});

test("an element is kept when one before it comes or goes", () => {
  let note = false;
  const box = drawn(() => [note && el("p", {}, "note"), el("p", {}, "body")]);
  const body = box.firstChild;
  note = true;
  redraw();
  assert.deepEqual(texts(box, "p"), ["note", "body"]);
  assert.ok(box.lastChild === body);
});

test("rows with keys keep their focus, text and openness when they change places", () => {
  let rows = ["a", "b", "c"];
  const row = (key) => el("details", { key, title: key }, el("input"));
  const box = drawn(() => rows.map(row));
  const [last, field] = [box.lastChild, box.lastChild.firstChild];
  last.setAttribute("open", "");
  field.value = "half typed";
  field.focus();
  rows = ["c", "new", "a"];
  redraw();
  assert.deepEqual(
    [...box.children].map(({ title }) => title),
    rows,
  );
  assert.ok(box.firstChild === last && last.hasAttribute("open"));
  assert.ok(document.activeElement === field);
  assert.equal(field.value, "half typed");
});

test("two rows with one key are both drawn", () => {
  const box = drawn(() => [1, 2].map((n) => el("p", { key: "same" }, n)));
  redraw();
  assert.deepEqual(texts(box, "p"), ["1", "2"]);
});

test("an attribute that is no longer described goes", () => {
  let attributes = { class: "x", hidden: true, "--far": "1px" };
  const box = drawn(() => el("p", attributes));
  attributes = { hidden: false };
  redraw();
  assert.deepEqual([box.firstChild.className, box.firstChild.hidden], ["", false]);
  assert.equal(box.firstChild.style.getPropertyValue("--far"), "");
});

test("what is inside a picture is part of the picture", () => {
  const box = drawn(el("svg", {}, el("use")));
  assert.equal(box.querySelector("use").namespaceURI, "http://www.w3.org/2000/svg");
});

test("a button does what its latest description says, and the page follows", async () => {
  let count = 0;
  const box = drawn(() => {
    const seen = count;
    return button("more", async () => (count = await Promise.resolve(seen + 1)), { title: count });
  });
  for (const _ of [1, 2]) {
    box.firstChild.click();
    await settled();
  }
  assert.equal(box.firstChild.title, "2");
});

test("a field is not rewritten under the caret, but follows its value otherwise", () => {
  let value = "";
  const box = drawn(() =>
    el(
      "input",
      bound(value, (typed) => (value = typed.trim())),
    ),
  );
  box.firstChild.value = "Anna ";
  box.firstChild.dispatchEvent(new Event("input"));
  assert.equal(box.firstChild.value, "Anna ");
  value = "Bea";
  redraw();
  assert.equal(box.firstChild.value, "Bea");
});

test("a tick that was not accepted does not stay", () => {
  const box = drawn(() => checkbox("listed", false, () => {}));
  box.querySelector("input").click();
  assert.equal(box.querySelector("input").checked, false);
});

test("controls that news has moved take no press for a moment, and the others do", () => {
  let names = ["Ada", "Bea", "Cy"];
  const box = drawn(() => names.map((name) => button(name, () => {})));
  names = [...names, "Di"];
  redraw();
  assert.deepEqual(texts(box, "[data-guarded]"), []);
  names = ["Ada", "Cy", "Di"];
  redraw();
  assert.deepEqual(texts(box, "[data-guarded]"), ["Cy", "Di"]);
});

test("an element is told once it is on the page, and before it leaves", () => {
  const told = [];
  const tell = (element) => told.push(element.isConnected);
  let shown = true;
  drawn(() => shown && el("div", {}, el("p", { oncreate: tell, onremove: tell })));
  redraw();
  shown = false;
  redraw();
  assert.deepEqual(told, [true, true]);
});

test("an answer is asked for once, and stands while it is renewed", async () => {
  let asked = 0;
  const answer = remote(async (word) => `${word} ${++asked}`);
  const box = drawn(() => answer("try") ?? "waiting");
  assert.equal(box.textContent, "waiting");
  await settled();
  redraw();
  answer.renew();
  assert.equal(box.textContent, "try 1");
  await settled();
  assert.equal(box.textContent, "try 2");
});

test("two buttons with the same words each stay themselves, and take presses", () => {
  const box = drawn(() => ["Ada", "Ada", "Leave"].map((name) => button(name, () => {})));
  const before = [...box.children];
  redraw();
  assert.ok(before.every((one, n) => one === box.children[n]));
  assert.deepEqual(texts(box, "[data-guarded]"), []);
});

test("slow work is not asked for places that were only passed, until the view returns", async () => {
  const asked = [];
  const answer = remoteLatest(async (_wanted, place) => asked.push(place));
  const waited = () => new Promise((done) => setTimeout(done, 100));
  let place = 1;
  drawn(() => answer(place));
  for (place of [2, 3]) redraw();
  await waited();
  assert.deepEqual(asked, [3]);
  place = 2;
  redraw();
  await waited();
  assert.deepEqual(asked, [3, 2]);
});

test("a slider's many addresses reach the page at once, and few of them the browser", async (t) => {
  const written = t.mock.method(history, "replaceState");
  for (let n = 1; n <= 300; n++) setAddress(`#${n}`);
  assert.equal(hash(), "300");
  await new Promise((done) => setTimeout(done, 450));
  assert.deepEqual([location.hash, written.mock.callCount()], ["#300", 21]);
});
