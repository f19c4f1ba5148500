// Ties what C has allocated to the object that a script holds. No script sees an address.
import { call, outOfMemory } from "./memory.js";
import { wrongType } from "./values.js";
import { unfinished } from "./wasm.js";

const resources = new WeakMap<object, Resource>();

const collected = new FinalizationRegistry<Resource>((resource) => {
  // Nothing could catch an error here, so it would end the process.
  if (!unfinished) resource.free();
});

export class Resource {
  address = 0;
  disposed = false;

  constructor(
    readonly type: string,
    private readonly destroy: (address: number) => void,
  ) {}

  /** Takes what a C constructor returned, to be freed at the latest when owner is collected. */
  hold(owner: object, address: number): void {
    if (address === 0) throw outOfMemory();
    this.address = address;
    resources.set(owner, this);
    collected.register(owner, this, this);
  }

  free(): void {
    const { address } = this;
    this.address = 0;
    collected.unregister(this);
    this.destroy(address);
  }

  /** The address, for a call that is about to use it. */
  use(): number {
    if (this.disposed) throw new TypeError(`the ${this.type} has been disposed`);
    return this.address;
  }
}

export class AtlasResource extends Resource {
  changes = 0;
  /** For each number, the count of changes when it was last given out or freed. */
  readonly changedAt: number[] = [];
}

export function atlasResource(atlas: unknown): AtlasResource {
  const resource = resources.get(atlas as object);
  if (resource instanceof AtlasResource) return resource;
  throw wrongType("atlas", "made by volley2d", atlas);
}

export function dispose(resource: Resource): void {
  call(() => {
    resource.disposed = true;
    resource.free();
  });
}
