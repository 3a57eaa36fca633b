"""What becomes of a scene at rest: nodes, meshes, materials, skins, cameras and lights."""

import math

import glb
import harness
import scenes
from scenes import (IDENTITY, TRIANGLE, block, envelopes, frame, library, material, mesh, model,
                    old_mesh, shape)

PAINT = library(material())
UVS = [(0, 0), (1, 0.25), (0, 1)]


def moved(x):
    return IDENTITY[:12] + (x, 0, 0, 1)


class Nodes(scenes.TestCase):
    def test_empty_scene(self):
        self.assertEqual(self.convert(350).json["scenes"], [{}])

    def test_hierarchy(self):
        scene = self.convert(350, model("a", model("é", t=(1, 0, 0)), r=(90, 0, 90), t=(0, 0, 5)))
        self.assertEqual([node["name"] for node in scene.nodes], ["a", "é"])
        self.assert_close(scene.pose().world(1),
                          [[0, 0, 1, 0], [1, 0, 0, 1], [0, 1, 0, 5], [0, 0, 0, 1]])
        self.assert_left_out()

    def test_any_matrix_is_kept(self):
        for name, axes, count in [("zero", (0,) * 9, 1),
                                  ("flat", (0, 2, 0, 0, 0, 0, 0, 0, 3), 1),
                                  ("mirrored", (0, 1, 0, 1, 0, 0, 0, 0, 2), 1),
                                  ("sheared", (1, 0, 0, 2, 1, 0, 0.5, 3, 1), 2),
                                  ("sheared and mirrored", (1, 0, 0, 2, -1, 0, 0.5, 3, 1), 2),
                                  ("sheared and flat", (1, 2, 0, 2, 1, 0, 3, 3, 0), 2),
                                  ("on one line", (1, 2, 3, 2, 4, 6, -1, -2, -3), 2)]:
            with self.subTest(name):
                matrix = [*axes[:3], 0, *axes[3:6], 0, *axes[6:], 0, 7, 8, 9, 1]
                scene = self.convert(101, frame("a", matrix=matrix))
                self.assert_close(scene.pose().world(scene.find("a")),
                                  [matrix[row::4] for row in range(4)])
                self.assertEqual(len(scene.nodes), count)

    def test_hierarchical_scaling_acts_along_the_childs_axes(self):
        scene = self.convert(350, model("a", model("b", model("c", r=(0, 0, 60), s=(1, 5, 1)),
                                                   r=(0, 0, 30), t=(1, 1, 0)), s=(2, 3, 4)))
        self.assert_close(scene.pose().world(scene.find("c")),
                          [[0, -15, 0, 2], [2, 0, 0, 3], [0, 0, 4, 0], [0, 0, 0, 1]])

    def test_instances_share_meshes(self):
        scene = self.convert(
            350, PAINT, model("tree", mesh(), model("twig", mesh(), t=(0, 5, 0)), t=(100, 0, 0)),
            model("copy", block("SI_Instance", "tree"), t=(10, 0, 0)),
            model("again", mesh(), block("SI_Instance", "copy"), t=(20, 0, 0)))
        self.assertCountEqual(scene.pose().points()[::3],
                              [[x, y, 0] for x in (100, 10, 20) for y in (0, 5)] + [[20, 0, 0]])
        self.assertEqual(len(scene.json["meshes"]), 3)

    def test_instances_cannot_multiply_without_bound(self):
        levels = [model(f"n{i}", [model(f"{side}{i}", block("SI_Instance", f"n{i - 1}"))
                                  for side in "ab"]) for i in range(1, 60)]
        result = self.run_convert(350, model("n0"), levels)
        self.assertEqual((result.returncode, result.stdout), (2, b""))
        self.assertIn("--max-output", self.said)

    def test_what_instances_lack_is_listed(self):
        light = block("SI_Light lamp", 0, (1, 1, 1), (0, 0, 0))
        self.convert(350, PAINT, model("a", mesh(), light), model("b", block("SI_Instance", "a")),
                     envelopes("MDL-a", ("MDL-b", (0, 100))))
        self.assert_left_out("skins and shape animation in instances: a",
                             "cameras and lights in instances: lamp")

    def test_hidden_mesh(self):
        scene = self.convert(350, PAINT, model("a", block("SI_Visibility", 0), mesh()))
        self.assertEqual(scene.nodes[0]["extras"], {"visible": False})
        self.assert_left_out("the hiding of meshes, which is only in extras: a")

    def test_numbers_beyond_a_float(self):
        points = [(1e300, 0, 0), (0, -1e300, 0), (0, 0, 1)]
        scene = self.convert(350, PAINT, model("a", mesh(points=points), t=(1e200, 0, 0)))
        self.assertLess(scene.nodes[0]["translation"][0], 3.5e38)
        self.assertGreater(scene.corners(scene.primitives(0)[0], "POSITION")[0][0], 3.4e38)
        self.assert_left_out("numbers too large for a float, which were clamped: mesh")

    def test_other_blocks_are_listed(self):
        limits = [block("XSI_Limit", name, on, 0, 0, 1) for name, on in (("posx", 0), ("posy", 1))]
        transform = block("XSI_Transform", (0,) * 6, "XYZ", (1, 1, 1), 1, (0,) * 3, (5, 0, 0),
                          (0,) * 3, (1,) * 3, (0,) * 6, (1,) * 6, (0,) * 9, limits)
        self.convert(600, block("SI_CoordinateSystem", 0, 0, 1, 0, 2, 4),
                     block("SI_Ambience", 0, 0, 0.5), block("Novel", block("Inner")),
                     block("SI_Model MDL-a", transform,
                           block("SI_Constraint", "a", "POSITION", 1, "b")), model("b"))
        self.assert_left_out("unusual axes, which Softimage ignores too", "ambient light",
                             "other blocks: Novel", "constraints: a", "limits on transforms: a",
                             "pivots, neutral poses and transform stacks: a")


