// The module's memory, and what a call borrows of it. Addresses are in bytes, offsets in words.
import { c, memory } from "./wasm.js";

const MOST_BYTES = 2 ** 31 - 1;

const viewsOf = (buffer: ArrayBuffer) => ({
  buffer,
  floats: new Float32Array(buffer),
  words: new Uint32Array(buffer),
  integers: new Int32Array(buffer),
});
let views = viewsOf(memory.buffer);

/** Growth empties these views, so they are good only until something is allocated. */
export function heap(): typeof views {
  if (views.words.length === 0) views = viewsOf(memory.buffer);
  return views;
}

export const wordAt = (address: number, offset = 0): number => heap().words[address / 4 + offset];

export const outOfMemory = (): RangeError =>
  new RangeError("volley2d is out of memory: it has 2 GiB at most, and dispose() frees some");

export function allocate(words: number): number {
  const address = 4 * words <= MOST_BYTES ? c.malloc(4 * words) : 0;
  if (address === 0) throw outOfMemory();
  return address;
}

const borrowed: number[] = [];
let busy = false;

/** Memory that is freed when the call ends. */
export function borrow(words: number): number {
  const address = allocate(words);
  borrowed.push(address);
  return address;
}

/** Makes borrowed memory outlast the call. */
export function keep(address: number): void {
  borrowed.splice(borrowed.indexOf(address), 1);
}

/** Runs one public call. A getter that made another could free what this one is using. */
export function call<Result>(body: () => Result): Result {
  if (busy) throw new Error("volley2d cannot be called while it reads the arguments of a call");
  busy = true;
  try {
    return body();
  } finally {
    busy = false;
    for (let address; (address = borrowed.pop());) c.free(address);
  }
}
