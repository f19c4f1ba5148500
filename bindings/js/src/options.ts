// The options that scans and indexes share, and C's flags for them.
import * as abi from "./abi.js";

export interface RowOptions {
  /** Ignore the rows' margins and motion. */
  bareRows?: boolean;
}

export interface ManyOptions extends RowOptions {
  /** A query passes over the row that has its own number. */
  skipOwnRow?: boolean;
}

export interface CastOptions extends RowOptions {
  /** Pass over rows that are touched but not approached. */
  skipReceding?: boolean;
  /** Pass over rows that are hit at time 0. */
  skipInside?: boolean;
}

export interface NearestOptions {
  maxDistance?: number;
}

export const manyDefaults = { bareRows: false, skipOwnRow: false };
export const castDefaults = { bareRows: false, skipReceding: false, skipInside: false };
export const nearestDefaults = { maxDistance: Infinity };

export const flagsOf = (options: ManyOptions & CastOptions): number =>
  (options.bareRows ? abi.VOLLEY_BARE_ROWS : 0) |
  (options.skipOwnRow ? abi.VOLLEY_SKIP_OWN_ROW : 0) |
  (options.skipReceding ? abi.VOLLEY_SKIP_RECEDING : 0) |
  (options.skipInside ? abi.VOLLEY_SKIP_INSIDE : 0);