class Meshes(scenes.TestCase):
    def test_attributes(self):
        scene = self.convert(350, PAINT, model("a", mesh(pools=[
            ("NORMAL", [(0, 0, 5), (0, 0, 0), (3, 4, 0)]),
            ("COLOR", [(1, 0, 0, 1), (2, -1, 0.5, 1), (0, 0, 1, 0.25)]),
            ("TEX_COORD_UV0", "first", UVS), ("TEX_COORD_UV1", "second", UVS[::-1])])))
        for name, expected in {"POSITION": TRIANGLE,
                               "NORMAL": [(0, 0, 1), (0, 0, 1), (0.6, 0.8, 0)],
                               "COLOR_0": [(1, 0, 0, 1), (1, 0, 0.5, 1), (0, 0, 1, 0.25)],
                               "TEXCOORD_0": [(0, 1), (1, 0.75), (0, 0)],
                               "TEXCOORD_1": [(0, 0), (1, 0.75), (0, 1)]}.items():
            self.assert_close(scene.corners(scene.primitives(0)[0], name), expected)

    def test_corners_without_values(self):
        scene = self.convert(101, frame("a", old_mesh(
            TRIANGLE, [(0, 1, 2), (0, 2, 1), (0, 0, 1)],
            block("SI_MeshNormals", 1, (1, 0, 0), 1, (0, 3, 0, 0, 0)),
            block("SI_MeshTextureCoords", 1, (0.5, 0.5), 1, (0, 3, 0, 0, 0)),
            block("SI_MeshVertexColors", 1, (0, 0, 0, 1), 1, (0, 3, 0, 0, 0)))))
        primitive, = scene.primitives(0)
        self.assertEqual(scene.corners(primitive, "NORMAL")[::3],
                         [(1, 0, 0), (0, 0, -1), (0, 1, 0)])
        self.assertEqual(scene.corners(primitive, "COLOR_0")[3], (1, 1, 1, 1))
        self.assertEqual(scene.corners(primitive, "TEXCOORD_0")[3], (0, 1))

    def test_attribute_lists_and_strips(self):
        def values(name, semantic, rows):
            return block(f"XSI_SubComponentAttributeList {name}", semantic,
                         f"FLOAT{len(rows[0])}".rstrip("1"), len(rows), rows)

        scene = self.convert(600, PAINT, model("a", block(
            "XSI_Mesh MSH-a",
            block("XSI_Shape SHP-a", "ORDERED", values("p", "POSITION", TRIANGLE + [(1, 1, 0)]),
                  values("w", "WEIGHTMAP", [(1,)]), values("c", "COLOR", [(1, 0, 0, 1)]),
                  values("d", "COLOR", [(0, 1, 0, 1)])),
            block("XSI_VertexList", 2, "p", "w", 4, [(i, 0) for i in range(4)]),
            block("XSI_TriangleStripList", 2, "c", "d", "paint", 4, 1, 4,
                  [(i, 0, 0) for i in range(4)]))))
        primitive, = scene.primitives(0)
        corners = scene.corners(primitive, "POSITION")
        self.assertEqual([area(*corners[:3]), area(*corners[3:])], [0.5, 0.5])
        self.assertEqual(set(scene.corners(primitive, "COLOR_1")), {(0, 1, 0, 1)})
        self.assert_left_out("other attributes of meshes: w")

    def test_a_primitive_for_each_material(self):
        scene = self.convert(101, frame("a", old_mesh(
            TRIANGLE + [(1, 1, 0)], [(0, 1, 2), (0, 2, 1), (2, 1, 3)],
            block("MeshMaterialList", 2, 3, (1, 0, 1), material(""), material("", power=0)))))
        self.assertEqual([(len(scene.accessor(p["indices"])), p["material"],
                           len(scene.accessor(p["attributes"]["POSITION"])))
                          for p in scene.primitives(0)], [(6, 0, 4), (3, 1, 3)])

    def test_concave_polygon(self):
        points = [(0, 0, 0), (2, 1, 0), (4, 0, 0), (2, 4, 0)]
        scene = self.convert(101, frame("a", old_mesh(points, [(0, 1, 2, 3)])))
        corners = scene.corners(scene.primitives(0)[0], "POSITION")
        self.assertEqual([area(*corners[:3]), area(*corners[3:])], [3, 3])
        self.assert_left_out()

    def test_faces_that_are_not_polygons(self):
        bow = [(0, 0, 0), (4, 4, 0), (4, 0, 0), (0, 1, 0)]
        scene = self.convert(101, frame("a", old_mesh(bow, [(0, 1), (0, 1, 2, 3)]),
                                        frame("b", old_mesh(TRIANGLE, []))))
        self.assertEqual(len(scene.accessor(scene.primitives(0)[0]["indices"])), 6)
        self.assertNotIn("mesh", scene.nodes[1])
        self.assert_left_out("points and lines, which make no face: a, b",
                             "the true outline of tangled polygons: a")

    def test_index_65535_needs_32_bits(self):
        for count, component in (65535, 5123), (65536, 5125):
            points = [(i, i * i, 0) for i in range(count)]
            scene = self.convert(101, frame("a", old_mesh(points, [[*range(count)]])))
            indices = scene.primitives(0)[0]["indices"]
            self.assertEqual(scene.json["accessors"][indices]["componentType"], component)
            self.assertEqual(max(scene.accessor(indices)), (count - 1,))

    def test_second_mesh_of_a_node(self):
        scene = self.convert(101, frame("a", old_mesh(), old_mesh(), matrix=moved(3)))
        self.assertEqual(scene.pose().points()[::3], [[3, 0, 0]] * 2)

    def test_morph_targets(self):
        keys = [shape("INDEXED", ("POSITION", [(2, 0, 3, 0), (0, 0, 0, 0)]), name="tall"),
                shape("INDEXED", ("NORMAL", [(1, 7, 0, 0), (2, 0, 0, 0)]),
                      ("TEX_COORD_UV0", "map", [(0, 0, 0.25)]), name="other")]
        scene = self.convert(350, PAINT, model("a", mesh(
            block("SI_ShapeAnimation SHPANIM-a", "LINEAR", 2, keys),
            pools=[("NORMAL", [(0, 0, 2)] * 3), ("TEX_COORD_UV0", "map", UVS)])))
        tall, other = scene.primitives(0)[0]["targets"]
        still = (0, 0, 0)
        self.assertEqual(scene.accessor(tall["POSITION"]), [still, still, (0, 2, 0)])
        self.assertEqual(scene.accessor(other["POSITION"]), [still] * 3)
        self.assertEqual(scene.accessor(other["NORMAL"]), [still, (1, 0, -1), still])
        self.assertEqual(scene.accessor(other["TEXCOORD_0"])[0], (0, -0.25))
        self.assertEqual(scene.json["meshes"][0]["extras"], {"targetNames": ["tall", "other"]})


