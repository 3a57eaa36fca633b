"""dotxsi fix as a command. tests/unit/fix.c has the repairs themselves."""

import shutil

import harness
from harness import CASES, reports, run


class Fix(harness.TestCase):
    def test_too_many_repairs_are_refused(self):
        for count, status in (100000, 0), (100001, 2):
            result = harness.run("fix", "-n", "-", stdin=b"xsi 0101txt 0032\n" + b";" * count)
            self.assertEqual(result.returncode, status)
        self.assertIn(b"more than 100000 faults", result.stderr)

    def test_a_change_of_encoding_is_a_change(self):
        path = self.scratch / "wide.xsi"
        path.write_bytes((harness.CASES / "notepad-utf16.xsi").read_bytes())
        result = harness.run("fix", "--encoding", "UTF-16", "--in-place", path)
        self.assertIn(b"converted the text to UTF-8", result.stdout)
        self.assertEqual(harness.reports(path)[0]["verdict"], "valid")
        self.assertIn(b": 0 changes", harness.run("fix", "--encoding", "UTF-8", "-n", path).stdout)

    def test_several_files_end_with_a_total(self):
        paths = [harness.CASES / f"{name}.xsi" for name in ("count-one-too-high", "index-past-end")]
        self.assertEqual(harness.run("fix", "-n", *paths).stdout.splitlines()[-1],
                         b"2 files: 1 would be valid, 1 not")

    def test_each_mendable_case_becomes_its_clean_original(self):
        for name, clean in [("count-missing", "3.5"), ("decimal-commas", "3.5"),
                            ("count-one-too-high", "1.1"), ("frame-left-open", "1.1"),
                            ("dos-end-mark", "1.1"), ("key-frames-as-reals", "1.1"),
                            ("directx-declaration", "1.1")]:
            with self.subTest(name):
                result = run("fix", CASES / f"{name}.xsi", "-o", "-")
                self.assertEqual(result.returncode, 0)
                self.assertEqual(result.stdout.replace(b"\n\n\n", b"\n\n"),
                                 (CASES / f"clean-{clean}.xsi").read_bytes())
                self.assertIn(b": 1 change\n", result.stderr)
                self.assertEqual(reports(CASES / f"{name}.xsi")[0]["diagnostics"][0]["fix"],
                                 "lossless")

    def test_other_bytes_stay_as_they_were(self):
        marked = (CASES / "notepad-bom-crlf.xsi").read_bytes()
        self.assertEqual(run("fix", "-", "-o", "-", stdin=marked).stdout, marked[3:])
        foreign = (CASES / "windows-1252.xsi").read_bytes()
        self.assertEqual(run("fix", "-", "-o", "-", stdin=foreign).stdout, foreign)

    def test_a_change_is_printed_with_its_line(self):
        result = run("fix", "--dry-run", CASES / "count-one-too-high.xsi")
        self.assertIn(b":20: changed '4' to '3' in Mesh fin [count-mismatch]", result.stdout)

    def test_what_is_left_is_said_and_fails(self):
        result = run("fix", "--lossy", CASES / "index-past-end.xsi", "-o", self.scratch / "a.xsi")
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"a.xsi:68:8: error: index 7", result.stdout)

    def test_a_lossy_repair_waits_to_be_asked_for(self):
        refused = run("fix", "--dry-run", CASES / "nan-normal.xsi")
        self.assertEqual(refused.returncode, 1)
        self.assertIn(b"--lossy", refused.stdout)
        mended = run("fix", "--lossy", CASES / "nan-normal.xsi", "-o", "-")
        self.assertEqual(mended.stdout, (CASES / "clean-1.1.xsi").read_bytes())

    def test_in_place_changes_a_folder_and_a_dry_run_does_not(self):
        for name in "clean-1.1.xsi", "frame-left-open.xsi":
            shutil.copy(CASES / name, self.scratch)
        broken, untouched = self.scratch / "frame-left-open.xsi", self.scratch / "clean-1.1.xsi"
        inode = untouched.stat().st_ino
        self.assertEqual(run("fix", "--in-place", "--dry-run", self.scratch).returncode, 0)
        self.assertEqual(broken.read_bytes(), (CASES / broken.name).read_bytes())
        self.assertEqual(run("fix", "--in-place", self.scratch).returncode, 0)
        self.assertEqual(broken.read_bytes(), untouched.read_bytes())
        self.assertEqual(untouched.stat().st_ino, inode)

    def test_the_input_is_never_replaced_unasked(self):
        path = shutil.copy(CASES / "frame-left-open.xsi", self.scratch)
        for options in [], ["-o", path], ["-o", "x", "--in-place"]:
            result = run("fix", path, *options)
            self.assertEqual((result.returncode, result.stdout), (2, b""), options)
        self.assertEqual(reports(path)[0]["verdict"], "invalid")

    def test_a_file_that_cannot_be_judged_is_not_written(self):
        result = run("fix", CASES / "binary-header.xsi", "-o", self.scratch / "a.xsi")
        self.assertEqual((result.returncode, list(self.scratch.iterdir())), (2, []))


if __name__ == "__main__":
    harness.main()
