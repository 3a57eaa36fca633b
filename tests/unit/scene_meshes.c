/* Attribute lists, the mesh view, shape keys and skins. */
#include "support/scenes.h"

#include <math.h>

/* A digit for the index at each corner, or a dash for none. */
static void assert_indices(const dotxsi_mesh *mesh, const dotxsi_attribute *attribute,
                           const char *expected)
{
    char found[64] = "";

    assert_true(mesh->corner_count < sizeof found);
    for (size_t i = 0; i < mesh->corner_count; i++) {
        size_t index = dotxsi_corner_index(attribute, i);
        found[i] = (char)(index == DOTXSI_NO_INDEX ? '-' : '0' + index);
    }
    assert_string_equal(found, expected);
}

static void one_view_serves_all_three_generations(void **state)
{
    static const struct {
        int version;
        const char *text;
    } files[] = {
        {101, "Frame frm-m {"
              "  Mesh m { 4; 0;0;0;, 1;0;0;, 1;1;0;, 0;1;0;; 2; 3;0,1,2;, 3;0,2,3;;"
              "    SI_MeshNormals { 1; 0;0;1;; 2; 0;3;0,0,0;, 1;3;0,0,0;; }"
              "    SI_MeshTextureCoords { 2; 0;0;, .5;1;; 2; 0;3;0,1,0;, 1;3;1,1,0;; }"
              "    SI_MeshVertexColors { 1; 1;0;0;1;; 2; 0;3;0,0,0;, 1;3;0,0,0;; } } }"},
        {350, "SI_Model MDL-m {"
              "  SI_Mesh {"
              "    SI_Shape SHP-m-ORG {"
              "      4, 'ORDERED', 4, 'POSITION',0,0,0, 1,0,0, 1,1,0, 0,1,0,1,"
              "      'NORMAL', 0,0,1, 1, 'COLOR', 1,0,0,1, 2, 'TEX_COORD_UV0',"
              "      'front', 0,0, .5,1, }"
              "    SI_TriangleList {"
              "      1, 'NORMAL|COLOR|TEX_COORD_UV0', '', 0,1,2, 0,0,0, 0,0,0, 0,1,0, }"
              "    SI_PolygonList {"
              "      1, 'NORMAL|COLOR|TEX_COORD_UV0', '', 3, 3, 0,2,3, 0,0,0, 0,0,0,"
              "      1,1,0, } } }"},
        {600, "SI_Model MDL-m {"
              "  XSI_Mesh MSH-m {"
              "    XSI_Shape SHP-m { 'ORDERED',"
              "      XSI_SubComponentAttributeList p {"
              "        'POSITION', 'FLOAT3', 4,0,0,0, 1,0,0, 1,1,0, 0,1,0, }"
              "      XSI_SubComponentAttributeList n { 'NORMAL', 'FLOAT3', 1, 0,0,1, }"
              "      XSI_SubComponentAttributeList c { 'COLOR', 'FLOAT4', 1, 1,0,0,1, }"
              "      XSI_SubComponentAttributeList t {"
              "        'TEXCOORD', 'FLOAT2', 2, 0,0, .5,1, } }"
              "    XSI_VertexList { 1, 'p', 4, 3,2,1,0, }"
              "    XSI_TriangleList {"
              "      3, 't', 'n', 'c', '', 1, 3,0,0,0, 2,1,0,0, 1,0,0,0, }"
              "    XSI_PolygonList {"
              "      3, 'n', 'c', 't', '', 3, 1, 3, 3,0,0,1, 1,0,0,1, 0,0,0,0, } } }"},
    };

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(files); i++) {
        const dotxsi_scene *scene = valid_scene(files[i].version, files[i].text);
        const dotxsi_mesh *mesh = scene->nodes->mesh;
        assert_true(scene->mesh_count == 1 && scene->attribute_count == 4 && mesh->face_count == 2);
        assert_string_equal(mesh->name, "m");
        assert_true(mesh->faces[1].first_corner == 3 && !mesh->faces[1].material);
        assert_indices(mesh, mesh->positions, "012023");
        assert_indices(mesh, mesh->uvs, "010110");
        assert_string_equal(mesh->uvs->semantic_name, "TEXCOORD");
        assert_numbers(dotxsi_corner_value(mesh->positions, 5), 0, 1, 0);
        assert_numbers(dotxsi_corner_value(mesh->normals, 5), 0, 0, 1);
        assert_numbers(dotxsi_corner_value(mesh->colors, 5), 1, 0, 0, 1);
        assert_numbers(dotxsi_corner_value(mesh->uvs, 4), 0.5, 1);
    }
}

