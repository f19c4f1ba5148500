// Compiles the C library for wasm.
import { rmSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { need, run } from "./tools.js";

const TARGET = "--target=wasm32-wasi";
const FEATURES = ["-msimd128", "-mbulk-memory", "-msign-ext", "-mnontrapping-fptoint"];
const EXACT_MATH = ["-fno-fast-math", "-ffp-contract=off", "-fno-math-errno"];
const SMALL = ["-DVOLLEY_SMALL", "-fno-vectorize", "-fno-slp-vectorize"];
// The time goes in the vector loops, on which clang 14's -Oz never finishes.
const UNITS = { volley: ["-Oz", "-flto"], volley_scalar: ["-Oz", "-flto"], volley_sse: ["-Os"] };
const SHRINK = [
  "-Oz",
  "-Oz",
  "--one-caller-inline-max-function-size=0",
  "--low-memory-unused",
  "--zero-filled-memory",
  "--strip-producers",
];
const LINK = [
  "-mexec-model=reactor",
  "-Wl,--strip-debug,--export=malloc,--export=free,--export=growing_pairs",
  // With the stack below the data, an overflow would trap and not overwrite it.
  `-Wl,--stack-first,-z,stack-size=${2 ** 20}`,
  // Higher addresses would reach JavaScript as negative numbers.
  `-Wl,--max-memory=${2 ** 31}`,
];

export const clangWith = (include) => (args, input) =>
  run("clang", [TARGET, `-I${include}`, ...args, "-xc", "-"], { input });

export function needTools(folder) {
  const probe = join(folder, "probe.wasm");
  const clang =
    (input, ...args) =>
    () =>
      run("clang", [...args, "-xc", "-"], { input });
  need("clang", clang("", "--version"));
  need("python3", () => run("python3", ["--version"]));
  need("binaryen", () => run("wasm-opt", ["--version"]));
  need("libsimde-dev", clang("#include <simde/simde-arch.h>", "-E"));
  need("wasi-libc", clang("#include <wasi/api.h>", TARGET, "-E"));
  const link = [TARGET, "-nostartfiles", "-Wl,--no-entry", "-o", probe];
  need("lld", clang("", ...link, "-nostdlib"));
  need("libclang-rt-14-dev-wasm32", clang("", ...link));
  rmSync(probe);
}

export function compile(root, folder) {
  rmSync(folder, { recursive: true, force: true });
  run("python3", [join(root, "scripts/bundle"), folder], { env: { ...process.env, CC: "clang" } });
  for (const [unit, level] of Object.entries(UNITS)) {
    run("clang", [TARGET, ...FEATURES, ...EXACT_MATH, ...SMALL, ...level, "-c", `${unit}.c`], {
      cwd: folder,
    });
  }
}

/** The linker drops all that the calls do not reach. */
export function link(folder, glue, calls, output) {
  const objects = Object.keys(UNITS).map((unit) => `${unit}.o`);
  const exports = calls.map((name) => `-Wl,--export=${name}`);
  run("clang", [TARGET, ...LINK, ...exports, "-I.", glue, ...objects, "-o", "linked.wasm"], {
    cwd: folder,
  });
  run("wasm-opt", [...SHRINK, "linked.wasm", "-o", output], { cwd: folder });
}