def area(a, b, c):
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2


class Materials(scenes.TestCase):
    def convert_material(self, *children, **settings):
        scene = self.convert(350, library(material("paint", children, **settings)),
                             model("a", mesh()), model("b", mesh()))
        only, = scene.json["materials"]
        return only

    def test_phong(self):
        self.assertEqual(self.convert_material(), {"name": "paint", "pbrMetallicRoughness": {
            "baseColorFactor": [0.5, 0.25, 1, 1], "metallicFactor": 0, "roughnessFactor": 0.5}})

    def test_constant_transparent_and_glowing(self):
        made = self.convert_material(diffuse=(2, -1, 0, 0.5), emissive=(0, 0, 3), shading=0)
        self.assertEqual(made["pbrMetallicRoughness"]["baseColorFactor"], [1, 0, 0, 0.5])
        self.assertEqual((made["alphaMode"], made["emissiveFactor"], made["extensions"]),
                         ("BLEND", [0, 0, 1], {"KHR_materials_unlit": {}}))

    def test_texture_without_uvs(self):
        texture = block("SI_Texture2D", "art/wood.png", 3, (0,) * 7, 2, 1, 0, 0, 1, 1, 0, 0,
                        IDENTITY, 3, (0,) * 7)
        self.assertEqual(self.convert_material(texture)["extras"], {"texture": "art/wood.png"})
        self.assert_left_out("textures on meshes without UVs: wood.png",
                             "the repeats, scale and offset of textures: paint")

    def test_undefined_material(self):
        self.convert(350, model("a", mesh(material="lost")))
        self.assert_left_out("the look of undefined materials and of unusual shaders: lost")

    def test_shader_graph(self):
        def shader(name, kind, parameters, connections):
            return block(f"XSI_Shader {name}", f"Softimage.{kind}.1", 4, len(parameters),
                         len(connections), parameters, connections)

        def image(name):
            return shader(name, "txt2d-image-explicit", [("tspace_id", "STRING", "second")],
                          [("tex", name + "_clip", "IMAGE")])

        (self.scratch / "wood.png").write_bytes(scenes.png())
        scene = self.convert(
            360, block("XSI_ImageLibrary", 2, [
                block(f"XSI_Image {name}_clip", name + ".png", 1, 1, 3, 24, 0, 1, 0, 1, (0,) * 4)
                for name in ("wood", "bump")]),
            library(block("XSI_Material paint", 1, "surface", "top",
                          block("XSI_MaterialInfo", 0, 0),
                          shader("top", "material-lambert", [],
                                 [("diffuse", "wood", "SHADER"), ("bump", "bump", "SHADER")]),
                          image("wood"), image("bump"))),
            model("a", mesh(pools=[("TEX_COORD_UV0", "first", UVS),
                                   ("TEX_COORD_UV1", "second", UVS)])))
        made, = scene.json["materials"]
        self.assertEqual(made["pbrMetallicRoughness"], {
            "baseColorFactor": [1, 1, 1, 1], "metallicFactor": 0, "roughnessFactor": 1,
            "baseColorTexture": {"index": 0, "texCoord": 1}})
        self.assertEqual(made["extras"], {"otherTextures": ["bump.png"]})
        self.assertEqual(scene.json["samplers"], [{"wrapS": 33071, "wrapT": 33071}])
        self.assert_left_out("textures other than the diffuse one: bump.png")


