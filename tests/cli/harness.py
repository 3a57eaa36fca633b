"""What the end-to-end tests share: the program under test, and where inputs are."""

import csv
import json
import os
import pathlib
import subprocess
import sys
import tempfile
import unittest

PROJECT = pathlib.Path(__file__).resolve().parents[2]
CASES = PROJECT / "tests" / "cases"
SHARED = PROJECT.parent / "shared"
PROGRAM = os.environ.get("DOTXSI", str(PROJECT / "build" / "dotxsi"))


def run(*arguments, stdin=b"", **options):
    """Runs dotxsi; the result's output is in bytes."""
    command = [PROGRAM, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, timeout=600, **options)


def reports(*arguments, **options):
    """The reports of `dotxsi validate --json`, one for each file."""
    output = run("validate", "--json", *arguments, **options).stdout
    return [json.loads(line) for line in output.splitlines()]


def index(folder):
    """The rows of a folder's index.tsv."""
    with open(folder / "index.tsv", encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


class TestCase(unittest.TestCase):
    """Gives each test an empty folder, `self.scratch`."""

    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scratch = pathlib.Path(folder.name)


def main(needs_shared=False):
    """Runs a script's tests. Those on outside files are skipped, visibly, without them."""
    if needs_shared and not SHARED.is_dir():
        print("skipped: ../shared is absent")
        sys.exit(77)
    unittest.main()
