"""What `validate` prints for one file, and the options that change how it is read."""

import os
import re

import harness
from harness import CASES, reports, run
from terminal import on_terminal, read_to_end

CLEAN = CASES / "clean-3.5.xsi"
INVALID = CASES / "index-past-end.xsi"
WARNED = CASES / "undefined-material.xsi"


def excerpt(scene):
    """The source line and the underline of the first error."""
    text = run("validate", "-", stdin=scene).stdout.decode()
    return re.search(r"error: .*\n +\d+ \| (.*)\n +\| (.*)\n", text).groups()


def with_index_line(line):
    return INVALID.read_bytes().replace(b"\t\t\t0,1,7,", line)


class Text(harness.TestCase):
    def test_a_clean_file_has_one_line(self):
        result = run("validate", "-", stdin=CLEAN.read_bytes())
        self.assertEqual((result.returncode, result.stdout), (0, b"<stdin>: valid (dotXSI 3.5)\n"))

    def test_the_caret_is_under_the_fault(self):
        self.assertEqual(excerpt(with_index_line(b"\t0,\t1,17,")), ("0, 1,17,", "     ^~"))
        self.assertEqual(excerpt(INVALID.read_bytes().replace(b"\n", b"\r\n")), ("0,1,7,", "    ^"))

    def test_a_long_line_is_clipped(self):
        source, underline = excerpt(re.sub(rb"\s+", b" ", INVALID.read_bytes()) + b"//" * 10**5)
        self.assertRegex(source, r"\A\.\.\..{60,90}\.\.\.\Z")
        self.assertEqual(source[underline.index("^") - 4:][:6], "0,1,7,")

    def test_odd_bytes_are_escaped_and_counted(self):
        line = b'"\x1b\xe9' + "é石".encode() + b'", 0,1,7,'
        scene = with_index_line(line).replace(b'\t\t\t"stone",\n', b"")
        self.assertEqual(excerpt(scene), ('"\\x1B\\xE9é石", 0,1,7,', " " * 19 + "^"))

    def test_colour_is_for_a_terminal_that_wants_it(self):
        plain = run("validate", INVALID).stdout
        self.assertNotIn(b"\x1b", plain)
        for environment, coloured in (({}, True), ({"NO_COLOR": "1"}, False),
                                      ({"TERM": "dumb"}, False)):
            with on_terminal("validate", INVALID, **environment) as (_, terminal):
                shown = read_to_end(terminal)
            self.assertEqual(b"\x1b" in shown, coloured)
            self.assertEqual(re.sub(rb"\x1b\[[\d;]*m", b"", shown), plain)

    def test_what_fix_can_mend_is_said(self):
        case = CASES / "frame-left-open.xsi"
        self.assertIn(b"'dotxsi fix' can mend this", run("validate", case).stdout)
        self.assertEqual(reports(case)[0]["diagnostics"][0]["fix"], "lossless")
        self.assertNotIn(b"dotxsi fix", run("validate", CASES / "empty.xsi").stdout)

    def test_only_the_first_warnings_of_a_code_have_excerpts(self):
        scene = CLEAN.read_text() + "".join(f"Odd{n} {{}}\n" for n in range(5))
        text = run("validate", "-", stdin=scene.encode()).stdout
        self.assertEqual((text.count(b"[unknown-template]"), text.count(b"| Odd")), (5, 3))

    def test_a_repeated_fault_has_its_count(self):
        case = CASES / "nan-normal.xsi"
        self.assertIn(b"(3 times) [", run("validate", case).stdout)
        self.assertTrue(reports(case)[0]["diagnostics"][0]["message"].endswith("(3 times)"))

    def test_quiet_gives_only_the_status(self):
        result = run("validate", "-q", INVALID, CLEAN)
        self.assertEqual((result.returncode, result.stdout, result.stderr), (1, b"", b""))