class Skins(scenes.TestCase):
    """Each bone stands some way along X from where it was bound."""

    def shifts(self, scene):
        return [point[0] - rest[0] for point, rest in zip(scene.pose().points(), TRIANGLE)]

    def old_skin(self, shifts, *bones, bound=IDENTITY):
        frames = [frame(f"b{i}", block("SI_FrameBasePoseMatrix", bound), matrix=moved(x))
                  for i, x in enumerate(shifts)]
        return self.convert(101, frame("root", frame("skin", old_mesh()), frames),
                            envelopes("frm-skin", *bones))

    def test_in_1x_the_remainder_stays_with_the_mesh(self):
        scene = self.old_skin([8, 16], ("frm-b0", (0, 25), (1, 100), (2, 0)), ("frm-b1", (1, 100)))
        self.assert_close(self.shifts(scene), [2, 12, 0])

    def test_later_versions_normalise(self):
        bone = model("bone", block("SI_Transform BASEPOSE-bone", (1, 1, 1), (0,) * 3, (2, 0, 0)),
                     t=(10, 0, 0))
        scene = self.convert(350, PAINT, model("skin", mesh()), bone,
                             envelopes("MDL-skin", ("MDL-bone", (0, 25), (1, 100))))
        self.assert_close(self.shifts(scene), [8, 8, 0])
        self.assertEqual(len(scene.json["scenes"][0]["nodes"]), 1)

    def test_a_bone_named_twice(self):
        scene = self.old_skin([8], ("frm-b0", (0, 25)), ("frm-skin", (0, 10)), ("frm-b0", (0, 25)))
        self.assert_close(self.shifts(scene), [4, 0, 0])

    def test_more_than_four_weights(self):
        scene = self.old_skin(range(10), *[(f"frm-b{i}", (0, 10)) for i in range(10)])
        self.assert_close(self.shifts(scene), [4.5, 0, 0])
        self.assert_left_out()

    def test_more_than_32_weights(self):
        bones = [(f"frm-b{i}", (0, 1 if i < 8 else 10)) for i in range(40)]
        self.assert_close(self.shifts(self.old_skin([99] * 8 + [1] * 32, *bones)), [1, 0, 0])
        self.assert_left_out("the weakest weights of vertices that have over 32: skin")

    def test_flat_bind_pose(self):
        self.old_skin([1], ("frm-b0", (0, 100)), bound=(0,) * 15 + (1,))
        self.assert_left_out("bind poses that cannot be inverted: b0")


