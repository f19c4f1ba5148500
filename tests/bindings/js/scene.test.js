// Repeats the scene of ../scene.c, whose output VOLLEY_SCENE names, and must give C's bits.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";
import * as volley from "volley2d";

const lines = new Map(
  readFileSync(process.env.VOLLEY_SCENE, "utf8")
    .trim()
    .split("\n")
    .map((line) => {
      const [name, ...words] = line.split(" ");
      return [name, words.map((word) => Number(word.replace("inf", "Infinity")))];
    }),
);
const unused = new Set(lines.keys());

function line(name) {
  unused.delete(name);
  return lines.get(name);
}
const input = (name) => Float32Array.from(line(name));

/** Each column is a field of C's struct. The comparison tells 0 from -0. */
function expect(name, ...columns) {
  const isFloat = (i) => columns[i % columns.length] instanceof Float32Array;
  const found = [...columns[0]].flatMap((_, row) =>
    columns.map((values, i) => (isFloat(i) ? values[row] : values[row] >>> 0)),
  );
  assert.deepEqual(
    found,
    line(name).map((value, i) => (isFloat(i) ? Math.fround(value) : value)),
    name,
  );
}

const pick = (many, names) => names.split(" ").map((name) => many[name]);
const asMany = (one) =>
  Object.fromEntries(
    Object.entries(one).map(([name, value]) => [
      name,
      (name === "row" ? Int32Array : Float32Array).of(value),
    ]),
  );
const impact = (many) => pick(many, "row time x y normalX normalY");
const neighbor = (many) => pick(many, "row distance x y normalX normalY");
const separation = (many) => pick(many, "distance normalX normalY");
const manifold = (many) => [
  ...pick(many, "normalX normalY count"),
  ...many.points.flatMap((point) => pick(point, "x y distance feature")),
];

const round = (name) => ({
  x: input(`${name}.x`),
  y: input(`${name}.y`),
  radius: input(`${name}.radius`),
});
const discs = volley.circles(round("discs"));
const shots = volley.circles({
  ...round("shots"),
  moveX: input("shots.move_x"),
  moveY: input("shots.move_y"),
});
const ellipses = volley.ellipses({
  x: input("ellipses.x"),
  y: input("ellipses.y"),
  halfWidth: input("ellipses.half_width"),
  halfHeight: input("ellipses.half_height"),
  ...volley.degrees(input("ellipses.degrees")),
});

test("rotations", () => {
  expect("ellipses.cos", ellipses.cos);
  expect("ellipses.sin", ellipses.sin);
});

test("scans and contacts", () => {
  const player = volley.circle(50, 50, 12);
  expect("overlap", volley.overlap(player, ellipses));
  expect("cast", ...impact(asMany(volley.cast(volley.ray(-10, 20, 120, 60), ellipses))));
  expect("nearest", ...neighbor(asMany(volley.nearest(player, ellipses))));
  const pairs = volley.overlapPairs(discs, ellipses);
  expect("pairs", pairs);
  expect("separations", ...separation(volley.separations(pairs, discs, ellipses)));
  expect("manifolds", ...manifold(volley.manifolds(pairs, discs, ellipses)));
});

test("the index", () => {
  const index = new volley.Index(discs);
  expect("index.pairs", index.pairs());
  expect("index.overlap_many", index.overlapMany(shots));
  expect("index.cast_many", ...impact(index.castMany(shots)));
  expect("index.nearest_many", ...neighbor(index.nearestMany(shots, { k: 3 })));
});

test("the mover in a solid", () => {
  const points = [...input("level.points")];
  const atlas = new volley.Atlas();
  const geometry = atlas.addSolid(line("level.counts").map((count) => points.splice(0, 2 * count)));
  expect("level.geometry", geometry);
  const level = new volley.Index(volley.instances({ atlas, geometry }));
  const moved = level.moveMany(shots, { upY: 1, step: 0.5, snap: 0.25 });
  expect(
    "move",
    ...pick(moved, "moveX moveY nextX nextY normalX normalY floor wall ceiling stuck"),
  );
});

test("the tracker", () => {
  const tracker = new volley.Tracker({ manifolds: true });
  tracker.update(discs);
  const step = tracker.update({ ...discs, x: input("tracker.x") });
  expect("tracker.pairs", step.pairs);
  expect("tracker.previous", step.previous);
  expect("tracker.manifolds", ...manifold(step.manifolds));
  expect("tracker.ended", step.ended);
});

test("the crowd", () => {
  const found = volley.crowd(discs, {
    separations: true,
    neighbors: true,
    order: true,
    periodX: 100,
    periodY: 100,
  });
  expect("crowd.pairs", found.pairs);
  expect("crowd.separations", ...separation(found.separations));
  expect("crowd.spans", found.neighbors.first, found.neighbors.count);
  expect("crowd.neighbors", found.neighbors.rows);
  expect("crowd.order", found.order);
});

test("no line of the scene goes unchecked", () => {
  assert.deepEqual([...unused], []);
});
