"""Holds *.md and docs/*.md to what they show: their code runs and their links lead somewhere.

usage: check_pages.py links
       check_pages.py fences
       check_pages.py c LIBRARY COMPILER [FLAG...]
       check_pages.py script LANGUAGE FILE_NAME INTERPRETER [ARGUMENT...]
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FENCE = re.compile(r"^( *)```(.*?)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
HEADING = re.compile(r"^#+ +(.*)$", re.MULTILINE)
NO_OUTPUT = "it needs a text block right after it, with what it prints"
WARNINGS = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"]


def blocks(language):
    """Each block's page, first line and code, and the text block right after it, if any."""
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        fences = list(FENCE.finditer(text))
        for fence, after in zip(fences, [*fences[1:], None]):
            if fence[2] == language:
                adjacent = after and not text[fence.end() : after.start()].strip()
                output = after[3] if adjacent and after[2] == "text" else None
                yield page, text.count("\n", 0, fence.start()) + 2, fence[3], output


def fault_in(command, output=None, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if result.returncode != 0:
        return f"exit status {result.returncode}\n{result.stdout}{result.stderr}"
    if output is not None and result.stdout != output:
        return f"it prints\n{result.stdout}but the page shows\n{output}"
    return None


def check_c(library, *compiler):
    """Each block is a whole program."""
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "block.c"), Path(folder, "block")
        build = [*compiler, *WARNINGS, f"-I{ROOT / 'include'}", source, "-o", program]
        for page, line, code, output in blocks("c"):
            source.write_text(f'#line {line} "{page.name}"\n{code}', encoding="utf-8")
            fault = fault_in([*build, library, "-lm"], cwd=folder) if output else NO_OUTPUT
            fault = fault or fault_in([program], output, cwd=folder)
            yield f"{page.name}:{line}", fault


def check_script(language, name, *interpreter):
    """Each block is a whole program, saved under that name in an empty folder."""
    for page, line, code, output in blocks(language):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, name).write_text(code, encoding="utf-8")
            fault = fault_in([*interpreter, name], output, cwd=folder) if output else NO_OUTPUT
            yield f"{page.name}:{line}", fault


def text_of(*patterns):
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def check_fences():
    """Each block is run by a test of its language, is taken by a stage, or is one's output."""
    tested = {"c", *re.findall(r"'script',\s*'(\w+)'", text_of("tests/**/meson.build"))}
    stages = text_of(".ci/stages/*")
    firsts = re.findall(r"^[^#\n]*\bfirst_example (\S+) (\w+)", stages, re.MULTILINE)
    sections = re.findall(r"^[^#\n]*\bblock_under (\S+) '(.+?)'", stages, re.MULTILINE)
    for page in PAGES:
        name, text = page.relative_to(ROOT).as_posix(), page.read_text(encoding="utf-8")
        end, was_run, seen = 0, False, set()
        for fence in FENCE.finditer(text):
            language, before = fence[2], text[end : fence.start()]
            if language == "text":
                fault = None if was_run and not before.strip() else "it is no block's output"
                was_run = False
            else:
                was_run = (
                    language in tested
                    # The stages run the README's commands in their own ways.
                    or (language, name) == ("sh", "README.md")
                    or (language not in seen and (name, language) in firsts)
                    or any((name, heading) in sections for heading in HEADING.findall(before)[-1:])
                )
                fault = None if was_run else f"no test or stage runs this '{language}' block"
            seen.add(language)
            end = fence.end()
            line = text.count("\n", 0, fence.start()) + 2
            yield f"{page.name}:{line}", fault


def prose_of(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = HEADING.findall(prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links():
    for page in PAGES:
        prose = re.sub(r"`[^`\n]*`", "", prose_of(page))
        for link in re.findall(r'(?:\]\(|(?:src|href)=")([^)"\s]+)', prose):
            if re.match(r"[a-z]+:", link):
                continue
            path, _, anchor = link.partition("#")
            target = (page.parent / path).resolve() if path else page
            fault = None
            if not target.exists() or ROOT not in [target, *target.parents]:
                fault = "no such file in the project"
            elif anchor and target.suffix == ".md" and anchor not in anchors_of(target):
                fault = "no such heading"
            yield f"{page.name}: {link}", fault


def main(subject, *arguments):
    checks = {"links": check_links, "fences": check_fences, "c": check_c, "script": check_script}
    results = list(checks[subject](*arguments))
    faults = [f"{where}: {fault}" for where, fault in results if fault]
    print(*faults, f"{len(results)} checked, {len(faults)} wrong", sep="\n")
    return 1 if faults or not results else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
