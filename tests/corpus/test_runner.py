"""The runner passes a sound reader, and fails each faulty one for the right reason."""

import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import harness

RUNNER = harness.PROJECT / "corpus" / "run.py"
READER = harness.PROJECT / "tests" / "corpus" / "faulty_reader.py"
SCENE, CURVE = "valid/scenes/ship-3.6", "valid/curves/linear"
WARNED, BROKEN = "valid/header/byte-order-mark", "invalid/braces/missing-after-mesh"
BINARY, TENTH = "invalid/header/binary", "valid/numbers/one-tenth-is-not-a-float"


def runner(*arguments):
    return subprocess.run([sys.executable, RUNNER, *map(str, arguments)], capture_output=True,
                          text=True, timeout=300)


def run(fault, cases, *options):
    return runner(*options, *(f"--case={case}" for case in cases),
                  "--", sys.executable, "-S", READER, fault)


class Readers(harness.TestCase):
    def passes(self, fault, cases, *options):
        result = run(fault, cases, *options)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertIn(f"{len(cases)} cases: {len(cases)} passed\n", result.stdout)

    def fails(self, fault, case, reason, *options):
        result = run(fault, [case], *options)
        self.assertEqual(result.returncode, 1, result.stdout + result.stderr)
        self.assertIn(f"FAIL {case}\n", result.stdout)
        self.assertIn(reason, result.stdout)

    def test_sound_reader(self):
        self.passes("none", [SCENE, CURVE, WARNED, BROKEN, BINARY, TENTH], "--diagnostics")

    def test_wrong_verdicts(self):
        self.fails("accepts-everything", BROKEN, "accepted; expected missing-brace at line")
        self.fails("rejects-everything", SCENE, "rejected")

    def test_wrong_dumps(self):
        self.fails("drops-a-value", SCENE,
                   'templates[0](SI_FileInfo).members.originator: missing; expected "Sample')
        self.fails("drops-a-block", TENTH, "children: expected 1 items, got 0")
        self.fails("invents-a-member", TENTH, "members.extra: not expected")
        self.fails("rounds-to-float", TENTH, "vertices[2][1]: expected 0.1, got 0.1000000014")
        self.fails("prints-true", SCENE, "visible: expected 1, got true")

    def test_syntax_level_compares_flat_values(self):
        self.passes("knows-no-templates", [TENTH], "--level=syntax")
        self.passes("none", [TENTH], "--level=syntax")
        self.fails("knows-no-templates", TENTH, "vertexCount: missing", "--level=layout")
        self.fails("drops-a-flat-value", TENTH, "expected 15 items, got 14", "--level=syntax")
        self.fails("rounds-to-float", TENTH, "expected 0.1", "--level=syntax")

    def test_diagnostics_count_only_when_claimed(self):
        for fault, case, reason in [("gives-no-warnings", WARNED, "at line 1; got none"),
                                    ("misses-the-line", BROKEN, "got missing-brace at line"),
                                    ("calls-binary-invalid", BINARY, "unsupported: expected")]:
            self.passes(fault, [case])
            self.fails(fault, case, reason, "--diagnostics")
        self.passes("gives-no-warnings", [WARNED], "--diagnostics", "--level=layout")

    def test_curves_have_a_tolerance(self):
        self.passes("curves-off-by-1e-13", [CURVE])
        self.fails("curves-off-by-1e-11", CURVE, "curves[0][0]: expected 2.0, got 2.00000000001")
        self.fails("curves-off-by-nan", CURVE, "got NaN")

    def test_breach_of_the_protocol_is_no_rejection(self):
        self.fails("crashes", BROKEN, "the reader's last words")
        self.fails("hangs", BROKEN, "no answer in 0.2 s", "--timeout=0.2")
        self.fails("always-exits-0", BROKEN, 'exit status 0 with an "error"')
        self.fails("prints-a-list", BROKEN, "not a JSON object")

    def test_batch(self):
        # Alone, this reader's rejections break the protocol, so only a batch can pass them.
        self.passes("always-exits-0", [SCENE, CURVE, BROKEN, BINARY], "--batch", "--diagnostics")
        self.fails("rounds-to-float", TENTH, "expected 0.1", "--batch")
        self.fails("accepts-everything", BROKEN, "accepted", "--batch")

    def test_cases_of_a_broken_batch_run_alone(self):
        self.fails("crashes", BROKEN, "the reader's last words", "--batch")
        self.fails("hangs", BROKEN, "no answer in 0.2 s", "--batch", "--timeout=0.2")
        self.fails("prints-a-list", BROKEN, "not a JSON object", "--batch")
        result = run("batch-exits-3", [SCENE, BROKEN], "--batch")
        self.assertEqual(result.returncode, 0)
        self.assertIn("a batch failed, so its cases run alone: exit status 3", result.stderr)

    def test_expected_failures(self):
        listed = self.scratch / "failures.txt"
        listed.write_text("# no brace search yet\ninvalid/braces/missing-*  # all\n")
        option = f"--expected-failures={listed}"
        result = run("accepts-everything", [BROKEN, SCENE], option)
        self.assertEqual(result.returncode, 0)
        self.assertIn("2 cases: 1 passed, 1 expected failures", result.stdout)
        self.fails("none", BROKEN, "passes, but is listed as an expected failure", option)
        listed.write_text("invalid/braces/renamed\n")
        self.assertIn("is no case", run("none", [SCENE], option).stderr)

    def test_table_and_junit(self):
        listed, report = self.scratch / "failures.txt", self.scratch / "junit.xml"
        listed.write_text(CURVE)
        result = run("rejects-everything", [SCENE, BROKEN, CURVE], f"--junit={report}",
                     f"--expected-failures={listed}")
        self.assertRegex(result.stdout, r"\nbraces +1/1 +- +- +1/1\n")
        self.assertRegex(result.stdout, r"\nall +1/1 +0/1 +0/1 +1/3\n")
        self.assertNotIn("\x1b", result.stdout)
        suite = ElementTree.parse(report).getroot()
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "skipped")],
                         ["3", "1", "1"])
        self.assertEqual({test.get("name"): [child.tag for child in test] for test in suite},
                         {"missing-after-mesh": [], "linear": ["skipped"], "ship-3.6": ["failure"]})


