"""Small dotXSI scenes as text, and a test case that converts them."""

import math
import struct
import zlib

import glb
import harness

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
IDENTITY = (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)


class Block(str):
    """Text that is not a string value."""


def flatten(items):
    for item in items:
        yield from flatten(item) if isinstance(item, (list, tuple)) else [item]


def block(head, *items):
    """Values, then children. Commas in a file of 1.x earn only a warning."""
    lines = [item if isinstance(item, Block) else f'"{item}",' if isinstance(item, str)
             else f"{item}," for item in flatten(items)]
    return Block("\n".join([head + " {", *lines, "}"]))


def model(name, *children, s=(1, 1, 1), r=(0, 0, 0), t=(0, 0, 0)):
    return block(f"SI_Model MDL-{name}", block(f"SI_Transform SRT-{name}", s, r, t), children)


def frame(name, *children, matrix=IDENTITY):
    return block(f"Frame frm-{name}", block("FrameTransformMatrix", matrix), children)


def curve(owner, target, kind, *keys):
    return block("SI_FCurve", owner, target, kind, 1, len(keys[0]) - 1, len(keys), keys)


def old_mesh(points=TRIANGLE, faces=((0, 1, 2),), *children):
    return block("Mesh", len(points), points, len(faces), [(len(f), f) for f in faces], children)


def track(name, kind, *keys, template="SI_AnimationKey"):
    keys = [(key[0], len(key) - 1, key[1:]) for key in keys]
    return block("Animation", Block(f"{{frm-{name}}}"), block(template, kind, len(keys), keys))


def shape(layout, *pools, name="base"):
    """A pool is its kind, any name, and its elements."""
    return block(f"SI_Shape SHP-{name}", len(pools), layout, [(len(p[-1]), p) for p in pools])


def mesh(*children, points=TRIANGLE, pools=(), material="paint"):
    """A triangle, whose pools have an element for each corner."""
    return block("SI_Mesh MSH-mesh", shape("ORDERED", ("POSITION", points), *pools),
                 block("SI_TriangleList", 1, "|".join(pool[0] for pool in pools), material,
                       (0, 1, 2) * (1 + len(pools))), children)


def material(name="paint", *children, diffuse=(0.5, 0.25, 1, 1), power=30, emissive=(0, 0, 0),
             shading=2):
    return block(f"SI_Material {name}", diffuse, power, (1, 1, 1), emissive, shading, (0, 0, 0),
                 children)


def library(*materials):
    return block("SI_MaterialLibrary MATLIB-scene", len(materials), materials)


def textured(*images):
    uvs = ("TEX_COORD_UV0", "map", [(0, 0), (1, 0), (0, 1)])
    return [library(*(material(f"m{i}", block("SI_Texture2D", image))
                      for i, image in enumerate(images))),
            [model(f"n{i}", mesh(pools=[uvs], material=f"m{i}")) for i in range(len(images))]]


def envelopes(skin, *bones):
    """A bone is its name, and then its pairs of vertex and weight."""
    return block("SI_EnvelopeList", len(bones),
                 [block("SI_Envelope", skin, name, len(pairs), pairs) for name, *pairs in bones])


def document(version, *blocks):
    return "\n".join([f"xsi {version:04}txt 0032", *flatten(blocks), ""])


def png(grey=0):
    chunks = [b"IHDR" + struct.pack(">II5B", 1, 1, 8, 0, 0, 0, 0),
              b"IDAT" + zlib.compress(bytes([0, grey])), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)


def turn(axis, degrees):
    """A matrix in the form of glb.py."""
    rotation = [0, 0, 0, math.cos(math.radians(degrees) / 2)]
    rotation["xyz".index(axis)] = math.sin(math.radians(degrees) / 2)
    return glb.compose((0, 0, 0), rotation, (1, 1, 1))


class TestCase(harness.TestCase):
    results = []  # every GLB so far, for test_khronos.py

    def run_convert(self, version, *blocks, options=()):
        path = self.scratch / "scene.xsi"
        path.write_text(document(version, blocks), "utf-8")
        result = harness.run("convert", path, "-o", "-", *options)
        self.said = result.stderr.decode().replace(f"{path}: ", "")
        return result

    def convert(self, version, *blocks, options=()):
        result = self.run_convert(version, blocks, options=options)
        self.assertEqual(result.returncode, 0, self.said)
        self.results.append(result.stdout)
        return glb.Glb(result.stdout)

    def assert_left_out(self, *lines):
        self.assertCountEqual(self.said.splitlines(), ["left out: " + line for line in lines])

    def assert_close(self, actual, expected, tolerance=1e-5):
        actual, expected = list(flatten([actual])), list(flatten([expected]))
        if len(actual) != len(expected) or not all(
                abs(a - b) <= tolerance for a, b in zip(actual, expected)):
            self.fail(f"{actual} is not within {tolerance} of {expected}")
