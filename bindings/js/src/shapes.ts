// Single colliders, which are plain objects.
import type { Atlas } from "./atlas.js";
import { loadShape } from "./load.js";
import { call } from "./memory.js";
import type { Rotation } from "./rotations.js";
import { number, object } from "./values.js";

/** The optional fields of every shape, and the optional columns of every batch. */
export interface Extras<Value = number> {
  /** The displacement over the step. It makes a test swept. */
  moveX?: Value;
  moveY?: Value;
  /** Radians turned during the step, about x, y. */
  turn?: Value;
  /** A pair hits when its gap is within both margins together. */
  margin?: Value;
  /** A pair can hit when each one's layer meets the other's mask. The default is every bit. */
  layer?: Value;
  mask?: Value;
  /** Shapes that share a group other than 0 do not hit. */
  group?: Value;
}

/** The fields that each kind needs. */
export interface Fields {
  circle: "x" | "y" | "radius";
  aabb: "x" | "y" | "halfWidth" | "halfHeight";
  obb: Fields["aabb"] | keyof Rotation;
  capsule: Fields["circle"] | "endX" | "endY";
  ellipse: Fields["obb"];
  taper: Fields["capsule"] | "endRadius";
  instance: "x" | "y" | "geometry" | keyof Rotation;
}

export type AtlasOf<Kind> = Kind extends "instance" ? { atlas: Atlas } : unknown;

/** Each call reads a shape anew, so its fields may be changed. It may have no others. */
export type Shape<Kind extends keyof Fields = keyof Fields> = {
  [Each in Kind]: { kind: Each } & Record<Fields[Each], number> & AtlasOf<Each> & Extras;
}[Kind];

function made<Made extends Shape>(shape: Made, extras: Extras | undefined): Made {
  if (extras !== undefined) Object.assign(shape, object(extras, "extras"));
  call(() => loadShape(shape, "shape"));
  return shape;
}

function turned(rotation: Rotation = { cos: 1, sin: 0 }): Rotation {
  object(rotation, "rotation");
  return { cos: rotation.cos, sin: rotation.sin };
}

/** A point is a circle of radius 0. */
export const circle = (x: number, y: number, radius: number, extras?: Extras): Shape<"circle"> =>
  made({ kind: "circle", x, y, radius }, extras);

/** A moving point. */
export const ray = (
  x: number,
  y: number,
  moveX: number,
  moveY: number,
  extras?: Extras,
): Shape<"circle"> =>
  made(
    {
      kind: "circle",
      x,
      y,
      radius: 0,
      moveX: number(moveX, "moveX"),
      moveY: number(moveY, "moveY"),
    },
    extras,
  );

/** An upright box about x, y. */
export const aabb = (
  x: number,
  y: number,
  halfWidth: number,
  halfHeight: number,
  extras?: Extras,
): Shape<"aabb"> => made({ kind: "aabb", x, y, halfWidth, halfHeight }, extras);

/** A turned box. */
export const obb = (
  x: number,
  y: number,
  halfWidth: number,
  halfHeight: number,
  rotation?: Rotation,
  extras?: Extras,
): Shape<"obb"> => made({ kind: "obb", x, y, halfWidth, halfHeight, ...turned(rotation) }, extras);

export const ellipse = (
  x: number,
  y: number,
  halfWidth: number,
  halfHeight: number,
  rotation?: Rotation,
  extras?: Extras,
): Shape<"ellipse"> =>
  made({ kind: "ellipse", x, y, halfWidth, halfHeight, ...turned(rotation) }, extras);

/** A segment with a radius around it. */
export const capsule = (
  x: number,
  y: number,
  endX: number,
  endY: number,
  radius: number,
  extras?: Extras,
): Shape<"capsule"> => made({ kind: "capsule", x, y, endX, endY, radius }, extras);

/** A capsule with a radius for each end. */
export const taper = (
  x: number,
  y: number,
  endX: number,
  endY: number,
  radius: number,
  endRadius: number,
  extras?: Extras,
): Shape<"taper"> => made({ kind: "taper", x, y, endX, endY, radius, endRadius }, extras);

/** A geometry of an atlas. The length of the rotation scales it. */
export const instance = (
  atlas: Atlas,
  geometry: number,
  x: number,
  y: number,
  rotation?: Rotation,
  extras?: Extras,
): Shape<"instance"> =>
  made({ kind: "instance", atlas, geometry, x, y, ...turned(rotation) }, extras);
