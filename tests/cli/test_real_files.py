"""The validator and the repairs on files that other programs wrote."""

import collections
import os

import harness
from harness import SHARED, index, reports, run

REAL, EXPORTS = SHARED / "real", SHARED / "exports"

# The codes that a model-labelled kind of fault can show as.
CODES_OF_KIND = {
    "syntax": {"missing-brace", "surplus-brace", "unexpected-end", "unescaped-quote"},
    "count": {"count-mismatch", "count-missing", "child-count-mismatch", "face-count-mismatch",
              "key-size-mismatch", "too-few-values"},
    "index": {"index-out-of-range"},
    "reference": {"undefined-reference"},
}

# Faults of the Blender add-ons that the file itself shows: the code, and the cause in words.
EXPORT_FAULTS = [
    ("bz2xsi-frute94/hierarchy", "unsorted-keys", "should rise"),
    ("bz2xsi-frute94/bare", "face-count-mismatch", "one entry for each face"),
    ("bz2xsi-frute94/bare", "multiple-roots", "second root"),
    ("bz2xsi-frute94/names", "duplicate-name", "frm-Cube_001"),
    ("bz2xsi-frute94/names", "ambiguous-reference", "frm-__"),
    ("bz2xsi-frute94/skinned_posed", "weight-sum", "between 70 and 200"),
    ("bz2xsi-frute94/zero_scale", "unusual-matrix", "singular"),
    ("xsi1/cube_textured", "normals-disagree", "left the normals Z-up"),
    ("xsi1-nojedi/suzanne", "normals-disagree", "left the normals Z-up"),
    ("xsi1/names", "unescaped-quote", "quote inside"),
    ("xsi3/point_colours", "count-missing", 'before "POSITION"'),
    ("xsi3/point_colours", "normals-disagree", "left the normals Z-up"),
    ("xsi3/skinned_cylinder", "count-missing", "weightCount"),
    ("xsi3/ngon", "unexpected-end", "cut off"),
    ("xsi3/windows_paths", "unexpected-end", "cut off"),
    ("xsi3/bare", "count-mismatch", "3 declared, but 2 present"),
    ("xsi3/jedi_model", "count-mismatch", "2 declared, but 3 present"),
    ("xsi3-c2c3970/hierarchy", "quoted-number", "in quotes"),
    ("xsi3-c2c3970/hierarchy", "index-out-of-range", "POSITION has 8"),
    ("xsi3-c2c3970/hierarchy", "value-not-in-version", "TEX_COORD_UV0"),
    ("xsi3-c2c3970/bare", "too-few-values", "indices of an attribute"),
]


def by_name(folder, *options, **settings):
    return {os.path.relpath(report["file"], folder): report
            for report in reports(*options, folder, **settings)}


def codes(report, severity):
    return {item["code"] for item in report["diagnostics"] if item["severity"] == severity}


class Verdicts(harness.TestCase):
    def test_each_file_has_its_verdict_for_its_reason(self):
        for folder in REAL, EXPORTS:
            found = by_name(folder)
            self.assertEqual(len(found), len(index(folder)))
            for row in index(folder):
                with self.subTest(row["file"]):
                    report = found[row["file"]]
                    self.assertEqual(report["verdict"], row["verdict"])
                    for fault in row["faults"].strip("-").split():
                        self.assertTrue(codes(report, "error") & CODES_OF_KIND[fault.split(":")[0]])

    def test_the_portable_path_reports_the_same(self):
        portable = by_name(REAL, env={**os.environ, "DOTXSI_KERNEL": "portable"})
        self.assertEqual(portable, by_name(REAL))

    def test_each_visible_fault_of_an_exporter_is_named(self):
        found = by_name(EXPORTS)
        for name, code, words in EXPORT_FAULTS:
            messages = [item["message"] for item in found[name + ".xsi"]["diagnostics"]
                        if item["code"] == code]
            self.assertTrue(any(words in message for message in messages), (name, code, messages))

    def test_softimage_files_are_clean_but_for_junk_in_one(self):
        noisy = {name: codes(report, "warning") for name, report in by_name(REAL).items()
                 if report["version"] not in ("1.1", "3.0") and report["diagnostics"]}
        self.assertEqual(noisy, {"3.6/Dragonfly.xsi": {"unusual-value"}})

    def test_a_brace_is_placed_so_that_the_model_keeps_one_root(self):
        [report] = reports("--ignore", "integer-as-real,weight-sum", REAL / "1.1" / "FBRECY_B.XSI")
        self.assertEqual([(item["code"], item["line"]) for item in report["diagnostics"]],
                         [("missing-brace", 11475)])


class Profiles(harness.TestCase):
    def test_no_error_or_warning_fires_on_a_tenth_of_the_shipped_models(self):
        shipped = [report for report in reports("--profile", "battlezone2", REAL / "1.1")
                   if report["version"] == "1.1"]
        fired = collections.Counter(code for report in shipped
                                    for code in codes(report, "error") | codes(report, "warning")
                                    if code.startswith("bz2-"))
        self.assertLess(max(fired.values()), len(shipped) / 10, fired)

    def test_each_game_takes_the_rotation_keys_of_its_own_exporter(self):
        def errors(game, exporter):
            path = EXPORTS / exporter / "jedi_model.xsi"
            return codes(reports("--profile", game, path)[0], "error")
        self.assertEqual(errors("jedi-academy", "xsi1"), set())
        self.assertEqual(errors("jedi-academy", "bz2xsi-grizzly"), {"ja-old-rotation"})
        self.assertEqual(errors("battlezone2", "bz2xsi-grizzly"), set())


class Repairs(harness.TestCase):
    def still_invalid(self, folder, *options):
        run("fix", *options, folder, "-o", self.scratch / "out")
        again = run("fix", *options, self.scratch / "out", "-o", self.scratch / "again")
        self.assertNotRegex(again.stdout, rb": [1-9]\d* changes?")
        return {name for name, report in by_name(self.scratch / "out").items()
                if report["verdict"] != "valid"}

    def test_without_loss_only_lost_data_is_left(self):
        self.assertEqual(self.still_invalid(REAL), {
            "1.1/bashar_idle_2b.xsi", "1.1/bashar_walk_2b.xsi", "1.1/cvgdron00_b_original_.xsi",
            "1.1/bashar_saddle_gun.xsi", "1.1/ibfact2_b.XSI", "1.1/jakrider.xsi"})
        for name, report in by_name(REAL).items():
            if not report["diagnostics"]:
                self.assertEqual((REAL / name).read_bytes(),
                                 (self.scratch / "out" / name).read_bytes())

    def test_with_loss_every_real_file_is_valid(self):
        self.assertEqual(self.still_invalid(REAL, "--lossy"), set())

    def test_of_the_exports_only_those_that_lost_their_faces_are_left(self):
        self.assertEqual(self.still_invalid(EXPORTS, "--lossy"),
                         {row["file"] for row in index(EXPORTS) if "c2c3970" in row["file"]})


if __name__ == "__main__":
    harness.main(needs_shared=True)
