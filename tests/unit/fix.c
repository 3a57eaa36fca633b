/* Each repair, as a text before and after. */
#include "support/unit.h"

#include <dotxsi/dotxsi.h>

#include <string.h>

#define OLD "xsi 0101txt 0032\n"
#define NEW "xsi 0600txt 0032\n"
#define TRIANGLE "3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; "
#define TWO_FACES "3; 0;0;0;, 1;0;0;, 0;1;0;; 2; 3;0,1,2;, 3;1,2,0;; "
#define IN_MESH(body) OLD "Frame f { Mesh m { " body " } }"
#define MATERIAL "SI_Material { 1;1;1;1;; 1; 1;1;1;; 0;0;0;; 2; 0;0;0;; } "
#define TWO_ENTRIES "MeshMaterialList { 1; 2; 0,0; " MATERIAL "}"
#define ROWS(count, more, corner)                                                                  \
    IN_MESH(count ";\n0;0;0;,\n1;0;0;,\n" more "0;1;0;;\n1; 3;0,1," corner ";;")
#define INFO(strings) NEW "SI_FileInfo {\n" strings "\n}"
#define TRACKS(body) OLD "Frame f {} AnimationSet { Animation { {f} " body " } }"
#define TRACK(body) TRACKS("SI_AnimationKey { " body " }")
#define SKIN(count, body)                                                                          \
    OLD "Frame f { Mesh m { " TRIANGLE "} Frame b {} } SI_EnvelopeList { " count "; " body "}"
#define CURVE(body)                                                                                \
    NEW "SI_Model MDL-m { SI_FCurve { \"m\", \"SCALING-X\", \"LINEAR\", 1, 1, " body " } }"
#define NORMALS(values) IN_MESH(TRIANGLE "SI_MeshNormals { 1; " values ";; 1; 0;3;0,0,0;; }")
#define XSI_MESH(normal, list)                                                                     \
    NEW "SI_Model MDL-m { XSI_Mesh MSH-m { XSI_Shape { \"ORDERED\", "                              \
        "XSI_SubComponentAttributeList p { \"POSITION\", \"FLOAT3\", 3, 0,0,0, 1,0,0, 0,1,0, } "   \
        "XSI_SubComponentAttributeList n { \"NORMAL\", \"FLOAT3\", 1, " normal ", } } "            \
        "XSI_VertexList { 1, \"p\", 3, 0,1,2, } " list " } }"
#define XSI_FACE(type, corners) type " { 1, \"n\", \"\", " corners ", 1, 3, 0,0, 1,0, 2,0, }"

typedef struct repair_case {
    const char *before, *after;
} repair_case;

