"""Holds the library's sources to their layout, and names each breach: layout.py SOURCE_FOLDER"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder includes itself and those of an earlier level.
LEVELS = [
    ["base"],
    ["shapes", "rotation"],
    ["atlas"],
    ["batch"],
    ["store", "measure"],
    ["narrow"],
    ["scan"],
    ["index"],
    ["mover", "crowd", "tracker"],
    ["scalar", "sse", "neon", "avx2", "avx512", "dispatch.c"],
]
LEVEL_OF = {folder: level for level, folders in enumerate(LEVELS) for folder in folders}
INCLUDED_ANYWHERE = ("lanes.h", "volley.h")

HOMES_OF_KINDS = ("shapes", "scalar", "atlas")
MOST_FILES_NAMING_KINDS = 8

COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
EXTENSION = re.compile(
    r"\b(?!__VA_ARGS__|__func__)__\w+|\b(?:_Pragma|_Atomic|_MSC_VER|asm|typeof|_mm\d*_\w+)\b"
    r"|#\s*pragma|<\w*(?:intrin|stdatomic|arm_neon)\.h>|<simde/"
)

Code = dict[Path, str]


def misdirected_includes(code: Code) -> Iterator[str]:
    for path, text in code.items():
        own = path.parts[0]
        if own not in LEVEL_OF:
            yield f"{path}: {own} has no place in the order of folders"
            continue
        for name in re.findall(r'#\s*include\s*"(.+?)"', text):
            other = name.split("/")[0]
            earlier = LEVEL_OF.get(other, len(LEVELS)) < LEVEL_OF[own]
            if ".." in name or not (name in INCLUDED_ANYWHERE or other == own or earlier):
                yield f"{path}: includes {name}, against the order of folders"


def stray_extensions(code: Code) -> Iterator[str]:
    for path, text in code.items():
        if path.parts[0] != "base" and path.name != "lanes.h":
            for name in sorted(set(EXTENSION.findall(text))):
                yield f"{path}: the extension {name} belongs in base/ or a lanes.h"


def scattered_kinds(code: Code) -> Iterator[str]:
    """A kind is named as VOLLEY_OBB, as OBB or PAIR_OBB_OBB in a pair, or by its file's calls."""
    kinds = re.findall(r"\bX\((\w+), VOLLEY_", code[Path("shapes/kinds.h")])
    either = "|".join(kinds)
    named = re.compile(
        rf"\b(VOLLEY_|PAIR_\w+_)?({either.upper()})\b|\b({either})_(facts|load|bounds|core)\b"
    )
    files = [
        str(path)
        for path, text in code.items()
        if path.parts[0] not in HOMES_OF_KINDS and named.search(text)
    ]
    if len(files) > MOST_FILES_NAMING_KINDS:
        yield f"more than {MOST_FILES_NAMING_KINDS} files name a kind: {' '.join(files)}"


def unlisted_sources(code: Code, listing: str) -> Iterator[str]:
    lines = (line.split("#")[0].split() for line in listing.splitlines())
    listed = [Path(words[0]) for words in lines if len(words) > 1]
    for path in sorted({path for path in code if path.suffix == ".c"} | set(listed)):
        if listed.count(path) != 1 or path not in code:
            yield f"{path}: each source must exist, and be listed once in sources.txt"


def main() -> int:
    folder = Path(sys.argv[1])
    code = {
        path.relative_to(folder): COMMENT.sub(" ", path.read_text())
        for path in sorted(folder.rglob("*.[ch]"))
    }
    breaches = [
        *misdirected_includes(code),
        *stray_extensions(code),
        *scattered_kinds(code),
        *unlisted_sources(code, (folder / "sources.txt").read_text()),
    ]
    for breach in breaches:
        print(breach)
    return 1 if breaches else 0


if __name__ == "__main__":
    sys.exit(main())
