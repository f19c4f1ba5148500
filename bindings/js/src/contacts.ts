// Contacts and impacts of listed pairs.
import * as abi from "./abi.js";
import type { Batch } from "./batches.js";
import { loadBatch, loadOther } from "./load.js";
import { borrow, call } from "./memory.js";
import { type Many, manyAt } from "./results.js";
import { must } from "./status.js";
import { copyWords, loadArray, type Numbers } from "./values.js";
import { c } from "./wasm.js";

/** The distance is negative in an overlap. The unit normal points from a to b. */
export interface Separation {
  distance: number;
  normalX: number;
  normalY: number;
}

/** x, y is midway between the surfaces. feature lasts while the same corner and face touch. */
export interface Contact {
  x: number;
  y: number;
  distance: number;
  feature: number;
}

/** Pair i has count[i] points, and points[0] holds the deeper ones. */
export interface Manifolds {
  normalX: Float32Array;
  normalY: Float32Array;
  count: Int32Array;
  points: Many<Contact, "feature">[];
}

/** x, y is on the row's surface, and the normal points out of it. Among many, row -1 is none. */
export interface Found {
  row: number;
  x: number;
  y: number;
  normalX: number;
  normalY: number;
}

export interface Impact extends Found {
  /** From 0 to 1. */
  time: number;
}

export interface Neighbor extends Found {
  distance: number;
}

/** @internal */
export function manifoldsAt(address: number, count: number): Manifolds {
  const { words, at } = abi.manifold;
  const points = [];
  for (let offset: number = at.points; offset < words; offset += abi.contact.words) {
    points.push(manyAt(abi.contact, address + 4 * offset, count, words));
  }
  return { ...manyAt(abi.manifold, address, count), points };
}

function listed(
  query: typeof c.volley_impacts,
  words: number,
  pairs: Numbers,
  a: Batch,
  b?: Batch,
) {
  const { address, count } = loadArray(pairs, "pairs", abi.pair.words, copyWords);
  const out = borrow(count * words);
  must(query(loadBatch(a, "a").address, loadOther(b), address, count, out), "pairs");
  return [out, count] as const;
}

/** How far apart each pair is at time 0. Without b, both rows of a pair are a's. */
export function separations(pairs: Numbers, a: Batch, b?: Batch): Many<Separation> {
  return call(() =>
    manyAt(abi.separation, ...listed(c.volley_separations, abi.separation.words, pairs, a, b)),
  );
}

/** Where each pair touches at time 0. */
export function manifolds(pairs: Numbers, a: Batch, b?: Batch): Manifolds {
  return call(() => manifoldsAt(...listed(c.volley_manifolds, abi.manifold.words, pairs, a, b)));
}

/** The first touch of each pair, on its second row. */
export function impacts(pairs: Numbers, a: Batch, b?: Batch): Many<Impact, "row"> {
  return call(() => manyAt(abi.impact, ...listed(c.volley_impacts, abi.impact.words, pairs, a, b)));
}