class Program(harness.TestCase):
    def test_every_part_of_the_programs_answer_is_compared(self):
        for case, right, wrong, reason in [
                (CURVE, '"values":[[2.0,', '"values":[[2.5,', "expected 2.5, got 2.0"),
                (TENTH, "[0,0.1,0]", "[0,0.2,0]", "expected 0.2, got 0.1"),
                (WARNED, '"line":1', '"line":2', "got byte-order-mark at line 1"),
                (BROKEN, '"missing-brace"', '"surplus-brace"', "got missing-brace"),
                (BINARY, '"unsupported":true', '"unsupported":false', "unsupported: expected")]:
            folder = self.scratch / os.path.dirname(case)
            shutil.copytree(RUNNER.parent / os.path.dirname(case), folder)
            index = folder / "expected.jsonl"
            index.write_text(index.read_text().replace(right, wrong))
            result = runner("--corpus", self.scratch, "--case", case, "--timeout=200", "--dotxsi",
                            harness.PROGRAM)
            self.assertEqual(result.returncode, 1, case)
            self.assertIn(reason, result.stdout)


class Choice(harness.TestCase):
    def listed(self, *options):
        return set(runner("--list", *options).stdout.split())

    def test_levels_are_cumulative(self):
        syntax, layout, rules, curves = (self.listed("--level", level)
                                         for level in ("syntax", "layout", "rules", "curves"))
        self.assertTrue(set() < syntax < layout < rules < curves)
        self.assertIn(CURVE, curves - rules)

    def test_filters(self):
        self.assertEqual(self.listed("--topic=scenes", "--version=3.5", "--version=3.6"),
                         {"valid/scenes/ship-3.5", SCENE})
        self.assertIn("invalid/header/empty", self.listed("--version=none"))

    def test_nothing_to_run_is_no_success(self):
        for arguments in (["--list", "--topic=scenes", "--topic=misspelt"],
                          ["--list", "--topic=limits", "--version=1.1"],
                          ["--list", "--corpus", self.scratch], ["--jobs=0", "x"], [],
                          [self.scratch / "no-such-reader"]):
            result = runner(*arguments)
            self.assertEqual((result.returncode, result.stdout), (2, ""), arguments)
            self.assertNotIn("Traceback", result.stderr)


harness.main()
