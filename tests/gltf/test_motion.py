"""Animation: the GLB, evaluated between its keys too, moves as the file says."""

import math

import glb
import harness
import scenes
from scenes import IDENTITY, block, curve, frame, library, material, mesh, model, shape, track, turn

RATE = 30


def bezier(points, t):
    return glb.mix(((1 - t)**3, 3 * t * (1 - t)**2, 3 * t * t * (1 - t), t**3), points)


class Motion(scenes.TestCase):
    def world(self, scene, name, at, animation=0):
        return scene.pose(at / RATE, animation).world(scene.find(name))

    def place(self, scene, name, at, animation=0):
        return [row[3] for row in self.world(scene, name, at, animation)[:3]]

    def assert_sampler(self, scene, interpolation, frames):
        sampler, = scene.samplers().values()
        self.assertEqual(sampler.get("interpolation", "LINEAR"), interpolation)
        self.assert_close([time * RATE for time, in scene.accessor(sampler["input"])], frames,
                          1e-4)


class Curves(Motion):
    def moving(self, kind, *keys, target="TRANSLATION-X", options=()):
        return self.convert(350, model("a", curve("a", target, kind, *keys), t=(0, 7, 0)),
                            options=options)

    def test_lines_keep_their_keys(self):
        scene = self.convert(350, model(
            "a", curve("a", "TRANSLATION-X", "LINEAR", (1, 0), (11, 10)),
            curve("a", "TRANSLATION-Z", "LINEAR", (1, 0), (6, 5), (20, 5)), t=(0, 7, 0)))
        self.assert_sampler(scene, "LINEAR", [1, 6, 11, 20])
        self.assert_close(self.place(scene, "a", 8), (7, 7, 5))

    def test_a_hold_keeps_only_its_ends(self):
        scene = self.moving("LINEAR", *[(i, 3) for i in range(10)], (10, 4))
        self.assert_sampler(scene, "LINEAR", [0, 9, 10])

    def test_steps(self):
        self.assert_sampler(self.moving("CONSTANT", (1, 0), (5, 2), (9, 1)), "STEP", [1, 5, 9])

    def test_step_beside_a_line(self):
        scene = self.convert(350, model(
            "a", curve("a", "TRANSLATION-X", "CONSTANT", (0, 0), (5, 9)),
            curve("a", "TRANSLATION-Y", "LINEAR", (0, 0), (10, 10))))
        self.assert_sampler(scene, "LINEAR", [0, 4.999, 5, 10])
        self.assert_close(self.place(scene, "a", 4.99), (0, 4.99, 0))
        self.assert_close(self.place(scene, "a", 5), (9, 5, 0))

    def test_even_handles_make_a_spline(self):
        scene = self.moving("CUBIC", (0, 0, -3, 0, 3, 5), (9, 2, -3, 1, 1, 0), (12, 0, -1, 0, 1, 0))
        self.assert_sampler(scene, "CUBICSPLINE", [0, 9, 12])
        for step in range(10):
            at, x = bezier([(0, 0), (3, 5), (6, 3), (9, 2)], step / 10)
            self.assert_close(self.place(scene, "a", at), (x, 7, 0))

    def test_long_tracks(self):
        for count in 64, 65, 66, 300:
            keys = [(3 * i, i % 2, -1, 0, 1, 0) for i in range(count)]
            frames = [key[0] for key in keys]
            self.assert_sampler(self.moving("CUBIC", *keys), "CUBICSPLINE", frames)
            self.assert_sampler(self.moving("LINEAR", *[k[:2] for k in keys]), "LINEAR", frames)

    def test_straight_cubic_is_a_line(self):
        scene = self.moving("CUBIC", (0, 0, -1, -1, 1, 1), (3, 3, -1, -1, 1, 1))
        self.assert_sampler(scene, "LINEAR", [0, 3])

    def test_uneven_handles_are_sampled_to_the_tolerance(self):
        counts = []
        for tolerance in 0.1, 0.001:
            scene = self.moving("CUBIC", (0, 0, -1, 0, 8, 5), (10, 2, -1, 3, 1, 0),
                                options=["--tolerance", tolerance])
            counts.append(len(scene.accessor(scene.samplers()[0, "translation"]["input"])))
            for step in range(200):
                at, x = bezier([(0, 0), (8, 5), (9, 5), (10, 2)], step / 200)
                self.assert_close(self.place(scene, "a", at), (x, 7, 0), tolerance)
        self.assertTrue(2 < counts[0] < counts[1] < 500, counts)

    def test_whole_turns_are_not_lost(self):
        for degrees in 90, 360, 1440, 5760:
            scene = self.moving("LINEAR", (0, 0), (64, degrees), target="ROTATION-Z")
            for at in 1, 7.3, 33, 63.5:
                self.assert_close([row[:3] for row in self.world(scene, "a", at)],
                                  [row[:3] for row in turn("z", degrees * at / 64)], 0.001)

    def test_euler_angles_about_two_axes(self):
        scene = self.convert(350, model("a", curve("a", "ROTATION-X", "LINEAR", (0, 0), (10, 170)),
                                        curve("a", "ROTATION-Y", "LINEAR", (0, 0), (10, -120))))
        for step in range(100):
            expected = glb.multiply(turn("y", -1.2 * step), turn("x", 1.7 * step))
            self.assert_close(self.world(scene, "a", step / 10), expected, 0.001)

    def test_samples_are_bounded(self):
        scene = self.moving("LINEAR", (0, 0), (10, 1e9), target="ROTATION-Z")
        self.assertLessEqual(len(scene.accessor(scene.samplers()[0, "rotation"]["input"])), 4097)
        self.assert_left_out("motion too fast to sample to the tolerance: a")

    def test_keys_before_frame_0_move_the_start(self):
        self.assert_sampler(self.moving("LINEAR", (-5, 0), (5, 1)), "LINEAR", [0, 10])

    def test_times_that_a_float_cannot_tell_apart(self):
        self.assert_sampler(self.moving("LINEAR", (30, 0), (30 + 1e-9, 1)), "LINEAR", [30])
        self.moving("CUBIC", (1e100, 0, 0, 0, 1e100, 0), (4e100, 1e300, -1e100, 0, 0, 0))
        self.assert_left_out("numbers too large for a float, which were clamped: a")

    def test_the_files_rate_beats_the_option(self):
        moving = model("a", curve("a", "TRANSLATION-X", "LINEAR", (0, 0), (10, 1)))
        self.assert_sampler(self.convert(350, moving, options=["--fps", 10]), "LINEAR", [0, 30])
        self.assert_sampler(self.convert(350, block("SI_Scene s", "FRAMES", 0, 10, 60), moving,
                                         options=["--fps", 10]), "LINEAR", [0, 5])

    def test_instances_move_with_their_master(self):
        arm = model("arm", curve("arm", "TRANSLATION-X", "LINEAR", (0, 0), (10, 10)))
        scene = self.convert(350, model("a", arm), model("b", block("SI_Instance", "a")))
        pose = scene.pose(4 / RATE)
        self.assert_close([pose.world(i)[0][3] for i in range(4)], [0, 4, 0, 4])

    def test_changing_scale_under_hierarchical_scaling(self):
        leaf = model("c", curve("c", "SCALING-Y", "LINEAR", (0, 1), (10, 2)), r=(0, 0, 60))
        scene = self.convert(350, model(
            "a", curve("a", "SCALING-X", "LINEAR", (0, 1), (10, 3)),
            model("b", curve("b", "SCALING-Z", "LINEAR", (0, 1), (10, 1.5)), leaf, r=(0, 0, 30)),
            model("d")))
        for at in 0, 2.7, 10:
            self.assert_close(self.world(scene, "c", at)[:3],
                              [[0, -1 - at / 10, 0, 0], [1 + at / 5, 0, 0, 0],
                               [0, 0, 1 + at / 20, 0]], 0.005)

    def test_changing_scale_below_a_fixed_uneven_one(self):
        child = model("b", curve("b", "SCALING-X", "LINEAR", (0, 1), (10, 3)), r=(0, 0, 90))
        scene = self.convert(350, model("a", child, s=(2, 5, 1)))
        self.assert_close(self.world(scene, "b", 5)[:2], [[0, -5, 0, 0], [4, 0, 0, 0]])

    def test_cameras_and_lights_keep_their_aim(self):
        scene = self.convert(
            350, block("SI_Camera eye", (0, 0, 5), (0, 0, 0), 0, 40, 1, 9,
                       curve("eye", "POSITION-X", "LINEAR", (0, -5), (10, 5)),
                       curve("eye", "FOV", "LINEAR", (0, 40), (10, 50))),
            block("SI_Light spot", 2, (1, 1, 1), (0, 0, 5), (0, 0, 0), 40, 5,
                  curve("spot", "INTEREST-X", "LINEAR", (0, -5), (10, 5))))
        ahead = (0, 0, -math.hypot(2, 5))
        self.assert_close(glb.apply(self.world(scene, "eye", 3), ahead), (0, 0, 0), 0.006)
        self.assert_close(glb.apply(self.world(scene, "spot", 3), ahead), (-2, 0, 0), 0.006)
        self.assert_left_out("the animation of other parameters: FOV")


