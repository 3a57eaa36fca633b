/* Materials of both kinds, and which faces get them. */
#include "support/scenes.h"

#include <stdio.h>

static void a_fixed_material_has_its_first_texture(void **state)
{
    const dotxsi_material *material =
        valid_scene(101, "Frame frm-a {"
                         "  Mesh { 0; 0;"
                         "    MeshMaterialList { 1; 0;"
                         "      SI_Material { .1;.2;.3;.4;; 9; .5;.5;.5;; 0;0;.6;; 3; .7;0;0;;"
                         "        SI_Texture2D { ''; }"
                         "        TextureFilename { 'a.pic'; }"
                         "        SI_Texture2D { 'b.pic'; } } } } }")
            ->materials;

    (void)state;
    assert_true(material->shading == DOTXSI_SHADING_BLINN && material->power == 9);
    assert_numbers(material->diffuse, 0.1, 0.2, 0.3, 0.4);
    assert_numbers(((double[]){material->specular[0], material->emissive[2], material->ambient[0]}),
                   0.5, 0.6, 0.7);
    assert_string_equal(material->image, "a.pic");
    assert_int_equal(material->other_image_count, 1);
    assert_string_equal(material->other_images[0], "b.pic");
}

static void each_shading_model_is_mapped(void **state)
{
    static const dotxsi_shading shadings[] = {DOTXSI_SHADING_CONSTANT, DOTXSI_SHADING_LAMBERT,
                                              DOTXSI_SHADING_PHONG,    DOTXSI_SHADING_BLINN,
                                              DOTXSI_SHADING_UNKNOWN,  DOTXSI_SHADING_CONSTANT};

    (void)state;
    for (int i = 0; i < 6; i++) {
        char text[100];
        (void)snprintf(text, sizeof text, "SI_Material { 0,0,0,1, 9, 0,0,0, 0,0,0, %d, 0,0,0, }",
                       i);
        assert_int_equal(valid_scene(0, text)->materials->shading, shadings[i]);
    }
    const dotxsi_material *materials =
        valid_scene(100, "Frame frm-a {"
                         "  Mesh { 0; 0;"
                         "    MeshMaterialList { 2; 0;"
                         "      Material { .1;0;0;1;; 9; 0;0;0;; 0;0;0;; }"
                         "      XSIMaterial { .2;0;0;1;; 9; 0;0;0;; 0;0;0;; 5; } } } }")
            ->materials;
    assert_numbers(((double[]){materials[0].diffuse[0], materials[1].diffuse[0]}), 0.1, 0.2);
}

static void faces_fall_back_on_their_branch(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(350, "SI_MaterialLibrary { 2,"
                         "  SI_Material wood { .1,.2,.3,.4, 9, .5,.5,.5, 0,0,.6, 1, .7,0,0, }"
                         "  SI_Material iron { .1,.2,.3,.4, 9, .5,.5,.5, 0,0,.6, 1, .7,0,0, } }"
                         "SI_Model MDL-a {"
                         "  SI_GlobalMaterial { 'wood', 'BRANCH', }"
                         "  SI_Model MDL-b {"
                         "    SI_GlobalMaterial { 'iron', 'NODE', }"
                         "    SI_Mesh {"
                         "      SI_Shape {"
                         "        4, 'ORDERED', 3, 'POSITION', 0,0,0, 1,0,0, 0,1,0,1,"
                         "        'TEX_COORD_UV0', 'a', 0,0, 1, 'TEX_COORD_UV1', 'b', 0,0, 1,"
                         "        'TEX_COORD_UV2', 'c', 0,0, }"
                         "      SI_TriangleList {"
                         "        1, 'TEX_COORD_UV0|TEX_COORD_UV1|TEX_COORD_UV2', '', 0,1,2,"
                         "        0,0,0, 0,0,0, 0,0,0, } }"
                         "    SI_Model MDL-c {"
                         "      SI_Mesh {"
                         "        SI_Shape {"
                         "          4, 'ORDERED', 3, 'POSITION', 0,0,0, 1,0,0, 0,1,0,1,"
                         "          'TEX_COORD_UV0', 'a', 0,0, 1, 'TEX_COORD_UV1', 'b', 0,0, 1,"
                         "          'TEX_COORD_UV2', 'c', 0,0, }"
                         "        SI_TriangleList {"
                         "          1, 'TEX_COORD_UV0|TEX_COORD_UV1|TEX_COORD_UV2', '', 0,1,2,"
                         "          0,0,0, 0,0,0, 0,0,0, } } } }"
                         "  SI_Model MDL-d {"
                         "    SI_Mesh {"
                         "      SI_Shape {"
                         "        4, 'ORDERED', 3, 'POSITION', 0,0,0, 1,0,0, 0,1,0,1,"
                         "        'TEX_COORD_UV0', 'a', 0,0, 1, 'TEX_COORD_UV1', 'b', 0,0, 1,"
                         "        'TEX_COORD_UV2', 'c', 0,0, }"
                         "      SI_TriangleList {"
                         "        1, 'TEX_COORD_UV0|TEX_COORD_UV1|TEX_COORD_UV2', 'glass',"
                         "        0,1,2, 0,0,0, 0,0,0, 0,0,0, } } }"
                         "  SI_Model MDL-e {"
                         "    SI_Mesh {"
                         "      SI_Shape {"
                         "        4, 'ORDERED', 3, 'POSITION', 0,0,0, 1,0,0, 0,1,0,1,"
                         "        'TEX_COORD_UV0', 'a', 0,0, 1, 'TEX_COORD_UV1', 'b', 0,0, 1,"
                         "        'TEX_COORD_UV2', 'c', 0,0, }"
                         "      SI_TriangleList {"
                         "        1, 'TEX_COORD_UV0|TEX_COORD_UV1|TEX_COORD_UV2', 'glass',"
                         "        0,1,2, 0,0,0, 0,0,0, 0,0,0, } } } }");

    (void)state;
    assert_string_equal(scene->meshes[0].faces->material->name, "iron");
    assert_string_equal(scene->meshes[1].faces->material->name, "wood");
    assert_string_equal(scene->meshes[2].faces->material->name, "glass");
    assert_true(scene->material_count == 3 && !scene->materials[2].block);
}

