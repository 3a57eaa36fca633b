"""Each line of tests/cases/index.tsv, as far as validation goes."""

import harness
from harness import CASES, index, reports, run

# For each case that has a diagnostic: its code, its line, and words that its message must have.
EXPECTED = {
    "binary-header.xsi": ("binary-encoding", 1, ["binary", "cannot be read", "as text"]),
    "count-missing.xsi": ("count-missing", 49, ['missing before "POSITION"']),
    "count-one-too-high.xsi": ("count-mismatch", 20, ["vertexCount", "4 declared", "3 present"]),
    "curve-in-wrapper.xsi": ("unknown-template", 35, ["SI_Animation", "skip", "SI_FCurve"]),
    "decimal-commas.xsi": ("decimal-comma", 51, ["decimal commas"]),
    "directx-declaration.xsi": ("directx-declaration", 3, ["DirectX", "declaration"]),
    "dos-end-mark.xsi": ("end-of-file-mark", 62, ["Ctrl-Z"]),
    "empty.xsi": ("empty-file", 1, ["empty"]),
    "frame-left-open.xsi": ("missing-brace", 50, ["frm-fin", "line 12", "before AnimationSet"]),
    "index-past-end.xsi": ("index-out-of-range", 68, ["index 7", "POSITION has 3", "line 49"]),
    "key-frames-as-reals.xsi": ("integer-as-real", 57, ["1.000000"]),
    "name-with-spaces.xsi": ("fragile-name", 10, ["space", "ramp take 2.final"]),
    "nan-normal.xsi": ("non-finite-number", 44, ["normal", "not finite"]),
    "notepad-bom-crlf.xsi": ("byte-order-mark", 1, ["byte-order mark", "refuse"]),
    "notepad-utf16.xsi": ("utf16-encoding", 1, ["UTF-16"]),
    "undefined-material.xsi": ("undefined-material", 67, ["granite"]),
}


class Cases(harness.TestCase):
    def test_each_has_its_verdict_and_its_one_diagnostic(self):
        for row in index(CASES):
            with self.subTest(row["file"]):
                [report] = reports(CASES / row["file"])
                self.assertEqual(report["verdict"], row["verdict"])
                found = [(item["code"], item["line"]) for item in report["diagnostics"]]
                code, line, words = EXPECTED.get(row["file"], (None, None, []))
                self.assertEqual(found, [(code, line)] if code else [])
                for word in words:
                    self.assertIn(word, report["diagnostics"][0]["message"])

    def test_exit_status_follows_the_verdict(self):
        for row in index(CASES):
            status = ["valid", "invalid", "unsupported"].index(row["verdict"])
            self.assertEqual(run("validate", CASES / row["file"]).returncode, status, row["file"])

    def test_bad_index_is_pointed_at_and_placed_by_name(self):
        [item] = reports(CASES / "index-past-end.xsi")[0]["diagnostics"]
        line = (CASES / "index-past-end.xsi").read_text().splitlines()[item["line"] - 1]
        self.assertEqual(line[item["column"] - 1], "7")
        self.assertEqual(item["path"], "MDL-ramp > SI_Mesh MSH-ramp > SI_TriangleList ramp")

    def test_strict_fails_on_an_unknown_template(self):
        self.assertEqual(run("validate", "--strict", CASES / "curve-in-wrapper.xsi").returncode, 1)

    def test_utf16_reads_with_its_encoding_named(self):
        [report] = reports("--encoding", "UTF-16", CASES / "notepad-utf16.xsi")
        self.assertEqual((report["verdict"], report["diagnostics"]), ("valid", []))


if __name__ == "__main__":
    harness.main()