class Keys(Motion):
    def keyed(self, *tracks):
        return self.convert(101, frame("a"), block("AnimationSet", tracks))

    def test_quaternions_are_conjugates(self):
        half = math.sqrt(0.5)
        scene = self.keyed(track("a", 0, (1, 1, 0, 0, 0), (11, -half, 0, 0, half)))
        self.assert_sampler(scene, "LINEAR", [1, 11])
        self.assert_close(self.world(scene, "a", 4), turn("z", 27))
        self.assertGreater(glb.dot(*scene.accessor(scene.samplers()[0, "rotation"]["output"])), 0)

    def test_tracks_share_their_times(self):
        scene = self.keyed(track("a", 1, (0, 1, 1, 1), (10, 3, 1, 1)),
                           track("a", 2, (0, 0, 0, 0), (10, 0, 8, 0)))
        self.assertEqual(len({sampler["input"] for sampler in scene.samplers().values()}), 1)
        self.assert_close(glb.apply(self.world(scene, "a", 5), (1, 0, 0)), (2, 4, 0))

    def test_matrix_keys(self):
        last = (0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 6, 0, 0, 1)
        scene = self.keyed(track("a", 3, (0, *IDENTITY), (10, *last), template="AnimationKey"))
        self.assert_close(glb.apply(self.world(scene, "a", 5), (1, 0, 0)), (3.5, 1, 0), 0.003)


