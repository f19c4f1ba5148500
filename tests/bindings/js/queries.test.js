// Each field and option reaches C, and every route gives one answer at every size.
import assert from "node:assert/strict";
import { test } from "node:test";
import { column, discs, entry, inTwos, sorted, SQUARE, volley } from "./support.js";

const { aabb, circle, ray } = volley;
const near = (found, expected) =>
  assert.ok(Math.abs(found - expected) < 0.02, `${found} is not ${expected}`);

const atlas = new volley.Atlas();
const geometries = [
  atlas.addPolygon(SQUARE),
  atlas.addHull([0, 0, 3, 0, 1, 1, 0, 3], { radius: 0.25 }),
  atlas.add(circle(1, 0, 1)),
];

/** A batch of each kind, each with the same rows as an array of shapes. */
function everyKind(count, extras = {}) {
  const { x, y, radius } = discs(count);
  const [width, angle] = [column(count, 0.5, 3), column(count, 0, 6)];
  const [endX, endY] = [x, y].map((from) => from.map((value, i) => value + angle[i] - width[i]));
  const geometry = Array.from(x, (_, i) => geometries[i % geometries.length]);
  const turn = (i) => volley.radians(angle[i]);
  const box = { halfWidth: width, halfHeight: radius };
  return [
    ["circle", { radius }, (i) => [radius[i]]],
    ["aabb", box, (i) => [width[i], radius[i]]],
    ["obb", { ...box, ...volley.radians(angle) }, (i) => [width[i], radius[i], turn(i)]],
    ["ellipse", { ...box, ...volley.radians(angle) }, (i) => [width[i], radius[i], turn(i)]],
    ["capsule", { endX, endY, radius }, (i) => [endX[i], endY[i], radius[i]]],
    [
      "taper",
      { endX, endY, radius, endRadius: width },
      (i) => [endX[i], endY[i], radius[i], width[i]],
    ],
    ["instance", { atlas, geometry, ...volley.radians(angle) }, (i) => [turn(i)]],
  ].map(([kind, columns, rest]) => ({
    batch: volley[`${kind}s`]({ x, y, ...columns, ...extras }),
    shapes: geometry.map((number, i) =>
      volley[kind](...(kind === "instance" ? [atlas, number] : []), x[i], y[i], ...rest(i), extras),
    ),
  }));
}

for (const count of [0, 1, 3, 17, 130]) {
  test(`scans, indexes and single tests agree on ${count} rows of every two kinds`, () => {
    let hits = 0;
    for (const a of [...everyKind(count), ...everyKind(count, { moveX: 2, margin: 0.1 })]) {
      const index = new volley.Index(a.batch);
      const own = inTwos(volley.overlapPairs(a.shapes));
      assert.deepEqual(sorted(index.pairs()), own);
      assert.deepEqual(sorted(volley.crowd(a.batch).pairs), own);
      assert.deepEqual(inTwos(new volley.Tracker().update(a.batch).pairs), own);
      for (const b of everyKind(count)) {
        const expected = a.shapes.flatMap((one, i) =>
          b.shapes.flatMap((other, j) => (volley.test(one, other) ? [[i, j]] : [])),
        );
        hits += expected.length;
        assert.deepEqual(inTwos(volley.overlapPairs(a.batch, b.batch)), expected);
        assert.deepEqual(sorted(volley.overlapPairs(b.batch, a.shapes).reverse()), expected);
        assert.deepEqual(sorted(index.pairs(new volley.Index(b.shapes))), expected);
        assert.deepEqual(sorted(index.overlapMany(b.batch).reverse()), expected);
        const [casts, nearest] = [index.castMany(b.batch), index.nearestMany(b.batch)];
        b.shapes.slice(0, 4).forEach((shape, i) => {
          assert.deepEqual(index.overlap(shape).sort(), volley.overlap(shape, a.batch));
          assert.deepEqual(index.cast(shape), volley.cast(shape, a.batch));
          assert.deepEqual(index.cast(shape), casts.row[i] < 0 ? null : entry(casts, i));
          assert.deepEqual(index.nearest(shape), volley.nearest(shape, a.batch));
          assert.deepEqual(index.nearest(shape), entry(nearest, i));
        });
      }
    }
    assert.equal(hits > 0, count > 0);
  });
}

