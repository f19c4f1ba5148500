// Follows the pairs of one batch from step to step.
import * as abi from "./abi.js";
import type { Batch } from "./batches.js";
import { type Manifolds, manifoldsAt } from "./contacts.js";
import { loadBatch, type Loaded } from "./load.js";
import { call, wordAt } from "./memory.js";
import { IndexQueries, sources } from "./queries.js";
import { atlasResource, dispose, Resource } from "./resource.js";
import { type Pairs, rowsAt, wordsAt } from "./results.js";
import { must } from "./status.js";
import { copyWords, loadArray, type Numbers, withDefaults } from "./values.js";
import { c } from "./wasm.js";

export interface TrackerOptions {
  /** Off by default. */
  manifolds?: boolean;
  /** On by default. Doing without saves some time and memory. */
  index?: boolean;
}

export interface Step {
  /** With a < b, sorted. */
  pairs: Pairs;
  /** Each pair's place one update ago, or -1 if it began. */
  previous: Int32Array;
  /** One for each pair, if the tracker has that option. */
  manifolds?: Manifolds;
  /** The pairs that are gone, by their rows one update ago. */
  ended: Pairs;
  /** The same by their handles. Empty if the batch has none. */
  endedHandles: Float64Array;
}

function handlesAt(address: number, count: number): Float64Array {
  const { buffer } = wordsAt(address, address === 0 ? 0 : abi.handlePair.words * count);
  return Float64Array.from(new BigUint64Array(buffer), Number);
}

export class Tracker {
  readonly #resource = new Resource("tracker", c.volley_tracker_destroy);
  readonly #options: Required<TrackerOptions>;
  readonly #index = new IndexQueries();
  /** The last batch, whose atlas the index borrows. */
  #last?: Loaded;

  constructor(options?: TrackerOptions) {
    const { manifolds, index } = (this.#options = withDefaults<Required<TrackerOptions>>(options, {
      manifolds: false,
      index: true,
    }));
    const flags =
      (manifolds ? abi.VOLLEY_WITH_MANIFOLDS : 0) | (index ? 0 : abi.VOLLEY_WITHOUT_INDEX);
    call(() => {
      this.#resource.hold(this, c.volley_tracker_create(flags, 0));
    });
    // Through this, the index keeps the tracker alive.
    sources.set(this.#index, () => {
      if (this.#last?.atlas) atlasResource(this.#last.atlas).use();
      return { address: this.#field("index"), count: this.#last?.count ?? 0 };
    });
  }

  #field(name: keyof typeof abi.tracker.at): number {
    return wordAt(this.#resource.use(), abi.tracker.at[name]);
  }

  /** Queries of the batch as it was at the last update. */
  get index(): IndexQueries {
    if (!this.#options.index) throw new TypeError("the tracker was made with index: false");
    return this.#index;
  }

  /** If changed lists rows, it looks only at those and at any past the last count. */
  update(batch: Batch, changed?: Numbers): Step {
    return call(() => {
      const tracker = this.#resource.use();
      const loaded = loadBatch(batch, "batch");
      const rows = changed === undefined ? undefined : loadArray(changed, "changed", 1, copyWords);
      this.#last = loaded;
      const status = rows
        ? c.volley_tracker_update_listed(tracker, loaded.address, rows.address, rows.count)
        : c.volley_tracker_update(tracker, loaded.address, 0);
      must(status, "batch", {
        [abi.VOLLEY_BAD_ROW]: `two rows have one handle${rows ? ", or changed lists no row of it" : ""}`,
      });
      const count = this.#field("count");
      const ended = this.#field("endedCount");
      return {
        pairs: wordsAt(this.#field("pairs"), abi.pair.words * count),
        previous: rowsAt(this.#field("previous"), count),
        manifolds: this.#options.manifolds
          ? manifoldsAt(this.#field("manifolds"), count)
          : undefined,
        ended: wordsAt(this.#field("ended"), abi.pair.words * ended),
        endedHandles: handlesAt(this.#field("endedHandles"), ended),
      };
    });
  }

  /** Frees its memory now. It and its index then throw. */
  dispose(): void {
    dispose(this.#resource);
  }
}
