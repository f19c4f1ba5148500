// Copies shapes and batches into the module's memory, as volley_shape and volley_batch.
import * as abi from "./abi.js";
import {
  batchKinds,
  columns,
  type Field,
  fieldOf,
  kindOf,
  requireFields,
  shapeKinds,
} from "./fields.js";
import { borrow, heap } from "./memory.js";
import { atlasResource } from "./resource.js";
import { copyFloats, copyWords, integer, lengthOf, number, type Numbers, word } from "./values.js";

const EVERY_BIT = 0xffffffff;
const HANDLE_WORDS = 2;

/** One block of memory that opens with a volley_batch and holds all that it points to. */
export interface Loaded {
  address: number;
  words: number;
  count: number;
  /** The script's Atlas, if the batch has instances. */
  atlas?: object;
}

/** What the shapes of one batch have between them. */
interface Found {
  fields: number;
  atlas?: object;
}

const atlasAddress = (atlas: unknown): number => atlasResource(atlas).use();

function writeShape(at: number, shape: unknown, name: string, found: Found): void {
  const kind = kindOf(shape, name, shapeKinds);
  const { words, floats } = heap();
  for (let i = 0; i < abi.shape.words; i++) words[at + i] = 0;
  words[at + abi.shape.at.kind] = kind.number;
  words[at + abi.shape.at.layer] = words[at + abi.shape.at.mask] = EVERY_BIT;
  let given = 0;
  for (const key in shape as object) {
    if (key === "kind") continue;
    const field = fieldOf(kind, key);
    const value = (shape as Record<string, unknown>)[key];
    if (value === undefined) continue;
    given |= field.bit;
    if (key === "atlas") {
      words[at + field.inShape] = atlasAddress(value);
      if ((found.atlas ??= value as object) !== value) {
        throw new RangeError("the instances of a batch must have one atlas");
      }
    } else if (field.isInteger) {
      words[at + field.inShape] = word(value, key);
    } else {
      floats[at + field.inShape] = number(value, key);
    }
  }
  requireFields(kind, given);
  found.fields |= given;
}

export function loadShape(shape: unknown, name: string): number {
  const address = borrow(abi.shape.words);
  writeShape(address / 4, shape, name, { fields: 0 });
  return address;
}

function startBatch(kind: number, count: number, columnWords: number): Loaded {
  const size = abi.batch.words + columnWords;
  const address = borrow(size);
  const { words } = heap();
  words.fill(0, address / 4, address / 4 + abi.batch.words);
  words[address / 4 + abi.batch.at.kind] = kind;
  words[address / 4 + abi.batch.at.count] = count;
  return { address, words: size, count, atlas: undefined };
}

function setColumn(batch: Loaded, offset: number, data: number, stride: number): void {
  const { words } = heap();
  words[batch.address / 4 + offset + abi.floats.at.data] = data;
  words[batch.address / 4 + offset + abi.floats.at.stride] = stride;
}

function setAtlas(batch: Loaded, atlas: unknown): void {
  if (atlas === undefined) return;
  heap().words[batch.address / 4 + abi.batch.at.atlas] = atlasAddress(atlas);
  batch.atlas = atlas as object;
}

export function loadShapes(shapes: readonly unknown[], name: string): Loaded {
  const count = integer(shapes.length, name, 0, abi.VOLLEY_MAX_ROWS);
  const batch = startBatch(abi.VOLLEY_CIRCLE, count, count * abi.shape.words);
  const first = batch.address / 4 + abi.batch.words;
  const found: Found = { fields: 0, atlas: undefined };
  for (let row = 0; row < count; row++) {
    writeShape(first + row * abi.shape.words, shapes[row], name, found);
  }
  const stride = count === 1 ? abi.VOLLEY_SHARED : 4 * abi.shape.words;
  if (count > 0) setColumn(batch, abi.batch.at.kinds, 4 * (first + abi.shape.at.kind), stride);
  for (const { bit, inBatch, inShape } of columns) {
    if (found.fields & bit) setColumn(batch, inBatch, 4 * (first + inShape), stride);
  }
  setAtlas(batch, found.atlas);
  return batch;
}

