// The fields of each kind, which shapes have as numbers and batches as columns.
import * as abi from "./abi.js";
import { object } from "./values.js";

export type FieldName = keyof typeof abi.shape.at & keyof typeof abi.batch.at;

export interface Field {
  name: FieldName;
  /** Its offsets in volley_shape and in volley_batch. */
  inShape: number;
  inBatch: number;
  isInteger: boolean;
  /** Its place in a set of fields. */
  bit: number;
}

export interface Kind {
  name: string;
  number: number;
  fields: Map<string, Field>;
  required: number;
}

const fieldNamed = (name: FieldName): Field => ({
  name,
  inShape: abi.shape.at[name],
  inBatch: abi.batch.at[name],
  isInteger: (abi.shape.integers as readonly string[]).includes(name),
  bit: 1 << abi.shape.at[name],
});

const optional = ["moveX", "moveY", "turn", "margin", "layer", "mask", "group"] as const;
const box = ["halfWidth", "halfHeight"] as const;
const capsule = ["endX", "endY", "radius"] as const;

function kind(name: string, number: number, own: readonly FieldName[]): Kind {
  const required = (["x", "y", ...own] as const).map(fieldNamed);
  const fields = [...required, ...optional.map(fieldNamed)];
  return {
    name,
    number,
    fields: new Map(fields.map((field) => [field.name, field])),
    required: required.reduce((set, field) => set | field.bit, 0),
  };
}

const kinds = [
  kind("circle", abi.VOLLEY_CIRCLE, ["radius"]),
  kind("aabb", abi.VOLLEY_AABB, box),
  kind("obb", abi.VOLLEY_OBB, [...box, "cos", "sin"]),
  kind("capsule", abi.VOLLEY_CAPSULE, capsule),
  kind("ellipse", abi.VOLLEY_ELLIPSE, [...box, "cos", "sin"]),
  kind("taper", abi.VOLLEY_TAPER, [...capsule, "endRadius"]),
  kind("instance", abi.VOLLEY_INSTANCE, ["geometry", "cos", "sin", "atlas"]),
];

export const shapeKinds = new Map(kinds.map((each) => [each.name, each]));
export const batchKinds = new Map(
  kinds.map((each) => [`${each.name}s`, { ...each, name: `${each.name}s` }]),
);
/** Every field that is a column in a batch. */
export const columns = [...new Map(kinds.flatMap((each) => [...each.fields])).values()].filter(
  (field) => field.name !== "atlas",
);

export function kindOf(value: unknown, name: string, among: Map<string, Kind>): Kind {
  const found = among.get(object(value, name).kind as string);
  if (!found) throw new TypeError(`${name}.kind must be one of: ${[...among.keys()].join(", ")}`);
  return found;
}

export function fieldOf(of: Kind, name: string): Field {
  const field = of.fields.get(name);
  if (!field) {
    const names = [...of.fields.keys()].join(", ");
    throw new TypeError(`${name} is not among the fields of ${of.name}: ${names}`);
  }
  return field;
}

export function requireFields(of: Kind, given: number): void {
  if ((of.required & ~given) === 0) return;
  const missing = [...of.fields.values()].filter((field) => field.bit & of.required & ~given);
  throw new TypeError(`missing from ${of.name}: ${missing.map((field) => field.name).join(", ")}`);
}
