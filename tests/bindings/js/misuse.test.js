// A mistake raises an error that names it, and the module goes on working.
import assert from "node:assert/strict";
import { test } from "node:test";
import { collect, discs, random, sorted, SQUARE, volley } from "./support.js";

const { Atlas, circle, circles, Index, overlap, Tracker } = volley;
const dot = circle(0, 0, 1);
const two = () => circles({ x: Float32Array.of(0, 1), y: Float32Array.of(0, 0), radius: 1 });
const index = new Index(two());
const atlas = new Atlas();
const square = atlas.addPolygon(SQUARE);

const many = discs(500);
const expected = sorted(volley.overlapPairs(many));
const assertWorks = () => assert.deepEqual(sorted(new Index(many).pairs()), expected);

function refuses(type, cases) {
  for (const [message, mistake] of cases) {
    test(`${type.name} ${message}`, () => {
      assert.throws(mistake, { name: type.name, message });
      assertWorks();
    });
  }
}

refuses(TypeError, [
  [/radius must be a number, not String/, () => circle(0, 0, "1")],
  [/missing from circle: radius/, () => circle(0, 0)],
  [/moveY must be a number/, () => volley.ray(0, 0, 1)],
  [/margn is not among the fields/, () => circle(0, 0, 1, { margn: 1 })],
  [/raduis is not among the fields/, () => overlap({ ...dot, raduis: 2 }, two())],
  [/halfWidth is not among the fields of circles/, () => circles({ ...two(), halfWidth: 1 })],
  [/move_x is not among/, () => overlap(dot, Object.assign(two(), { move_x: 1 }))],
  [/rotation must be an object/, () => volley.obb(0, 0, 1, 1, 45)],
  [
    /missing from obbs: sin/,
    () => volley.obbs({ x: [0], y: 0, halfWidth: 1, halfHeight: 1, cos: 1 }),
  ],
  [/shape.kind must be one of: circle/, () => overlap(two(), dot)],
  [/batch.kind must be one of: circles/, () => overlap(dot, dot)],
  [/b must be an object, not Null/, () => volley.overlapPairs(two(), null)],
  [/a shape of batch must be an object/, () => overlap(dot, [dot, undefined])],
  [
    /y must be an array of numbers, not BigInt64Array/,
    () => circles({ ...two(), y: new BigInt64Array(2) }),
  ],
  [/y must be a number, not Null/, () => overlap(dot, { ...two(), y: [0, null] })],
  [/need a count/, () => circles({ x: 0, y: 0, radius: 1 })],
  [/maxDist is not among the options/, () => index.nearest(dot, { maxDist: 1 })],
  [/skipInside must be a boolean/, () => index.cast(dot, { skipInside: 1 })],
  [/options must be an object/, () => index.nearestMany(two(), 3)],
  [/manifold is not among/, () => new Tracker({ manifold: true })],
  [/index: false/, () => new Tracker({ index: false }).index],
  [/atlas must be made by volley2d/, () => volley.instance(index, 1, 0, 0)],
  [
    /atlas must be made by volley2d/,
    () => volley.instance(Object.create(Atlas.prototype), 1, 0, 0),
  ],
  [/index must be an Index/, () => index.pairs(two())],
  [/index must be an Index/, () => index.pairs.call(atlas)],
  [/each of rings must be an array/, () => atlas.addSolid(SQUARE)],
]);

refuses(RangeError, [
  [/y has 1 items, but the batch has 2 rows/, () => circles({ ...two(), y: [0] })],
  [/x has 2 items, but the batch has 3 rows/, () => overlap(dot, { ...two(), count: 3 })],
  [/count must be an integer/, () => overlap(dot, { ...two(), count: -1 })],
  [/layer must be an integer/, () => circle(0, 0, 1, { layer: 2 ** 32 })],
  [/group must be an integer/, () => overlap(dot, { ...two(), group: [0, 0.5] })],
  [/handle must be an integer/, () => new Tracker().update({ ...two(), handle: [1, -1] })],
  [/two rows have one handle/, () => new Tracker().update({ ...two(), handle: [1, 1] })],
  [/changed lists no row/, () => new Tracker().update(two(), [2])],
  [/radius: -1.*negative/, () => overlap(circle(0, 0, -1), two())],
  [/x: NaN.*NaN/, () => index.cast(circle(NaN, 0, 1))],
  [/row 1 .*radius: -2.*negative/, () => volley.check({ ...two(), radius: [1, -2] })],
  [/row 1 .*y: Infinity/, () => volley.check([dot, circle(0, Infinity, 1)])],
  [/maxDistance: -1/, () => volley.nearest(dot, two(), { maxDistance: -1 })],
  [/k must be an integer/, () => index.castMany(two(), { k: 0 })],
  [/bounce: 2/, () => index.move(dot, { bounce: 2 })],
  [/length of pairs must be a multiple of 2/, () => volley.separations([0], two())],
  [/pairs: a listed row is not in its batch/, () => volley.manifolds([0, 2], two())],
  [/pairs: a listed row is not in its batch/, () => volley.impacts([-1, 0], two())],
  [/tolerance/, () => volley.outline(dot, { tolerance: 0 })],
  [/periodY must be/, () => volley.crowd(two(), { periodY: NaN })],
  [/wider than half of periodX/, () => volley.crowd(two(), { periodX: 3 })],
  [/no convex polygon/, () => atlas.addPolygon([0, 0, 4, 0, 1, 1, 0, 4])],
  [/two different points/, () => atlas.addChain([])],
  [/no area/, () => atlas.addSolid([])],
  [/matrix must have 6/, () => atlas.addTransformed(square, [1, 0, 0, 1])],
  [/99 is not in the atlas/, () => atlas.remove(99)],
  [
    /one atlas/,
    () => new Index([atlas, new Atlas()].map((each) => volley.instance(each, 1, 0, 0))),
  ],
  [/out of memory/, () => index.nearestMany(two(), { k: 2 ** 31 - 1 })],
]);

