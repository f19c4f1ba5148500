// An index of the script's own.
//
// Scripts make an index every frame and drop it. Finalizers do not run within a synchronous loop,
// and the collector does not count the module's memory. So each new index evicts those that have
// gone unused the longest: their batches move to JavaScript's heap, where the collector sees them.
// An evicted index that is used after all is built again.
import * as abi from "./abi.js";
import type { Batch } from "./batches.js";
import { loadBatch, type Loaded, reload } from "./load.js";
import { call, heap, keep, wordAt } from "./memory.js";
import { IndexQueries, sources } from "./queries.js";
import { atlasResource, dispose, Resource } from "./resource.js";
import { wordsAt } from "./results.js";
import { must } from "./status.js";
import { c } from "./wasm.js";

/** An index's fixed memory, counted in rows. */
const OVERHEAD_ROWS = 64;
const MOST_BUDGET = 1 << 20;
/** An index that has come back so often is taken to be long-lived, and is never evicted again. */
const MOST_RETURNS = 2;

/** In rows. It starts within the CPU's cache, and grows with each eviction that proves wrong. */
let budget = 1 << 12;
/** The rows of each index that may be evicted, the least recently used first, and their sum. */
const evictable = new Map<IndexResource, number>();
let evictableRows = 0;

class IndexResource extends Resource {
  /** The rows that it has memory for. */
  private weight = 0;
  /** What it was built from, which is in the module's memory unless there is a copy. */
  private batch?: Loaded;
  private copy?: Uint32Array;
  private atlasChanges = 0;
  private returns = 0;

  constructor() {
    super("index", c.volley_index_destroy);
  }

  /** Any failure leaves it empty. */
  build(owner: object, batch: Loaded): void {
    this.forgetBatch();
    this.fill(owner, batch);
    this.atlasChanges = batch.atlas ? atlasResource(batch.atlas).changes : 0;
  }

  open(owner: object): { address: number; count: number } {
    this.use();
    const { batch, copy } = this;
    if (batch?.atlas) atlasResource(batch.atlas).use();
    if (batch && copy) {
      this.fill(owner, this.withoutChangedGeometries(reload(batch, copy)));
      this.returns++;
      budget = Math.min(budget + this.weight, MOST_BUDGET);
    } else if (this.address === 0) {
      this.fill(owner, loadBatch([], "batch"));
    }
    this.touch();
    return { address: this.address, count: batch?.count ?? 0 };
  }

  evict(): void {
    const { batch } = this;
    const copy = batch && (this.copy ?? wordsAt(batch.address, batch.words));
    this.free();
    this.batch = batch;
    this.copy = copy;
  }

  override free(): void {
    this.forgetBatch();
    this.unlist();
    this.weight = 0;
    super.free();
  }

  private fill(owner: object, batch: Loaded): void {
    if (this.use() === 0) this.hold(owner, c.volley_index_create(0));
    this.weight = Math.max(this.weight, batch.count + OVERHEAD_ROWS);
    this.touch();
    must(c.volley_index_build(this.address, batch.address, 0), "batch");
    keep(batch.address);
    this.batch = batch;
    this.copy = undefined;
  }

  private unlist(): void {
    evictableRows -= evictable.get(this) ?? 0;
    evictable.delete(this);
  }

  private touch(): void {
    this.unlist();
    if (this.returns >= MOST_RETURNS) return;
    evictable.set(this, this.weight);
    evictableRows += this.weight;
  }

  private forgetBatch(): void {
    const address = this.copy ? 0 : (this.batch?.address ?? 0);
    this.batch = this.copy = undefined;
    c.free(address);
  }

  /** As in C, a row hits nothing if its number has been freed or given out since the build. */
  private withoutChangedGeometries(batch: Loaded): Loaded {
    if (!batch.atlas) return batch;
    const { changedAt } = atlasResource(batch.atlas);
    const first = wordAt(batch.address, abi.batch.at.geometry + abi.uints.at.data) / 4;
    const stride = wordAt(batch.address, abi.batch.at.geometry + abi.uints.at.stride);
    const step = stride === abi.VOLLEY_SHARED ? 0 : stride / 4 || 1;
    const { words } = heap();
    for (let row = 0; row < batch.count; row++) {
      if (changedAt[words[first + row * step]] > this.atlasChanges) words[first + row * step] = 0;
    }
    return batch;
  }
}

/** A sorted copy of a batch, cheap enough to build every frame. */
export class Index extends IndexQueries {
  readonly #resource = new IndexResource();

  constructor(batch: Batch = []) {
    super();
    sources.set(this, () => this.#resource.open(this));
    call(() => {
      for (const oldest of evictable.keys()) {
        if (evictableRows <= budget) break;
        oldest.evict();
      }
    });
    this.build(batch);
  }

  /** Replaces the contents. It reuses the memory, so it is faster than a new index. */
  build(batch: Batch): this {
    call(() => {
      this.#resource.build(this, loadBatch(batch, "batch"));
    });
    return this;
  }

  /** Frees its memory now, which is optional. Queries then throw. */
  dispose(): void {
    dispose(this.#resource);
  }
}