static void attributes_of_1_1_may_cover_some_faces_in_any_order(void **state)
{
    const dotxsi_mesh *mesh =
        valid_scene(101, "Frame frm-m {"
                         "  Mesh m { 4; 0;0;0;, 1;0;0;, 1;1;0;, 0;1;0;; 2; 3;0,1,2;, 3;0,2,3;;"
                         "    MeshMaterialList { 2; 2; 1,0;"
                         "      SI_Material { 0.25;0;0;1;; 9; 0;0;0;; 0;0;0;; 2; 0;0;0;; }"
                         "      SI_Material { 0.75;0;0;1;; 9; 0;0;0;; 0;0;0;; 2; 0;0;0;; } }"
                         "    SI_MeshNormals { 2; 0;0;1;, 0;0;1;; 2; 1;3;1,1,1;, 0;3;0,0,1;; }"
                         "    SI_MeshTextureCoords { 2; 0;0;, 1;1;; 1; 1;3;1,0,1;; } } }")
            ->meshes;

    (void)state;
    assert_indices(mesh, mesh->normals, "001111");
    assert_indices(mesh, mesh->uvs, "---101");
    assert_indices(mesh, mesh->colors, "------");
    assert_numbers(mesh->faces[0].material->diffuse, 0.75);
    assert_numbers(mesh->faces[1].material->diffuse, 0.25);
}

static void directx_attributes_go_by_vertex(void **state)
{
    const dotxsi_mesh *mesh =
        valid_scene(101, "Frame frm-m {"
                         "  Mesh m { 4; 0;0;0;, 1;0;0;, 1;1;0;, 0;1;0;; 2; 3;0,1,2;, 3;0,2,3;;"
                         "    MeshNormals { 2; 0;0;1;, 0;0;1;; 2; 3;0,0,1;, 3;1,1,0;; }"
                         "    MeshTextureCoords { 4; 0;0;, 1;0;, 1;1;, 0;1;; }"
                         "    MeshVertexColors { 2; 3; 1;0;0;1;, 0; 0;1;0;1;; } } }")
            ->meshes;

    (void)state;
    assert_indices(mesh, mesh->normals, "001110");
    assert_indices(mesh, mesh->uvs, "012023");
    assert_indices(mesh, mesh->colors, "1--1-0");
}

static void strips_become_triangles_that_face_one_way(void **state)
{
    const dotxsi_mesh *mesh =
        valid_scene(300, "SI_Model MDL-m {"
                         "  SI_Mesh {"
                         "    SI_Shape {"
                         "      2, 'ORDERED', 4, 'POSITION',0,0,0, 1,0,0, 1,1,0, 0,1,0,2,"
                         "      'NORMAL', 0,0,1, 0,0,1, }"
                         "    SI_TriStripList { 3, 'NORMAL', '',"
                         "      SI_TriStrip { 4, 0,1,3,2, 0,0,1,1, }"
                         "      SI_TriStrip { 2, 0,1, 0,0, }"
                         "      SI_TriStrip { 3, 1,2,3, 1,0,1, } } } }")
            ->meshes;

    (void)state;
    assert_indices(mesh, mesh->positions, "013312123");
    assert_indices(mesh, mesh->normals, "001101101");
    mesh = valid_scene(500, "SI_Model MDL-m {"
                            "  XSI_Mesh MSH-m {"
                            "    XSI_Shape { 'ORDERED',"
                            "      XSI_SubComponentAttributeList p {"
                            "        'POSITION', 'FLOAT3', 4,0,0,0, 1,0,0, 1,1,0, 0,1,0, } }"
                            "    XSI_VertexList { 1, 'p', 4, 0,1,2,3, }"
                            "    XSI_TriangleStripList { 0, '', 7, 2, 3, 1,2,3, 4, 0,1,3,2, } } }")
               ->meshes;
    assert_int_equal(mesh->face_count, 3);
    assert_indices(mesh, mesh->positions, "123013312");
}