test("an invalid row hits nothing", () => {
  assert.deepEqual(overlap(dot, { ...two(), radius: [NaN, 1] }), Uint32Array.of(1));
});

test("a detached or shrunk column is refused", () => {
  const detached = two();
  structuredClone(detached.y.buffer, { transfer: [detached.y.buffer] });
  assert.throws(() => overlap(dot, detached), /y has 0 items/);
  const buffer = new ArrayBuffer(8, { maxByteLength: 8 });
  const shrunk = circles({ ...two(), y: new Float32Array(buffer) });
  buffer.resize(4);
  assert.throws(() => overlap(dot, shrunk), /y has 1 items/);
});

test("an array that lies about its length writes nothing past its room", () => {
  const x = Object.defineProperty(new Float32Array(1 << 16).fill(NaN), "length", { value: 2 });
  assert.throws(() => overlap(dot, { ...two(), x }), RangeError);
  assertWorks();
});

test("a getter cannot call the module in the middle of a call", () => {
  const own = new Index(two());
  for (const meddle of [() => own.dispose(), () => own.build(many), () => atlas.remove(square)]) {
    const shape = Object.defineProperty({ ...dot }, "x", { get: meddle, enumerable: true });
    assert.throws(() => own.cast(shape), /while it reads the arguments/);
  }
  assert.deepEqual(own.pairs(), Uint32Array.of(0, 1));
});

test("no mix of calls, with any numbers, traps", () => {
  const any = (...choices) => choices[Math.floor(random(0, choices.length))];
  const value = () =>
    random(0, 1) < 0.9 ? random(0, 9) : any(0, -1, NaN, Infinity, 2 ** 30, 1e-40, 1e38);
  const values = (count) => Array.from({ length: count }, value);
  const atlases = [new Atlas(), new Atlas()];
  const indexes = [new Index(), new Index(), new Index()];
  const tracker = new Tracker({ manifolds: true });
  const geometry = () => Math.floor(random(0, 12));
  const shape = (from = any(...atlases)) => {
    const extras = any(
      undefined,
      { moveX: value(), moveY: value() },
      { margin: value(), turn: value() },
    );
    return any(
      () => circle(...values(3), extras),
      () => volley.taper(...values(6), extras),
      () => volley.ellipse(...values(4), volley.radians(value()), extras),
      () => volley.instance(from, geometry(), ...values(2), undefined, extras),
    )();
  };
  const batch = (count = any(0, 1, 5, 40), from = any(...atlases)) =>
    any(
      () => Array.from({ length: count }, () => shape(from)),
      () =>
        volley.instances({
          atlas: from,
          geometry: values(count).map(geometry),
          x: values(count),
          y: value(),
        }),
      () => circles({ x: values(count), y: values(count), radius: value() }),
    )();
  const queries = () => any(...indexes, tracker.index);
  const calls = [
    () => any(...atlases).addSolid([values(8), values(6)]),
    () => any(...atlases).addHull(values(10)),
    () => any(...atlases).addTransformed(geometry(), values(6)),
    () => any(...atlases).remove(geometry()),
    () => atlases.push(new Atlas()) && atlases.shift().dispose(),
    () =>
      indexes.push(
        new Index(any(batch(), { ...discs(1), x: 0, y: 0, radius: NaN, count: 5000 })),
      ) && indexes.shift(),
    () => any(...indexes).build(batch()),
    () => tracker.update(batch(), any(undefined, [], [0])),
    () => volley.crowd(batch(), { separations: true, periodX: any(0, 50) }),
    () => queries().pairs(any(undefined, queries())),
    () => queries().overlap(shape()),
    () => queries().castMany(batch(5), { k: 2 }),
    () => queries().nearestMany(batch(5), { k: any(1, 3, 70) }),
    () => queries().moveMany(batch(2), { upY: 1, step: value() }),
  ];
  const answered = new Set();
  for (let i = 0; i < 10000; i++) {
    const call = any(...calls);
    try {
      call();
      answered.add(call);
    } catch (error) {
      if (!(error instanceof RangeError || /disposed/.test(error.message))) throw error;
    }
  }
  assert.equal(answered.size, calls.length);
  assertWorks();
});

// This comes last, since the module does not recover.
test("after a stack overflow inside C, calls are refused and finalizers do not throw", async () => {
  const descend = () => {
    try {
      descend();
    } catch {
      index.build(many);
    }
  };
  assertWorks();
  new Tracker().update(many);
  assert.throws(descend, /cannot go on after a stack overflow/);
  assert.throws(assertWorks, /cannot go on after a stack overflow/);
  await collect();
});