class Optics(scenes.TestCase):
    def test_camera_looks_at_its_interest(self):
        scene = self.convert(350, block("SI_Camera eye", (5, 0, 0), (0, 0, 0), 0, 90, 0.5, 100))
        self.assert_close(glb.apply(scene.pose().world(0), (0, 1, -5)), (0, 1, 0))
        self.assertEqual(scene.json["cameras"][0]["perspective"],
                         {"yfov": math.pi / 2, "znear": 0.5, "zfar": 100})

    def test_impossible_camera(self):
        scene = self.convert(350, block("SI_Camera eye", (0, 0, 0), (0, 0, 0), 0, -5, 0, -1))
        lens = scene.json["cameras"][0]["perspective"]
        self.assertTrue(lens["yfov"] > 0 and 0 < lens["znear"] < lens["zfar"])

    def test_cameras_of_6_0(self):
        scene = self.convert(600, [
            model(f"n{kind}", block("XSI_Camera", 9, 2, 90, 0, kind, 6, 20, 1, 9, 0, 1, 1, 0, 0))
            for kind in (0, 1)])
        flat, deep = scene.json["cameras"]
        self.assertEqual(flat["orthographic"], {"xmag": 6, "ymag": 3, "znear": 1, "zfar": 9})
        self.assertEqual(deep["perspective"]["aspectRatio"], 2)

    def test_falloff_is_listed(self):
        self.convert(360, [block(f"SI_Light l{on}", 0, (1, 1, 1), (0, 0, 0),
                                 block("SI_LightInfo", on, 0, 0, 9, 0, 0, 0, 1, 1))
                           for on in (0, 1)])
        self.assert_left_out("the falloff of lights: l1")

    def test_lights(self):
        scene = self.convert(350, block("SI_Light bulb", 0, (4, 2, -1), (1, 2, 3)),
                             block("SI_Light spot", 2, (1, 1, 1), (0, 5, 0), (0, 0, 0), 60, 15),
                             block("SI_Light wide", 2, (1, 1, 1), (0, 5, 0), (0, 0, 0), 400, 0),
                             block("SI_Light sun", 3, (1, 1, 1), (0, 0, 0), (-90, 0, 0)))
        bulb, spot, _, sun = scene.json["extensions"]["KHR_lights_punctual"]["lights"]
        self.assertEqual((bulb["color"], bulb["intensity"], sun["type"]),
                         ([1, 0.5, 0], 4, "directional"))
        self.assert_close(list(spot["spot"].values()), [math.pi / 6, math.pi / 4])
        self.assert_close(glb.apply(scene.pose().world(scene.find("spot")), (0, 0, -5)), (0, 0, 0))


if __name__ == "__main__":
    harness.main()
