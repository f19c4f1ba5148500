// Runs the programs that the build needs, and skips a step whose inputs have not changed.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

/** Returns what the program prints. Its messages go to the terminal. */
export function run(program, args, options) {
  return execFileSync(program, args, {
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["pipe", "pipe", "inherit"],
    ...options,
  });
}

/** Ends the build unless the probe runs. */
export function need(debianPackage, probe) {
  try {
    probe();
  } catch {
    console.error(
      `Building volley2d needs ${debianPackage} (by its Debian name). Install it and run again.`,
    );
    process.exit(1);
  }
}

/** A folder's files, or the file itself. */
export function filesOf(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesOf(join(path, name)));
}

/** Runs make unless the stamp shows that it has finished with the same input files. */
export function step(stamp, inputs, make) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesOf)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(stamp, { force: true });
  make();
  writeFileSync(stamp, digest);
}
