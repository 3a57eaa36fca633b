"""dotxsi attributes."""

import re

import harness

FIGURES = harness.PROJECT / "tests" / "scenes" / "cube-and-cone.txt"


def table(result):
    return [re.split(r"  +", line) for line in result.stdout.decode().splitlines()[1:]]


class Attributes(harness.TestCase):
    def test_lists_the_sound_lists_of_an_invalid_fragment(self):
        result = harness.run("attributes", "--fragment", FIGURES)
        self.assertEqual(result.returncode, 1)
        self.assertEqual([row[:5] for row in table(result)], [
            ["box/points", "POSITION", "ordered", "3", "8"],
            ["box/smooth", "NORMAL", "ordered", "3", "24"],
            ["horn-0/lifted", "POSITION", "indexed", "3", "9"],
            ["horn-1/leaning", "POSITION", "indexed", "3", "9"]])
        self.assertEqual(table(result)[0][5], "x -4 to 4, y -4 to 4, z -4 to 4")

    def test_one_match_is_printed_and_several_are_listed(self):
        lines = harness.run("attributes", "--fragment", FIGURES, "-s", "leaning").stdout.split()
        self.assertEqual((len(lines), lines[0], lines[9]),
                         (10, b"element,x,y,z", b"19,-0.0246,0.236488,0.475001"))
        rows = table(harness.run("attributes", "--fragment", FIGURES, "-s", "horn*"))
        self.assertEqual([row[0] for row in rows], ["horn-0/lifted", "horn-1/leaning"])

    def test_no_match_is_an_error(self):
        result = harness.run("attributes", harness.CASES / "clean-1.1.xsi", "--select", "hair")
        self.assertEqual((result.returncode, result.stdout), (2, b""))
        self.assertIn(b"no attribute list matches 'hair'", result.stderr)

    def test_lists_of_one_name_can_be_told_apart(self):
        text = (b'XSI_SubComponentAttributeList a { "\x1b[2J", "FLOAT", 0, }\n'
                b'XSI_Shape { "ORDERED", XSI_SubComponentAttributeList a {'
                b'"TEXCOORD", "FLOAT5", 1, 1,2,3,4,0.1, } }')
        rows = table(harness.run("attributes", "--fragment", "-", stdin=text))
        self.assertEqual([row[0] for row in rows], ["a", "a#2"])
        self.assertEqual((rows[0][1].lower(), rows[0][5]), ("\\x1b[2j", "-"))
        result = harness.run("attributes", "--fragment", "-", "--select", "a#2", stdin=text)
        self.assertEqual(result.stdout, b"element,u,v,w,value3,value4\n0,1,2,3,4,0.1\n")


if __name__ == "__main__":
    harness.main()
