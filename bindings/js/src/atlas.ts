// Polygons, chains and solids, for instances to place.
import * as abi from "./abi.js";
import { loadShape } from "./load.js";
import { borrow, call, heap, wordAt } from "./memory.js";
import { AtlasResource, dispose } from "./resource.js";
import { wordsAt } from "./results.js";
import type { Shape } from "./shapes.js";
import { describe, must } from "./status.js";
import {
  copyFloats,
  countOf,
  loadArray,
  type Numbers,
  withDefaults,
  word,
  wrongType,
} from "./values.js";
import { c } from "./wasm.js";

const MATRIX_SIZE = 6;

const loadPoints = (points: Numbers) => loadArray(points, "points", 2, copyFloats);

/** Each geometry gets a number. Points are given as x, y, x, y ... */
export class Atlas {
  readonly #resource = new AtlasResource("atlas", c.volley_atlas_destroy);

  constructor() {
    call(() => {
      this.#resource.hold(this, c.volley_atlas_create(0));
    });
  }

  /** Runs a change, which returns the numbers that it concerns. */
  #change(body: (atlas: number) => Uint32Array): Uint32Array {
    return call(() => {
      const resource = this.#resource;
      const numbers = body(resource.use());
      resource.changes++;
      for (const number of numbers) resource.changedAt[number] = resource.changes;
      return numbers;
    });
  }

  #addOne(body: (atlas: number, out: number) => void): number {
    return this.#change((atlas) => {
      const out = borrow(1);
      body(atlas, out);
      return wordsAt(out, 1);
    })[0];
  }

  #addConvex(add: typeof c.volley_atlas_add_hull, points: Numbers, options: unknown): number {
    return this.#addOne((atlas, out) => {
      const { radius } = withDefaults(options, { radius: 0 });
      const { address, count } = loadPoints(points);
      must(add(atlas, count, address, radius, out), "points or radius", {
        [abi.VOLLEY_BAD_GEOMETRY]: "they make no convex polygon; addSolid takes any outline",
        [abi.VOLLEY_TOO_MANY]: `a polygon has at most ${abi.VOLLEY_MAX_CORNERS} corners`,
      });
    });
  }

  /** A shape of any kind but an instance, without its extras. */
  add(shape: Shape): number {
    return this.#addOne((atlas, out) => {
      must(c.volley_atlas_add(atlas, loadShape(shape, "shape"), out), () => describe(shape), {
        [abi.VOLLEY_BAD_ARGUMENT]: "an instance cannot be added to an atlas",
      });
    });
  }

  /** A convex outline, grown by radius. */
  addPolygon(points: Numbers, options?: { radius?: number }): number {
    return this.#addConvex(c.volley_atlas_add_polygon, points, options);
  }

  /** The convex hull of any points, grown by radius. */
  addHull(points: Numbers, options?: { radius?: number }): number {
    return this.#addConvex(c.volley_atlas_add_hull, points, options);
  }

  /** A line of one-sided edges. With y up, the solid side is on their left. */
  addChain(points: Numbers, options?: { closed?: boolean }): Uint32Array {
    return this.#change((atlas) => {
      const { closed } = withDefaults(options, { closed: false });
      const { address, count } = loadPoints(points);
      const edges = borrow(count);
      must(c.volley_atlas_add_chain(atlas, count, address, Number(closed), edges), "points", {
        [abi.VOLLEY_BAD_GEOMETRY]: "a chain needs two different points",
      });
      return wordsAt(edges, closed ? count : count - 1);
    });
  }

  /**
   * The region inside an odd number of rings, or with mergeRings inside any. Give each of the
   * numbers a row, all with one placement and one group. piecesOnly gives plain convex polygons.
   */
  addSolid(
    rings: readonly Numbers[],
    options?: { mergeRings?: boolean; piecesOnly?: boolean },
  ): Uint32Array {
    return this.#change((atlas) => {
      const { mergeRings, piecesOnly } = withDefaults(options, {
        mergeRings: false,
        piecesOnly: false,
      });
      const flags =
        (mergeRings ? abi.VOLLEY_MERGE_RINGS : 0) | (piecesOnly ? abi.VOLLEY_PIECES_ONLY : 0);
      if (!Array.isArray(rings)) throw wrongType("rings", "an array of rings", rings);
      const list: { ring: Numbers; count: number }[] = [];
      for (const ring of rings as Numbers[])
        list.push({ ring, count: countOf(ring, "each of rings", 2) });
      const counts = borrow(list.length);
      const points = borrow(2 * list.reduce((sum, { count }) => sum + count, 0));
      let next = points;
      list.forEach(({ ring, count }, i) => {
        heap().words[counts / 4 + i] = count;
        copyFloats(next, ring, 2 * count, "rings");
        next += 4 * 2 * count;
      });
      const [parts, count] = [borrow(1), borrow(1)];
      must(
        c.volley_atlas_add_solid(atlas, list.length, counts, points, flags, parts, count),
        "rings",
        {
          [abi.VOLLEY_BAD_GEOMETRY]: "they enclose no area",
          [abi.VOLLEY_TOO_MANY]: `a solid has at most ${abi.VOLLEY_MAX_SOLID_POINTS} points and crossings`,
        },
      );
      return wordsAt(wordAt(parts), wordAt(count));
    });
  }

  /** A copy that is mirrored, stretched or sheared by six numbers, as a canvas's transform takes. */
  addTransformed(geometry: number, matrix: Numbers): number {
    return this.#addOne((atlas, out) => {
      const { address, count } = loadArray(matrix, "matrix", 1, copyFloats);
      if (count !== MATRIX_SIZE)
        throw new RangeError(`matrix must have ${MATRIX_SIZE} numbers, not ${count}`);
      must(
        c.volley_atlas_add_transformed(atlas, word(geometry, "geometry"), address, out),
        "geometry or matrix",
        {
          [abi.VOLLEY_BAD_GEOMETRY]: "the geometry is not in the atlas, or the matrix is flat",
        },
      );
    });
  }

  /** Frees the number. An index's rows that have it hit nothing until the index is built again. */
  remove(geometry: number): void {
    this.#change((atlas) => {
      must(c.volley_atlas_remove(atlas, word(geometry, "geometry")), "geometry", {
        [abi.VOLLEY_BAD_GEOMETRY]: `${geometry} is not in the atlas`,
      });
      return Uint32Array.of(geometry);
    });
  }

  /** Frees its memory now. Shapes, batches and indexes that use it then throw. */
  dispose(): void {
    dispose(this.#resource);
  }
}
