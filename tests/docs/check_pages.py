"""Holds *.md and docs/*.md to what they show: their code runs and their links lead somewhere.

usage: check_pages.py links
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
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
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
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "block.c"), Path(folder, "block")
        build = [*compiler, *WARNINGS, f"-I{ROOT / 'include'}", source, "-o", program]
        for page, line, code, output in blocks("c"):
            # A program must stand alone. Other blocks may leave out the header.
            is_program = re.search(r"\bint main\(", code)
            prelude = "" if is_program else "#include <volley.h>\n"
            source.write_text(f'{prelude}#line {line} "{page.name}"\n{code}', encoding="utf-8")
            if is_program:
                fault = fault_in([*build, library, "-lm"], cwd=folder)
                fault = fault or fault_in([program], output, cwd=folder)
            else:
                fault = fault_in([*build, "-c", "-Wno-unused-function"], cwd=folder)
            yield f"{page.name}:{line}", fault


def check_script(language, name, *interpreter):
    """Each block is a whole program, saved under that name in an empty folder."""
    for page, line, code, output in blocks(language):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, name).write_text(code, encoding="utf-8")
            yield f"{page.name}:{line}", fault_in([*interpreter, name], output, cwd=folder)


def prose_of(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors_of(page):
    headings = re.findall(r"^#+ +(.*)$", prose_of(page), re.MULTILINE)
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
    check = {"links": check_links, "c": check_c, "script": check_script}[subject]
    results = list(check(*arguments))
    faults = [f"{where}: {fault}" for where, fault in results if fault]
    print(*faults, f"{len(results)} checked, {len(faults)} wrong", sep="\n")
    return 1 if faults or not results else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
