// Batches, which are plain objects of columns that the script owns.
import { readColumns } from "./load.js";
import { call } from "./memory.js";
import type { AtlasOf, Extras, Fields, Shape } from "./shapes.js";
import { type Numbers, object } from "./values.js";

/** A value for each row, or one for them all. */
export type Column = Numbers | number;

interface BatchExtras extends Extras<Column> {
  /** How many rows are in use. Without it, all the arrays must have one length. */
  count?: number;
  /** What a tracker knows each row by, in place of its number: distinct integers below 2^53. */
  handle?: Numbers;
}

type ColumnsOf<Kind extends keyof Fields> = Record<Fields[Kind], Column> &
  AtlasOf<Kind> &
  BatchExtras;

/** Columns of one kind, or an array of shapes of any kinds. Each call reads a batch anew. */
export type Batch =
  | { [Kind in keyof Fields]: { kind: `${Kind}s` } & ColumnsOf<Kind> }[keyof Fields]
  | readonly Shape[];

type Given<Kind extends keyof Fields, Default extends string> = Omit<ColumnsOf<Kind>, Default> &
  Partial<Record<Default, Column>>;

/** The batch holds the very arrays that it is given, and keeps their types. */
export type BatchMaker<Kind extends keyof Fields, Default extends string = never> = <
  Own extends Given<Kind, Default>,
>(
  columns: Own & Record<Exclude<keyof Own, keyof ColumnsOf<Kind>>, never>,
) => { kind: `${Kind}s` } & Omit<ColumnsOf<Kind>, keyof Own> & {
    [Name in keyof Own]: Own[Name] extends number ? number : Own[Name];
  };

function maker<Kind extends keyof Fields, Default extends string = never>(
  kind: Kind,
  ...defaults: NoInfer<Partial<Record<Default, number>>>[]
): BatchMaker<Kind, Default> {
  return (columns) => {
    const given = object(columns, "columns");
    // Half of a rotation or a position is a mistake, so defaults come in pairs.
    const absent = defaults.filter((pair) => Object.keys(pair).every((name) => !(name in given)));
    const batch: unknown = Object.assign({ kind: `${kind}s` }, ...absent, given);
    call(() => readColumns(batch, "batch"));
    return batch as never;
  };
}

const unturned = { cos: 1, sin: 0 };

export const circles: BatchMaker<"circle"> = maker("circle");
export const aabbs: BatchMaker<"aabb"> = maker("aabb");
export const obbs: BatchMaker<"obb", "cos" | "sin"> = maker("obb", unturned);
export const ellipses: BatchMaker<"ellipse", "cos" | "sin"> = maker("ellipse", unturned);
export const capsules: BatchMaker<"capsule"> = maker("capsule");
export const tapers: BatchMaker<"taper"> = maker("taper");
/** Without x and y they stand at 0, 0, as a level's parts do. */
export const instances: BatchMaker<"instance", "x" | "y" | "cos" | "sin"> = maker(
  "instance",
  { x: 0, y: 0 },
  unturned,
);
