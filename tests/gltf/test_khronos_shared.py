"""Khronos's validator accepts what becomes of every valid file from other programs."""

import harness
import khronos


class Outside(khronos.TestCase):
    def test_real_files(self):
        self.assert_valid_files_convert(harness.SHARED / "real")

    def test_exports(self):
        self.assert_valid_files_convert(harness.SHARED / "exports")


if __name__ == "__main__":
    khronos.main(needs_shared=True)