static const repair_case lossless_repairs[] = {
    {"\n " OLD, OLD},
    {"XSI 0101 TXT 0032\n", OLD},
    {OLD "# remark\nSI_Angle { 0; };", OLD "// remark\nSI_Angle { 0; }"},
    {OLD "SI_Angle { 0.0; }", OLD "SI_Angle { 0; }"},
    {OLD "SI_Ambience { 0;0;0; }", OLD "SI_Ambience { 0;0;0;; }"},
    {NEW "SI_Ambience { 0, 0 ; // a, b\n , 0 }", NEW "SI_Ambience { 0, 0,  // a, b\n  0, }"},
    {OLD "SI_Ambience { 0,5;0,25;1;; }", OLD "SI_Ambience { 0.5;0.25;1;; }"},
    {NEW "SI_Scene { \"FRAMES\", \"1\", 9, \"30\", }", NEW "SI_Scene { \"FRAMES\", 1, 9, 30, }"},
    {NEW "SI_FileInfo {\n\"a \"b\" c\",\n\"\",\n\"\",\n\"\",\n}",
     NEW "SI_FileInfo {\n\"a \\\"b\\\" c\",\n\"\",\n\"\",\n\"\",\n}"},
    {NEW "SI_FileInfo {\n\"a,\n\"b\",\n\"c\",\n\"d\",\n}",
     NEW "SI_FileInfo {\n\"a\",\n\"b\",\n\"c\",\n\"d\",\n}"},
    {NEW "SI_FileInfo {\n a\",\n\"b\",\n\"c\",\n\"d\",\n}",
     NEW "SI_FileInfo {\n \"a\",\n\"b\",\n\"c\",\n\"d\",\n}"},
    {NEW "SI_FileInfo {\n\"C:\\\",\n\"b\",\n\"c\",\n\"d\",\n}",
     NEW "SI_FileInfo {\n\"C:\\\\\",\n\"b\",\n\"c\",\n\"d\",\n}"},
    /* Braces: by what a template can hold, and then by the indentation. */
    {OLD "SI_Angle { 0; SI_Ambience { 0;0;0;; }", OLD "SI_Angle { 0; } SI_Ambience { 0;0;0;; }"},
    {OLD "Frame a {\r\n\tFrame b {\r\n\tFrame c {\r\n\t}\r\n}\r\n",
     OLD "Frame a {\r\n\tFrame b {\r\n\t}\r\n\tFrame c {\r\n\t}\r\n}\r\n"},
    {OLD "Frame a {\n\tFrame b {\n\t\tFrame c {\n\t}\n}\n",
     OLD "Frame a {\n\tFrame b {\n\t\tFrame c {\n\t\t}\n\t}\n}\n"},
    {OLD "Frame a {\n\tFrame b {\n\t}\n\t}\n\tFrame c {\n\t}\n}\n",
     OLD "Frame a {\n\tFrame b {\n\t}\n\tFrame c {\n\t}\n}\n"},
    {OLD "Frame a {\n\tFrame b\n\t}\n}\n", OLD "Frame a {\n\tFrame b {\n\t}\n}\n"},
    {OLD "Frame a {\n\t{\n\tFrame b {\n\t}\n}\n", OLD "Frame a {\n\tFrame b {\n\t}\n}\n"},
    {OLD "SI_Ambience {\n\t0;\n}\n\t0;0;;\n}\n", OLD "SI_Ambience {\n\t0;\n\t0;0;;\n}\n"},
    {OLD "Frame f {} AnimationSet { Animation a\n{f}\n} }",
     OLD "Frame f {} AnimationSet { Animation a {\n{f}\n} }"},
    {OLD "Frame f {} AnimationSet { Animation {\n{f\n} }",
     OLD "Frame f {} AnimationSet { Animation {\n{f}\n} }"},
    {OLD "Frame f {} AnimationSet { Animation {\nf}\n} }",
     OLD "Frame f {} AnimationSet { Animation {\n{f}\n} }"},
    /* A quote that is lost on a line of several strings. */
    {INFO("\"a,\"\",\"c\",\"d\","), INFO("\"a\",\"\",\"c\",\"d\",")},
    {INFO("\"a\",\",\"c\",\"d\","), INFO("\"a\",\"\",\"c\",\"d\",")},
    {INFO("\"a\",b\",\"c\",\"d\","), INFO("\"a\",\"b\",\"c\",\"d\",")},
    {INFO("\"a\",\"b\",\"c\",d\","), INFO("\"a\",\"b\",\"c\",\"d\",")},
    /* A row that repeats is meant if the faces need it, and pasted if a list does not. */
    {ROWS("3", "1;0;0;,\n", "3"), ROWS("4", "1;0;0;,\n", "3")},
    {IN_MESH("3; 0;0;0;, 1;0;0;, 0;1;0;; 2;\n3;0,1,2;,\n3;0,1,2;,\n3;1,2,0;; " TWO_ENTRIES),
     IN_MESH("3; 0;0;0;, 1;0;0;, 0;1;0;; 2;\n3;0,1,2;,\n3;1,2,0;; " TWO_ENTRIES)},
    {IN_MESH(TWO_FACES "MeshMaterialList { 1; 2; 0,1; " MATERIAL MATERIAL "}"),
     IN_MESH(TWO_FACES "MeshMaterialList { 2; 2; 0,1; " MATERIAL MATERIAL "}")},
    /* Counts. */
    {IN_MESH("30; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; "), IN_MESH(TRIANGLE)},
    {IN_MESH("-1; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; "), IN_MESH(TRIANGLE)},
    {IN_MESH("0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; "), IN_MESH(TRIANGLE)},
    {IN_MESH("3; 0;0;0;, 1;0;0;, 0;1;0;; 2; 4;0,1,2;, 3;1,2,0;; "), IN_MESH(TWO_FACES)},
    {CURVE("40, 1,5, 2,6,"), CURVE("2, 1,5, 2,6,")},
    {SKIN("7", ""), SKIN("0", "")},
    {XSI_MESH("0,0,1", XSI_FACE("XSI_PolygonList", "9")),
     XSI_MESH("0,0,1", XSI_FACE("XSI_PolygonList", "3"))},
    {XSI_MESH("0,0,1", XSI_FACE("XSI_TriangleStripList", "9")),
     XSI_MESH("0,0,1", XSI_FACE("XSI_TriangleStripList", "3"))},
    /* Material lists. */
    {IN_MESH(TWO_FACES "MeshMaterialList { 1; 1; 0; " MATERIAL "}"),
     IN_MESH(TWO_FACES "MeshMaterialList { 1; 2; 0, 0; " MATERIAL "}")},
    {IN_MESH(TWO_FACES "MeshMaterialList { 1; 0; " MATERIAL "}"),
     IN_MESH(TWO_FACES "MeshMaterialList { 1; 2; 0, 0; " MATERIAL "}")},
    {IN_MESH(TRIANGLE "MeshMaterialList { 1; 3; 0,0,0; " MATERIAL "}"),
     IN_MESH(TRIANGLE "MeshMaterialList { 1; 1; 0; " MATERIAL "}")},
    {IN_MESH("0; 0; MeshMaterialList { 1; 1; 0; " MATERIAL "}"),
     IN_MESH("0; 0; MeshMaterialList { 1; 0; " MATERIAL "}")},
    /* Keys. */
    {TRACK("2; 1; 1;4;1,0,0,0;;;"), TRACK("0; 1; 1;4;1,0,0,0;;;")},
    {TRACK("2; 2; 1;4;1,0,0,0;;, 1;3;5,6,7;;;"),
     TRACKS("SI_AnimationKey { 0; 1; 1;4;1,0,0,0;;; } SI_AnimationKey { 2; 1; 1;3;5,6,7;;; }")},
    {TRACK("2, 2, 1,3,5,6,7, 1,4,1,0,0,0,"),
     TRACKS("SI_AnimationKey { 2, 1, 1,3,5,6,7, } SI_AnimationKey { 0, 1, 1,4,1,0,0,0, }")},
    {TRACK("2; 4; 1;3;1,1,1;;, 5;3;2,2,2;;, 1;3;1,1,1;;, 5;3;2,2,2;;;"),
     TRACK("2; 2; 1;3;1,1,1;;, 5;3;2,2,2;;;")},
    {TRACK("2; 2; 5;3;2,2,2;;, 1;3;1,1,1;;;"), TRACK("2; 2; 1;3;1,1,1;;, 5;3;2,2,2;;;")},
    {CURVE("2, 2,6, 1,5,"), CURVE("2, 1,5, 2,6,")},
};

