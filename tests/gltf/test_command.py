"""`dotxsi convert` as a user meets it: refusals, folders, and where textures come from."""

import glb
import harness
import scenes
from scenes import block, document, model, png, textured

EXAMPLES = harness.PROJECT / "docs" / "examples"


class Refusals(scenes.TestCase):
    def refused(self, status, source, *options):
        output = self.scratch / "out.glb"
        output.write_bytes(b"earlier")
        result = harness.run("convert", source, "-o", output, *options)
        self.assertEqual((result.returncode, output.read_bytes()), (status, b"earlier"))
        self.assertEqual(list(self.scratch.glob(".*")), [])
        return result.stderr.decode()

    def test_invalid_file(self):
        self.assertIn("[index-out-of-range]", self.refused(1, EXAMPLES / "windmill-broken.xsi"))

    def test_names_that_are_not_utf8(self):
        source = self.scratch / "latin.xsi"
        source.write_bytes(document(350, model("café")).encode("latin-1"))
        self.assertIn("--encoding", self.refused(2, source))
        self.assertEqual(harness.run("convert", source, "-o", "-").stdout, b"")
        result = harness.run("convert", source, "-o", "-", "--encoding", "WINDOWS-1252")
        self.assertEqual(glb.Glb(result.stdout).nodes, [{"name": "café"}])

    def test_an_output_named_as_text(self):
        output = self.scratch / "out.glTF"
        result = harness.run("convert", EXAMPLES / "windmill.xsi", "-o", output)
        self.assertEqual((result.returncode, output.exists()), (2, False))
        self.assertIn(b"name the output .glb", result.stderr)

    def test_a_block_with_an_ignored_error(self):
        text = b"xsi 0101txt 0032 Frame frm-a { Mesh hull { 4; 0;0;0;, 1;0;0;, 0;1;0;; 0; } }"
        result = harness.run("convert", "-", "-o", "-", "--ignore", "count-mismatch", stdin=text)
        self.assertEqual(glb.Glb(result.stdout).nodes, [{"name": "a"}])
        self.assertIn(b"left out: blocks that have an error or fit no layout: Mesh hull\n",
                      result.stderr)

    def test_options(self):
        for option, value, message in [("--fps", 0, "--fps must be above 0"),
                                       ("--tolerance", -1, "--tolerance must be above 0"),
                                       ("--textures", "nowhere", "cannot look for textures"),
                                       ("--max-output", "1K", "expands past --max-output")]:
            self.assertIn(message, self.refused(2, EXAMPLES / "windmill.xsi", option, value))


class Folders(scenes.TestCase):
    def test_each_file_finds_its_own_textures(self):
        for i in range(6):
            folder = self.scratch / "in" / str(i)
            folder.mkdir(parents=True)
            (folder / "m.XSI").write_text(document(350, textured("skin.png")))
            (folder / "skin.png").write_bytes(png(i))
        (self.scratch / "in" / "bad.xsi").write_text("xsi 0350txt 0032\n}")
        result = harness.run("convert", self.scratch / "in", "-o", self.scratch / "out", "-j", 3)
        self.assertEqual(result.returncode, 1)
        outputs = sorted((self.scratch / "out").rglob("*.glb"))
        self.assertEqual([images(glb.Glb(path.read_bytes())) for path in outputs],
                         [[png(i)] for i in range(6)])

    def test_standard_input(self):
        result = harness.run("convert", "-", "-o", "-", stdin=document(350, textured("a")).encode())
        self.assertEqual(glb.Glb(result.stdout).json["materials"][0]["extras"], {"texture": "a"})

    def test_long_lists_are_cut_short(self):
        blocks = [block(f"T{i // 2}") for i in range(12)]
        self.convert(350, blocks)
        self.assert_left_out("other blocks: T0, T1, T2, T3 and 2 more")
        self.convert(350, blocks, options=["--verbose"])
        self.assert_left_out("other blocks: T0, T1, T2, T3, T4, T5")


def images(scene):
    return [scene.view(image["bufferView"]) for image in scene.json.get("images", [])]


class Textures(scenes.TestCase):
    def put(self, name, data):
        (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (self.scratch / name).write_bytes(data)

    def test_by_base_name_in_any_case(self):
        self.put("Wood.PNG", png())
        scene = self.convert(350, textured("C:\\art\\wood.png", "../WOOD.png", "D:wood.png"))
        self.assertEqual(images(scene), [png()])
        self.assertEqual([texture["source"] for texture in scene.json["textures"]], [0, 0, 0])
        self.assert_left_out()

    def test_converted_copy(self):
        self.put("wood.pic", b"not for glTF")
        self.put("wood.png", png(1))
        self.put("bare.png", png(2))
        self.assertEqual(images(self.convert(350, textured("wood.pic", "bare"))), [png(1), png(2)])

    def test_paths_in_the_file_are_not_followed(self):
        self.put("private/a.png", png())
        paths = ["private/a.png", str(self.scratch / "private/a.png"), "private", "..", "private/"]
        scene = self.convert(350, textured(*paths))
        self.assertEqual(images(scene), [])
        self.assertEqual([made["extras"]["texture"] for made in scene.json["materials"]], paths)
        self.assert_left_out("textures that were not found: a.png, private, ..")

    def test_contents_are_checked(self):
        self.put("text.png", b"hello")
        self.put("short.png", png()[:-5])
        self.assertEqual(images(self.convert(350, textured("text.png", "short.png"))), [])
        self.assert_left_out("textures that are not PNG or JPEG: text.png, short.png")

    def test_the_nearest_file_wins(self):
        for grey, name in enumerate(["a.png", "art/a.png", "art/b.png", "art/Deep/b.png",
                                     "art/Deep/er/c.png"]):
            self.put(name, png(grey))
        (self.scratch / "art/Deep/loop").symlink_to(self.scratch / "art")
        scene = self.convert(350, textured("a.png", "b.png", "c.png"),
                             options=["--textures", self.scratch / "art"])
        self.assertEqual(images(scene), [png(0), png(2), png(4)])


if __name__ == "__main__":
    harness.main()
