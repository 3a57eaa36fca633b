"""Khronos's validator accepts what becomes of the project's own files and of the tests' scenes."""

import unittest

import harness
import khronos
import scenes


class Own(khronos.TestCase):
    def test_examples(self):
        self.assert_valid_files_convert(harness.PROJECT / "docs")

    def test_cases(self):
        self.assert_valid_files_convert(harness.CASES)

    def test_corpus(self):
        self.assert_valid_files_convert(harness.PROJECT / "corpus" / "valid")

    def test_scenes_of_the_other_tests(self):
        names = ["test_geometry", "test_motion", "test_command"]
        unittest.defaultTestLoader.loadTestsFromNames(names).run(unittest.TestResult())
        for number, data in enumerate(scenes.TestCase.results):
            (self.scratch / f"{number}.glb").write_bytes(data)
        self.assert_accepted(len(scenes.TestCase.results))


if __name__ == "__main__":
    khronos.main()
