/* Each demand of each game, on the smallest file that breaks it. */
#include "support/unit.h"

#include <dotxsi/dotxsi.h>

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define OLD "xsi 0101txt 0032\n"
#define V3 "xsi 0300txt 0032\nSI_Scene { \"FRAMES\", 1, 9, 20, }\n"
#define MATRIX(scale, x)                                                                           \
    "FrameTransformMatrix { " scale ",0,0,0, 0," scale ",0,0, 0,0," scale ",0, " x ",0,0,1;; } "
#define FRAME(name, body) "Frame frm-" name " { " MATRIX("1", "0") body "} "
#define MATERIAL(body) "SI_Material { 1;1;1;1;; 1; 1;1;1;; 0;0;0;; 2; 0;0;0;; " body "} "
#define LIST(body) "MeshMaterialList { 1; 1; 0; " MATERIAL(body) "} "
#define TRIANGLE "3; 0;0;0;, 3;0;0;, 0;1;0;; 1; 3;0,1,2;; "
#define NORMALS "SI_MeshNormals { 3; 0;0;1;, 0;0;1;, 0;0;1;; 1; 0;3;0,1,2;; } "
#define UVS "SI_MeshTextureCoords { 1; 0;0;; 1; 0;3;0,0,0;; } "
#define MESH_WITH(material)                                                                        \
    "Mesh m { " TRIANGLE LIST(material)                                                            \
    NORMALS UVS "} "
#define MESH MESH_WITH("")
#define MODEL(children) OLD FRAME("root", MESH children)
#define TEXTURE(path) "TextureFilename { \"" path "\"; } "
#define KEYS(frame, body) "Animation a { {frm-" frame "} SI_AnimationKey { " body " } } "
#define ANIMATED(body) MODEL(FRAME("a", FRAME("b", ""))) "AnimationSet { " body "}"
#define WEIGHTS(bone, body) "SI_Envelope { \"frm-root\"; \"frm-" bone "\"; " body " } "
#define FULL "3; 0;100;, 1;100;, 2;100;;"
#define TEN "abcdefghij"
#define LONG TEN TEN TEN TEN TEN TEN TEN

/* In a text, `<N:part>` stands for the part N times over, with each `@` as the turn's number. */
typedef struct demand_case {
    const char *text;
    const char *codes; /* the profile's, in file order */
} demand_case;

