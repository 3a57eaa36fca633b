"""Replays the console blocks of the manual, and compares what is printed.

A page's commands run in order, in a copy of the project's root. Standard error is mixed in. A
line `...` stands for any lines.
"""

import os
import re
import shutil
import subprocess

import harness

PAGES = [
    page
    for pattern in ("README.md", "docs/**/*.md", "corpus/README.md", "fuzz/README.md")
    for page in sorted(harness.PROJECT.glob(pattern))
]


def sessions(page):
    """Gives each command of a page with the lines that follow it."""
    for block in re.findall(r"^```console\n(.*?)^```$", page, re.MULTILINE | re.DOTALL):
        before, *entries = re.split(r"^\$ ", block, flags=re.MULTILINE)
        if before:
            raise ValueError(f"a console block must start with a command, not with {before!r}")
        for entry in entries:
            command, output = re.split(r"(?<!\\)\n", entry, maxsplit=1)
            yield command, tidy(output)


def tidy(text):
    return "".join(line.rstrip() + "\n" for line in text.rstrip().splitlines())


def matches(expected, actual):
    lines = expected.splitlines(keepends=True)
    pattern = "".join("(?:.*\n)*?" if line.strip() == "..." else re.escape(line) for line in lines)
    return re.fullmatch(pattern, actual) is not None


class Docs(harness.TestCase):
    def make_root(self, name):
        """What a command might change is a copy, and the large folders are links."""
        root = self.scratch / name
        for folder in ("docs", "tests/cases"):
            shutil.copytree(harness.PROJECT / folder, root / folder)
        for folder in ("corpus", "fuzz", "grammar", "src"):
            (root / folder).symlink_to(harness.PROJECT / folder)
        (root / "build").mkdir()
        (root / "build" / "dotxsi").symlink_to(os.path.abspath(harness.PROGRAM))
        return root

    def replay(self, page, root):
        environment = dict(os.environ, PATH=f"{root / 'build'}:{os.environ['PATH']}")
        status = count = 0
        for count, (command, expected) in enumerate(sessions(page.read_text("utf-8")), 1):
            result = subprocess.run(
                ["bash", "-c", f"(exit {status}); {command}"], cwd=root, env=environment, input=b"",
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=600)
            status = result.returncode
            actual = tidy(result.stdout.decode("utf-8", "backslashreplace"))
            with self.subTest(page=page.name, command=command):
                if not matches(expected, actual):
                    self.assertEqual(expected, actual)
        return count

    def test_commands_print_what_the_pages_show(self):
        replayed = sum(self.replay(page, self.make_root(str(n))) for n, page in enumerate(PAGES))
        self.assertGreater(replayed, 0)

    def test_only_an_ellipsis_is_lenient(self):
        self.assertTrue(matches("a\n...\nd\n", "a\nb\nc\nd\n"))
        self.assertFalse(matches("a\n...\nd\n", "a\nb\nc\n"))
        self.assertFalse(matches("a\n", "a\nb\n"))
        self.assertFalse(matches("a.\n", "ab\n"))


if __name__ == "__main__":
    harness.main()
