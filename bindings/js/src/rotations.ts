// Rotations with the same bits in every engine, which Math.cos and Math.sin do not promise.
import * as abi from "./abi.js";
import { borrow, call } from "./memory.js";
import { floatsAt, type Many, oneAt } from "./results.js";
import { must } from "./status.js";
import { copyFloats, loadArray, type Numbers } from "./values.js";
import { c } from "./wasm.js";

/** Where the x axis points after a turn. A positive angle turns it toward the y axis. */
export interface Rotation {
  cos: number;
  sin: number;
}

export interface FromAngles {
  (angle: number): Rotation;
  /** Columns, which may be spread into a batch's. */
  (angles: Numbers): Many<Rotation>;
}

const fromAngles = (one: typeof c.volley_degrees, many: typeof c.volley_degrees_many) =>
  ((angles: number | Numbers) =>
    call(() => {
      if (typeof angles === "number") {
        const out = borrow(abi.rotation.words);
        one(out, angles);
        return oneAt(abi.rotation, out);
      }
      const { address, count } = loadArray(angles, "angles", 1, copyFloats);
      const sin = borrow(count);
      must(many(count, address, address, sin), "angles");
      return { cos: floatsAt(address, count), sin: floatsAt(sin, count) };
    })) as FromAngles;

/** Exact at multiples of 90. */
export const degrees = fromAngles(c.volley_degrees, c.volley_degrees_many);
export const radians = fromAngles(c.volley_radians, c.volley_radians_many);
