"""Khronos's glTF validator, for the scripts that need it."""

import json
import os
import pathlib
import shutil
import subprocess
import sys

import harness

SCRIPT = pathlib.Path(__file__).with_name("validate.js")

# A skinned mesh keeps its place in the hierarchy, where it may be a parent or a joint.
EXPECTED_WARNINGS = {"NODE_SKINNED_MESH_NON_ROOT", "NODE_SKINNED_MESH_LOCAL_TRANSFORMS",
                     "ANIMATION_CHANNEL_TARGET_NODE_SKIN", "NODE_SKINNED_MESH_WITHOUT_SKIN"}


class TestCase(harness.TestCase):
    def assert_accepted(self, count):
        """The scratch folder has that many GLB files, and nothing is wrong with them."""
        output = subprocess.run(["node", SCRIPT, self.scratch], stdout=subprocess.PIPE, check=True)
        reports = [json.loads(line) for line in output.stdout.splitlines()]
        self.assertEqual([(report["file"], issue) for report in reports
                          for issue in report["issues"] if issue["code"] not in EXPECTED_WARNINGS],
                         [])
        self.assertEqual(len(reports), count)
        self.assertGreater(count, 0)

    def assert_valid_files_convert(self, folder):
        valid = [report for report in harness.reports(folder) if report["verdict"] == "valid"]
        harness.run("convert", folder, "-o", self.scratch)
        for report in valid:
            source = pathlib.Path(report["file"])
            output = self.scratch / source.relative_to(folder).with_suffix(".glb")
            if not output.exists():
                self.assertIn(b"--encoding", harness.run("convert", source, "-o", "-").stderr)
                output.parent.mkdir(parents=True, exist_ok=True)
                harness.run("convert", source, "-o", output, "--encoding", "ISO-8859-1")
        self.assert_accepted(len(valid))


def main(needs_shared=False):
    modules = pathlib.Path(os.environ.get("NODE_PATH", ""))
    if not shutil.which("node") or not (modules / "gltf-validator").is_dir():
        print("skipped: Khronos's validator is absent; build the target gltf_validator")
        sys.exit(77)
    harness.main(needs_shared)