test("an empty batch gives empty answers", () => {
  const index = new volley.Index();
  assert.equal(volley.cast(ray(0, 0, 1, 1), []), null);
  assert.equal(index.nearest(circle(0, 0, 1)), null);
  assert.deepEqual(index.castMany([ray(0, 0, 1, 1)], { k: 2 }).row, Int32Array.of(-1, -1));
  assert.equal(index.move(circle(0, 0, 1, { moveX: 3 })).moveX, 3);
  assert.equal(index.moveMany([]).floor.length, 0);
  assert.equal(volley.manifolds([], []).points[1].x.length, 0);
  assert.equal(volley.crowd([], { neighbors: true }).neighbors.first.length, 0);
  assert.equal(volley.degrees([]).cos.length, 0);
});

test("a million rows have the pairs of their lattice", () => {
  const side = 1000;
  const rows = { length: side * side };
  const lattice = volley.circles({
    x: Float32Array.from(rows, (_, i) => i % side),
    y: Float32Array.from(rows, (_, i) => Math.floor(i / side)),
    radius: 0.5,
  });
  const numbers = 2 * 2 * side * (side - 1);
  assert.equal(new volley.Index(lattice).pairs().length, numbers);
  assert.equal(volley.crowd(lattice).pairs.length, numbers);
  assert.equal(
    volley.crowd(lattice, { periodX: side, periodY: side }).pairs.length,
    2 * 2 * side * side,
  );
  assert.equal(new volley.Tracker().update(lattice).pairs.length, numbers);
  assert.equal(volley.overlap(aabb(0, 0, side, side), lattice).length, side * side);
});

test("any array of numbers is a column, and count takes the first rows", () => {
  for (const Type of [Array, Float32Array, Float64Array, Int16Array, Uint8Array]) {
    const batch = volley.circles({
      x: Type.of(0, 9, 1, 1),
      y: 0,
      radius: 1,
      layer: Type.of(1, 1, 1, 1),
      count: 3,
    });
    assert.deepEqual(volley.overlap(circle(0, 0, 1), batch), Uint32Array.of(0, 2));
    batch.x[1] = 2;
    batch.count = 2;
    assert.deepEqual(volley.overlap(circle(0, 0, 1), batch), Uint32Array.of(0, 1));
  }
});

test("motion, turns, margins and the filter count", () => {
  const far = circle(0, 5, 1);
  assert.ok(!volley.test(far, circle(0, 0, 1)));
  assert.ok(volley.test(far, circle(0, 0, 1, { moveY: 3 })));
  assert.ok(volley.test(far, circle(0, 0, 1, { margin: 3 })));
  assert.ok(volley.test(far, volley.obb(0, 0, 5, 0.1, undefined, { turn: 2 })));
  const rows = volley.circles({
    x: 0,
    y: 0,
    radius: 1,
    layer: [1, 2, 1, 1],
    mask: [~0, ~0, 4, ~0],
    group: [0, 0, 0, 7],
  });
  assert.deepEqual(
    volley.overlap(circle(0, 0, 1, { layer: 1, mask: ~2, group: 7 }), rows),
    Uint32Array.of(0),
  );
});

test("each option of casts and searches changes the answer", () => {
  const rows = [circle(0, 0, 1), circle(5, 0, 1, { margin: 1 })];
  const index = new volley.Index(rows);
  for (const cast of [
    (shape, options) => volley.cast(shape, rows, options),
    index.cast.bind(index),
  ]) {
    assert.equal(cast(ray(0, 0, 10, 0)).row, 0);
    near(cast(ray(0, 0, 10, 0), { skipInside: true }).time, 0.3);
    near(cast(ray(0, 0, 10, 0), { skipInside: true, bareRows: true }).time, 0.4);
    assert.equal(cast(ray(1, 0, 10, 0), { skipReceding: true }).row, 1);
  }
  assert.equal(volley.nearest(circle(0, 9, 0), rows, { maxDistance: 7 }), null);
  assert.equal(index.nearest(circle(0, 9, 0), { maxDistance: 7 }), null);
  assert.deepEqual(index.nearestMany(rows, { skipOwnRow: true }).row, Int32Array.of(1, 0));
  assert.deepEqual(
    index.nearestMany(rows, { k: 2, maxDistance: 1 }).row,
    Int32Array.of(0, -1, 1, -1),
  );
  assert.equal(index.overlapMany(rows, { skipOwnRow: true }).length, 0);
  assert.deepEqual(index.castMany([ray(9, 0, -20, 0)], { k: 3 }).row, Int32Array.of(1, 0, -1));
  near(volley.impacts([0, 1], [ray(9, 0, -10, 0)], rows).time[0], 0.2);
  assert.deepEqual(index.order().sort(), Uint32Array.of(0, 1));
});