static const repair_case lossy_repairs[] = {
    {OLD "Frame a {\n\tFrame b {\n\t\tFrame c {\n\t\t}\n",
     OLD "Frame a {\n\tFrame b {\n\t\tFrame c {\n\t\t}\n\t}\n}\n"},
    {ROWS("3", "1;0;0;,\n", "2"), ROWS("3", "", "2")},
    {IN_MESH(TWO_FACES "MeshMaterialList { 1; 2; 0,0;\n" MATERIAL "\n" MATERIAL "\n}"),
     IN_MESH(TWO_FACES "MeshMaterialList { 1; 2; 0,0;\n" MATERIAL "\n}")},
    {OLD "Frame frm-Leg {} AnimationSet { Animation { {frm-leg} } }",
     OLD "Frame frm-Leg {} AnimationSet { Animation { {frm-Leg} } }"},
    {OLD "/* remark */\nSI_Angle { 0; }", OLD "SI_Angle { 0; }"},
    {CURVE("2, 1,5, 1,6,"), CURVE("1, 1,6,")},
    {IN_MESH(TRIANGLE "MeshMaterialList { 2; 2; 1,0; " MATERIAL MATERIAL "}"),
     IN_MESH(TRIANGLE "MeshMaterialList { 2; 1; 1; " MATERIAL MATERIAL "}")},
    {IN_MESH(TRIANGLE "SI_MeshTextureCoords { 1; 0;0;; 2; 4;3;0,0,0;, 0;3;0,0,0;; }"),
     IN_MESH(TRIANGLE "SI_MeshTextureCoords { 1; 0;0;; 1; 0;3;0,0,0;; }")},
    {IN_MESH(TRIANGLE "SI_MeshTextureCoords { 1; 0;0;; 1; 0;4;0,0,0,0;; }"), IN_MESH(TRIANGLE)},
    {OLD "AnimationSet {\n\tAnimation { {gone} SI_AnimationKey { 2; 0; } }\n}\n",
     OLD "AnimationSet {\n}\n"},
    {SKIN("1", "SI_Envelope { \"f\"; \"gone\"; 0; }"), SKIN("0", "")},
    {SKIN("1", "SI_Envelope { \"f\"; \"b\"; 1; 7;100;; }"),
     SKIN("1", "SI_Envelope { \"f\"; \"b\"; 0; }")},
    {SKIN(
         "2",
         "SI_Envelope { \"f\"; \"b\"; 2; 0;30;, 1;100;; } SI_Envelope { \"f\"; \"f\"; 1; 0;10;; }"),
     SKIN("2", "SI_Envelope { \"f\"; \"b\"; 2; 0;75.000000;, 1;100;; } SI_Envelope { \"f\"; \"f\"; "
               "1; 0;25.000000;; }")},
    /* Normals. */
    {NORMALS("0;0;2"), NORMALS("0;0;1.000000")},
    {NORMALS("0;0;0"), NORMALS("0;0;1.000000")},
    {NORMALS("0;0;-1"), NORMALS("0;0;1.000000")},
    {NORMALS("0;-1;0"), NORMALS("0;0.000000;1.000000")},
    {NORMALS("0;1;0"), NORMALS("0;0.000000;1.000000")},
    {XSI_MESH("0,nan,0", XSI_FACE("XSI_PolygonList", "3")),
     XSI_MESH("0,0.000000,1.000000", XSI_FACE("XSI_PolygonList", "3"))},
    {XSI_MESH("0,nan,0", ""), XSI_MESH("0,1.000000,0", "")},
    /* Files that were cut off. */
    {OLD "Frame f {\n\tMesh m {\n\t\t3; 0;0;0;, 1;0", OLD "Frame f {\n}\n"},
    {OLD "Frame f {\n\tMesh m {\n\t\t" TRIANGLE,
     OLD "Frame f {\n\tMesh m {\n\t\t3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;\n\t}\n}\n"},
    {OLD "Frame f {\n\tFrame g {\n\t}\n\tFra", OLD "Frame f {\n\tFrame g {\n\t}\n}\n"},
    {OLD "SI_Angle { 0", "xsi 0101txt 0032\n"},
    {OLD "Frame f {\nMesh m {\n0; 0;\nMeshMaterialList { 1; 0; SI_Material { 1;1;",
     OLD "Frame f {\nMesh m {\n0; 0;\n}\n}\n"},
    {NEW "SI_Model MDL-m {\nSI_Mesh {\nSI_Shape { 1, \"ORD", NEW "SI_Model MDL-m {\n}\n"},
};