class Json(harness.TestCase):
    def test_a_diagnostic_has_its_place(self):
        (report,) = reports(INVALID)
        (diagnostic,) = report.pop("diagnostics")
        self.assertEqual(report, {"file": str(INVALID), "version": "3.5", "verdict": "invalid",
                                  "truncated": False})
        line = INVALID.read_text().splitlines()[diagnostic["line"] - 1]
        self.assertEqual(line[diagnostic["column"] - 1:], "7,")
        self.assertEqual((diagnostic["code"], diagnostic["severity"]),
                         ("index-out-of-range", "error"))
        self.assertIn("MDL-ramp", diagnostic["path"])

    def test_an_unreadable_file_has_its_reason(self):
        self.assertEqual(reports("gone"), [{
            "file": "gone", "version": None, "verdict": "unreadable",
            "reason": "No such file or directory", "truncated": False, "diagnostics": []}])


class Options(harness.TestCase):
    def verdict(self, *arguments, **options):
        status = run("validate", *arguments, **options).returncode
        return status, reports(*arguments, **options)[0]["verdict"]

    def test_strict_fails_on_a_warning_that_is_not_ignored(self):
        code = reports(WARNED)[0]["diagnostics"][0]["code"]
        self.assertEqual(self.verdict(WARNED), (0, "valid"))
        self.assertEqual(self.verdict("--strict", WARNED), (1, "invalid"))
        self.assertEqual(self.verdict("--strict", f"--ignore=index-out-of-range,{code}", WARNED),
                         (0, "valid"))

    def test_a_fragment_is_read_as_its_version(self):
        text = (CASES / "clean-1.1.xsi").read_bytes()
        mesh = text[text.index(b"Mesh fin"):text.index(b"}\n\nAnimationSet")]
        (report,) = reports("--fragment", "--dotxsi-version", "1.1", "-", stdin=mesh)
        self.assertEqual((report["version"], report["diagnostics"]), ("1.1", []))
        self.assertEqual(reports("--fragment", "-", stdin=mesh)[0]["version"], "6.0")

    def test_encoding(self):
        utf16 = CASES / "notepad-utf16.xsi"
        self.assertEqual(reports("--encoding", "utf-16", utf16)[0]["diagnostics"], [])
        self.assertEqual(self.verdict("--encoding", "UTF-16", "-", stdin=utf16.read_bytes()[:-1]),
                         (2, "unreadable"))
        self.assertEqual(self.verdict("--encoding", "UTF-16", CASES / "empty.xsi"), (1, "invalid"))
        scene = INVALID.read_text().replace("MDL-ramp", "MDL-坂").encode("shift_jis")
        (report,) = reports("--encoding", "SHIFT_JIS", "-", stdin=scene)
        self.assertIn("MDL-坂", report["diagnostics"][0]["path"])

    def test_limits_refuse(self):
        size = CLEAN.stat().st_size
        for limit in (f"--max-bytes={size - 1}", "--max-depth=2", "--max-token-bytes=4"):
            self.assertEqual(self.verdict(limit, CLEAN), (2, "unsupported"), limit)
        self.assertEqual(self.verdict("--max-bytes=64K", "/dev/zero"), (2, "unsupported"))
        self.assertEqual(self.verdict(f"--max-bytes={size}", "--max-depth=3", CLEAN), (0, "valid"))

    def test_the_list_is_capped_but_the_count_is_not(self):
        scene = CLEAN.read_bytes() + b"Odd {}\nOdder {}\nOddest {}\n"
        (report,) = reports("--max-diagnostics=1", "-", stdin=scene)
        self.assertEqual((report["truncated"], len(report["diagnostics"])), (True, 1))
        text = run("validate", "--max-diagnostics=1", "-", stdin=scene).stdout
        self.assertRegex(text, rb"2 more not listed.*\n.*: 3 warnings\n")

    def test_an_unknown_kernel_is_named(self):
        result = run("validate", CLEAN, env={**os.environ, "DOTXSI_KERNEL": "abacus"})
        self.assertEqual(result.returncode, 2)
        self.assertIn(b"DOTXSI_KERNEL", result.stderr)


if __name__ == "__main__":
    harness.main()