test("a mover lands, bounces, and rises through a one-way floor", () => {
  const level = new volley.Index([aabb(0, -1, 10, 1, { layer: 2 })]);
  const falling = circle(0, 3, 1, { moveY: -4 });
  assert.equal(level.move(falling, { upY: 1 }).floor, 0);
  assert.equal(level.move(falling, { upX: 1 }).wall, 0);
  near(level.move(falling, { bounce: 1 }).nextY, 4);
  const rising = circle(0, -4, 1, { moveY: 8 });
  assert.equal(level.move(rising, { upY: 1 }).ceiling, 0);
  near(level.move(rising, { upY: 1, oneWay: 2 }).moveY, 8);
});

test("an atlas's geometries have the bounds, areas and outlines that they were given", () => {
  const own = new volley.Atlas();
  const placed = (...geometry) => volley.instances({ atlas: own, geometry });
  const area = (parts) => volley.masses(placed(...parts)).area.reduce((sum, each) => sum + each);
  const square = own.addPolygon(SQUARE);
  assert.deepEqual(
    entry(volley.bounds(placed(own.addTransformed(square, [2, 0, 0, 1, 5, 0]))), 0),
    { minX: 3, minY: -1, maxX: 7, maxY: 1 },
  );
  near(area([own.addPolygon(SQUARE, { radius: 1 })]), 12 + Math.PI);
  const rings = [SQUARE.map((value) => 2 * value), SQUARE];
  near(area(own.addSolid(rings)), 12);
  near(area(own.addSolid(rings, { mergeRings: true })), 16);
  assert.ok(own.addSolid(rings, { piecesOnly: true }).length < own.addSolid(rings).length);
  assert.deepEqual(
    [own.addChain(SQUARE).length, own.addChain(SQUARE, { closed: true }).length],
    [3, 4],
  );
  assert.deepEqual(sorted(volley.outline(volley.instance(own, square, 0, 0))), sorted(SQUARE));
  assert.ok(
    volley.outline(circle(0, 0, 9), { tolerance: 0.01 }).length >
      volley.outline(circle(0, 0, 9)).length,
  );
});

test("a tracker follows handles, and reads only the rows that are listed", () => {
  const tracker = new volley.Tracker();
  const big = 2 ** 53 - 1;
  const batch = volley.circles({ x: [0, 1, 9], y: 0, radius: 1, handle: [big, 7, 8] });
  assert.deepEqual(tracker.update(batch).previous, Int32Array.of(-1));
  batch.x.reverse();
  batch.handle.reverse();
  assert.deepEqual(tracker.update(batch).previous, Int32Array.of(0));
  batch.x[1] = 5;
  assert.deepEqual(tracker.update(batch, []).pairs, Uint32Array.of(1, 2));
  assert.deepEqual(tracker.update(batch, [1]).endedHandles, Float64Array.of(7, big));
  assert.deepEqual(tracker.index.overlap(circle(5, 0, 0)), Uint32Array.of(1));
});

test("a crowd returns what is asked for", () => {
  assert.deepEqual(Object.keys(volley.crowd(discs(9))), ["pairs"]);
  assert.deepEqual(Object.keys(volley.crowd(discs(9), { pairs: false, neighbors: true })), [
    "neighbors",
  ]);
  assert.deepEqual(Object.keys(volley.crowd(discs(9), { pairs: false, order: true })), ["order"]);
});
