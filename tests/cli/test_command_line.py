"""What all commands share: help, usage errors, and writing to standard output."""

import re
import subprocess

import harness
from harness import CASES, run

CLEAN = CASES / "clean-3.5.xsi"
COMMANDS = re.findall(r"^  (\w+)  +[A-Z]", run("--help").stdout.decode(), re.MULTILINE)


class Help(harness.TestCase):
    def test_version(self):
        self.assertRegex(run("--version").stdout, rb"\Adotxsi \d+\.\d+\.\d+\n\Z")

    def test_no_argument_is_wrong_usage(self):
        result = run()
        self.assertEqual((result.returncode, result.stdout), (2, b""))
        self.assertEqual(result.stderr, run("--help").stdout)

    def test_each_command_has_help_with_examples_and_is_in_the_man_page(self):
        self.assertLessEqual({"validate", "info", "explain"}, set(COMMANDS))
        man_page = run("help", "--man-page").stdout.decode().replace("\\-", "-")
        for command in COMMANDS:
            with self.subTest(command):
                result = run(command, "--help", "--no-such-option")
                text = result.stdout.decode()
                self.assertEqual((result.returncode, result.stderr), (0, b""))
                self.assertEqual(result.stdout, run("help", command).stdout)
                described, examples = text.split("\nExamples:\n")
                self.assertIn(f"dotxsi {command}", examples)
                self.assertLessEqual(max(map(len, described.splitlines())), 80)
                self.assertIn(f".SS {command}\n", man_page)
                options = re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", described, re.MULTILINE)
                self.assertEqual(len(options), len(set(options)))
                for option in options:
                    self.assertIn(option, man_page)

    def test_completion(self):
        script = run("help", "--completion").stdout.decode()
        for words, expected in {
            "val": "validate",
            "--v": "--version",
            "validate --str": "--strict",
            "validate --dotxsi-version 3.5": "3.5",
            "validate --ignore = index-out-of-r": "index-out-of-range",
            "explain index-out-of-r": "index-out-of-range",
            "validate --strict ship": "",
        }.items():
            call = (f"COMP_WORDS=(dotxsi {words}); COMP_CWORD={len(words.split())}; _dotxsi;"
                    ' echo "${COMPREPLY[*]}"')
            offered = subprocess.check_output(["bash", "-c", script + call], text=True)
            self.assertEqual(offered.strip(), expected, words)


class Usage(harness.TestCase):
    def test_mistakes_are_named(self):
        for arguments, message in [
            (["valdiate"], "did you mean 'validate'?"),
            ([CLEAN], "a command must come first"),
            (["validate"], "validate needs PATH"),
            (["validate", "--strcit", CLEAN], "no option '--strcit'; did you mean '--strict'?"),
            (["validate", "-z", CLEAN], "no option '-z'"),
            (["validate", "--json=yes", CLEAN], "--json takes no value"),
            (["validate", CLEAN, "--jobs"], "--jobs needs a value"),
            (["validate", "--jobs", "0", CLEAN], "from 1 up, not '0'"),
            (["validate", "--max-bytes", "1.5M", CLEAN], "may end in K, M or G"),
            (["validate", "--ignore", "index-out-of-rnage", CLEAN], "'index-out-of-range'?"),
            (["validate", "--encoding", "KLINGON", CLEAN], "'KLINGON' is not a known encoding"),
            (["validate", "--encoding=", CLEAN], "is empty"),
            (["validate", "--fragment", "--dotxsi-version", "7", CLEAN], " or 6.0"),
            (["validate", "--dotxsi-version", "3.5", CLEAN], "needs --fragment"),
            (["validate", "-", "-"], "only once"),
            (["validate", "--ignore", "zzz", CLEAN], "'dotxsi explain' lists the codes"),
            (["curve", CLEAN, "--at", "1", "--svg", "x", "-o", "x"], "cannot both go to x"),
            (["info", CLEAN, CLEAN], "one argument too many"),
            (["explain", "\x1b[2J"], "'\\x1B[2J' is not a known code"),
        ]:
            with self.subTest(arguments):
                result = run(*arguments)
                self.assertEqual((result.returncode, result.stdout), (2, b""))
                self.assertIn(message, result.stderr.decode())
                self.assertRegex(result.stderr, rb"\nTry 'dotxsi (\w+ )?--help'\.\n\Z")

    def test_options_may_follow_paths_until_two_dashes(self):
        self.assertTrue(run("validate", CLEAN, "--json").stdout.startswith(b"{"))
        (self.scratch / "--json").write_bytes(CLEAN.read_bytes())
        self.assertEqual(run("validate", "--", "--json", cwd=self.scratch).stdout,
                         b"--json: valid (dotXSI 3.5)\n")

    def test_a_full_standard_output_is_trouble(self):
        for arguments in (["validate", CLEAN], ["validate", "--json", CASES], ["--help"]):
            with self.subTest(arguments), open("/dev/full", "wb") as full:
                result = subprocess.run([harness.PROGRAM, *arguments], stdout=full,
                                        stderr=subprocess.PIPE)
                self.assertEqual(result.returncode, 2)
                self.assertEqual(result.stderr, b"dotxsi: cannot write to standard output: "
                                                b"No space left on device\n")


class Explain(harness.TestCase):
    def test_each_listed_code_is_explained(self):
        listed = re.findall(r"^([a-z0-9-]+) \((\w+)\)$", run("explain").stdout.decode(), re.M)
        self.assertIn(("index-out-of-range", "error"), listed)
        self.assertEqual(len(listed), len(dict(listed)))
        for code, severity in listed:
            self.assertRegex(run("explain", code).stdout.decode(),
                             rf"\A{code} \({severity}\)\n(.+\n)+\n.+")


class Info(harness.TestCase):
    def test_tree_follows_the_nesting(self):
        scene = b"xsi 0101txt 0032 Frame frm-a { Frame frm-b { Frame frm-\xe9 {} } Frame frm-c {} }"
        text = run("info", "-", stdin=scene + b" Frame frm-d {}").stdout.decode()
        self.assertIn("Objects\n  frm-a\n    frm-b\n      frm-\\xE9\n    frm-c\n  frm-d\n", text)
        self.assertIn("Templates\n       5  Frame\n", text)

    def test_header(self):
        self.assertIn(b"Version   3.5\nExporter  Sample exporter\n", run("info", CLEAN).stdout)
        self.assertIn(b"Exporter  not stated\n", run("info", CASES / "clean-1.1.xsi").stdout)

    def test_a_long_chain_has_short_lines(self):
        scene = "".join(f"Frame frm-{n} {{\n" for n in range(1000)) + "}" * 1000
        lines = run("info", "-", stdin=b"xsi 0101txt 0032\n" + scene.encode()).stdout.splitlines()
        self.assertIn(b" " * 64 + b"[1000] frm-999", lines)

    def test_an_invalid_file_shows_what_was_read(self):
        result = run("info", CASES / "index-past-end.xsi")
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"MDL-ramp (mesh)", result.stdout)
        self.assertIn(b"[index-out-of-range]", result.stderr)

    def test_a_folder_or_binary_file_is_trouble(self):
        for path, message in ((CASES, b"Is a directory"), (CASES / "binary-header.xsi", b"text")):
            result = run("info", path)
            self.assertEqual((result.returncode, result.stdout), (2, b""))
            self.assertIn(message, result.stderr)


if __name__ == "__main__":
    harness.main()
