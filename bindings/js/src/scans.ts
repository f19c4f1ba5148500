// Queries that read every row of a batch.
import * as abi from "./abi.js";
import type { Batch } from "./batches.js";
import type { Impact, Neighbor } from "./contacts.js";
import { loadBatch, loadOther, loadShape } from "./load.js";
import { borrow, call, wordAt } from "./memory.js";
import {
  castDefaults,
  type CastOptions,
  flagsOf,
  nearestDefaults,
  type NearestOptions,
} from "./options.js";
import { foundAt, listPairs, listRows, oneAt, type Pairs } from "./results.js";
import type { Shape } from "./shapes.js";
import { describe, must } from "./status.js";
import { withDefaults } from "./values.js";
import { c } from "./wasm.js";

/** Whether two shapes hit. An invalid shape hits nothing. */
export function test(a: Shape, b: Shape): boolean {
  return call(() => c.volley_test(loadShape(a, "a"), loadShape(b, "b")) !== 0);
}

/** The rows that a shape hits, ascending. */
export function overlap(shape: Shape, batch: Batch): Uint32Array {
  return call(() => {
    const query = loadShape(shape, "shape");
    const { address, count } = loadBatch(batch, "batch");
    return listRows(
      count,
      (list) => c.volley_overlap(query, address, list),
      () => describe(shape),
    );
  });
}

/** Every row of a against every row of b, or of a itself, sorted. Long batches need an Index. */
export function overlapPairs(a: Batch, b?: Batch): Pairs {
  return call(() => {
    const first = loadBatch(a, "a").address;
    const second = loadOther(b);
    return listPairs((list) => c.volley_overlap_pairs(first, second, list), "a or b");
  });
}

/** The earliest impact of a shape on any row. */
export function cast(shape: Shape, batch: Batch, options?: CastOptions): Impact | null {
  return call(() => {
    const flags = flagsOf(withDefaults(options, castDefaults));
    const out = borrow(abi.impact.words);
    const status = c.volley_cast(
      loadShape(shape, "shape"),
      loadBatch(batch, "batch").address,
      flags,
      out,
    );
    must(status, () => describe(shape));
    return foundAt(abi.impact, out);
  });
}

/** The row at the least distance from a shape. */
export function nearest(shape: Shape, batch: Batch, options?: NearestOptions): Neighbor | null {
  return call(() => {
    const { maxDistance } = withDefaults(options, nearestDefaults);
    const out = borrow(abi.neighbor.words);
    const query = loadShape(shape, "shape");
    const status = c.volley_nearest(query, loadBatch(batch, "batch").address, maxDistance, out);
    must(status, () => describe({ ...shape, maxDistance }));
    return foundAt(abi.neighbor, out);
  });
}

/** Throws a RangeError for the first invalid row. Other calls let such a row hit nothing. */
export function check(batch: Batch): void {
  call(() => {
    const { address } = loadBatch(batch, "batch");
    const row = borrow(1);
    must(c.volley_check(address, row), () => {
      const shape = borrow(abi.shape.words);
      c.volley_row(shape, address, wordAt(row));
      const fields = Object.entries(oneAt(abi.shape, shape));
      const source = Array.isArray(batch) ? (batch[wordAt(row)] as Shape) : batch;
      const given = Object.fromEntries(fields.filter(([name]) => name in source));
      return `row ${wordAt(row)} ${describe(given)}`;
    });
  });
}
