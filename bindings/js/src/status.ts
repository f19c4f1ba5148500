// Turns C's statuses into errors.
import { VOLLEY_FULL, VOLLEY_NO_MEMORY, VOLLEY_OK } from "./abi.js";
import { heap, outOfMemory } from "./memory.js";
import { c } from "./wasm.js";

function textOf(status: number): string {
  const text = new Uint8Array(heap().buffer, c.volley_status_text(status));
  return String.fromCharCode(...text.subarray(0, text.indexOf(0)));
}

/** Lists the numbers that C may have refused, since a status does not say which it was. */
export function describe(fields: object): string {
  const numbers = Object.entries(fields).filter(([, value]) => typeof value === "number");
  return `{${numbers.map(([name, value]) => `${name}: ${value as number}`).join(", ")}}`;
}

/** reasons replaces C's text for the statuses that mean something particular in a call. */
export function must(
  status: number,
  subject: string | (() => string),
  reasons?: Record<number, string>,
): void {
  if (status === VOLLEY_OK) return;
  // A list is full only when it cannot grow.
  if (status === VOLLEY_NO_MEMORY || status === VOLLEY_FULL) throw outOfMemory();
  const name = typeof subject === "string" ? subject : subject();
  throw new RangeError(`${name}: ${reasons?.[status] ?? textOf(status)}`);
}
