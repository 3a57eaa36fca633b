"""`dotxsi generate`, as someone who tests a reader uses it."""

import harness
from harness import reports, run


def codes_of(scene):
    return [diagnostic["code"] for diagnostic in reports("-", stdin=scene)[0]["diagnostics"]]


class Generate(harness.TestCase):
    def test_the_seed_alone_decides_the_bytes(self):
        first, again, other = (run("generate", "--seed", seed).stdout for seed in (7, 7, 8))
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)
        self.assertEqual(codes_of(first), [])

    def test_version_size_and_output(self):
        path = self.scratch / "scene.xsi"
        result = run("generate", "--dotxsi-version", "1.1", "--size", "200K", "-o", path)
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, b"", b""))
        self.assertTrue(path.read_bytes().startswith(b"xsi 0101txt 0032\n"))
        self.assertAlmostEqual(path.stat().st_size / (200 << 10), 1, delta=0.02)

    def test_even_the_smallest_scene_has_a_mesh(self):
        for seed in range(10):
            scene = run("generate", "--dotxsi-version", "1.1", "--seed", seed, "--size", 1).stdout
            self.assertIn(b"\tMesh ", scene)

    def test_each_content_has_only_its_own_kind(self):
        for content, meshes, curves in (("mesh", 1, False), ("curves", 0, True),
                                        ("blocks", 0, False)):
            scene = run("generate", "--content", content).stdout
            self.assertEqual((scene.count(b"XSI_Mesh "), b"SI_FCurve" in scene), (meshes, curves))

    def test_a_fault_is_the_only_diagnostic(self):
        scene = run("generate", "--dotxsi-version", "3.5", "--fault", "index-out-of-range").stdout
        self.assertEqual(codes_of(scene), ["index-out-of-range"])

    def test_the_list_of_faults_is_that_of_the_version(self):
        old, new = (run("generate", "--dotxsi-version", version, "--fault", "list").stdout.split()
                    for version in ("1.1", "6.0"))
        self.assertIn(b"quaternion-length", set(old) - set(new))
        self.assertIn(b"shader-cycle", set(new) - set(old))
        self.assertIn(b"count-mismatch", set(new) & set(old))

    def test_a_refusal_names_the_versions_and_writes_nothing(self):
        path = self.scratch / "scene.xsi"
        result = run("generate", "--dotxsi-version", "1.1", "--fault", "shader-cycle", "-o", path)
        self.assertEqual(result.returncode, 2)
        self.assertIn(b"in version 1.0, 1.1, 1.3, 2.0, 3.0, but can in 3.5, 3.6, 5.0, 6.0",
                      result.stderr)
        self.assertFalse(path.exists())

    def test_an_unknown_code_points_to_the_list(self):
        result = run("generate", "--fault", "nope")
        self.assertEqual((result.returncode, result.stdout), (2, b""))
        self.assertIn(b"'dotxsi generate --fault list'", result.stderr)

    def test_backward_normals_never_meet_a_left_handed_scene(self):
        path = self.scratch / "scene.xsi"
        run("generate", "--dotxsi-version", "2.0", "--fault", "normals-disagree", "--seed", "3",
            "-o", path)
        self.assertIn(b"[normals-disagree]", run("validate", path).stdout)

    def test_a_code_that_is_never_alone_is_refused(self):
        result = run("generate", "--fault", "ambiguous-reference")
        self.assertEqual((result.returncode, result.stdout), (2, b""))
        self.assertIn(b"never occurs alone", result.stderr)


if __name__ == "__main__":
    harness.main()
