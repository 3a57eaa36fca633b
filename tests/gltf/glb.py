"""Reads and evaluates a GLB by the glTF 2.0 specification. It knows nothing of dotXSI.

A matrix is a list of rows, and multiplies column vectors.
"""

import bisect
import json
import math
import struct

WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
CODES = {5123: "H", 5125: "I", 5126: "f"}
DEFAULTS = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def mix(weights, vectors):
    return [dot(weights, column) for column in zip(*vectors)]


def multiply(a, b):
    return [mix(row, b) for row in a]


def apply(matrix, point):
    return [dot(row, (*point, 1)) for row in matrix[:3]]


def compose(translation, rotation, scale):
    x, y, z, w = rotation
    turn = [[1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
            [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
            [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)]]
    rows = [[r * s for r, s in zip(row, scale)] + [t] for row, t in zip(turn, translation)]
    return rows + [[0, 0, 0, 1]]


def slerp(a, b, t):
    cosine = dot(a, b) / math.sqrt(dot(a, a) * dot(b, b))
    angle, sign = math.acos(min(abs(cosine), 1)), math.copysign(1, cosine)
    if angle < 1e-6:
        return mix((1 - t, sign * t), (a, b))
    sine = math.sin(angle)
    return mix((math.sin((1 - t) * angle) / sine, sign * math.sin(t * angle) / sine), (a, b))


class Glb:
    def __init__(self, data):
        magic, version, size, length, kind = struct.unpack_from("<4sIII4s", data)
        if (magic, version, size, kind) != (b"glTF", 2, len(data), b"JSON"):
            raise ValueError("not a GLB")
        self.json = json.loads(data[20:20 + length])
        self.buffer = data[28 + length:]
        self.nodes = self.json.get("nodes", [])
        self.parents = {c: i for i, node in enumerate(self.nodes) for c in node.get("children", [])}
        self.cache = {}

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.buffer[view["byteOffset"]:view["byteOffset"] + view["byteLength"]]

    def rows(self, source, component, width, count):
        size = struct.calcsize(CODES[component]) * width * count
        data = self.view(source["bufferView"]) if "bufferView" in source else bytes(size)
        return list(struct.iter_unpack(f"<{width}{CODES[component]}", data[:size]))

    def accessor(self, index):
        if index not in self.cache:
            accessor = self.json["accessors"][index]
            form = accessor["componentType"], WIDTHS[accessor["type"]]
            rows = self.cache[index] = self.rows(accessor, *form, accessor["count"])
            if sparse := accessor.get("sparse"):
                indices, count = sparse["indices"], sparse["count"]
                for (at,), row in zip(self.rows(indices, indices["componentType"], 1, count),
                                      self.rows(sparse["values"], *form, count)):
                    rows[at] = row
        return self.cache[index]

    def find(self, name):
        """The first node of that name."""
        return [node.get("name") for node in self.nodes].index(name)

    def primitives(self, node):
        return self.json["meshes"][self.nodes[node]["mesh"]]["primitives"]

    def corners(self, primitive, name):
        """An attribute at each corner of each triangle."""
        values = self.accessor(primitive["attributes"][name])
        return [values[index] for index, in self.accessor(primitive["indices"])]

    def samplers(self, animation=0):
        """By node and path."""
        chosen = self.json["animations"][animation]
        return {(channel["target"]["node"], channel["target"]["path"]):
                chosen["samplers"][channel["sampler"]] for channel in chosen["channels"]}

    def sample(self, sampler, path, time):
        times = [t for t, in self.accessor(sampler["input"])]
        values = self.accessor(sampler["output"])
        mode = sampler.get("interpolation", "LINEAR")
        if path == "weights":
            width = len(values) // len(times)
            values = [[w for w, in values[i:i + width]] for i in range(0, len(values), width)]
        keys = values[1::3] if mode == "CUBICSPLINE" else values
        at = bisect.bisect_right(times, struct.unpack("f", struct.pack("f", time))[0]) - 1
        if at < 0 or at == len(times) - 1 or mode == "STEP":
            return keys[max(at, 0)]
        span = times[at + 1] - times[at]
        t = max(time - times[at], 0) / span
        if mode == "CUBICSPLINE":
            return mix((2 * t**3 - 3 * t**2 + 1, span * (t**3 - 2 * t**2 + t),
                        span * (t**3 - t**2), 3 * t**2 - 2 * t**3), values[3 * at + 1:3 * at + 5])
        if path == "rotation":
            return slerp(keys[at], keys[at + 1], t)
        return mix((1 - t, t), keys[at:at + 2])

    def pose(self, time=None, animation=0):
        return Pose(self, time, animation)


class Pose:
    """The scene at `time` seconds into an animation, or at rest for None."""

    def __init__(self, glb, time, animation):
        self.glb, self.worlds = glb, {}
        samplers = glb.samplers(animation) if time is not None and "animations" in glb.json else {}
        self.values = {key: glb.sample(s, key[1], time) for key, s in samplers.items()}

    def world(self, node):
        if node not in self.worlds:
            own = compose(*(self.values.get((node, path), self.glb.nodes[node].get(path, default))
                            for path, default in DEFAULTS.items()))
            parent = self.glb.parents.get(node)
            self.worlds[node] = own if parent is None else multiply(self.world(parent), own)
        return self.worlds[node]

    def skinned(self, skin, attributes, points):
        glb = self.glb
        joints = [multiply(self.world(joint), [inverse[row::4] for row in range(4)])
                  for joint, inverse in zip(skin["joints"],
                                            glb.accessor(skin["inverseBindMatrices"]))]
        sets = [(glb.accessor(attributes[name]), glb.accessor(attributes["WEIGHTS" + name[6:]]))
                for name in attributes if name.startswith("JOINTS")]
        return [mix([w for _, weights in sets for w in weights[i]],
                    [apply(joints[j], point) for indices, _ in sets for j in indices[i]])
                for i, point in enumerate(points)]

    def points_of(self, node, primitive):
        glb = self.glb
        points = glb.accessor(primitive["attributes"]["POSITION"])
        weights = self.values.get((node, "weights"), [])
        for weight, target in zip(weights, primitive.get("targets", [])):
            points = [mix((1, weight), pair)
                      for pair in zip(points, glb.accessor(target["POSITION"]))]
        if "skin" in glb.nodes[node]:
            skin = glb.json["skins"][glb.nodes[node]["skin"]]
            return self.skinned(skin, primitive["attributes"], points)
        return [apply(self.world(node), point) for point in points]

    def points(self):
        """Every vertex, in world space."""
        return [point for node, entry in enumerate(self.glb.nodes) if "mesh" in entry
                for primitive in self.glb.primitives(node)
                for point in self.points_of(node, primitive)]
