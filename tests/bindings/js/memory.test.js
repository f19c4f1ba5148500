// The module's memory grows, and runs out, without harm.
import assert from "node:assert/strict";
import { test } from "node:test";
import { discs, megabytes, volley } from "./support.js";

const outOfMemory = { name: "RangeError", message: /out of memory/ };
const pile = (count) => volley.circles({ x: 0, y: 0, radius: 1, count });

const batch = discs(300);
const tracker = new volley.Tracker();
const index = new volley.Index(batch);
const pairs = index.pairs();
const expected = [...pairs];

test("columns and answers that a script keeps outlast growth", () => {
  const { x, y } = batch;
  const [before, first] = [megabytes(), x[0]];
  assert.equal(new volley.Index(pile(3000)).pairs().length, 3000 * 2999);
  assert.ok(megabytes() > before + 30);
  assert.deepEqual([...pairs], expected);
  x[0] = y[0] = -50;
  assert.deepEqual(volley.overlap(volley.circle(-50, -50, 0), batch), Uint32Array.of(0));
  x[0] = first;
});

test("a call may use nearly all of 2 GiB", () => {
  const queries = volley.circles({ x: 0, y: 0, radius: 1, count: 480e6 });
  assert.equal(volley.overlap(volley.circle(9, 9, 1), queries).length, 0);
  assert.ok(megabytes() > 1800);
});

test("a call that needs more throws, and the next one works", () => {
  const rebuilt = new volley.Index(batch);
  for (const call of [
    () => volley.overlap(volley.circle(9, 9, 1), pile(2 ** 31 - 1)),
    () => volley.overlap(volley.circle(9, 9, 1), pile(2 ** 29 - 1024)),
    () => rebuilt.build(pile(2e8)),
    () => tracker.update(pile(2e8)),
    () => volley.crowd(pile(2e8)),
    () => volley.overlapPairs(pile(30000)),
  ]) {
    assert.throws(call, outOfMemory);
    assert.deepEqual([...index.pairs()], expected);
  }
  assert.ok(megabytes() <= 2048);
  assert.equal(rebuilt.pairs().length, 0);
  assert.deepEqual(tracker.update(batch).pairs, volley.overlapPairs(batch));
});