static const demand_case battlezone2_cases[] = {
    {MODEL(FRAME("door__2h_1", "") FRAME("hp_gun", MESH)), ""},
    {V3, "bz2-version"},
    {OLD, "bz2-root"},
    {MODEL("") FRAME("second", ""), "bz2-root"},
    {OLD FRAME("root", ""), "bz2-no-geometry"},
    {OLD "Frame r { " MATRIX("1", "5") MESH "}", "bz2-root-transform"},
    {ANIMATED(KEYS("root", "2; 1; 1;3;0,0,0;;;")), "bz2-root-transform"},
    {MODEL("Frame frm-a { " MATRIX("2", "0") "} Frame frm-hp_a { " MATRIX("2", "0") "}"),
     "bz2-scale"},
    {MODEL("Frame frm-a { } Frame { " MATRIX("1", "0") "}"), "bz2-frame-layout bz2-frame-layout"},
    {OLD FRAME("root", FRAME("a", "") MESH), "bz2-frame-layout"},
    {MODEL(MESH), "bz2-frame-layout"},
    {OLD "AnimationSet { } " FRAME("root", MESH), "bz2-block-order"},
    {MODEL("Frame a { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1; } }"),
     "bz2-separators"},
    {MODEL("Frame a { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;, } } // fine\n"),
     ""},
    {"// a\n" MODEL(
         "Frame a { FrameTransformMatrix { 1,0,0,0, // x\n 0,1,0,0, 0,0,1,0, 0,0,0,1;; } }"),
     "bz2-separators"},
    {OLD FRAME("root", "Mesh m { 4; 0;0;0;, 2;1;0;, 4;0;0;, 2;4;0;; 2; 4;0,1,2,3;, 4;1,2,3,0;; }"),
     "bz2-concave-face bz2-material-list bz2-normals"},
    {OLD FRAME("root", "Mesh m { 257; <256:@;0;0;,>0;0;0;; 1; 257;<256:@,>256;; " LIST("") "}"),
     "bz2-large-face bz2-normals"},
    {OLD FRAME(
         "root",
         "Mesh m { " TRIANGLE LIST(
             "") "SI_MeshNormals { 1; 0;0;1;; 1; 0;3;0,0,0;; } SI_MeshVertexColors { 0; 0; } }"),
     "bz2-normals bz2-face-order"},
    {MODEL("<64:" FRAME("f@", "") ">"), "bz2-size"},
    {ANIMATED(KEYS("a", "3; 1; 1;3;0,0,0;;;") KEYS("b", "3; 1; 1;3;0,0,0;;;")), "bz2-keys"},
    {ANIMATED(KEYS("a", "2; 513; <512:@;3;0,0,0;;,>512;3;0,0,0;;;")), "bz2-keys"},
    {MODEL("<16:" FRAME("b@", "") ">") "SI_EnvelopeList { 16; <16:" WEIGHTS("b@",
                                                                            "1; 0;6.25;;") "> }",
     "bz2-weights-overrun bz2-weights-dropped"},
    {MODEL(FRAME(LONG, MESH_WITH(TEXTURE("<26:" TEN ">")))), "bz2-long-name bz2-long-name"},
    {MODEL(FRAME("wheel__left", "")), "bz2-name-flags"},
    {MODEL(FRAME("hp-gun", "")), "bz2-hardpoint"},
    {MODEL(FRAME("hp_hull", "Mesh m { 3; 0;0;0;, 1;0;0;, 0;1;0;; 101; <100:3;0,1,2;,>3;0,1,2;; }")),
     "bz2-normals bz2-hardpoint bz2-material-list bz2-normals"},
    {MODEL(FRAME("a", MESH_WITH(TEXTURE("red/hull") TEXTURE("blue\\HULL.pic")))),
     "bz2-texture-name"},
    {MODEL(FRAME("a", MESH_WITH(TEXTURE("a") TEXTURE("a")
                                    TEXTURE("x/a") "SI_ElementUserData_SHADER { \"s\"; }"))),
     "bz2-material-child bz2-material-child"},
};

#define CHARACTER(body)                                                                            \
    OLD FRAME("model_root", FRAME("mesh_root", "") FRAME("skeleton_root", body) FRAME("root", MESH))
#define NEW_MESH(name, lists)                                                                      \
    "SI_Model MDL-" name                                                                           \
    " { SI_Mesh { SI_Shape { 2, \"ORDERED\", 4, \"POSITION\", 0,0,0, 1,0,0, 1,1,0, 0,1,0, "        \
    "1, \"TEX_COORD_UV\", 0,0, } " lists " } } "
#define FACE(material) "SI_TriangleList { 1, \"TEX_COORD_UV\", \"" material "\", 0,1,2, 0,0,0, } "

