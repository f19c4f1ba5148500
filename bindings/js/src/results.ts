// Copies answers out of the module's memory, so that they belong to the script.
import * as abi from "./abi.js";
import { borrow, heap, wordAt } from "./memory.js";
import { must } from "./status.js";
import { c } from "./wasm.js";

/** A longer list is freed after its call, since other calls may need the memory. */
const MOST_KEPT_PAIRS = 1 << 20;
/** V8 makes so short an array without a buffer, and much faster than it slices one. */
const MOST_INLINE_WORDS = 16;

/** Many answers, with an array for each field. */
export type Many<One, Integers extends keyof One = never> = {
  [Name in keyof One]: Name extends Integers ? Int32Array : Float32Array;
};

/** Rows in twos: a, b, a, b ... */
export type Pairs = Uint32Array;

interface Struct<Floats extends string, Integers extends string> {
  words: number;
  at: NoInfer<Record<Floats | Integers, number>>;
  floats: readonly Floats[];
  integers: readonly Integers[];
}

export function wordsAt(address: number, count: number): Uint32Array<ArrayBuffer> {
  const { words } = heap();
  if (count > MOST_INLINE_WORDS) return words.slice(address / 4, address / 4 + count);
  const few = new Uint32Array(count);
  for (let i = 0; i < count; i++) few[i] = words[address / 4 + i];
  return few;
}

/** As signed integers, in which VOLLEY_NO_ROW is -1. */
export const rowsAt = (address: number, count: number): Int32Array =>
  heap().integers.slice(address / 4, address / 4 + count);

export const floatsAt = (address: number, count: number): Float32Array =>
  heap().floats.slice(address / 4, address / 4 + count);

export function oneAt<Floats extends string, Integers extends string>(
  struct: Struct<Floats, Integers>,
  address: number,
) {
  const { floats, integers } = heap();
  const one = {} as Record<Floats | Integers, number>;
  for (const name of struct.integers) one[name] = integers[address / 4 + struct.at[name]];
  for (const name of struct.floats) one[name] = floats[address / 4 + struct.at[name]];
  return one;
}

/** An impact or a neighbour, or null for C's "nothing found". */
export function foundAt<Floats extends string>(struct: Struct<Floats, "row">, address: number) {
  const found = oneAt(struct, address);
  return found.row < 0 ? null : found;
}

export function manyAt<Floats extends string, Integers extends string = never>(
  struct: Struct<Floats, Integers>,
  address: number,
  count: number,
  stride = struct.words,
) {
  const { integers } = heap();
  const names = [...struct.integers, ...struct.floats];
  // One buffer serves all the columns, since allocating it costs more than a short query.
  const all = new Int32Array(names.length * count);
  const many: Record<string, Int32Array | Float32Array> = {};
  names.forEach((name, column) => {
    const first = column * count;
    for (let i = 0, from = (address >> 2) + struct.at[name]; i < count; i++, from += stride) {
      all[first + i] = integers[from];
    }
    const Type = column < struct.integers.length ? Int32Array : Float32Array;
    many[name] = new Type(all.buffer, 4 * first, count);
  });
  return many as Record<Floats, Float32Array> & Record<Integers, Int32Array>;
}

/** Runs a query that fills a volley_rows with at most capacity rows. */
export function listRows(
  capacity: number,
  query: (list: number) => number,
  subject: string | (() => string),
): Uint32Array {
  const list = borrow(abi.rows.words + capacity);
  const items = list + 4 * abi.rows.words;
  const { words } = heap();
  words[list / 4 + abi.rows.at.items] = items;
  words[list / 4 + abi.rows.at.capacity] = capacity;
  must(query(list), subject);
  return wordsAt(items, wordAt(list, abi.rows.at.count));
}

/** Runs a query that fills a volley_pairs. */
export function listPairs(query: (list: number) => number, subject: string): Pairs {
  const list = c.growing_pairs();
  try {
    must(query(list), subject);
    const count = wordAt(list, abi.pairs.at.count);
    return wordsAt(wordAt(list, abi.pairs.at.items), abi.pair.words * count);
  } finally {
    if (wordAt(list, abi.pairs.at.capacity) > MOST_KEPT_PAIRS) c.volley_pairs_release(list);
  }
}
