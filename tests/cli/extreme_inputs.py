"""Files that are hard on a reader, for the tests of limits and for the benchmark.

Each maker takes a size, in items or bytes, and its entry gives the size at full scale, the
verdict, and the first code that is reported.
"""

OLD, NEW = b"xsi 0101txt 0032\n", b"xsi 0600txt 0032\n"


def repeated(pattern, count):
    return b"".join(pattern % {b"i": i, b"next": (i + 1) % count} for i in range(count))


def skinned_frames(count):
    return (OLD + b"Frame frm-root { Mesh m { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; }\n"
            + repeated(b"Frame frm-b%(i)d {}\n", count) + b"}\nAnimationSet {\n"
            + repeated(b"Animation {{frm-b%(i)d} SI_AnimationKey {2;1;1;3;0,0,0;;;}}\n", count)
            + b"}\nSI_EnvelopeList { %d;\n" % count
            + repeated(b'SI_Envelope { "frm-root"; "frm-b%(i)d"; 0; }\n', count) + b"}\n")


def linked_models(count):
    return NEW + repeated(b'SI_Model MDL-m%(i)d { SI_Constraint { "m%(i)d", "POSITION", 1, '
                          b'"m%(next)d", } }\n', count)


def chained_shaders(count):
    return (NEW + b'SI_MaterialLibrary { 1, XSI_Material m { 1, "surface", "s0",\n'
            + repeated(b'XSI_Shader s%(i)d { "p", 4, 0, 1, "in", "s%(next)d", "SHADER", }\n', count)
            + b"} }\n")


def wrong_vertex_count(count):
    return (OLD + b"Frame f { Mesh m { %d;\n" % (count + 7) + b"0.5;0.25;1.5;,\n" * (count - 1)
            + b"0;0;0;;\n1; 3;0,1,2;; } }\n")


def faulty_meshes(count):
    return (OLD + b"Frame f {\n"
            + repeated(b"Frame f%(i)d { Mesh m { 4; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; } }\n",
                       count) + b"}\n")


def faulty_parameters(count):
    return (NEW + b'SI_Model MDL-m { XSI_CustomPSet p { "NODE", "set", %d,\n' % count
            + repeated(b'"p%(i)d", "Boolean", 7,\n', count) + b"} }\n")


def shapes(count):
    return (NEW + b'SI_Model MDL-m { SI_Mesh MSH-m { SI_Shape { 2, "ORDERED", 3, "POSITION", '
            b'0,0,0, 1,0,0, 0,1,0, 1, "NORMAL", 0,0,1, }\n'
            b'SI_TriangleList { 1, "", "", 0,1,2, } SI_ShapeAnimation { "LINEAR", %d,\n' % count
            + repeated(b'SI_Shape SHP-m-%(i)d { 1, "INDEXED", 1, "POSITION", 2, 0,2,0, }\n', count)
            + b'SI_FCurve { "m", "SHPANIM-1", "LINEAR", 1, 1, 1, 1, 0, } } } }\n')


INPUTS = {
    "a count of 2^31": (lambda size: OLD + b"Frame f { Mesh m { 2147483648; 0;0;0;; 0; } }",
                        1, "invalid", "invalid-count"),
    "a count just below 2^31": (lambda size: OLD + b"Frame f { Mesh m { 2147483647; 0;0;0;; 0; } }",
                                1, "invalid", "count-mismatch"),
    "counts whose product overflows": (
        lambda size: NEW + b'SI_Model MDL-m { SI_FCurve { "m", "SCALING", "LINEAR", 2147483647, '
        b"2147483647, 2147483647, 1, 2, } }", 1, "invalid", "too-few-values"),
    "nested blocks": (lambda size: OLD + b"Frame f {" * size + b"}" * size,
                      10**6, "unsupported", "duplicate-name"),
    "closing braces": (lambda size: OLD + b"}" * size, 20 * 10**6, "invalid", "surplus-brace"),
    "one long number": (lambda size: OLD + b"SI_Angle { " + b"1" * size + b"; }",
                        50 * 10**6, "unsupported", "limit-exceeded"),
    "an unterminated string": (lambda size: NEW + b'SI_FileInfo { "' + b"x" * size,
                               50 * 10**6, "invalid", "unexpected-end"),
    "stray words on one line": (lambda size: OLD + b"word " * size, 4 * 10**6, "invalid",
                                "stray-value"),
    "stray separators": (lambda size: OLD + b";" * size, 20 * 10**6, "valid", "stray-separator"),
    "cross-referenced frames": (skinned_frames, 200000, "valid", None),
    "cross-referenced models": (linked_models, 200000, "valid", None),
    "objects of one name": (lambda size: OLD + b"Frame r {" + b"Frame same {}\n" * size + b"}",
                            200000, "valid", "duplicate-name"),
    "a ring of shaders": (chained_shaders, 200000, "valid", "shader-cycle"),
    "shape keys": (shapes, 200000, "valid", "undefined-material"),
    "a wrong count in a large mesh": (wrong_vertex_count, 3 * 10**6, "invalid", "count-mismatch"),
    "a wrong count in each mesh": (faulty_meshes, 200000, "invalid", "count-mismatch"),
    "faults in one block": (faulty_parameters, 10**6, "invalid", "value-out-of-range"),
}