static const demand_case jedi_academy_cases[] = {
    {CHARACTER(FRAME("face", "Frame frm-lip { " MATRIX(
                                 "1.087", "0") "}")) "SI_EnvelopeList { 1; " WEIGHTS("face",
                                                                                     FULL) "}",
     ""},
    {V3 NEW_MESH("a", FACE("m")), ""},
    {"xsi 0200txt 0032 SI_Model MDL-a { }", "ja-version"},
    {"xsi 0350txt 0032 SI_Model MDL-a { }", "ja-later-version"},
    {"xsi 0300txt 0032 SI_Model MDL-a { }", "ja-scene"},
    {"xsi 0300txt 0032 <1024: >SI_Scene { \"FRAMES\", 1, 9, 20, } SI_Model MDL-a { }", "ja-scene"},
    {"xsi 0300txt 0032 SI_Scene { \"SECONDS\", 1, 9, 20, } SI_Model MDL-a { }", "ja-scene"},
    {"xsi 0300txt 0032 SI_Scene { \"FRAMES\", 1, 9, 29.97, } SI_Model MDL-a { }", "ja-scene"},
    {"xsi 0300txt 0032 SI_Scene { \"FRAMES\", -0.5, 9.5, 20, } SI_Model MDL-a { }", "ja-scene"},
    {MODEL("") FRAME("second", ""), "ja-root"},
    {MODEL(FRAME("a", "")) "SI_EnvelopeList { 1; " WEIGHTS("a", "2; 0;100;, 1;0.05;;") "}",
     "ja-root-names ja-unweighted ja-tiny-weight"},
    {MODEL("Frame frm-mesh_root { " MATRIX("1", "5") "}"), "ja-root-transform"},
    {V3 NEW_MESH("a", "SI_PolygonList { 1, \"TEX_COORD_UV\", \"m\", 4, 4, 0,1,2,3, 0,0,0,0, }"),
     "ja-polygons"},
    {V3 NEW_MESH("a", FACE("m") FACE("n")), "ja-surface"},
    {OLD FRAME("root", "Mesh m { " TRIANGLE "}"), "ja-surface"},
    {V3 NEW_MESH("a", "<2001:" FACE("m") ">"), "ja-triangle-limit"},
    {CHARACTER("<33:" FRAME("b@", "") ">") "SI_EnvelopeList { 33; <33:" WEIGHTS("b@", FULL) "> }",
     "ja-bone-limit ja-weight-limit"},
    {CHARACTER(FRAME(LONG, "") FRAME("Arm", "") FRAME("arm", "")), "ja-long-name ja-bone-names"},
    {CHARACTER("<513:" FRAME("b@", "") ">"), "ja-skeleton-size"},
    {MODEL("Frame frm-a { " MATRIX("2", "0") "}"), "ja-scale"},
    {ANIMATED(KEYS("a", "1; 1; 1;3;1,0.5,1;;;")), "ja-scale ja-old-keys"},
    {CHARACTER(FRAME("a", "")) "AnimationSet { " KEYS("a",
                                                      "2; 2; 1;3;0,0,0;;, 2;3;0,-512,0;;;") "}",
     "ja-translation"},
    {MODEL(FRAME("bolt_a", "Mesh m { " TRIANGLE "}")), ""},
    {V3 "SI_Model MDL-r { " NEW_MESH("bolt_a", FACE("m"))
         NEW_MESH("bolt_b", FACE("m") FACE("m")) "}",
     "ja-tag ja-tag"},
    {MODEL(FRAME("cap_off", MESH) FRAME("cap_001", MESH) FRAME("root_1", MESH) FRAME("arm_2", MESH)
               FRAME("a_", MESH)),
     "ja-name-suffix ja-name-suffix ja-detail-level"},
    {MODEL(FRAME("a", MESH_WITH("SI_ElementUserData_SHADER { \"C:\\base\\a\"; }"))),
     "ja-shader-path"},
    {V3 "SI_Model MDL-a { XSI_CustomPSet p { \"NODE\", 2, \"n\", \"Integer\", 1, \"Shader\", "
        "\"Text\", \"" LONG "\", } }",
     "ja-long-name"},
    {MODEL("Frame frm-a { } Frame { } frame b { }") "AnimationSet s { Animation { {frm-a} } }",
     "ja-old-layout ja-old-layout ja-old-layout ja-old-layout ja-old-layout"},
    {ANIMATED(KEYS("a", "0; 1; 1;4;1,0,0,0;;;") KEYS("b", "0; 1; 1;4;1,0,0,0;;;")),
     "ja-old-rotation"},
    {ANIMATED(KEYS("a", "3; 1; 1;3;0,0,0;;;")) "SI_Angle { 1; }", "ja-old-rotation"},
    {ANIMATED(KEYS("a", "2; 2; 1;3;0,0,0;;, 1001;3;0,0,0;;;")), "ja-old-limit ja-old-keys"},
    {ANIMATED(KEYS("b", "2; 1; 1;3;0,0,0;;;") KEYS("a", "2; 1; 1;3;0,0,0;;;")), "ja-old-keys"},
    {MODEL("<5000:" FRAME("f@", "") ">" FRAME(LONG LONG, "")), "ja-old-limit ja-old-limit"},
};

static void expand(dotxsi_text *text, const char *pattern)
{
    for (const char *open; (open = strchr(pattern, '<')); pattern = strchr(open, '>') + 1) {
        char *part;
        unsigned long times = strtoul(open + 1, &part, 10);
        dotxsi_text_add(text, pattern, (size_t)(open - pattern));
        for (unsigned long turn = 0; turn < times; turn++) {
            for (const char *at = part + 1; *at != '>'; at++) {
                if (*at == '@')
                    dotxsi_text_format(text, "%lu", turn);
                else
                    dotxsi_text_add(text, at, 1);
            }
        }
    }
    dotxsi_text_add_string(text, pattern);
}

