// Who touches whom among particles, afresh at every step.
import * as abi from "./abi.js";
import type { Batch } from "./batches.js";
import type { Separation } from "./contacts.js";
import { loadBatch } from "./load.js";
import { call, outOfMemory, wordAt } from "./memory.js";
import { type Many, manyAt, type Pairs, wordsAt } from "./results.js";
import { must } from "./status.js";
import { withDefaults } from "./values.js";
import { c } from "./wasm.js";

export interface CrowdOptions {
  /** What to return. Only pairs are on by default. */
  pairs?: boolean;
  separations?: boolean;
  neighbors?: boolean;
  order?: boolean;
  /** A period above 0 wraps that axis. */
  periodX?: number;
  periodY?: number;
}

/** Row i's neighbours are the count[i] items of rows from first[i] on. */
export interface Neighbors {
  first: Int32Array;
  count: Int32Array;
  rows: Uint32Array;
}

interface Answers {
  /** With a < b. */
  pairs: Pairs;
  /** One for each pair. */
  separations: Many<Separation>;
  neighbors: Neighbors;
  /** Every row once, with near ones together. */
  order: Uint32Array;
}

/** What the options are known to ask for is known to be there. */
export type Crowd<Options = CrowdOptions> = Partial<Answers> & {
  [Name in keyof Answers as Options extends Record<Name, true> ? Name : never]: Answers[Name];
} & (Options extends { pairs: false } ? unknown : Pick<Answers, "pairs">);

const MOST_PERIOD = 2 ** 30;
const defaults = {
  pairs: true,
  separations: false,
  neighbors: false,
  order: false,
  periodX: 0,
  periodY: 0,
};

/** A volley_crowd holds only memory between updates, so the last one serves the next like call. */
let last = { address: 0, flags: 0, periodX: 0, periodY: 0 };
/** A larger one is freed after its call, since other calls may need the memory. */
const MOST_KEPT_ITEMS = 1 << 21;

function forget(): void {
  const { address } = last;
  last = { ...last, address: 0 };
  c.volley_crowd_destroy(address);
}

function crowdFor(how: typeof defaults): number {
  const { periodX, periodY } = how;
  const flags =
    (how.pairs || !how.neighbors ? abi.VOLLEY_WITH_PAIRS : 0) |
    (how.separations ? abi.VOLLEY_WITH_SEPARATIONS : 0) |
    (how.neighbors ? abi.VOLLEY_WITH_NEIGHBORS : 0);
  if (
    last.address &&
    last.flags === flags &&
    last.periodX === periodX &&
    last.periodY === periodY
  ) {
    return last.address;
  }
  for (const name of ["periodX", "periodY"] as const) {
    if (!(how[name] >= 0 && how[name] <= MOST_PERIOD)) {
      throw new RangeError(`${name} must be from 0 to 2^30, not ${how[name]}`);
    }
  }
  forget();
  last = { address: c.volley_crowd_create(flags, periodX, periodY, 0), flags, periodX, periodY };
  if (last.address === 0) throw outOfMemory();
  return last.address;
}

/** The pairs of a batch, in a world that may wrap. Still circles are the fastest. */
export function crowd<const Options extends CrowdOptions = object>(
  batch: Batch,
  options?: Options & Record<Exclude<keyof Options, keyof CrowdOptions>, never>,
): Crowd<Options> {
  return call(() => {
    const how = withDefaults(options, defaults);
    const { address, count: rows } = loadBatch(batch, "batch");
    const found = crowdFor(how);
    const field = (name: keyof typeof abi.crowd.at) => wordAt(found, abi.crowd.at[name]);
    let items = Infinity;
    try {
      must(c.volley_crowd_update(found, address, 0), "batch", {
        [abi.VOLLEY_BAD_SIZE]: "a row is wider than half of periodX or periodY",
      });
      const count = field("count");
      items = rows + count;
      const answers: Partial<Answers> = {};
      if (how.pairs) answers.pairs = wordsAt(field("pairs"), abi.pair.words * count);
      if (how.separations)
        answers.separations = manyAt(abi.separation, field("separations"), count);
      if (how.neighbors) {
        answers.neighbors = {
          ...manyAt(abi.span, field("spans"), rows),
          rows: wordsAt(field("neighbors"), 2 * count),
        };
      }
      if (how.order) answers.order = wordsAt(field("order"), rows);
      return answers as Crowd<Options>;
    } finally {
      if (items > MOST_KEPT_ITEMS) forget();
    }
  });
}