static void each_list_may_name_other_attributes(void **state)
{
    const dotxsi_mesh *mesh =
        valid_scene(600, "SI_Model MDL-m {"
                         "  XSI_Mesh MSH-m {"
                         "    XSI_Shape { 'ORDERED',"
                         "      XSI_SubComponentAttributeList w {"
                         "        'WEIGHTMAP', 'FLOAT', 2, .1,.9, }"
                         "      XSI_SubComponentAttributeList p {"
                         "        'POSITION', 'FLOAT3', 4,0,0,0, 1,0,0, 1,1,0, 0,1,0, }"
                         "      XSI_SubComponentAttributeList idle { 'TEXCOORD', 'FLOAT2', 0, }"
                         "      XSI_SubComponentAttributeList thin { 'TEXCOORD', 'FLOAT', 1, 0, }"
                         "      XSI_SubComponentAttributeList t {"
                         "        'TEXCOORD', 'FLOAT2', 2, 0,0, 1,1, }"
                         "      XSI_SubComponentAttributeList h {"
                         "        'HEAT', 'FLOAT5', 1, 1,2,3,4,5, } }"
                         "    XSI_VertexList { 2, 'p', 'w', 4, 0,1, 1,0, 2,0, 3,1, }"
                         "    XSI_TriangleList { 1, 'thin', '', 1, 0,0, 1,0, 2,0, }"
                         "    XSI_TriangleList { 1, 't', '', 1, 0,1, 1,0, 2,1, }"
                         "    XSI_TriangleList { 1, 't', '', 0, }"
                         "    XSI_TriangleList { 1, 'h', '', 1, 0,0, 2,0, 3,0, }"
                         "    XSI_TriangleList { 2, 't', 'p', '', 1, 1,0,0, 2,0,0, 3,1,0, } } }")
            ->meshes;

    (void)state;
    assert_string_equal(mesh->uvs->name, "t");
    assert_indices(mesh, mesh->positions, "012012023123");
    assert_indices(mesh, mesh->uvs, "---101---001");
    assert_indices(mesh, &mesh->attributes[0], "100100101001");
    assert_indices(mesh, &mesh->attributes[2], "------------");
    assert_true(mesh->attributes[5].semantic == DOTXSI_SEMANTIC_OTHER &&
                mesh->attributes[5].width == 5);
    assert_string_equal(mesh->attributes[5].semantic_name, "HEAT");
}

static void faulty_parts_are_left_out(void **state)
{
    const dotxsi_scene *scene =
        scene_with_errors(2, 600,
                          "SI_Model MDL-m {"
                          "  XSI_Mesh MSH-m {"
                          "    XSI_Shape { 'ORDERED',"
                          "      XSI_SubComponentAttributeList p {"
                          "        'POSITION', 'FLOAT3', 4,0,0,0, 1,0,0, 1,1,0, 0,1,0, }"
                          "      XSI_SubComponentAttributeList n {"
                          "        'NORMAL', 'FLOAT3', 1, nan,0,1, } }"
                          "    XSI_VertexList { 1, 'p', 4, 0,1,2,3, }"
                          "    XSI_TriangleList { 0, '', 1, 0,1,9, }"
                          "    XSI_TriangleList { 1, 'n', '', 1, 0,0, 2,0, 3,0, } } }");

    (void)state;
    assert_true(scene->attribute_count == 1 && !scene->meshes->normals);
    assert_indices(scene->meshes, scene->meshes->positions, "023");
    scene =
        valid_scene(600, "SI_Model MDL-m {"
                         "  XSI_Mesh MSH-m {"
                         "    XSI_Shape { 'ORDERED',"
                         "      XSI_SubComponentAttributeList p { 'POSITION', 'FLOAT2', 1, 0,0, } }"
                         "    XSI_VertexList { 1, 'p', 1, 0, } } }");
    assert_true(scene->attribute_count == 1 && scene->mesh_count == 0 && !scene->nodes->mesh);
}

