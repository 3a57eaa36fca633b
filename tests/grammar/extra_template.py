"""A template is added by one grammar file: the manual's example is built into the program and used.

The arguments are the cmake command and its options.
"""

import json
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

PROJECT = pathlib.Path(__file__).resolve().parents[2]
CMAKE = sys.argv[1:]
SCENE = """xsi 0360txt 0032
SI_Model MDL-stars {
    ACME_Points stars {
        1, 1,0.5,0,
        1,
        7,8,9,%d,
    }
}
"""


def build_with_manuals_example(folder):
    page = (PROJECT / "docs" / "template-language.md").read_text(encoding="utf-8")
    grammar = folder / "acme.dxg"
    grammar.write_text(re.search(r"```text\n(.*?)```", page, re.S)[1], encoding="utf-8")
    subprocess.run([*CMAKE, "-S", PROJECT, "-B", folder, "-DCMAKE_BUILD_TYPE=Unoptimised",
                    "-DCMAKE_C_FLAGS=-O0", "-DBUILD_TESTING=OFF", "-DDOTXSI_INSTALL=OFF",
                    f"-DDOTXSI_EXTRA_TEMPLATES={grammar}"], check=True)
    subprocess.run([CMAKE[0], "--build", folder, "--target", "dotxsi_program",
                    "-j", str(os.cpu_count())], check=True)


class ExtraTemplate(unittest.TestCase):
    def test_it_is_read_checked_written_and_described(self):
        with tempfile.TemporaryDirectory() as name:
            folder = pathlib.Path(name)
            build_with_manuals_example(folder)

            def output(*arguments, color=0):
                return subprocess.run([folder / "dotxsi", *arguments], input=SCENE % color,
                                      capture_output=True, text=True).stdout

            report = json.loads(output("validate", "--json", "-"))
            self.assertEqual((report["verdict"], report["diagnostics"]), ("valid", []))
            report = json.loads(output("validate", "--json", "-", color=1))
            self.assertEqual([(found["code"], found["line"]) for found in report["diagnostics"]],
                             [("index-out-of-range", 6)])
            block = json.loads(output("dump", "-"))["templates"][0]["children"][0]
            self.assertEqual(block["members"], {
                "paletteSize": 1, "palette": [[1, 0.5, 0]],
                "pointCount": 1, "points": [{"position": [7, 8, 9], "color": 0}]})
            self.assertIn("\t\t7.000000,8.000000,9.000000,0,\n", output("format", "-"))
            self.assertIn("below paletteSize", output("grammar", "ACME_Points"))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
