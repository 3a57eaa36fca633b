"""`dump` and `format` on every valid file that other programs wrote."""

import pathlib

import harness
from harness import SHARED, reports
from round_trip import RoundTrip, numbers_in_dump, numbers_in_text


class RealFiles(RoundTrip):
    def test_each_reads_back_and_has_its_own_numbers_in_the_dump(self):
        valid = [report for report in reports(SHARED) if report["verdict"] == "valid"]
        self.assertGreater(len(valid), 100)
        for report in valid:
            with self.subTest(report["file"]):
                dump = self.assert_round_trip(report)
                text = pathlib.Path(report["file"]).read_bytes()
                self.assertTrue(numbers_in_dump(dump) == numbers_in_text(text), "other numbers")


if __name__ == "__main__":
    harness.main(needs_shared=True)
