// The queries of an index, whether it is the script's own or a tracker's.
import * as abi from "./abi.js";
import type { Batch } from "./batches.js";
import type { Impact, Neighbor } from "./contacts.js";
import { loadBatch, loadShape, loadShapes } from "./load.js";
import { borrow, call, heap } from "./memory.js";
import {
  castDefaults,
  type CastOptions,
  flagsOf,
  manyDefaults,
  type ManyOptions,
  nearestDefaults,
  type NearestOptions,
  type RowOptions,
} from "./options.js";
import { foundAt, listPairs, listRows, type Many, manyAt, oneAt, type Pairs } from "./results.js";
import type { Shape } from "./shapes.js";
import { describe, must } from "./status.js";
import { integer, withDefaults, word, wrongType } from "./values.js";
import { c } from "./wasm.js";

/** Without any, a mover slides as in a game seen from above. */
export interface MoverOptions {
  /** The up of a side view, of any length. */
  upX?: number;
  upY?: number;
  /** The steepest floor, in degrees up to 90. 0 means 45. */
  maxSlope?: number;
  /** The highest ledge that it walks up. */
  step?: number;
  /** The furthest drop that it follows while it walks. */
  snap?: number;
  /** From 0, which slides along what it meets, to 1, which reflects off it. */
  bounce?: number;
  /** A row whose layer has no bits but these stops only feet that land on it. */
  oneWay?: number;
}

export interface Moved {
  /** Add this to the position. */
  moveX: number;
  moveY: number;
  /** The move asked for, less what was blocked, or as reflected. */
  nextX: number;
  nextY: number;
  /** Of the floor; without one, of what it met last. */
  normalX: number;
  normalY: number;
  /** Rows, or -1. Without an up, all are walls. */
  floor: number;
  wall: number;
  ceiling: number;
  /** 1 if it overlaps and has no way out, else 0. */
  stuck: number;
}

export interface Ranked {
  /** How many answers each query gets, in order: query i has those from k * i on. */
  k?: number;
}

/** @internal Gives a volley_index that is fit for use, and how many rows it has. */
export type Source = () => { address: number; count: number };
/** @internal */
export const sources = new WeakMap<IndexQueries, Source>();

function open(index: IndexQueries) {
  const source = sources.get(index);
  if (!source) throw wrongType("index", "an Index", index);
  return source();
}

const moverDefaults = { upX: 0, upY: 0, maxSlope: 0, step: 0, snap: 0, bounce: 0, oneWay: 0 };
const moveDefaults = { ...moverDefaults, bareRows: false };
const moveManyDefaults = { ...moverDefaults, ...manyDefaults };
const castManyDefaults = { ...castDefaults, ...manyDefaults, k: 1 };
const nearestManyDefaults = { ...nearestDefaults, ...manyDefaults, k: 1 };

/** A batch of one, which is refused if it is invalid, as a scan's shape is. */
function loadQuery(shape: Shape): number {
  const { address } = loadShapes([shape], "shape");
  must(c.volley_check(address, 0), () => describe(shape));
  return address;
}

function move(
  index: IndexQueries,
  movers: number,
  count: number,
  how: typeof moveDefaults,
): number {
  const mover = borrow(abi.mover.words);
  const out = borrow(count * abi.moved.words);
  const { floats, words } = heap();
  for (const name of abi.mover.floats) floats[mover / 4 + abi.mover.at[name]] = how[name];
  for (const name of abi.mover.integers)
    words[mover / 4 + abi.mover.at[name]] = word(how[name], name);
  const reason = "one of these is out of its range";
  must(
    c.volley_index_move(open(index).address, movers, 0, flagsOf(how), mover, out),
    () => describe(how),
    {
      [abi.VOLLEY_BAD_NUMBER]: reason,
      [abi.VOLLEY_BAD_SIZE]: reason,
    },
  );
  return out;
}

/** They find what the scans find, in an order that is fixed by the input. */
export class IndexQueries {
  /** The rows that a shape hits. */
  overlap(shape: Shape): Uint32Array {
    return call(() => {
      const query = loadShape(shape, "shape");
      const { address, count } = open(this);
      return listRows(
        count,
        (list) => c.volley_index_overlap(address, query, list),
        () => describe(shape),
      );
    });
  }

