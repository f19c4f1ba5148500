// Checks the numbers, arrays and options that a script gives, and copies arrays in.
import { borrow, heap } from "./memory.js";

/** An array of numbers. A Float32Array, or a Uint32Array for integers, is the fastest. */
export type Numbers =
  | readonly number[]
  | Float32Array
  | Float64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | Uint8Array
  | Uint16Array
  | Uint32Array;

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  const type = Object.prototype.toString.call(value).slice(8, -1);
  return new TypeError(`${name} must be ${wanted}, not ${type}`);
}

export function number(value: unknown, name: string): number {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  return value;
}

export function integer(value: unknown, name: string, least: number, most: number): number {
  const given = number(value, name);
  if (!Number.isInteger(given) || given < least || given > most) {
    throw new RangeError(`${name} must be an integer from ${least} to ${most}, not ${given}`);
  }
  return given;
}

/** 32 bits, signed or not, since JavaScript's operators give negative masks. */
export const word = (value: unknown, name: string): number =>
  integer(value, name, -(2 ** 31), 2 ** 32 - 1);

export function object(value: unknown, name: string): Record<string, unknown> {
  if (typeof value !== "object" || value === null) throw wrongType(name, "an object", value);
  return value as Record<string, unknown>;
}

export function lengthOf(value: unknown, name: string): number {
  const isNumbers = ArrayBuffer.isView(value)
    ? !(
        value instanceof DataView ||
        value instanceof BigInt64Array ||
        value instanceof BigUint64Array
      )
    : Array.isArray(value);
  if (!isNumbers) throw wrongType(name, "an array of numbers", value);
  return integer((value as Numbers).length, name, 0, Number.MAX_SAFE_INTEGER);
}

/** The defaults name the options that a call has, and give their types. */
export function withDefaults<Options extends object>(given: unknown, defaults: Options): Options {
  if (given === undefined) return defaults;
  const options = { ...defaults } as Record<string, unknown>;
  for (const [name, value] of Object.entries(object(given, "options"))) {
    if (!Object.hasOwn(defaults, name)) {
      throw new TypeError(`${name} is not among the options: ${Object.keys(defaults).join(", ")}`);
    }
    const type = typeof options[name];
    if (value !== undefined && typeof value !== type) throw wrongType(name, `a ${type}`, value);
    options[name] = value ?? options[name];
  }
  return options as Options;
}

/** Writes count items to an address. The view bounds the copy, whatever length an array claims. */
export type Copy = (address: number, from: Numbers, count: number, name: string) => void;

function copy(to: Float32Array | Uint32Array, from: Numbers, name: string, check?: typeof word) {
  if (check) {
    for (let i = 0; i < to.length; i++) to[i] = check(from[i], name);
  } else {
    to.set(from.length === to.length ? from : (from as Float32Array).subarray(0, to.length));
  }
}

export const copyFloats: Copy = (address, from, count, name) => {
  const check = Array.isArray(from) ? number : undefined;
  copy(new Float32Array(heap().buffer, address, count), from, name, check);
};

export const copyWords: Copy = (address, from, count, name) => {
  const check = from instanceof Uint32Array || from instanceof Int32Array ? undefined : word;
  copy(new Uint32Array(heap().buffer, address, count), from, name, check);
};

/** How many items of width numbers an array has. */
export function countOf(from: unknown, name: string, width: number): number {
  const length = lengthOf(from, name);
  if (length % width !== 0) {
    throw new RangeError(`the length of ${name} must be a multiple of ${width}, not ${length}`);
  }
  return length / width;
}

export function loadArray(from: Numbers, name: string, width: number, copyIn: Copy) {
  const count = countOf(from, name, width);
  const address = borrow(count * width);
  copyIn(address, from, count * width, name);
  return { address, count };
}
