import assert from "node:assert/strict";
import { test } from "node:test";
import { portrait } from "../../src/catchten/client/cards/portrait.js";
import { noteArrival } from "../../src/catchten/client/core/clock.js";
import { prefs } from "../../src/catchten/client/core/prefs.js";
import { constants } from "../../src/catchten/client/core/words.js";
import { hand } from "../../src/catchten/client/table/hand.js";
import { layOut } from "../../src/catchten/client/table/layout.js";
import { trickAddedTo } from "../../src/catchten/client/table/playback.js";
import { record } from "../../src/catchten/client/table/record.js";
import { scene, scores } from "../../src/catchten/client/table/scene.js";
import { plate } from "../../src/catchten/client/table/seat.js";
import { result } from "../../src/catchten/client/table/sheet.js";
import { statusText, waitingLine } from "../../src/catchten/client/table/status.js";
import { drawn, texts, updates } from "./page.js";

const { leading, led, caught, following, deserted, longTrick, eight, counted, rout } = updates;

test("a card in the hand says that it is a trump, and its worth", () => {
  const box = drawn(hand({ cards: ["JH", "JS"], trumps: "H", legal: ["JS"] }));
  const [jack, plain] = box.querySelectorAll("button");
  assert.equal(jack.getAttribute("aria-label"), "Jack of hearts, trump, 11 points");
  assert.equal(plain.getAttribute("aria-label"), "Jack of spades");
  assert.deepEqual([jack.className, plain.className], ["trump illegal", "legal"]);
});

test("the status says what is asked of the player", () => {
  const toPlay = { toPlay: true };
  assert.equal(statusText(leading, toPlay), "Your lead");
  assert.equal(statusText(following, toPlay), "Your turn: follow spades");
  assert.equal(statusText(led, {}), "bot1 (bot) to play");
  assert.equal(statusText(caught, { taken: caught.table.deal.last_trick }), "You take the trick");
  assert.match(statusText(longTrick, toPlay), /Six-card trick: the dealer plays two/);
});

test("the table says whom it waits for, and for how long", () => {
  noteArrival(deserted);
  const box = drawn(waitingLine(deserted));
  assert.equal(box.textContent, "nino1 is offline. A bot stands in after 45 s");
});

test("the bars show the points that have been taken in the deal", () => {
  assert.deepEqual(texts(drawn(scores(leading)), "b"), ["0/41", "0/41"]);
  assert.deepEqual(texts(drawn(scores(caught)), "b"), ["21/41", "0/41"]);
});

test("a finished deal's points are on the bars once", () => {
  scene.counted = rout;
  const expected = rout.table.totals.map((total) => `${total}/20`);
  assert.deepEqual(texts(drawn(scores(rout)), "b"), expected);
});

test("only one more card is shown as a card being played", () => {
  const [before, one, two] = [leading, led, caught].map(({ table }) => table.deal);
  assert.deepEqual(trickAddedTo(before, one).plays, [[0, "JH"]]);
  assert.equal(trickAddedTo(one, two).ten, "caught");
  assert.equal(trickAddedTo(before, two), null);
  assert.equal(trickAddedTo(one, one), null);
});

test("the winner comes first, and the count-out only if it decided something", () => {
  const [easy, close] = [drawn(result(rout)), drawn(result(counted))];
  assert.equal(easy.firstChild.textContent, "AYou win the game!");
  assert.deepEqual(texts(easy, ".total"), rout.table.totals.map(String));
  assert.equal(easy.querySelector("table"), null);
  assert.equal(close.firstChild.textContent, "bot4 wins the game.");
  assert.deepEqual(texts(close, ".out"), ["★43"]);
});

test("the scores beside the cloth list every deal and add up", () => {
  const box = drawn(record(counted));
  assert.deepEqual(texts(box, "tbody td"), counted.table.points.flat().map(String));
  assert.deepEqual(texts(box, "tfoot td"), counted.table.totals.map(String));
});

test("a bot has its own face, and a person the chosen one or their initial", () => {
  const face = (player) => {
    const box = drawn(portrait({ name: "Nora", bot: null, face: "", ...player }));
    return box.querySelector("use")?.getAttribute("href") ?? box.textContent;
  };
  assert.equal(face({ bot: "expert" }), "#face-Nora");
  assert.equal(face({ bot: "expert", name: "Bot 3" }), "#face-Flora");
  assert.equal(face({ face: "fox" }), "#face-fox");
  assert.equal(face({ name: "émile" }), "É");
  for (const one of constants.faces.slice(1)) assert.ok(constants.words[`face.${one}`]);
});

test("a hand lies open only where it is asked to", () => {
  const seat = (shown) => drawn(plate(eight, eight.table.deal, 1, shown).content);
  assert.equal(seat({}).querySelector(".open-hand"), null);
  assert.deepEqual(texts(seat({ hand: ["JH", "TH", "7S"] }), ".open-hand > *"), [
    "J 10",
    "7",
    "+1",
  ]);
});

test("large print draws bigger indices, and names are never small", () => {
  prefs.large_print = true;
  const box = drawn(hand({ cards: ["TS"], trumps: "H" }));
  prefs.large_print = false;
  assert.match(box.querySelector(".glyph").getAttribute("transform"), /scale\(1\.7\)/);
  for (let players = 2; players <= 8; players++) {
    assert.ok(layOut(312, 330, players).font >= 13);
    assert.ok(layOut(382, 520, players, { text: 1.25 }).font >= 17);
  }
});

test("in pairs each partner sits across the cloth", () => {
  const { seats } = layOut(382, 520, 4);
  assert.equal(seats[0].x, seats[2].x);
  assert.equal(seats[1].y, seats[3].y);
});
