// Loads the C library.
import type { Calls } from "./abi.js";

interface Exports extends Calls {
  _initialize(): void;
  malloc(bytes: number): number;
  free(address: number): void;
  growing_pairs(): number;
}

async function download(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:" && typeof process !== "undefined") {
    // An import of node:fs would stop a bundler.
    return process.getBuiltinModule("node:fs").readFileSync(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url.href}: status ${response.status}`);
  return response.arrayBuffer();
}

const bytes = await download(new URL("./volley2d.wasm", import.meta.url));
const { memory: exported, ...calls } = (await WebAssembly.instantiate(bytes)).instance.exports;

/** The build limits it to 2 GiB, so no address is negative as a wasm integer. */
export const memory = exported as WebAssembly.Memory;

// An overflow of the engine's stack can abandon C halfway through a change to its heap.
export let unfinished = false;

const guarded =
  (call: (...values: number[]) => number) =>
  (...values: number[]) => {
    if (unfinished) throw new Error("volley2d cannot go on after a stack overflow inside it");
    unfinished = true;
    const result = call(...values);
    unfinished = false;
    return result;
  };

export const c = Object.fromEntries(
  Object.entries(calls).map(([name, call]) => [name, guarded(call as () => number)]),
) as unknown as Exports;
c._initialize();