/* More than one repair is sensible, or none is. */
static const char *const beyond_repair[] = {
    /* A deleted row; a pasted one that could be either of two; a lost opening line. */
    ROWS("4", "", "3"),
    ROWS("6", "0;0;1;,\n0;0;1;,\n1;1;1;,\n1;1;1;,\n", "2"),
    OLD "Frame a {\n\tMesh m {\n\t\t" TRIANGLE "\n\t\t\t1; 0;0;1;;\n\t\t}\n\t}\n}\n",
    TRACK("2; 1; 1;4;5,6,7,8;;;"),
    TRACK("0; 1; 1;3;1,0,0;;;"),
    TRACK("2; 3; 1;3;1,0,0;;, 2;4;1,0,0,0;;, 3;3;1,0,0;;;"),
    IN_MESH("3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,9;; "),
    IN_MESH("3; 0;0;nan;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; "),
    IN_MESH(TWO_FACES "MeshMaterialList { 2; 1; 0; " MATERIAL MATERIAL "}"),
    NEW "SI_MaterialLibrary { 1, XSI_Material m { 1, \"surface\", \"gone\", } }",
};

static dotxsi_repair *repair_of(const char *text, bool lossy)
{
    dotxsi_repair *repair = NULL;

    assert_int_equal(dotxsi_fix(text, strlen(text), NULL, lossy, &repair), DOTXSI_OK);
    return repair;
}

