// Times the wasm scan against a plain JavaScript loop: node scan.js SCAN.wasm ROUNDS
"use strict";
const { deepStrictEqual, ok } = require("node:assert");
const { readFileSync } = require("node:fs");

const WORLD = 1024;
const REACH = 16;
const PLAYERS = 64;
const ROWS_A_ROUND = 1 << 24;

const rounds = Number(process.argv[3]);
const wasm = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(process.argv[2]))).exports;
wasm._initialize();

let seed = 1;
function random(limit) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  // Eighths are exact in both precisions, so the two must find the same rows.
  return Math.floor((seed / 2 ** 32) * limit * 8) / 8;
}

function plainScan(atX, atY, reach, count, x, y, radius, rows) {
  let hits = 0;
  for (let row = 0; row < count; row++) {
    const dx = x[row] - atX;
    const dy = y[row] - atY;
    const sum = radius[row] + reach;
    if (dx * dx + dy * dy <= sum * sum) {
      rows[hits++] = row;
    }
  }
  return hits;
}

function nanosecondsARow(scan, players, count) {
  const calls = ROWS_A_ROUND / count;
  const start = performance.now();
  for (let call = 0; call < calls; call++) {
    scan(players[call % PLAYERS]);
  }
  return ((performance.now() - start) * 1e6) / ROWS_A_ROUND;
}

function compare(count) {
  const column = (Type) => new Type(wasm.memory.buffer, wasm.malloc(4 * count), count);
  const [x, y, radius, rows] = [Float32Array, Float32Array, Float32Array, Uint32Array].map(column);
  for (let row = 0; row < count; row++) {
    [x[row], y[row], radius[row]] = [random(WORLD), random(WORLD), 1 + random(4)];
  }
  const players = Array.from({ length: PLAYERS }, () => ({ x: random(WORLD), y: random(WORLD) }));
  const [xAt, yAt, radiusAt, rowsAt] = [x, y, radius, rows].map((array) => array.byteOffset);
  const scans = [
    (at) => plainScan(at.x, at.y, REACH, count, x, y, radius, rows),
    (at) => wasm.scan(at.x, at.y, REACH, count, xAt, yAt, radiusAt, rowsAt),
  ];

  const found = scans.map((scan) => players.map((at) => rows.slice(0, scan(at))));
  deepStrictEqual(found[1], found[0]);
  ok(found[0].some((hits) => hits.length > 0));

  // The two take turns, and each keeps its best round.
  const best = [Infinity, Infinity];
  for (let round = 0; round < rounds; round++) {
    scans.forEach((scan, i) => (best[i] = Math.min(best[i], nanosecondsARow(scan, players, count))));
  }
  console.log(
    `One circle against ${count}: JavaScript ${best[0].toFixed(2)} ns a row, ` +
      `volley ${best[1].toFixed(2)} ns, ${(best[0] / best[1]).toFixed(1)}x`,
  );
}

console.log(`node ${process.version}, best of ${rounds}`);
[1024, 16384, 262144].forEach(compare);
