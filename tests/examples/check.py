"""usage: check.py SOURCE PROGRAM...

Checks that a page of docs/ shows an example program as it is, and below it what it prints. That
block starts with `$ NAME ARGUMENTS`.
"""

import pathlib
import re
import subprocess
import sys

PROJECT = pathlib.Path(__file__).resolve().parents[2]


def main(source, *program):
    source = pathlib.Path(source)
    page = "".join(path.read_text("utf-8") for path in (PROJECT / "docs").glob("*.md"))
    listing = re.escape(f"```c\n{source.read_text('utf-8')}```\n\n```text\n$ {source.stem}")
    shown = re.search(listing + r"([^\n]*)\n(.*?)```", page, re.DOTALL)
    if not shown:
        sys.exit(f"no page shows {source.name} as it is now, followed by its output")
    result = subprocess.run([*program, *shown[1].split()], cwd=PROJECT, check=True, text=True,
                            stdout=subprocess.PIPE)
    if result.stdout != shown[2]:
        sys.exit(f"the manual shows\n{shown[2]}but the program prints\n{result.stdout}")


if __name__ == "__main__":
    main(*sys.argv[1:])
