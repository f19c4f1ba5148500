"""Compares what meson and CMake compile, and how: drift.py MESON_BUILD CMAKE_BUILD [BUNDLE]"""

import json
import re
import shlex
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"

# What decides the code, less what each tool adds of its own accord.
DECIDING = re.compile(r"-(f|m|D|O|std=|Wa,|Werror=)")
INCIDENTAL = re.compile(r"-(f.*diagnostics|fPIC|fvisibility|fno-lto|D_FILE_OFFSET_BITS|DNDEBUG)")
# These choose no instructions, and no pragma can give them.
TUNING = re.compile(r"-m(move|store)-max=")

# The flags of each source, for each backend.
Plan = dict[tuple[str, str], set[str]]


def plan_of(build: Path) -> Plan:
    plan: Plan = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags = {word for word in words if DECIDING.match(word) and not INCIDENTAL.match(word)}
        folders = (Path(entry["directory"], word[2:]) for word in words if word.startswith("-I"))
        backend = next(folder.name for folder in folders if (folder / "lanes.h").exists())
        source = Path(entry["directory"], entry["file"]).resolve()
        sources = [source]
        if not source.is_relative_to(SOURCE):
            names = re.findall(r'#include\s*["<](.+)[">]', source.read_text())
            sources = [(SOURCE / name).resolve() for name in names]
        plan.update({(backend, str(each)): flags for each in sources})
    return plan


def differences(meson: Plan, cmake: Plan) -> list[str]:
    found = [f"only one build compiles {key}" for key in meson.keys() ^ cmake.keys()]
    for key in meson.keys() & cmake.keys():
        if meson[key] != cmake[key]:
            found.append(f"only one build gives {key} {meson[key] ^ cmake[key]}")
    return found


def bundle_differences(meson: Plan, bundle: Path) -> list[str]:
    found = set()
    for (backend, _), flags in meson.items():
        text = (bundle / f"volley_{backend}.c").read_text()
        targets = re.findall(r'#define BUNDLE_TARGET "(.*)"', text)
        bundled = {f"-m{feature}" for target in targets for feature in target.split(",")}
        if bundled != {flag for flag in flags if flag.startswith("-m") and not TUNING.match(flag)}:
            found.add(f"the bundle's {backend} has other instructions than meson's")
    return list(found)


def main() -> int:
    meson = plan_of(Path(sys.argv[1]))
    found = differences(meson, plan_of(Path(sys.argv[2])))
    if len(sys.argv) > 3:
        found += bundle_differences(meson, Path(sys.argv[3]))
    print("\n".join(sorted(found)) or f"{len(meson)} compilations agree")
    return 1 if found or not meson else 0


if __name__ == "__main__":
    sys.exit(main())
