import assert from "node:assert/strict";
import { test } from "node:test";
import { setAddress } from "../../src/catchten/client/core/address.js";
import { Choice, changesIn } from "../../src/catchten/client/core/setup.js";
import { constants, number } from "../../src/catchten/client/core/words.js";
import { inUnit, sharedOut } from "../../src/catchten/client/pad/counts.js";
import { cost } from "../../src/catchten/client/study/comment.js";
import { finish, give, passDeal, TURNED } from "../../src/catchten/client/study/editor.js";
import { placeIn, placeText } from "../../src/catchten/client/study/place.js";
import { position } from "../../src/catchten/client/study/position.js";

const pairs = { ...constants.setup, sides: 2 };

function chosen(start, ...changes) {
  const choice = new Choice(start);
  for (const change of changes) choice.change(change);
  return choice.setup;
}

test("pairs and rules come back as soon as they are possible again", () => {
  assert.equal(chosen(pairs, { players: 8 }).ruleset, "classic");
  assert.equal(chosen(pairs, { players: 5 }).sides, 5);
  assert.deepEqual(chosen(pairs, { players: 8 }, { players: 5 }, { players: 4 }), pairs);
});

test("rules that eight players made necessary do not outlast them on another day", () => {
  assert.equal(chosen(chosen(pairs, { players: 8 }), { players: 2 }).ruleset, "italian");
  assert.equal(chosen({ ...pairs, ruleset: "classic" }, { players: 2 }).ruleset, "classic");
});

test("only what was changed in a setup is saved, and the seating as a whole", () => {
  assert.deepEqual(changesIn(pairs, { ...pairs, level: "master" }), { level: "master" });
  const seating = { players: 4, sides: 4, ruleset: "italian" };
  assert.deepEqual(changesIn(pairs, { ...pairs, sides: 4 }), seating);
});

test("a half is rounded away from zero, as the server does it", () => {
  assert.deepEqual([number(31.25, true), number(-31.25)], ["+31.3", "-31.3"]);
});

test("a loss is told in whole points, and in chances of the game", () => {
  assert.equal(cost({ points_lost: 1.2, game_lost: null }), "about 1 point lost");
  assert.equal(cost({ points_lost: 0.1, game_lost: 0.08 }), "8% less chance of winning");
});

test("with two sides the other has the rest of the tricks", () => {
  assert.deepEqual(sharedOut([0, 0], 0, 7, 10), [7, 3]);
  assert.deepEqual(sharedOut([1, 2, 3], 1, Number.NaN, 10), [1, 0, 3]);
});

test("tricks become cards and back, with the long trick", () => {
  const tricks = { taken: [4, 3, 0, 0, 0], long_trick: 1 };
  const cards = inUnit("cards", tricks, 5, true);
  assert.deepEqual(cards.taken, [20, 16, 0, 0, 0]);
  assert.deepEqual(inUnit("tricks", cards, 5, true), tricks);
});

test("a review's link holds its place, and an older or a damaged one still opens", () => {
  const review = { deals: [0, 2], seats: 4, you: 1 };
  const place = { deal: 2, seat: 3, cards: 17, open: true };
  assert.deepEqual(placeIn(placeText(place), review), place);
  assert.deepEqual(placeIn("2-0", review), { deal: 2, seat: 0, cards: null, open: false });
  for (const text of ["", "1-9-4", "<b>"]) {
    assert.deepEqual(placeIn(text, review), { deal: null, seat: 1, cards: null, open: false });
  }
});

const DEAL = "#players=4&sides=2&dealer=3&turned=7H&hands=ASKS.6S..7H&plays=AS6S&at=2&edit=1";

test("a corrected turned card replaces the wrong one", () => {
  setAddress(DEAL);
  give("8H", TURNED);
  assert.deepEqual([position().turned, position().hands[3]], ["8H", [["8H"]]]);
});

test("the play outlasts a tap on another dealer, or on one of its cards, that is taken back", () => {
  setAddress(DEAL);
  passDeal(0);
  passDeal(3);
  give("AS", 0);
  give("AS", 0);
  finish();
  assert.deepEqual([position().plays, position().editing], [["AS", "6S"], false]);
});

test("the play gives way to a dealer or a hand that stays changed", () => {
  for (const [edit, left] of [
    [() => passDeal(0), []],
    [() => give("6S", 1), ["AS"]],
  ]) {
    setAddress(DEAL);
    edit();
    finish();
    assert.deepEqual(position().plays, left);
  }
});
