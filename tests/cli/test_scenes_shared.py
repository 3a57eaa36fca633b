"""The curves and attribute lists of outside files."""

import harness


class OutsideScenes(harness.TestCase):
    def test_the_reference_pages_examples_give_its_objects(self):
        page = (harness.SHARED / "seeds" / "XSI_SubComponentAttributeList.txt").read_bytes()
        blocks = page[page.index(b"XSI_Mesh MSH-"):page.rindex(b"}") + 1]
        [report] = harness.reports("--fragment", "-", stdin=blocks)
        self.assertEqual([found["code"] for found in report["diagnostics"]
                          if found["severity"] == "error"], ["child-count-mismatch"])
        rows = harness.run("attributes", "--fragment", "-", stdin=blocks).stdout.splitlines()[1:]
        self.assertEqual([b" ".join(row.split()[1:5]) for row in rows], [
            b"POSITION ordered 3 8", b"NORMAL ordered 3 24", b"POSITION indexed 3 9",
            b"POSITION indexed 3 9"])
        rows = harness.run("curve", "--fragment", "-", stdin=blocks).stdout.splitlines()[1:]
        self.assertEqual([row.split()[:3] for row in rows], [[b"cone.shape", b"linear", b"2"]])

    def test_each_curve_of_a_later_file_gets_a_name_of_its_own(self):
        for path in sorted(harness.SHARED.glob("real/[3-6].*/*.xsi")):
            with self.subTest(path.name):
                rows = harness.run("curve", path, "--at", "1").stdout.splitlines()[1:]
                self.assertEqual(len({row.rsplit(b",", 2)[0] for row in rows}),
                                 path.read_bytes().count(b"SI_FCurve"))


if __name__ == "__main__":
    harness.main(needs_shared=True)