static void indices_that_the_rules_never_saw_are_checked(void **state)
{
    const dotxsi_mesh *mesh =
        scene_with_errors(1, 300,
                          "SI_Model MDL-m {"
                          "  SI_Mesh {"
                          "    SI_Shape {"
                          "      2, 'ORDERED', 4, 'POSITION',0,0,0, 1,0,0, 1,1,0, 0,1,0,1,"
                          "      'NORMAL', 0,0,1, }"
                          "    SI_TriangleList { 1, '', '', 0,1,4, }"
                          "    SI_TriangleList { 1, 'NORMAL', '', 1,2,3, 0,1,0, }")
            ->meshes;

    (void)state;
    assert_indices(mesh, mesh->positions, "123");
    assert_indices(mesh, mesh->normals, "0-0");
}

static void assert_corner_heights(const dotxsi_mesh *mesh, double frame, double second,
                                  double third)
{
    double values[12];

    dotxsi_mesh_values_at(mesh, mesh->positions, frame, values);
    assert_numbers(values, 0, 0, 0, 1, 0, second, 1, 1, third, 0, 1, 0);
}

static void replacements_and_offsets_give_one_form(void **state)
{
    static const char *const texts[] = {
        "SI_Model MDL-m {"
        "  SI_Mesh {"
        "    SI_Shape SHP-m-ORG {"
        "      1, 'ORDERED', 4, 'POSITION',0,0,0, 1,0,0, 1,1,0, 0,1,0, }"
        "    SI_ShapeAnimation { 'LINEAR', 2,"
        "      SI_Shape SHP-m-0 { 1, 'INDEXED', 1, 'POSITION', 1, 1,0,4, }"
        "      SI_Shape SHP-m-1 {"
        "        2, 'INDEXED', 3, 'POSITION', 2, 1,1,3, 1, 1,0,0, 2, 1,1,8, 0,"
        "        'NORMAL', } }"
        "    SI_FCurve { 'm', 'SHPANIM-1', 'LINEAR', 1,1,2, 10,0, 14,1, } } }",
        "SI_Model MDL-m {"
        "  XSI_Mesh MSH-m {"
        "    XSI_Shape { 'ORDERED',"
        "      XSI_SubComponentAttributeList p {"
        "        'POSITION', 'FLOAT3', 4,0,0,0, 1,0,0, 1,1,0, 0,1,0, } }"
        "    XSI_VertexList { 1, 'p', 4, 0,1,2,3, }"
        "    XSI_ShapeAnimation { 'LINEAR', 2,"
        "      SI_FCurve { 'm', 'any', 'LINEAR', 1,1,2, 10,0, 14,1, }"
        "      XSI_Shape SHP-m-0 { 'ORDERED',"
        "        XSI_SubComponentAttributeList a {"
        "          'POSITION', 'FLOAT3', 2, 0,0,0, 0,0,4, } }"
        "      XSI_Shape SHP-m-1 { 'INDEXED',"
        "        XSI_SubComponentAttributeList b {"
        "          'POSITION', 'FLOAT4', 2, 2, 0,0,8, 77, 1,1,1, }"
        "        XSI_SubComponentAttributeList c {"
        "          'POSITION', 'FLOAT4', 1, 0, 0,0,0, }"
        "        XSI_SubComponentAttributeList d {"
        "          'POSITION', 'FLOAT2', 1, 0, 5, } } } } }",
    };

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(texts); i++) {
        const dotxsi_scene *scene = valid_scene(600, texts[i]);
        const dotxsi_mesh *mesh = scene->meshes;
        assert_string_equal(mesh->shape_animation->shapes[1].name, i ? "b" : "m-1");
        assert_string_equal(mesh->shape_animation->curve->name, "m.shape");
        assert_corner_heights(mesh, 0, 4, 0);
        assert_corner_heights(mesh, 11, 3, 2);
        assert_corner_heights(mesh, 50, 0, 8);
    }
}