/* The profile's codes, or with `messages` what they say. */
static void assert_findings(const char *game, const char *pattern, const char *file_name,
                            bool messages, const char *expected)
{
    dotxsi_heap heap = dotxsi_heap_make(NULL);
    dotxsi_text text = {.heap = &heap}, found = {.heap = &heap};
    dotxsi_doc *doc = NULL;

    expand(&text, pattern);
    dotxsi_options options = {.max_diagnostics = 10000};
    assert_int_equal(dotxsi_parse(text.items, text.count, &options, &doc), DOTXSI_OK);
    if (dotxsi_doc_verdict(doc) != DOTXSI_VALID)
        fail_msg("%s\nis not valid: %s", pattern, dotxsi_doc_diagnostic(doc, 0)->message);
    assert_int_equal(dotxsi_profile_check(dotxsi_profile_find(game), doc, text.items, text.count,
                                          file_name, NULL),
                     DOTXSI_OK);
    dotxsi_text_add_string(&found, "");
    for (size_t i = 0; i < dotxsi_doc_diagnostic_count(doc); i++) {
        const dotxsi_diagnostic *diagnostic = dotxsi_doc_diagnostic(doc, i);
        if (!dotxsi_rule_find(diagnostic->rule->code))
            dotxsi_text_format(&found, "%s%s", found.count ? " " : "",
                               messages ? diagnostic->message : diagnostic->rule->code);
    }
    if (strcmp(found.items, expected) != 0)
        fail_msg("%s\ngave '%s'\nand not '%s'", pattern, found.items, expected);
    dotxsi_doc_free(doc);
    dotxsi_heap_release(&heap);
}

static void battlezone2_demands(void **state)
{
    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(battlezone2_cases); i++)
        assert_findings("battlezone2", battlezone2_cases[i].text, NULL, false,
                        battlezone2_cases[i].codes);
    assert_findings("battlezone2", MODEL(""), "elevenchars.xsi", false, "");
    assert_findings("battlezone2", MODEL(""), "twelve_chars.xsi", false, "bz2-file-name");
}

static void jedi_academy_demands(void **state)
{
    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(jedi_academy_cases); i++)
        assert_findings("jedi-academy", jedi_academy_cases[i].text, NULL, false,
                        jedi_academy_cases[i].codes);
}

/* Three positions, each with its own UV in every triangle. */
#define SEAMS(count)                                                                               \
    V3 "SI_Model MDL-hull { SI_Mesh { SI_Shape { 2, \"ORDERED\", 3, \"POSITION\", 0,0,0, 1,0,0, "  \
       "0,1,0, " count ", \"TEX_COORD_UV\", <" count ":0,@,> } SI_TriangleList { " count           \
       ", \"TEX_COORD_UV\", \"m\", <" count ":0,1,2,> <" count ":@,@,@,> } } }"

static void vertices_are_counted_after_splitting_at_seams(void **state)
{
    (void)state;
    assert_findings("jedi-academy", SEAMS("166"), NULL, false, "");
    assert_findings("jedi-academy", SEAMS("333"), NULL, false, "ja-no-stencil-shadow");
    assert_findings("jedi-academy", SEAMS("334"), NULL, true,
                    "hull has 1,002 vertices after splitting at UV seams, where 1,000 are allowed");
}

static dotxsi_status check_both(const dotxsi_allocator *allocator, void *text)
{
    dotxsi_options options = {.allocator = allocator};
    dotxsi_doc *doc = NULL;
    dotxsi_status status = dotxsi_parse(text, strlen(text), &options, &doc);

    for (size_t i = 0; status == DOTXSI_OK && dotxsi_profile_at(i); i++)
        status = dotxsi_profile_check(dotxsi_profile_at(i), doc, text, strlen(text), "", &options);
    dotxsi_doc_free(doc);
    return status;
}

static void every_allocation_can_fail(void **state)
{
    (void)state;
    sweep_allocation_failures(check_both,
                              MODEL(FRAME("a__x", MESH_WITH(TEXTURE("a")))) FRAME("b", ""));
    sweep_allocation_failures(check_both, "xsi 0360bin 0032");
    assert_null(dotxsi_profile_find("quake"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(battlezone2_demands),
        cmocka_unit_test(jedi_academy_demands),
        cmocka_unit_test(vertices_are_counted_after_splitting_at_seams),
        cmocka_unit_test(every_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
