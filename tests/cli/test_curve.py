"""dotxsi curve."""

import csv
import io
from xml.etree import ElementTree

import harness

RAMP = harness.CASES / "clean-3.5.xsi"
FIGURES = harness.PROJECT / "tests" / "scenes" / "cube-and-cone.txt"
SVG = "{http://www.w3.org/2000/svg}"


def fragment(*objects):
    return b"".join(b'SI_FCurve { "%s", "ROLL", "LINEAR", 1,1,2, 0,0, 3,1, }\n' % name
                    for name in objects)


class Curve(harness.TestCase):
    def output(self, *arguments, **options):
        result = harness.run("curve", *arguments, **options)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        return result.stdout.decode()

    def rows(self, *arguments, **options):
        header, *rows = csv.reader(io.StringIO(self.output(*arguments, **options)))
        self.assertEqual(header, ["curve", "frame", "value"])
        return [(name, float(frame), float(value)) for name, frame, value in rows]

    def values(self, *arguments):
        return [value for _, _, value in self.rows(*arguments)]

    def plot(self, *arguments, **options):
        """The plot's elements by class."""
        classes = {}
        text = self.output(*arguments, "--svg", "-", **options)
        self.assertNotRegex(text, r"\b(nan|inf)\b")
        for element in ElementTree.fromstring(text).iter():
            classes.setdefault(element.get("class"), []).append(element)
        return classes

    def test_lists_curves(self):
        self.assertEqual(self.output(RAMP).splitlines()[1].split("  ")[:2],
                         ["ramp.translation.x", "linear"])
        self.assertRegex(self.output("--keys", " "), r"keys +cubic +0 +- +-\n")

    def test_prints_selected_curves_in_file_order_and_full_precision(self):
        rows = self.rows("--fragment", "-", "--select", "[zb].*", "--at", "1,-2",
                         stdin=fragment(b"z", b"a", b"b"))
        self.assertEqual(rows, [("z.roll", 1, 1 / 3), ("z.roll", -2, 0),
                                ("b.roll", 1, 1 / 3), ("b.roll", -2, 0)])

    def test_samples_hit_decimal_frames_and_the_end(self):
        for sample, frames in [("0:0.3:0.1", [0, 0.1, 0.2, 0.3]), ("-1:1.9:1", [-1, 0, 1]),
                               ("5:5:1", [5]), ("0:2e-12:1e-12", [0, 1e-12, 2e-12])]:
            self.assertEqual([row[1] for row in self.rows(RAMP, "--sample", sample)], frames)

    def test_keys_make_a_curve(self):
        self.assertAlmostEqual(self.values("--keys", "1,5,,,,;100,6,,,,", "--at", "25.75")[0],
                               5.15625, 12)
        for options, expected in [
                (["--interpolation", "linear"], [0.5, 1]),
                (["--interpolation", "linear", "--extrapolation", "linear"], [0.5, 1.5]),
                (["--interpolation", "constant"], [0, 1]),
                (["--type", "boolean"], [0, 1]),
                (["--type", "raw", "--extrapolation", "periodic"], [0.5, 0.5])]:
            self.assertEqual(self.values("--keys", "2, 1; 0, 0;", "--at", "1,3", *options),
                             expected)

    def test_wrong_use_is_explained(self):
        for arguments, message in [
                ([], "needs a FILE or --keys"),
                ([RAMP, "--keys", "1,2"], "not both"),
                ([RAMP, "--type", "raw"], "need --keys"),
                ([RAMP, "--at", "1", "--sample", "1:2:1"], "not both"),
                ([RAMP, "--at", "1", "--svg", "-"], "standard output"),
                ([RAMP, "--at", "1,x"], "'x' is not a finite number"),
                ([RAMP, "--sample", "1:2"], "FROM:TO:STEP"),
                ([RAMP, "--sample", "1:2:1:"], "FROM:TO:STEP"),
                ([RAMP, "--sample", "1:2:0"], "above 0"),
                ([RAMP, "--sample", "2:1:1"], "not below"),
                ([RAMP, "--sample", "-1e308:1e308:1"], "at most 10000000"),
                ([RAMP, "--select", "leg*"], "no curve matches 'leg*'"),
                ([RAMP, "--svg", RAMP], "input"),
                (["--fragment", "-", "--svg", "-"], "no curve to plot"),
                (["--keys", "1,2,,,,;3,inf,,,,"], "key 1: 'inf' is not a finite number"),
                (["--keys", "1,2,,,,;3,4"], "key 1: it has 2 fields, but key 0 has 6"),
                (["--keys", "1,2,,,,;3,4,1,0,,"], "key 1: the left tangent time"),
                (["--keys", "1,2"], "key 0: a cubic key")]:
            with self.subTest(arguments):
                result = harness.run("curve", *arguments)
                self.assertEqual((result.returncode, result.stdout), (2, b""))
                self.assertIn(message, result.stderr.decode())

    def test_an_invalid_file_gives_its_sound_curves(self):
        result = harness.run("curve", "--fragment", FIGURES, "--at", "1.25")
        self.assertEqual(result.returncode, 1)
        self.assertEqual(result.stdout, b"curve,frame,value\nhorn.shape,1.25,0.25\n")
        self.assertIn(b"100 declared", result.stderr)

    def test_names_stay_text(self):
        names = fragment(b"=1+1", b"</text>&\x1b[2J\xff\xef\xbf\xbf", b"w" * 100)
        self.assertEqual(self.rows("--fragment", "-", "--at", "0", stdin=names)[0][0], "'=1+1.roll")
        self.assertNotIn("\x1b", self.output("--fragment", "-", stdin=names))
        titles = [text.text for text in self.plot("--fragment", "-", stdin=names)["name"]]
        self.assertEqual(titles[1].lower(), "</text>&\\x1b[2j\\xff\ufffd.roll")
        self.assertEqual(titles[2], "w" * 56 + "\u2026")

    def test_a_plot_has_keys_handles_and_repairs(self):
        plot = self.plot("--keys", "0,0,0,0,14,3;10,1,-12,1,2,0;20,4,,,,")
        self.assertEqual([len(plot[name]) for name in ("key", "handle", "axes")], [3, 4, 1])
        self.assertEqual(plot["curve"][0].get("d").count("C"), 2)
        self.assertEqual(plot["repaired"][0].get("d").count("C"), 1)
        self.assertEqual(plot["end warning"][0].text, "red: 1 repaired segment")
        self.assertNotIn("repaired", self.plot("--keys", "1,5,,,,;100,6,,,,"))

    def test_a_key_is_drawn_at_its_labels(self):
        plot = self.plot("--keys", "0,0;10,20;30,40", "--type", "integer")
        key = plot["key"][1]
        self.assertEqual([text.get("x") for text in plot["middle"] if text.text == "10"],
                         [key.get("cx")])
        self.assertEqual([text.get("y") for text in plot["end"] if text.text == "20"],
                         [key.get("cy")])

    def test_a_plot_follows_the_sampled_frames(self):
        rows = self.rows("--keys", "0,0;10,1;20,0", "--type", "raw", "--sample", "5:15:5",
                         "--svg", self.scratch / "part.svg")
        circles = ElementTree.parse(self.scratch / "part.svg").findall(f".//{SVG}circle")
        self.assertEqual((len(rows), [circle.get("cx") for circle in circles]), (3, ["310"]))

    def test_extreme_curves_can_be_plotted(self):
        for keys in (" ", "1,1,,,,", "0,1e-320,,,,;1e-320,0,,,,",
                     "1e15,1,,,,;1000000000000001,1,,,,",
                     "-1e308,-1e308,0,0,1e308,-1e308;1e308,1e308,-1e308,1e308,0,0"):
            for extrapolation in ("constant", "linear", "periodic-relative"):
                with self.subTest(keys=keys, extrapolation=extrapolation):
                    plot = self.plot("--keys", keys, "--extrapolation", extrapolation)
                    self.assertIn("grid", plot)


if __name__ == "__main__":
    harness.main()
