"""What `dump` and `format` promise of any valid file."""

import json
import re

import harness
from harness import reports, run

# An independent reading of the numbers in a file: all that is not a string, a comment or a name.
NOT_NUMBERS = re.compile(rb'"[^"]*"|//.*|\{[^{}"\n]*\}|(?<![0-9.])[A-Za-z_][^{}"\n]*\s*\{')
NUMBER = re.compile(rb"-?[0-9.]+(?:e[-+]?[0-9]+)?")


def numbers_in_dump(dump):
    """The numbers in the order of the text, to the bit."""
    found = []
    json.loads(dump, parse_float=found.append, parse_int=found.append)
    return [float(number).hex() for number in found[1:]]


def numbers_in_text(text):
    body = NOT_NUMBERS.sub(b" ", text[text.index(b"txt ") + 8:])
    return [float(number).hex() for number in NUMBER.findall(body)]


class RoundTrip(harness.TestCase):
    def assert_round_trip(self, report):
        """`report` is that of a valid file."""
        path = report["file"]
        formatted = run("format", path)
        self.assertEqual((formatted.returncode, formatted.stderr), (0, b""))
        text = formatted.stdout
        self.assertTrue(run("format", "-", stdin=text).stdout == text, "not idempotent")
        options = []
        dump = run("dump", path)
        if dump.returncode:
            options = ["--encoding", "ISO-8859-1"]
            dump = run("dump", *options, path)
        self.assertEqual(dump.returncode, 0)
        self.assertTrue(run("dump", *options, "-", stdin=text).stdout == dump.stdout, "other dump")
        codes = {found["code"] for found in reports("-", stdin=text)[0]["diagnostics"]}
        self.assertLessEqual(codes, {found["code"] for found in report["diagnostics"]}
                             - {"wrong-separator", "integer-as-real", "hash-comment"})
        return dump.stdout
