// Times volley2d against flatbush and a plain loop. scripts/bench-packages runs it.
import { deepStrictEqual, ok } from "node:assert";
import process from "node:process";
import Flatbush from "flatbush";
import * as volley from "volley2d";

const ROWS = 2000;
const WORLD = 1024;
const NODE_SIZES = [4, 6, 8, 12, 16, 32];
/** Scenes change from call to call, as frames do, so that no branch is learnt. */
const SCENES = 16;

const rounds = Number(process.argv[2]);

let seed = 1;
function column(count, low, high) {
  return Float32Array.from({ length: count }, () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    // Eighths are exact in both precisions, so all must find the same hits.
    return Math.round((low + (seed / 2 ** 32) * (high - low)) * 8) / 8;
  });
}

/** They take turns, and each keeps its best round. Returns microseconds a call. */
function race(entrants, inputs, repeats) {
  const best = entrants.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    entrants.forEach((run, i) => {
      // Otherwise the first to use the wasm would warm the caches for the next.
      inputs.forEach(run);
      const start = performance.now();
      for (let repeat = 0; repeat < repeats; repeat++) inputs.forEach(run);
      best[i] = Math.min(best[i], ((performance.now() - start) * 1000) / (repeats * inputs.length));
    });
  }
  return best;
}

const against = (time, rival) => `${time.toFixed(1)} us, ${(rival / time).toFixed(1)}x`;

// ---- All pairs ----

const found = new Uint32Array(1 << 20);

function flatbushPairs(nodeSize, ArrayType, inTreeOrder) {
  return ({ x, y, radius, halfWidth = radius, halfHeight = radius }) => {
    const tree = new Flatbush(ROWS, nodeSize, ArrayType);
    for (let i = 0; i < ROWS; i++) {
      tree.add(
        x[i] - halfWidth[i],
        y[i] - halfHeight[i],
        x[i] + halfWidth[i],
        y[i] + halfHeight[i],
      );
    }
    tree.finish();
    let a,
      length = 0;
    // A filter that keeps nothing spares the list that a search returns.
    const visit = (b) => {
      if (
        b > a &&
        (!radius || (x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2 <= (radius[a] + radius[b]) ** 2)
      ) {
        found[length++] = a;
        found[length++] = b;
      }
      return false;
    };
    const order = inTreeOrder && tree.search(-Infinity, -Infinity, Infinity, Infinity);
    for (let i = 0; i < ROWS; i++) {
      a = order ? order[i] : i;
      tree.search(
        x[a] - halfWidth[a],
        y[a] - halfHeight[a],
        x[a] + halfWidth[a],
        y[a] + halfHeight[a],
        visit,
      );
    }
    return found.subarray(0, length);
  };
}

const sorted = (pairs) =>
  Uint32Array.from(
    { length: pairs.length / 2 },
    (_, i) => pairs[2 * i] * ROWS + pairs[2 * i + 1],
  ).sort();

function allPairs(kind, size) {
  const sizes = () => column(ROWS, size / 2, size);
  const scenes = Array.from({ length: SCENES }, () => {
    const places = { x: column(ROWS, 0, WORLD), y: column(ROWS, 0, WORLD) };
    return volley[kind](
      kind === "circles"
        ? { ...places, radius: sizes() }
        : { ...places, halfWidth: sizes(), halfHeight: sizes() },
    );
  });
  const kept = new volley.Index();
  const own = [
    (batch) => new volley.Index(batch).pairs(),
    (batch) => kept.build(batch).pairs(),
    (batch) => volley.crowd(batch).pairs,
  ];
  // Each type of array makes flatbush's code slower for the other, so only one is run.
  const settings = NODE_SIZES.flatMap((nodeSize) =>
    [true, false].map((inTreeOrder) => [nodeSize, Float32Array, inTreeOrder]),
  );
  const entrants = [...own, ...settings.map((setting) => flatbushPairs(...setting))];
  let pairs = 0;
  for (const scene of scenes) {
    const [first, ...others] = entrants.map((run) => sorted(run(scene)));
    others.forEach((other) => deepStrictEqual(other, first));
    pairs += first.length;
  }
  ok(pairs > 0);

  const [fresh, rebuilt, crowd, ...rivals] = race(entrants, scenes, 1);
  const rival = Math.min(...rivals);
  return {
    rows: kind,
    pairs: Math.round(pairs / SCENES),
    flatbush: `${rival.toFixed(0)} us, nodes of ${settings[rivals.indexOf(rival)][0]}`,
    "new Index": against(fresh, rival),
    "index.build": against(rebuilt, rival),
    crowd: against(crowd, rival),
  };
}

// ---- One circle against many ----

function plainScan(player, { x, y, radius }) {
  const { x: atX, y: atY, radius: reach } = player;
  let hits = 0;
  for (let row = 0; row < x.length; row++) {
    const dx = x[row] - atX;
    const dy = y[row] - atY;
    const sum = radius[row] + reach;
    if (dx * dx + dy * dy <= sum * sum) found[hits++] = row;
  }
  return hits;
}

function scan(count) {
  const bullets = volley.circles({
    x: column(count, 0, WORLD),
    y: column(count, 0, WORLD),
    radius: column(count, 1, 5),
  });
  const players = Array.from(column(SCENES, 0, WORLD), (x) => volley.circle(x, WORLD - x, 16));
  const expected = players.map((player) => found.slice(0, plainScan(player, bullets)));
  deepStrictEqual(
    players.map((player) => volley.overlap(player, bullets)),
    expected,
  );
  ok(expected.some((hits) => hits.length > 0));

  const entrants = [
    (player) => plainScan(player, bullets),
    (player) => volley.overlap(player, bullets),
  ];
  const [loop, own] = race(entrants, players, 2 ** 18 / count);
  return { rows: count, loop: `${loop.toFixed(1)} us`, overlap: against(own, loop) };
}

console.log(`node ${process.version}, best of ${rounds}`);
console.log(`All pairs of ${ROWS}, with the build:`);
console.table(
  ["circles", "aabbs"].flatMap((kind) => [4, 10, 24].map((size) => allPairs(kind, size))),
);
console.log("One circle against many:");
console.table([1024, 16384, 262144].map(scan));