class Actions(Motion):
    def mixed(self, *actions):
        arm = model("arm", curve("arm", "TRANSLATION-Z", "LINEAR", (0, 0), (200, 200)),
                    model("hand", r=(0, 0, 90)), t=(1, 2, 0))
        return self.convert(600, model("a", block("XSI_Mixer", (0,) * 6, actions), arm))

    def test_each_action_starts_at_time_0(self):
        scene = self.mixed(
            block("XSI_Action wave", 100, 110, 0,
                  curve("1", "arm.kine.local.posx", "LINEAR", (100, 0), (110, 10))),
            block("XSI_Action rest", 1, 5, 1,
                  block("XSI_StaticValues", 0, "arm.kine.local.sclx", 4)))
        self.assertEqual([a["name"] for a in scene.json["animations"]], ["scene", "wave", "rest"])
        self.assert_close(self.place(scene, "arm", 3, 1), (3, 2, 103), 1e-4)
        self.assert_close(self.world(scene, "hand", 0, 2)[:2], [[0, -1, 0, 1], [4, 0, 0, 2]])
        self.assert_left_out()

    def test_action_without_a_target(self):
        self.mixed(block("XSI_Action lost", 1, 5, 0,
                         curve("1", "leg.kine.local.posx", "LINEAR", (1, 0))))
        self.assert_left_out("actions that move no node: lost", "the animation of objects that "
                             "are not in the file: leg.kine.local.posx")


class Shapes(Motion):
    HEIGHTS = [1, 5, 2]

    def heights(self, blend, kind, keys, frames):
        shapes = [shape("INDEXED", ("POSITION", [(2, 0, y, 0)]), name=f"s{y}")
                  for y in self.HEIGHTS]
        scene = self.convert(350, library(material()), model("a", mesh(block(
            "SI_ShapeAnimation SHPANIM-a", blend, 3, shapes,
            curve("a", "SHPANIM-1", kind, *keys)))))
        return [scene.pose(at / RATE).points()[2][1] for at in frames]

    def test_blending_passes_through_each_shape(self):
        self.assert_close(self.heights("LINEAR", "LINEAR", [(0, 0), (20, 2), (30, -3)],
                                       [5, 10, 15, 22, 23, 27]), [3, 5, 3.5, 5, 3, 1])

    def test_stepped_shapes(self):
        self.assert_close(self.heights("CONSTANT", "LINEAR", [(0, 0), (20, 2), (40, 0)],
                                       [9, 11, 19, 21, 29, 31]), [1, 5, 5, 5, 5, 1])

    def test_stepped_curve(self):
        self.assert_close(self.heights("LINEAR", "CONSTANT", [(0, 0), (10, 2)], [9, 10]), [1, 2])


if __name__ == "__main__":
    harness.main()