/** Reads each property once, since a getter may answer differently the next time. */
export function readColumns(batch: unknown, name: string) {
  const kind = kindOf(batch, name, batchKinds);
  const source = batch as Record<string, unknown>;
  const stated = source.count;
  let count = stated === undefined ? -1 : integer(stated, "count", 0, abi.VOLLEY_MAX_ROWS);
  const checked = (value: unknown, key: string): Numbers => {
    const length = lengthOf(value, key);
    if (count < 0) count = length;
    if (stated === undefined ? length !== count : length < count) {
      throw new RangeError(`${key} has ${length} items, but the batch has ${count} rows`);
    }
    return value as Numbers;
  };

  const list: { field: Field; value: Numbers | number }[] = [];
  let given = 0;
  let atlas: unknown, handle: Numbers | undefined;
  for (const key in source) {
    if (key === "kind" || key === "count") continue;
    const value = source[key];
    if (key === "handle") {
      handle = value === undefined ? undefined : checked(value, key);
      continue;
    }
    const field = fieldOf(kind, key);
    if (value === undefined) continue;
    given |= field.bit;
    if (key === "atlas") atlasAddress((atlas = value));
    else list.push({ field, value: typeof value === "number" ? value : checked(value, key) });
  }
  requireFields(kind, given);
  if (count < 0) throw new TypeError(`${kind.name} without any array need a count`);
  return { kind, count, list, atlas, handle };
}

function copyHandles(address: number, from: Numbers, count: number): void {
  const to = new Uint32Array(heap().buffer, address, HANDLE_WORDS * count);
  for (let row = 0; row < count; row++) {
    const handle = integer(from[row], "handle", 0, Number.MAX_SAFE_INTEGER);
    to[HANDLE_WORDS * row] = handle;
    to[HANDLE_WORDS * row + 1] = handle / 2 ** 32;
  }
}

export function loadBatch(source: unknown, name: string): Loaded {
  if (Array.isArray(source)) return loadShapes(source, `a shape of ${name}`);
  const { kind, count, list, atlas, handle } = readColumns(source, name);
  let size = handle ? HANDLE_WORDS * count : 0;
  for (const { value } of list) size += typeof value === "number" ? 1 : count;
  const batch = startBatch(kind.number, count, size);
  let next = batch.address + 4 * abi.batch.words;
  // Handles come first, where they are aligned.
  if (handle) {
    copyHandles(next, handle, count);
    setColumn(batch, abi.batch.at.handle, next, 0);
    next += 4 * HANDLE_WORDS * count;
  }
  for (const { field, value } of list) {
    const isShared = typeof value === "number";
    if (!isShared) (field.isInteger ? copyWords : copyFloats)(next, value, count, field.name);
    else if (field.isInteger) heap().words[next / 4] = word(value, field.name);
    else heap().floats[next / 4] = value;
    setColumn(batch, field.inBatch, next, isShared ? abi.VOLLEY_SHARED : 0);
    next += 4 * (isShared ? 1 : count);
  }
  setAtlas(batch, atlas);
  return batch;
}

/** The second batch of a call, or NULL. */
export const loadOther = (b: unknown): number => (b === undefined ? 0 : loadBatch(b, "b").address);

/** Loads a copy of a block that was made when it stood at batch.address. */
export function reload(batch: Loaded, copy: Uint32Array): Loaded {
  const address = borrow(copy.length);
  const { words } = heap();
  words.set(copy, address / 4);
  const { kinds, handle } = abi.batch.at;
  for (const offset of [kinds, handle, ...columns.map((field) => field.inBatch)]) {
    const data = address / 4 + offset + abi.floats.at.data;
    if (words[data] !== 0) words[data] += address - batch.address;
  }
  return { ...batch, address };
}