  /** In each pair, a is a query and b a row that it hits. They ascend by a. */
  overlapMany(queries: Batch, options?: ManyOptions): Pairs {
    return call(() => {
      const flags = flagsOf(withDefaults(options, manyDefaults));
      const batch = loadBatch(queries, "queries").address;
      const { address } = open(this);
      return listPairs(
        (list) => c.volley_index_overlap_many(address, batch, 0, flags, list),
        "queries",
      );
    });
  }

  /** The pairs of its rows that hit, with a < b; or those of its rows, a, and another's, b. */
  pairs(other?: IndexQueries): Pairs {
    return call(() => {
      const a = open(this).address;
      const b = other === undefined ? 0 : open(other).address;
      return listPairs((list) => c.volley_index_pairs(a, b, list), "index");
    });
  }

  /** The earliest impact of a shape on any row. */
  cast(shape: Shape, options?: CastOptions): Impact | null {
    return call(() => {
      const flags = flagsOf(withDefaults(options, castDefaults));
      const out = borrow(abi.impact.words);
      must(c.volley_index_cast(open(this).address, loadQuery(shape), flags, out), () =>
        describe(shape),
      );
      return foundAt(abi.impact, out);
    });
  }

  castMany(queries: Batch, options?: CastOptions & ManyOptions & Ranked): Many<Impact, "row"> {
    return call(() => {
      const how = withDefaults(options, castManyDefaults);
      const k = integer(how.k, "k", 1, abi.VOLLEY_MAX_ROWS);
      const { address, count } = loadBatch(queries, "queries");
      const out = borrow(count * k * abi.impact.words);
      must(
        c.volley_index_cast_many(open(this).address, address, 0, flagsOf(how), k, out),
        "queries",
      );
      return manyAt(abi.impact, out, count * k);
    });
  }

  /** The row at the least distance from a shape. */
  nearest(shape: Shape, options?: NearestOptions): Neighbor | null {
    return call(() => {
      const { maxDistance } = withDefaults(options, nearestDefaults);
      const out = borrow(abi.neighbor.words);
      const status = c.volley_index_nearest(
        open(this).address,
        loadShape(shape, "shape"),
        maxDistance,
        out,
      );
      must(status, () => describe({ ...shape, maxDistance }));
      return foundAt(abi.neighbor, out);
    });
  }

  nearestMany(
    queries: Batch,
    options?: NearestOptions & ManyOptions & Ranked,
  ): Many<Neighbor, "row"> {
    return call(() => {
      const how = withDefaults(options, nearestManyDefaults);
      const k = integer(how.k, "k", 1, abi.VOLLEY_MAX_ROWS);
      const { address, count } = loadBatch(queries, "queries");
      const out = borrow(count * k * abi.neighbor.words);
      const index = open(this).address;
      const status = c.volley_index_nearest_many(
        index,
        address,
        0,
        flagsOf(how),
        k,
        how.maxDistance,
        out,
      );
      must(status, "queries or maxDistance");
      return manyAt(abi.neighbor, out, count * k);
    });
  }

  /** Takes a shape along its moveX, moveY through the rows. The shape itself is not changed. */
  move(shape: Shape, options?: MoverOptions & RowOptions): Moved {
    return call(() =>
      oneAt(abi.moved, move(this, loadQuery(shape), 1, withDefaults(options, moveDefaults))),
    );
  }

  moveMany(
    movers: Batch,
    options?: MoverOptions & ManyOptions,
  ): Many<Moved, "floor" | "wall" | "ceiling" | "stuck"> {
    return call(() => {
      const { address, count } = loadBatch(movers, "movers");
      return manyAt(
        abi.moved,
        move(this, address, count, withDefaults(options, moveManyDefaults)),
        count,
      );
    });
  }

  /** Every row once, with near ones together. */
  order(): Uint32Array {
    return call(() => {
      const { address, count } = open(this);
      return listRows(count, (list) => c.volley_index_order(address, list), "index");
    });
  }
}