static void assert_repaired(const char *before, bool lossy, const char *after)
{
    dotxsi_repair *repair = repair_of(before, lossy);

    if (repair->size != strlen(after) || memcmp(repair->text, after, repair->size) != 0)
        fail_msg("%s\nbecame\n%.*s\nand not\n%s", before, (int)repair->size, repair->text, after);
    assert_int_equal(repair->change_count > 0, before != after);
    assert_true(before == after || dotxsi_doc_verdict(repair->doc) == DOTXSI_VALID);
    dotxsi_repair_free(repair);
}

/* What a mere check says of the first fault that it can mend. */
static dotxsi_mendable promised(const char *text)
{
    dotxsi_mendable mendable = DOTXSI_NOT_MENDABLE;
    dotxsi_doc *doc = NULL;

    assert_int_equal(dotxsi_parse(text, strlen(text), &(dotxsi_options){.check_only = true}, &doc),
                     DOTXSI_OK);
    for (size_t i = 0; i < dotxsi_doc_diagnostic_count(doc) && !mendable; i++)
        mendable = dotxsi_doc_diagnostic(doc, i)->mendable;
    dotxsi_doc_free(doc);
    return mendable;
}

static void lossless_repairs_are_promised_and_made(void **state)
{
    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(lossless_repairs); i++) {
        assert_repaired(lossless_repairs[i].before, false, lossless_repairs[i].after);
        assert_repaired(lossless_repairs[i].after, true, lossless_repairs[i].after);
        assert_int_equal(promised(lossless_repairs[i].before), DOTXSI_MENDABLE);
    }
}

static void lossy_repairs_are_made_only_when_asked_for(void **state)
{
    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(lossy_repairs); i++) {
        assert_repaired(lossy_repairs[i].before, true, lossy_repairs[i].after);
        assert_repaired(lossy_repairs[i].before, false, lossy_repairs[i].before);
        assert_int_equal(promised(lossy_repairs[i].before), DOTXSI_MENDABLE_LOSSY);
    }
}

static void the_rest_is_left_alone(void **state)
{
    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(beyond_repair); i++) {
        assert_repaired(beyond_repair[i], true, beyond_repair[i]);
        assert_int_equal(promised(beyond_repair[i]), DOTXSI_NOT_MENDABLE);
    }
}

static const char several_rounds[] =
    OLD "template T {\nFLOAT a;\n}\nFrame f {\nAnimationSet {\nAnimation { {f}\n"
        "SI_AnimationKey { 2; 9;\n1;3;1,1,1;;,\n1;3;1,1,1;;;\n}\n}\n}\n";

static void changes_have_the_lines_of_the_input(void **state)
{
    static const struct {
        size_t line;
        const char *code;
    } expected[] = {{2, "directx-declaration"},
                    {6, "missing-brace"},
                    {8, "count-mismatch"},
                    {10, "unsorted-keys"}};
    dotxsi_repair *repair = repair_of(several_rounds, false);

    (void)state;
    assert_int_equal(repair->change_count, DOTXSI_COUNT_OF(expected));
    for (size_t i = 0; i < DOTXSI_COUNT_OF(expected); i++) {
        assert_string_equal(repair->changes[i].rule->code, expected[i].code);
        assert_int_equal(repair->changes[i].line, expected[i].line);
    }
    dotxsi_repair_free(repair);
    dotxsi_repair_free(NULL);
}

static dotxsi_status fix_with(const dotxsi_allocator *allocator, void *text)
{
    dotxsi_repair *repair = NULL;
    dotxsi_status status =
        dotxsi_fix(text, strlen(text), &(dotxsi_options){.allocator = allocator}, true, &repair);

    assert_int_equal(repair != NULL, status == DOTXSI_OK);
    dotxsi_repair_free(repair);
    return status;
}

static void every_allocation_can_fail(void **state)
{
    (void)state;
    sweep_allocation_failures(fix_with, (void *)several_rounds);
    for (size_t i = 0; i < DOTXSI_COUNT_OF(lossy_repairs); i++)
        sweep_allocation_failures(fix_with, (void *)lossy_repairs[i].before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lossless_repairs_are_promised_and_made),
        cmocka_unit_test(lossy_repairs_are_made_only_when_asked_for),
        cmocka_unit_test(the_rest_is_left_alone),
        cmocka_unit_test(changes_have_the_lines_of_the_input),
        cmocka_unit_test(every_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
