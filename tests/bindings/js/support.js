// What the tests share. It watches the module load, to learn the size of its memory.
import { setTimeout } from "node:timers/promises";

let memory;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (bytes) => {
  const result = await instantiate(bytes);
  memory = result.instance.exports.memory;
  return result;
};
export const volley = await import("volley2d");
WebAssembly.instantiate = instantiate;

export const megabytes = () => memory.buffer.byteLength / 2 ** 20;

let seed = 1;
export function random(low, high) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return low + (seed / 2 ** 32) * (high - low);
}

export const column = (count, low, high) =>
  Float32Array.from({ length: count }, () => random(low, high));

export function discs(count) {
  const side = 4 * Math.sqrt(count);
  return volley.circles({
    x: column(count, 0, side),
    y: column(count, 0, side),
    radius: column(count, 0.5, 2),
  });
}

export const inTwos = (pairs) =>
  Array.from({ length: pairs.length / 2 }, (_, i) => [pairs[2 * i], pairs[2 * i + 1]]);

export const sorted = (pairs) => inTwos(pairs).sort(([a, b], [c, d]) => a - c || b - d);

/** Entry i of an answer that has a column for each field. */
export const entry = (many, i) =>
  Object.fromEntries(Object.entries(many).map(([name, values]) => [name, values[i]]));

/** Collects what has been dropped, and lets the finalizers run. */
export async function collect() {
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await setTimeout(1);
  }
}

export const SQUARE = [-1, -1, 1, -1, 1, 1, -1, 1];
