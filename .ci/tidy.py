"""Runs clang-tidy with the build's flags: tidy.py COMPILE_COMMANDS SOURCE...

A source that the build compiles many times is checked once, over one lane if it can be, since the
intrinsics take seconds to read. The others take turns among the backends, so that each backend's
lanes.h is checked too.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Flags = tuple[str, ...]

KEPT_FLAGS = ("-I", "-isystem", "-D", "-std=", "-mavx", "-mbmi", "-mpopcnt", "-march", "-fopenmp", "-pthread")
# The analyzer spends its whole budget of paths on any function with loops. Its default of 225000
# would take a quarter of an hour. VOLLEY_CASES multiplies these.
LIBRARY_NODES, OTHER_NODES = 45000, 9000


def flags_by_source(database: Path) -> dict[Path, list[Flags]]:
    choices: dict[Path, list[Flags]] = defaultdict(list)
    for entry in json.loads(database.read_text()):
        flags = tuple(word for word in shlex.split(entry["command"]) if word.startswith(KEPT_FLAGS))
        compiled = Path(entry["directory"], entry["file"])
        sources = [compiled]
        if "-unity" in compiled.name:
            sources = [Path(name) for name in re.findall(r"#include\s*<(.+)>", compiled.read_text())]
        for source in sources:
            choices[source.resolve()].append(flags)
    return choices


def backend_of(flags: Flags, folder: Path) -> str:
    includes = ((folder / flag[2:]).resolve() for flag in flags if flag.startswith("-I"))
    return next((path.name for path in includes if (path / "lanes.h").exists()), "")


def main() -> int:
    database = Path(sys.argv[1]).resolve()
    folder = database.parent
    choices = flags_by_source(database)
    unbuilt: Flags = ("-std=c11", f"-I{Path('include').resolve()}")
    turns: Counter[str] = Counter()
    commands = []
    for source in (Path(name).resolve() for name in sys.argv[2:]):
        by_backend = {backend_of(each, folder): each for each in reversed(choices[source])}
        backend = min(by_backend, key=lambda name: (name != "scalar", turns[name]), default="")
        turns[backend] += 1
        nodes = LIBRARY_NODES if source.is_relative_to(Path("src").resolve()) else OTHER_NODES
        nodes = round(nodes * float(os.environ.get("VOLLEY_CASES", "1")))
        flags = by_backend.get(backend, unbuilt)
        flags += ("-Xclang", "-analyzer-config", "-Xclang", f"max-nodes={nodes}")
        commands.append(["clang-tidy", "--quiet", str(source), "--", "-Wno-psabi", *flags])

    for lanes in Path("src").glob("*/lanes.h"):
        if turns[lanes.parent.name] == 0:
            sys.exit(f"No source would be checked over {lanes}")

    def passes(command: list[str]) -> bool:
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            print(result.stdout + result.stderr, flush=True)
        return result.returncode == 0

    with ThreadPoolExecutor(int(os.environ.get("VOLLEY_JOBS", "2"))) as pool:
        failures = list(pool.map(passes, commands)).count(False)
    print(f"{failures} of {len(commands)} sources failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