static void a_surface_shader_gives_the_colours(void **state)
{
    const dotxsi_material *material =
        valid_scene(600, "SI_MaterialLibrary { 1,"
                         "  XSI_Material m { 1, 'Surface', 's',"
                         "    XSI_Shader s {"
                         "      'Softimage.material-phong.1.0', 4, 10, 1, 'diffuse.red',"
                         "      'FLOAT', .1, 'diffuse.alpha', 'FLOAT', 0, 'diffuse.green',"
                         "      'STRING', '?', 'specular.blue', 'FLOAT', .2, 'ambient.red',"
                         "      'FLOAT', .3, 'incandescence.green', 'FLOAT', .5, 'inc_inten',"
                         "      'FLOAT', .5, 'shiny', 'FLOAT', 20, 'transparency.red', 'FLOAT',"
                         "      .9, 'scaletrans', 'FLOAT', .5, 'transparency', '', '', } } }")
            ->materials;

    (void)state;
    assert_true(material->shading == DOTXSI_SHADING_PHONG && material->power == 20 &&
                !material->image);
    assert_numbers(material->diffuse, 0.1, 0.7, 0.7, 0.85);
    assert_numbers(((double[]){material->specular[2], material->ambient[0], material->emissive[1]}),
                   0.2, 0.3, 0.25);
    material =
        valid_scene(600, "SI_MaterialLibrary { 1,"
                         "  XSI_Material m { 1, 'surface', 's',"
                         "    XSI_Shader s {"
                         "      'Softimage.material-constant.1', 4, 4, 0, 'color.blue', 'FLOAT',"
                         "      1, 'usealphatrans', 'FLOAT', 1, 'inverttrans', 'FLOAT', 1,"
                         "      'transparency.alpha', 'FLOAT', .25, } } }")
            ->materials;
    assert_int_equal(material->shading, DOTXSI_SHADING_CONSTANT);
    assert_numbers(material->diffuse, 0.7, 0.7, 1, 0.25);
}

/* The rest of a model whose triangle has the UV sets a, b and c, and the material m. */
#define THREE_UV_SETS                                                                              \
    "  SI_Mesh {"                                                                                  \
    "    SI_Shape {"                                                                               \
    "      4, 'ORDERED', 3, 'POSITION', 0,0,0, 1,0,0, 0,1,0,1,"                                    \
    "      'TEX_COORD_UV0', 'a', 0,0, 1, 'TEX_COORD_UV1', 'b', 0,0, 1,"                            \
    "      'TEX_COORD_UV2', 'c', 0,0, }"                                                           \
    "    SI_TriangleList {"                                                                        \
    "      1, 'TEX_COORD_UV0|TEX_COORD_UV1|TEX_COORD_UV2', 'm', 0,1,2,"                            \
    "      0,0,0, 0,0,0, 0,0,0, } } }"

