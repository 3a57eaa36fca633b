"""Many files at once: finding them, their order, the summary and the exit status."""

import json
import os
import subprocess
import time

import harness
from harness import CASES, reports, run
from terminal import on_terminal, read_to_end

CLEAN = CASES / "clean-3.5.xsi"
INVALID = CASES / "index-past-end.xsi"


class Batch(harness.TestCase):
    def add(self, name, case=CLEAN):
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(case.read_bytes())

    def found(self, *paths):
        return [report["file"] for report in reports(*paths, cwd=self.scratch)]

    def test_folders_are_searched_in_order_and_paths_kept_as_given(self):
        for name in ("d/b.XSI", "d/a/z.Xsi", "d/c.xsi/e.xsi", "d/notes.txt", "d/xsi", "plain"):
            self.add(name)
        os.mkfifo(self.scratch / "d" / "pipe.xsi")
        self.assertEqual(self.found("plain", "./d/"),
                         ["plain", "./d/a/z.Xsi", "./d/b.XSI", "./d/c.xsi/e.xsi"])

    def test_links_are_followed_and_loops_end(self):
        self.add("d/a.xsi")
        self.add("elsewhere/b.xsi")
        for name, target in (("loop", "."), ("out", "../elsewhere"), ("self.xsi", "self.xsi")):
            (self.scratch / "d" / name).symlink_to(target)
        found = reports("d", cwd=self.scratch)
        self.assertEqual([(report["file"], report["verdict"]) for report in found],
                         [("d/a.xsi", "valid"), ("d/out/b.xsi", "valid"),
                          ("d/self.xsi", "unreadable")])

    def test_odd_names_stay_text(self):
        self.add(os.fsdecode(b'd/\xe9 "\x1b\n.xsi'), INVALID)
        self.assertEqual(self.found("d"), ['d/\\xE9 "\x1b\n.xsi'])
        self.assertIn(b'd/\\xE9 "\\x1B\\x0A.xsi:', run("validate", "d", cwd=self.scratch).stdout)

    def test_a_folder_with_no_file_is_trouble(self):
        result = run("validate", self.scratch, CLEAN)
        self.assertEqual(result.returncode, 2)
        self.assertIn(b"this folder has no .xsi file", result.stderr)
        self.assertEqual(result.stdout, b"2 files: 1 valid, 1 unreadable\n")

    def test_the_worst_status_counts_and_the_rest_is_still_checked(self):
        for paths, status in (([CLEAN, CLEAN], 0), ([INVALID, CLEAN], 1), (["gone", INVALID], 2),
                              ([CASES / "binary-header.xsi", INVALID], 2)):
            self.assertEqual(run("validate", *paths).returncode, status)
            self.assertEqual(len(reports(*paths)), 2)

    def test_summary_counts_files_and_diagnostics(self):
        text = run("validate", INVALID, CLEAN, INVALID).stdout.decode()
        self.assertIn("\n     2       2  error     index-out-of-range\n", text)
        self.assertTrue(text.endswith("\n3 files: 1 valid, 2 invalid\n"))
        self.assertNotIn(CLEAN.name, text)

    def test_output_is_the_same_on_any_number_of_threads(self):
        for form in ([], ["--json"]):
            one, *others = (run("validate", *form, "--jobs", jobs, *[CASES] * 60)
                            for jobs in (1, 2, 7))
            for other in others:
                self.assertEqual((one.stdout, one.stderr), (other.stdout, other.stderr))

    def test_a_slow_file_keeps_its_place_ahead_of_more_than_can_wait(self):
        paths = ["-", *[str(CLEAN), str(INVALID)] * 600]
        with subprocess.Popen([harness.PROGRAM, "validate", "--json", "-j3", *paths],
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            time.sleep(0.5)
            lines = process.communicate(CLEAN.read_bytes())[0].splitlines()
        self.assertEqual([json.loads(line)["file"] for line in lines], paths)
        self.assertEqual(process.returncode, 1)

    def test_progress_is_shown_on_a_terminal_and_erased(self):
        with on_terminal("validate", "-j1", INVALID, "-", CLEAN) as (process, terminal):
            terminal.read(1)
            time.sleep(0.3)
            process.stdin.write(CLEAN.read_bytes())
            process.stdin.close()
            self.assertRegex(read_to_end(terminal), rb"\r2 of 3 files.*\r\x1b\[K files")


if __name__ == "__main__":
    harness.main()
