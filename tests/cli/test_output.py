"""How every command writes a file: whole or not at all, and never over its input."""

import os
import resource
import stat
import subprocess

import harness
from harness import CASES, run

SCENE = (CASES / "clean-3.5.xsi").read_bytes()
FORMATTED = run("format", "-", stdin=SCENE).stdout


class Output(harness.TestCase):
    def add(self, *names, content=SCENE):
        for name in names:
            (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (self.scratch / name).write_bytes(content)

    def contents(self):
        return {str(path.relative_to(self.scratch)): path.read_bytes()
                for path in self.scratch.rglob("*") if path.is_file()}

    def succeeds(self, *arguments):
        result = run(*arguments, cwd=self.scratch)
        self.assertEqual(result.returncode, 0, result.stderr)

    def is_refused(self, message, *arguments, **options):
        before = self.contents()
        result = run(*arguments, cwd=self.scratch, **options)
        self.assertEqual(result.returncode, 2)
        self.assertIn(message, result.stderr.decode())
        self.assertEqual(self.contents(), before)

    def test_a_replaced_file_keeps_its_mode_and_its_link(self):
        self.add("in.xsi", "old")
        (self.scratch / "old").chmod(0o604)
        (self.scratch / "link").symlink_to("old")
        self.succeeds("format", "in.xsi", "-o", "link")
        self.assertEqual(self.contents(), {"in.xsi": SCENE, "old": FORMATTED, "link": FORMATTED})
        self.assertEqual(stat.S_IMODE((self.scratch / "old").stat().st_mode), 0o604)
        self.assertTrue((self.scratch / "link").is_symlink())

    def test_the_input_is_safe_under_any_name(self):
        self.add("in.xsi")
        (self.scratch / "soft").symlink_to("in.xsi")
        os.link(self.scratch / "in.xsi", self.scratch / "hard")
        for name in ("in.xsi", "./in.xsi", "soft", "hard"):
            self.is_refused("would overwrite this input", "format", "in.xsi", "-o", name)
        for redirection in ("- -o in.xsi < in.xsi", "in.xsi >> in.xsi"):
            result = subprocess.run(["sh", "-c", f'"$0" format {redirection}', harness.PROGRAM],
                                    cwd=self.scratch, capture_output=True)
            self.assertIn(b"would overwrite this input", result.stderr)
        self.assertEqual(self.contents()["in.xsi"], SCENE)

    def test_a_failed_write_leaves_what_was_there(self):
        self.add("in.xsi", "old")
        self.is_refused("old: cannot write: File too large", "format", "in.xsi", "-o", "old",
                        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.is_refused("No space left on device", "format", "in.xsi", "-o", "/dev/full")
        self.is_refused("No such file or directory", "format", "in.xsi", "-o", "gone/out.xsi")

    def test_devices_are_written_directly(self):
        self.add("d/a.xsi", "d/b.xsi", "log")
        self.succeeds("convert", "d", "-o", "/dev/null")
        self.assertTrue(stat.S_ISCHR(os.stat("/dev/null").st_mode))
        with open(self.scratch / "log", "ab") as log:
            subprocess.run([harness.PROGRAM, "format", "-", "-o", "/dev/stdout"], input=SCENE,
                           stdout=log, check=True)
        self.assertEqual(self.contents()["log"], SCENE + FORMATTED)

    def test_a_folder_goes_into_a_folder(self):
        self.add("d/a.XSI", "d/deep/b.xsi")
        self.succeeds("convert", "d", "-o", "new/out")
        self.assertEqual(set(self.contents()),
                         {"d/a.XSI", "d/deep/b.xsi", "new/out/a.glb", "new/out/deep/b.glb"})

    def test_one_file_goes_into_a_folder(self):
        self.add("d/a.xsi", "out/other")
        self.succeeds("format", "d/a.xsi", "-o", "out")
        self.assertEqual(self.contents()["out/a.xsi"], FORMATTED)
        self.is_refused("would overwrite this input", "format", "d/a.xsi", "-o", "d")

    def test_a_file_gets_what_standard_output_would(self):
        self.add("in.xsi")
        for command in (["curve"], ["curve", "--at", "1,2"], ["attributes"],
                        ["attributes", "--select", "*/POSITION"]):
            self.succeeds(*command, "in.xsi", "-o", "out")
            self.assertEqual(self.contents()["out"], run(*command, "-", stdin=SCENE).stdout)
            self.is_refused("would overwrite this input", *command, "in.xsi", "-o", "in.xsi")

    def test_ignoring_an_error_does_not_let_format_lose_data(self):
        cut = SCENE[:SCENE.index(b"2.500000")]
        self.add("in.xsi", content=cut)
        codes = ",".join(each["code"] for each in harness.reports("-", stdin=cut)[0]["diagnostics"])
        result = run("format", "--ignore", codes, "--in-place", "in.xsi", cwd=self.scratch)
        self.assertEqual((result.returncode, self.contents()), (1, {"in.xsi": cut}))
        self.assertEqual(run("format", "--ignore", codes, "-", stdin=SCENE).stdout, FORMATTED)

    def test_outputs_that_collide_are_refused_before_any_is_written(self):
        self.add("d/a.xsi", "d/a.XSI", "d/deep/a.xsi")
        self.is_refused("both d/a.XSI and d/a.xsi", "convert", "d", "-o", "out")
        self.is_refused("d/deep/a.xsi: the output for d/a.xsi", "fix", "d", "-o", "d/deep")
        self.is_refused("need a folder", "convert", "d", "-o", "d/a.xsi")


if __name__ == "__main__":
    harness.main()
