// What is disposed throws, what is dropped is freed, and what is in use stays. Needs --expose-gc.
import assert from "node:assert/strict";
import { test } from "node:test";
import { collect, discs, megabytes, SQUARE, volley } from "./support.js";

const { Atlas, circle, Index, Tracker } = volley;
const dot = circle(0, 0, 1);
const disposed = (type) => ({ name: "TypeError", message: `the ${type} has been disposed` });

function squares(atlas = new Atlas()) {
  const geometry = [atlas.addPolygon(SQUARE), atlas.addPolygon(SQUARE)];
  return volley.instances({ atlas, geometry });
}

/** Makes more indexes than stay in the module's memory, so that all older ones are evicted. */
function evictAll() {
  const batch = discs(100000);
  for (let i = 0; i < 3; i++) new Index(batch);
}

test("a synchronous loop may drop an index every frame, and keep others", () => {
  const [batch, others] = [discs(2000), discs(3000)];
  const level = new Index(others);
  const expected = new Index(batch).pairs(level);
  let last = new Index(batch);
  for (let frame = 0; frame < 3000; frame++) {
    const [one, other] = [new Index(batch), new Index(others)];
    assert.deepEqual(last.pairs(frame % 100 === 0 ? level : other), expected);
    last = one;
  }
  assert.ok(megabytes() < 16, `${megabytes()} MB`);
});

test("atlases and trackers that are dropped are freed", async () => {
  const batch = discs(2000);
  const ring = Array.from(
    { length: 2000 },
    (_, i) => 100 * Math.sin(Math.floor(i / 2) / 160 + (i % 2) * 1.57),
  );
  for (let round = 0; round < 30; round++) {
    for (let i = 0; i < 4; i++) {
      new Tracker().update(batch);
      new Atlas().addSolid([ring]);
    }
    await collect();
  }
  assert.ok(megabytes() < 24, `${megabytes()} MB`);
});

test("calls that fail leave nothing behind", () => {
  const batch = discs(20000);
  const before = megabytes();
  for (let i = 0; i < 500; i++)
    assert.throws(() => volley.separations([0, 20000], batch), RangeError);
  assert.ok(megabytes() < before + 2);
});

test("what is disposed throws, and may be disposed again", () => {
  const [atlas, index, tracker] = [new Atlas(), new Index([dot]), new Tracker()];
  const view = tracker.index;
  for (const each of [atlas, index, tracker, atlas, index, tracker]) each.dispose();
  assert.throws(() => atlas.add(dot), disposed("atlas"));
  assert.throws(() => index.pairs(), disposed("index"));
  assert.throws(() => index.build([dot]), disposed("index"));
  assert.throws(() => new Index().pairs(index), disposed("index"));
  assert.throws(() => tracker.update([dot]), disposed("tracker"));
  assert.throws(() => view.overlap(dot), disposed("tracker"));
});

test("those that borrow a disposed atlas throw until they get another batch", () => {
  const batch = squares();
  const [index, tracker] = [new Index(batch), new Tracker()];
  tracker.update(batch);
  batch.atlas.dispose();
  for (const use of [
    () => volley.overlap(dot, batch),
    () => index.pairs(),
    () => tracker.index.cast(dot),
    () => tracker.update(batch),
  ]) {
    assert.throws(use, disposed("atlas"));
  }
  assert.deepEqual(index.build(squares()).pairs(), Uint32Array.of(0, 1));
  assert.deepEqual(tracker.update(squares()).pairs, Uint32Array.of(0, 1));
});

test("an index keeps its atlas alive, and a tracker's index its tracker", async () => {
  const watched = [];
  const views = [
    (batch) => new Index(batch),
    (batch, tracker = new Tracker()) => tracker.update(batch) && tracker.index,
  ].map((make) => {
    const batch = squares();
    watched.push(new WeakRef(batch.atlas));
    return make(batch);
  });
  await collect();
  assert.ok(watched.every((atlas) => atlas.deref()));
  for (const view of views) assert.deepEqual(view.pairs(), Uint32Array.of(0, 1));
});

test("an evicted index answers as it did, whatever became of its columns", () => {
  const batches = [discs(500), [dot, volley.aabb(1, 0, 1, 1)], [dot], { ...discs(9), radius: 3 }];
  const indexes = batches.map((batch) => new Index(batch));
  const answers = () => indexes.map((index) => [index.pairs(), index.nearest(dot)]);
  const before = answers();
  batches[0].x.fill(0);
  evictAll();
  assert.deepEqual(answers(), before);
});

test("a removed geometry's rows hit nothing, whether the index was evicted or not", () => {
  for (const wait of [() => {}, evictAll]) {
    const batch = squares();
    const shapes = batch.geometry.map((geometry) => volley.instance(batch.atlas, geometry, 0, 0));
    const index = new Index(batch);
    const ofShapes = wait === evictAll ? new Index(shapes) : index;
    wait();
    batch.atlas.remove(batch.geometry[0]);
    assert.equal(batch.atlas.addPolygon(SQUARE), batch.geometry[0]);
    for (const each of [index, ofShapes]) assert.deepEqual(each.overlap(dot), Uint32Array.of(1));
    assert.equal(index.build(batch).overlap(dot).length, 2);
  }
});
