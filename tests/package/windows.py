"""Runs dotxsi.exe under Wine, and compares it with the native program.

Usage: windows.py BUILD_DIR [TEST]..., after `./run windows`.
"""

import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest

PROJECT = pathlib.Path(__file__).resolve().parents[2]
CASES = PROJECT / "tests" / "cases"
BUILD = pathlib.Path(sys.argv.pop(1)).resolve()
NATIVE = [str(BUILD / "dotxsi")]
# Debian's Wine has no preloader, so once in some thousand starts a randomly placed heap takes an
# address that Windows programs need, and Wine exits before the program runs.
FIXED_ADDRESSES = ["setarch", "--addr-no-randomize"]
WINDOWS = [*FIXED_ADDRESSES, "wine", str(BUILD / "windows" / "dotxsi.exe")]
ODD_NAME = "mes modèles 船/aile droite ж.xsi"


def setUpModule():
    """Wine gets a home of its own, and a server that stays up between the runs."""
    home = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(home.cleanup)
    os.environ.update(WINEPREFIX=home.name, WINEDEBUG="-all", LC_ALL="C.UTF-8",
                      WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=")
    quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "check": True}
    subprocess.run(["wineserver", "--persistent"], **quietly)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--wait"])
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"])
    subprocess.run([*FIXED_ADDRESSES, "wineboot", "--init"], **quietly)


class Windows(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scratch = pathlib.Path(folder.name)
        shutil.copytree(CASES, self.scratch / "cases")
        (self.scratch / ODD_NAME).parent.mkdir()
        shutil.copy(CASES / "clean-1.1.xsi", self.scratch / ODD_NAME)

    def run_program(self, program, *arguments, stdin=b""):
        result = subprocess.run([*program, *arguments], input=stdin, capture_output=True,
                                cwd=self.scratch, timeout=600)
        return result.returncode, result.stdout

    def same_on_both(self, *arguments, status=0, stdin=b""):
        native = self.run_program(NATIVE, *arguments, stdin=stdin)
        self.assertEqual(native[0], status)
        self.assertEqual(self.run_program(WINDOWS, *arguments, stdin=stdin), native)

    def files_checked(self, *paths):
        output = self.run_program(WINDOWS, "validate", "--json", *paths)[1]
        return [(each["file"], each["verdict"]) for each in map(json.loads, output.splitlines())]

    def test_needs_only_what_windows_has(self):
        headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", WINDOWS[-1]])
        self.assertEqual(set(re.findall(rb"DLL Name: (\S+)", headers)),
                         {b"KERNEL32.dll", b"msvcrt.dll"})

    def test_corpus(self):
        runner = [sys.executable, "-B", PROJECT / "corpus" / "run.py"]
        subprocess.run([*runner, "--timeout", "60", "--dotxsi", *WINDOWS], check=True)

    def test_reports(self):
        self.same_on_both("validate", "./cases", status=2)
        self.same_on_both("validate", "--json", "--jobs", "3", "./cases", "gone.xsi", status=2)
        self.same_on_both("info", ODD_NAME)

    def test_odd_paths(self):
        path = ODD_NAME.replace("/", "\\")
        folder = path.split("\\")[0]
        self.assertEqual(self.files_checked(path, folder, folder + "\\"), [(path, "valid")] * 3)

    def test_wildcards(self):
        self.assertEqual(self.files_checked("cases\\clean-*.XSI", "mes modèles 船/*.xsi", "*.xsi"),
                         [("cases\\clean-1.1.xsi", "valid"), ("cases\\clean-3.5.xsi", "valid"),
                          (ODD_NAME, "valid"), ("*.xsi", "unreadable")])

    def test_encodings(self):
        scene = (CASES / "clean-1.1.xsi").read_text()
        for name, codec, word in (("WINDOWS-1252", "cp1252", "dérive€"), ("cp1251", "cp1251", "ж"),
                                  ("SHIFT_JIS", "shift_jis", "船"), ("ISO-8859-2", "iso8859-2", "ř"),
                                  ("UTF-16", "utf-16", "船🚢"), ("UTF-16BE", "utf-16-be", "船")):
            with self.subTest(name):
                self.same_on_both("info", "--encoding", name, "-",
                                  stdin=scene.replace("-fin", "-" + word).encode(codec))
        self.same_on_both("validate", "--encoding", "UTF-16", "-", stdin=b"x\0\0\xd8", status=2)
        self.same_on_both("validate", "--encoding", "KLINGON", ODD_NAME, status=2)

    def test_standard_input_is_binary(self):
        scene = (CASES / "index-past-end.xsi").read_bytes().replace(b"Sample", b"\x1a\r\n")
        self.same_on_both("validate", "--json", "-", stdin=scene, status=1)

    def test_output_is_binary(self):
        self.same_on_both("format", "cases/windows-1252.xsi")
        self.same_on_both("generate", "--dotxsi-version", "6.0", "--seed", "1")
        self.same_on_both("curve", "cases/clean-3.5.xsi", "--select", "*", "--sample", "1:9:0.7")
        for program, name in ((NATIVE, "native.glb"), (WINDOWS, "é 船.glb")):
            self.assertEqual(self.run_program(program, "convert", ODD_NAME, "-o", name)[0], 0)
        self.assertEqual((self.scratch / "é 船.glb").read_bytes(),
                         (self.scratch / "native.glb").read_bytes())

    def test_a_mapped_input_is_replaced_only_when_asked(self):
        path = self.scratch / "large.xsi"
        broken = (CASES / "frame-left-open.xsi").read_bytes() + b"// padding\n" * 100000
        path.write_bytes(broken)
        self.assertEqual(self.run_program(WINDOWS, "fix", "large.xsi", "-o", ".\\LARGE.XSI")[0], 2)
        self.assertEqual(path.read_bytes(), broken)
        self.assertEqual(self.run_program(WINDOWS, "fix", "--in-place", "large.xsi")[0], 0)
        self.same_on_both("validate", "large.xsi")
        self.assertEqual(len(list(self.scratch.iterdir())), 3)


if __name__ == "__main__":
    unittest.main()
