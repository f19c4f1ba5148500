// Writes the C headers' constants, layouts and calls as TypeScript, by clang's account of them.

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const inside = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

/** The value of each C expression, from the assembly of a table of them. */
function evaluate(clang, expressions) {
  const table = `#include <volley.h>\nconst unsigned values[] = {${expressions.join(",")}};`;
  const assembly = clang(["-S", "-o", "-"], table);
  const values = [...assembly.matchAll(/^\s*\.int32\s+(\d+)/gm)].map((match) => Number(match[1]));
  if (values.length !== expressions.length) throw new Error(`Cannot read this:\n${assembly}`);
  return new Map(expressions.map((expression, i) => [expression, values[i]]));
}

const sizeOf = (struct) => `sizeof(${struct.name}) / 4`;
const offsetOf = (struct, field) => `offsetof(${struct.name}, ${field.name}) / 4`;

function layoutOf(struct, values) {
  const fields = inside(struct, "FieldDecl");
  const ofType = (type) =>
    fields.filter((field) => field.type.qualType === type).map((field) => camelCase(field.name));
  return {
    words: values.get(sizeOf(struct)),
    at: Object.fromEntries(
      fields.map((field) => [camelCase(field.name), values.get(offsetOf(struct, field))]),
    ),
    floats: ofType("float"),
    integers: ofType("uint32_t"),
  };
}

/** In wasm, a struct is returned through a first parameter. */
function signatureOf(call, structs) {
  const result = call.type.qualType.split("(")[0].trim();
  const returnsStruct = structs.some((struct) => struct.name === result);
  const names = inside(call, "ParmVarDecl").map((parameter) => parameter.name);
  const parameters = [...(returnsStruct ? ["out"] : []), ...names].map(
    (name) => `_${name}: number`,
  );
  return `${call.name}: (${parameters.join(", ")}) => ${returnsStruct || result === "void" ? "void" : "number"};`;
}

/** clang(arguments, source) compiles for wasm with volley.h in reach, and returns what it prints. */
export function abi(clang) {
  const header = "#include <volley.h>";
  const unit = JSON.parse(clang(["-fsyntax-only", "-Xclang", "-ast-dump=json"], header));
  const isOwn = (node) => /^volley_/i.test(node.name);
  const structs = inside(unit, "RecordDecl").filter(
    (node) => isOwn(node) && node.completeDefinition,
  );
  const constants = [
    ...inside(unit, "EnumDecl")
      .flatMap((node) => inside(node, "EnumConstantDecl"))
      .filter(isOwn)
      .map((node) => node.name),
    ...clang(["-E", "-dM"], header).match(/(?<=#define )VOLLEY_(?!API)\w+(?= \S)/g),
  ];
  const values = evaluate(clang, [
    ...constants,
    ...structs.flatMap((struct) => [
      sizeOf(struct),
      ...inside(struct, "FieldDecl").map((field) => offsetOf(struct, field)),
    ]),
  ]);
  return [
    "// Written by build/abi.js from include/volley.h. Sizes and offsets are in words of 4 bytes.",
    ...constants.map((name) => `export const ${name} = ${values.get(name)};`),
    ...structs.map((struct) => {
      const name = camelCase(struct.name.replace("volley_", ""));
      return `export const ${name} = ${JSON.stringify(layoutOf(struct, values))} as const;`;
    }),
    "export interface Calls {",
    ...inside(unit, "FunctionDecl")
      .filter(isOwn)
      .map((call) => `  ${signatureOf(call, structs)}`),
    "}\n",
  ].join("\n");
}
