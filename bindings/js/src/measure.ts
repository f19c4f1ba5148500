// Bounds, masses and outlines.
import * as abi from "./abi.js";
import type { Batch } from "./batches.js";
import { loadBatch, loadShape } from "./load.js";
import { borrow, call } from "./memory.js";
import { floatsAt, type Many, manyAt } from "./results.js";
import type { Shape } from "./shapes.js";
import { must } from "./status.js";
import { withDefaults } from "./values.js";
import { c } from "./wasm.js";

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** At density 1. x, y is the centroid, and inertia is about it. */
export interface Mass {
  area: number;
  x: number;
  y: number;
  inertia: number;
}

function measured(query: typeof c.volley_bounds, words: number, batch: Batch) {
  const { address, count } = loadBatch(batch, "batch");
  const out = borrow(count * words);
  must(query(address, out), "batch");
  return [out, count] as const;
}

/** Each row's box, with its margin and its whole motion. */
export function bounds(batch: Batch): Many<Box> {
  return call(() => manyAt(abi.box, ...measured(c.volley_bounds, abi.box.words, batch)));
}

export function masses(batch: Batch): Many<Mass> {
  return call(() => manyAt(abi.mass, ...measured(c.volley_masses, abi.mass.words, batch)));
}

/** A polygon to draw, as x, y, x, y ..., within tolerance (0.1) of a shape. Empty if invalid. */
export function outline(shape: Shape, options?: { tolerance?: number }): Float32Array {
  return call(() => {
    const { tolerance } = withDefaults(options, { tolerance: 0.1 });
    if (!(Math.fround(tolerance) > 0))
      throw new RangeError(`tolerance must be above 0, not ${tolerance}`);
    const address = loadShape(shape, "shape");
    const count = c.volley_outline(address, tolerance, 0, 0) >>> 0;
    const points = borrow(2 * count);
    c.volley_outline(address, tolerance, points, count);
    return floatsAt(points, 2 * count);
  });
}