static void a_faulty_shape_keeps_its_number(void **state)
{
    const dotxsi_mesh *mesh =
        scene_with_errors(2, 300,
                          "SI_Model MDL-m {"
                          "  SI_Mesh {"
                          "    SI_Shape SHP-m-ORG {"
                          "      1, 'ORDERED', 4, 'POSITION',0,0,0, 1,0,0, 1,1,0, 0,1,0, }"
                          "    SI_ShapeAnimation { 'CONSTANT', 3,"
                          "      SI_Shape SHP-m-0 { 1, 'INDEXED', 1, 'POSITION', 9, 1,0,4, }"
                          "      SI_Shape SHP-m-1 { 1, 'INDEXED', 1, 'POSITION', 2, 1,1,8, }"
                          "      SI_FCurve { 'm', 'SHPANIM-1', 'LINEAR', 1,1,2, 0,-1, 3,2, } } } }")
            ->meshes;

    (void)state;
    assert_int_equal(mesh->shape_animation->shapes[0].attribute_count, 0);
    assert_corner_heights(mesh, 0, 0, 0);
    assert_corner_heights(mesh, 1.9, 0, 0);
    assert_corner_heights(mesh, 2, 0, 8);
    assert_corner_heights(mesh, 3, 0, 8);
    assert_true(dotxsi_shape_blend_at(mesh->shape_animation, NAN).shapes[1] < 2);
}

static void shapes_without_a_curve_do_not_show(void **state)
{
    const dotxsi_mesh *mesh =
        valid_scene(300, "SI_Model MDL-m {"
                         "  SI_Mesh {"
                         "    SI_Shape SHP-m-ORG {"
                         "      1, 'ORDERED', 4, 'POSITION',0,0,0, 1,0,0, 1,1,0, 0,1,0, }"
                         "    SI_ShapeAnimation { 'LINEAR', 1,"
                         "      SI_Shape SHP-m-0 { 1, 'INDEXED', 1, 'POSITION', 2, 1,1,8, } } } }")
            ->meshes;
    double values[12] = {0};

    (void)state;
    assert_true(dotxsi_shape_blend_at(mesh->shape_animation, 1).shapes[0] == DOTXSI_NO_INDEX);
    assert_corner_heights(mesh, 1, 0, 0);
    dotxsi_shape_apply(mesh->shape_animation->shapes, mesh->positions, 0.25, values);
    assert_numbers(&values[6], 0, 0, 2);
}