static void the_diffuse_image_and_its_uv_set_are_found(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(360, "SI_MaterialLibrary { 1,"
                         "  XSI_Material m { 1, 'surface', 's',"
                         "    XSI_MaterialInfo { 0, 1, }"
                         "    XSI_Shader s {"
                         "      'Softimage.material-lambert.1', 4, 1, 2, 'transparency.red',"
                         "      'FLOAT', 1, 'transparency', 'mask', 'SHADER', 'diffuse', 'mix',"
                         "      'SHADER', }"
                         "    XSI_Shader mix {"
                         "      'mix', 4, 0, 2, 'loop', 'mix', 'SHADER', 'base', 'skin',"
                         "      'SHADER', }"
                         "    XSI_Shader mask {"
                         "      'image', 4, 0, 2, 'tex', 'holes', 'IMAGE', 'again', 'holes',"
                         "      'IMAGE', }"
                         "    XSI_Shader skin {"
                         "      'image', 4, 1, 1, 'tspace_id', 'STRING', 'b', 'tex', 'fur',"
                         "      'IMAGE',"
                         "      XSI_ShaderInstanceData {"
                         "        'y', 2, 'other', 'STRING', 'a', 'tspace_id', 'STRING', 'c', }"
                         "      XSI_ShaderInstanceData { 'z', 1, 'tspace_id', 'STRING', 'gone', } }"
                         "  } }"
                         "XSI_ImageLibrary { 2,"
                         "  XSI_Image fur { 'fur.png', 1,1,4,8, 0,1,0,1, 0,1,0,0, }"
                         "  XSI_Image holes { 'holes.png', 1,1,4,8, 0,1,0,1, 0,1,0,0, } }"
                         "SI_Model MDL-x {" THREE_UV_SETS "SI_Model MDL-y {" THREE_UV_SETS
                         "SI_Model MDL-z {" THREE_UV_SETS);
    const dotxsi_material *material = scene->materials;

    (void)state;
    assert_string_equal(material->image, "fur.png");
    assert_numbers(material->diffuse, 1, 1, 1, 1);
    assert_true(material->clamp_u && !material->clamp_v && material->other_image_count == 1);
    assert_string_equal(material->other_images[0], "holes.png");
    assert_string_equal(dotxsi_material_uvs(scene, NULL, scene->meshes)->name, "a");
    for (size_t i = 0; i < 3; i++)
        assert_string_equal(dotxsi_material_uvs(scene, material, &scene->meshes[i])->name,
                            i == 1 ? "c" : "b");
}

static void a_real_time_chain_gives_its_first_stage(void **state)
{
    const dotxsi_material *material =
        valid_scene(350, "SI_MaterialLibrary { 1,"
                         "  XSI_Material m { 1, 'RealTime', 's',"
                         "    XSI_MaterialInfo { 0, 0, }"
                         "    XSI_Shader s { 'draw', 0, 0, 1, 'previous', 'second', 'SHADER', }"
                         "    XSI_Shader second {"
                         "      'texture', 0, 0, 2, 'previous', 'first', 'SHADER', 'Texture',"
                         "      'shine', 'IMAGE', }"
                         "    XSI_Shader first {"
                         "      'texture', 0, 1, 1, 'tspace_id', 'FLOAT', 0, 'Texture', 'ice',"
                         "      'IMAGE', } } }")
            ->materials;

    (void)state;
    assert_string_equal(material->image, "ice");
    assert_true(material->shading == DOTXSI_SHADING_UNKNOWN && !material->uv_set &&
                !material->clamp_u);
}

static void an_effect_names_its_diffuse_sampler(void **state)
{
    const dotxsi_material *material =
        valid_scene(600, "SI_MaterialLibrary { 1,"
                         "  XSI_Material m { 1, 'RealTime', 's',"
                         "    XSI_Shader s {"
                         "      'Softimage.DXFx2.1', 16, 2, 2, 'tspace_id_0', 'STRING', 'a',"
                         "      'tspace_id_1', 'STRING', 'b', 'Texture_0', 'dirt', 'IMAGE',"
                         "      'Texture_1', 'paint', 'IMAGE',"
                         "      XSI_CustomPSet p {"
                         "        'NODE', '', 4, 'DiffuseColor', 'Integer', 1, 'Technique',"
                         "        'Text','Static', 'AmbientMap', 'Text','[sampler2D]',"
                         "        'AlbedoMap', 'Text','[sampler2D]', } } } }")
            ->materials;

    (void)state;
    assert_string_equal(material->image, "paint");
    assert_string_equal(material->uv_set, "b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fixed_material_has_its_first_texture),
        cmocka_unit_test(each_shading_model_is_mapped),
        cmocka_unit_test(faces_fall_back_on_their_branch),
        cmocka_unit_test(a_surface_shader_gives_the_colours),
        cmocka_unit_test(the_diffuse_image_and_its_uv_set_are_found),
        cmocka_unit_test(a_real_time_chain_gives_its_first_stage),
        cmocka_unit_test(an_effect_names_its_diffuse_sampler),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_scene);
}
