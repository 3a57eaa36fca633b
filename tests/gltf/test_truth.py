"""Scenes that Blender exported, converted and evaluated, have the bounds that Blender showed."""

import json

import glb
import harness
import scenes

EXPORTS = harness.SHARED / "exports"
COMMON = ["cube_textured", "suzanne", "ngon", "jedi_model"]

# The exporters spoilt the other scenes.
FAITHFUL = [
    ("bz2xsi-frute94", "z_up", COMMON + ["windows_paths", "point_colours"]),
    ("bz2xsi-grizzly", "z_up", COMMON + ["windows_paths"]),
    ("xsi1", "y_up", COMMON + ["point_colours"]),
    ("xsi1-nojedi", "y_up", ["suzanne"]),
]


class Truth(scenes.TestCase):
    def test_bounds(self):
        truth = json.loads((EXPORTS / "truth.json").read_text("utf-8"))["scenes"]
        for folder, axes, names in FAITHFUL:
            for name in names:
                with self.subTest(folder=folder, name=name):
                    result = harness.run("convert", EXPORTS / folder / f"{name}.xsi", "-o", "-",
                                         "--fps", 24)
                    self.assertEqual(result.returncode, 0, result.stderr.decode())
                    scene = glb.Glb(result.stdout)
                    for frame in 1, 5, 10:
                        columns = list(zip(*scene.pose(frame / 24).points()))
                        box = truth[name]["bbox"][str(frame)][axes]
                        self.assert_close([*map(min, columns), *map(max, columns)],
                                          box["min"] + box["max"], 0.001)


if __name__ == "__main__":
    harness.main(needs_shared=True)