static void fragments_give_their_objects(void **state)
{
    dotxsi_doc *doc = NULL;
    const dotxsi_scene *scene = NULL;

    (void)state;
    assert_int_equal(dotxsi_parse_file(PROJECT_DIR "/tests/scenes/cube-and-cone.txt",
                                       &(dotxsi_options){.fragment = true}, &doc),
                     DOTXSI_OK);
    assert_int_equal(dotxsi_doc_diagnostic_total(doc, DOTXSI_ERROR), 1);
    assert_int_equal(dotxsi_doc_scene(doc, &scene), DOTXSI_OK);
    const dotxsi_attribute *lists = scene->attributes;
    assert_true(scene->attribute_count == 4 && scene->curve_count == 1 && scene->node_count == 0);
    assert_true(lists[0].semantic == DOTXSI_SEMANTIC_POSITION && lists[0].count == 8);
    assert_true(lists[1].semantic == DOTXSI_SEMANTIC_NORMAL && lists[1].count == 24);
    assert_numbers(&lists[0].values[18], -4, 4, 4, 4, 4, 4);
    assert_numbers(&lists[1].values[69], -0.57735, 0.57735, 0.57735);
    assert_int_equal(scene->shape_animations->shape_count, 2);
    for (size_t i = 0; i < 2; i++) {
        const dotxsi_attribute *key = scene->shape_animations->shapes[i].attributes;
        assert_true(key == &lists[2 + i] && key->count == 9 && key->width == 3);
        assert_true(key->elements[0] == 11 && key->elements[8] == 19);
        assert_numbers(&key->values[24], i ? -0.0246 : 0, 0.236488, i ? 0.475001 : 0.473934);
    }
    assert_int_equal(dotxsi_fcurve_describe(scene->curves->fcurve).interpolation,
                     DOTXSI_INTERPOLATION_LINEAR);
    assert_numbers(dotxsi_shape_blend_at(scene->shape_animations, 1.25).weights, 0.75, 0.25);
    dotxsi_doc_free(doc);
    assert_int_equal(valid_scene(0, "XSI_SubComponentAttributeList p {"
                                    "  'POSITION', 'FLOAT3', 4,0,0,0, 1,0,0, 1,1,0, 0,1,0, }")
                         ->attributes->count,
                     4);
    assert_non_null(valid_scene(0,
                                "XSI_Shape { 'INDEXED',"
                                "  XSI_SubComponentAttributeList k { 'POSITION', 'FLOAT4', 0, } }")
                        ->attributes->elements);
}

static void envelopes_gather_on_their_mesh(void **state)
{
    const dotxsi_scene *scene = scene_with_errors(
        2, 101,
        "Frame frm-a {"
        "  Mesh m { 4; 0;0;0;, 1;0;0;, 1;1;0;, 0;1;0;; 2; 3;0,1,2;, 3;0,2,3;; }"
        "  Frame frm-b {"
        "    Mesh m { 4; 0;0;0;, 1;0;0;, 1;1;0;, 0;1;0;; 2; 3;0,1,2;, 3;0,2,3;; } }"
        "  Frame frm-bone { } }"
        "SI_EnvelopeList { 5;"
        "  SI_Envelope { 'frm-a'; 'frm-bone'; 2; 0;100;, 3;40;; }"
        "  SI_Envelope { 'frm-b'; 'frm-bone'; 0; }"
        "  SI_Envelope { 'frm-a'; 'frm-gone'; 0; }"
        "  SI_Envelope { 'frm-b'; 'frm-a'; 1; 4;100;; }"
        "  SI_Envelope { 'frm-a'; 'frm-b'; 1; 3;60;; } }");
    const dotxsi_envelope *envelopes = scene->meshes->envelopes;

    (void)state;
    assert_true(scene->meshes[0].envelope_count == 2 && scene->meshes[1].envelope_count == 1);
    assert_true(envelopes[0].bone == &scene->nodes[2] && envelopes[1].bone == &scene->nodes[1]);
    assert_true(envelopes->count == 2 && envelopes->vertices[1] == 3);
    assert_numbers(envelopes->weights, 100, 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_view_serves_all_three_generations),
        cmocka_unit_test(attributes_of_1_1_may_cover_some_faces_in_any_order),
        cmocka_unit_test(directx_attributes_go_by_vertex),
        cmocka_unit_test(strips_become_triangles_that_face_one_way),
        cmocka_unit_test(each_list_may_name_other_attributes),
        cmocka_unit_test(faulty_parts_are_left_out),
        cmocka_unit_test(indices_that_the_rules_never_saw_are_checked),
        cmocka_unit_test(replacements_and_offsets_give_one_form),
        cmocka_unit_test(a_faulty_shape_keeps_its_number),
        cmocka_unit_test(shapes_without_a_curve_do_not_show),
        cmocka_unit_test(fragments_give_their_objects),
        cmocka_unit_test(envelopes_gather_on_their_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_scene);
}
