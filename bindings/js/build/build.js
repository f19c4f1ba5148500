// Builds the package: node build.js [FOLDER [--check]]
//
// FOLDER becomes a copy of the package with its tools and its dist/, and nothing else is written.
// Without it, the work is done under builds/, and dist/ is copied here for npm to pack.
// --check only looks for the tools.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import process from "node:process";
import { abi } from "./abi.js";
import { filesOf, need, run, step } from "./tools.js";
import { clangWith, compile, link, needTools } from "./wasm.js";

const here = resolve(import.meta.dirname, "..");
const root = resolve(here, "../..");
const given = process.argv[2];
const folder = resolve(given ?? join(root, "builds/js"));
const [own, built, inRoot] = [here, folder, root].map((base) => (name) => join(base, name));
const tool = (name, ...args) =>
  run(built(`node_modules/.bin/${name}`), args, { cwd: folder, stdio: "inherit" });

function replace(to, from) {
  rmSync(to, { recursive: true, force: true });
  cpSync(from, to, { recursive: true });
}

mkdirSync(folder, { recursive: true });
need("npm", () => run("npm", ["--version"]));
needTools(folder);
if (process.argv[3] === "--check") process.exit();
for (const name of ["package.json", "package-lock.json", "tsconfig.json", "playground"]) {
  replace(built(name), own(name));
}

step(built("tools.stamp"), [own("package-lock.json")], () => {
  // These flags undo what an npm that runs this script passes down.
  const flags = ["--prefix", folder, "--global=false", "--include=dev", "--include=optional"];
  run("npm", ["ci", ...flags, "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: folder });
});

const library = [
  own("build/wasm.js"),
  ...["include", "src", "packaging", "scripts/bundle"].map(inRoot),
];
step(built("library.stamp"), library, () => compile(root, built("library")));

const parts = [
  built("tools.stamp"),
  built("library.stamp"),
  own("build"),
  own("src"),
  own("tsconfig.json"),
];
step(built("dist.stamp"), parts, () => {
  rmSync(built("dist"), { recursive: true, force: true });
  replace(built("src"), own("src"));
  writeFileSync(built("src/abi.ts"), abi(clangWith(inRoot("include"))));
  tool("tsc");
  tool(
    "esbuild",
    "src/volley2d.ts",
    "--outdir=dist",
    "--bundle",
    "--format=esm",
    "--target=es2022",
    "--minify",
    "--keep-names",
    "--sourcemap",
    "--log-level=warning",
  );
  const source = filesOf(own("src"))
    .map((file) => readFileSync(file, "utf8"))
    .join("");
  const calls = new Set(source.match(/(?<=\bc\.)volley_\w+/g));
  link(built("library"), own("src/glue.c"), [...calls], built("dist/volley2d.wasm"));
  cpSync(inRoot("LICENSE"), built("dist/LICENSE"));
  cpSync(built("library/simde/LICENSE"), built("dist/SIMDe.LICENSE"));
});

if (given === undefined) replace(own("dist"), built("dist"));
