/* Curves, their names and targets, and the cameras and lights that they drive. */
#include "support/scenes.h"

#include "scene/rotation.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void assert_names(const dotxsi_scene *scene, const char *expected)
{
    char found[1024] = "";

    for (size_t i = 0, at = 0; i < scene->curve_count && at < sizeof found; i++)
        at += (size_t)snprintf(found + at, sizeof found - at, "%s%s", i ? " " : "",
                               scene->curves[i].name);
    assert_string_equal(found, expected);
}

static double value_at(const dotxsi_scene *scene, size_t curve, double frame)
{
    return dotxsi_fcurve_evaluate(scene->curves[curve].fcurve, frame);
}

static void assert_looks_along(const dotxsi_transform *transform, double x, double y, double z)
{
    dotxsi_matrix matrix = dotxsi_transform_matrix(transform);
    assert_numbers(&matrix.m[8], -x, -y, -z);
}

static void each_kind_of_curve_is_read_in_frames(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(300, "SI_Scene { 'SECONDS', 0, 1, 10, }"
                         "SI_Model MDL-a {"
                         "  SI_FCurve { 'a', 'SCALING-X', 'CONSTANT', 1,1,2, 0,1, 1,9, }"
                         "  SI_FCurve { 'a', 'SCALING-Y', 'LINEAR', 1,1,2, 0,1, 1,9, }"
                         "  SI_FCurve { 'a', 'SCALING-Z', 'HERMITE', 1,3,2, 0,0,0,8, 1,0,0,0, }"
                         "  SI_FCurve {"
                         "    'a', 'ROTATION-X', 'CUBIC', 1,5,2, 0,0,0,0,.25,8, 1,0,-.25,0,0,0, }"
                         "  SI_FCurve {"
                         "    'a', 'ROTATION-Y', 'BEZIER', 1,5,2, 0,0,0,0,.25,8, 1,0,-.25,8,0,0, }"
                         "  SI_FCurve { 'a', 'ROTATION-Z', 'LINEAR', 1,1,0, } }");
    static const double halfway[] = {1, 5, 1, 3, 6};

    (void)state;
    assert_int_equal(scene->curve_count, 5);
    for (size_t i = 0; i < 5; i++)
        assert_near(value_at(scene, i, 5), halfway[i], 1e-9);
}

static void components_become_curves_of_their_own(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(200, "SI_Model MDL-a {"
                         "  SI_TransformAnimation { 4,"
                         "    SI_FCurve a-TRANSLATION-XZ {"
                         "      'a', 'TRANSLATION', 'LINEAR', 2,1,2, 0,1,2, 10,3,6, }"
                         "    SI_FCurve a-SCALING { 'a', 'SCALING', 'LINEAR', 4,1,1, 0,1,2,3,4, }"
                         "    SI_FCurve a-ROTATION-Y { 'a', 'ROTATION', 'LINEAR', 2,1,1, 0,1,2, }"
                         "    SI_FCurve { 'a', 'ROTATION-R', 'LINEAR', 1,1,1, 0,1, } } }");

    (void)state;
    assert_names(scene, "a.translation.x a.translation.z a.scale.x a.scale.y a.scale.z a.SCALING.3 "
                        "a.rotation.y a.ROTATION.1 a.ROTATION-R");
    assert_numbers(dotxsi_node_transform(scene, scene->nodes, NULL, 5).translation, 2, 0, 4);
}

static void names_are_unique_and_the_later_curve_wins(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(600, "SI_Model MDL-a {"
                         "  SI_FCurve { 'a', 'x#2', 'LINEAR', 1,1,2, 0,0, 10,1, }"
                         "  SI_FCurve { 'a', 'x', 'LINEAR', 1,1,2, 0,0, 10,1, }"
                         "  SI_FCurve { 'a', 'x', 'LINEAR', 1,1,2, 0,0, 10,1, }"
                         "  SI_FCurve { 'a', '', 'LINEAR', 1,1,2, 0,0, 10,1, }"
                         "  SI_FCurve { 'a', 'TRANSLATION-X', 'LINEAR', 1,1,2, 0,0, 10,1, }"
                         "  SI_FCurve { 'a', 'posx', 'LINEAR', 1,1,2, 0,0, 10,2, }"
                         "  SI_FCurve { 'a', 'rotorder', 'LINEAR', 1,1,2, 0,0, 10,1, }"
                         "  SI_FCurve { 'a', 'FOV', 'LINEAR', 1,1,2, 0,0, 10,1, }"
                         "  SI_FCurve { 'a', 'SHPANIM-1', 'LINEAR', 1,1,2, 0,0, 10,1, }"
                         "  XSI_CustomPSet set { 'NODE', '', 0,"
                         "    SI_FCurve { '', 'posx', 'LINEAR', 1,1,2, 0,0, 10,1, } } }"
                         "SI_Ambience { 0,0,0,"
                         "  SI_FCurve { '', 'COLOR-R', 'LINEAR', 1,1,2, 0,0, 10,1, }"
                         "  SI_FCurve { 'sky', 'COLOR-G', 'LINEAR', 1,1,2, 0,0, 10,1, } }");

    (void)state;
    assert_names(scene,
                 "a.x#2 a.x a.x#3 a.curve a.translation.x a.translation.x#2 a.rotorder a.FOV "
                 "a.shape set.posx SI_Ambience.COLOR-R sky.COLOR-G");
    assert_numbers(dotxsi_node_transform(scene, scene->nodes, NULL, 10).translation, 2);
    assert_string_equal(dotxsi_block_type(scene->curves[9].target.block), "XSI_CustomPSet");
}

static void a_long_name_is_cut_between_characters(void **state)
{
    char text[600], name[400] = "x";

    (void)state;
    for (size_t i = 0; i < 99; i++)
        memcpy(&name[1 + 4 * i], "\xF0\x9F\x90\x8D", 5);
    (void)snprintf(text, sizeof text, "SI_FCurve { '%s', 'ROLL', 'LINEAR', 1,1,2, 0,0, 10,1, }",
                   name);
    assert_string_equal(valid_scene(0, text)->curves->name + 249, "\xF0\x9F\x90\x8D.roll");
}

static void curves_outside_their_object_find_it_by_name(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(200, "SI_Model MDL-x {"
                         "  SI_Camera x { 0,0,9, 0,0,0, 0, 40, 1, 99,"
                         "    SI_CameraAnimation { 1,"
                         "      SI_FCurve { '?', 'FAR', 'LINEAR', 1,1,2, 0,0, 10,1, } } }"
                         "  SI_Light x { 0, 1,1,1, 0,0,0, }"
                         "  SI_CameraAnimation { 1,"
                         "    SI_FCurve { 'x', 'POSITION-X', 'LINEAR', 1,1,2, 0,0, 10,1, } } }"
                         "SI_LightAnimation { 1,"
                         "  SI_FCurve { 'x', 'POSITION-X', 'LINEAR', 1,1,2, 0,0, 10,1, } }"
                         "SI_TransformAnimation { 2,"
                         "  SI_FCurve { 'x', 'SCALING-X', 'LINEAR', 1,1,2, 0,0, 10,1, }"
                         "  SI_FCurve { 'gone', 'SCALING-X', 'LINEAR', 1,1,2, 0,0, 10,1, } }");

    (void)state;
    assert_true(scene->cameras->curve_count == 2 && scene->lights->curve_count == 1);
    assert_ptr_equal(scene->curves[2].target.light, scene->lights);
    assert_ptr_equal(scene->curves[3].target.node, scene->nodes);
    assert_null(scene->curves[4].target.block);
    assert_string_equal(scene->curves[4].name, "gone.scale.x");
    assert_names(valid_scene(0, "SI_Visibility { 1,"
                                "  SI_FCurve { 'a', 'NODEVIS', 'LINEAR', 1,1,2, 0,0, 10,1, } }"),
                 "a.visibility");
}

static void a_camera_follows_its_curves(void **state)
{
    const dotxsi_camera *camera =
        valid_scene(300, "SI_Camera eye { 0,0,0, 0,0,-5, 0, 40, 1, 99,"
                         "  SI_FCurve { 'eye', 'POSITION-Z', 'LINEAR', 1,1,2, 0,0, 10,-5, }"
                         "  SI_FCurve { 'eye', 'INTEREST-X', 'LINEAR', 1,1,2, 0,0, 10,3, }"
                         "  SI_FCurve { 'eye', 'ROLL', 'LINEAR', 1,1,2, 0,0, 10,90, }"
                         "  SI_FCurve { 'eye', 'FOV', 'LINEAR', 1,1,2, 0,0, 10,60, }"
                         "  SI_FCurve { 'eye', 'NEAR', 'LINEAR', 1,1,2, 0,0, 10,2, }"
                         "  SI_FCurve { 'eye', 'FAR', 'LINEAR', 1,1,2, 0,0, 10,50, }"
                         "  SI_FCurve { 'eye', 'CONE', 'LINEAR', 1,1,2, 0,0, 10,1, } }")
            ->cameras;
    dotxsi_camera moved = dotxsi_camera_at(camera, 10);

    (void)state;
    assert_numbers(camera->transform.rotation, 0, 0, 0, 1);
    assert_near(camera->field_of_view, 40 * DOTXSI_DEGREE, 1e-12);
    assert_numbers(dotxsi_transform_matrix(&moved.transform).m, 0, 1, 0, 0, 0, 0, -1, 0, -1, 0, 0,
                   0, 0, 0, -5);
    assert_numbers(((double[]){moved.field_of_view, moved.near_plane, moved.far_plane}),
                   60 * DOTXSI_DEGREE, 2, 50);
}

static void a_camera_of_6_0_takes_its_place_from_its_model(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(600, "SI_Angle { 1, }"
                         "SI_Model MDL-a {"
                         "  XSI_Camera { 9, 2, 90, 1, 1, .1, 20, 1, 99, 0,1,1,0,0,"
                         "    SI_FCurve { 'a', 'fov', 'LINEAR', 1,1,2, 0,0, 10,120, } } }"
                         "SI_Model MDL-b {"
                         "  XSI_Camera { 9, 2, 90, 0, 0, 7, 20, 1, 99, 0,1,1,0,0, } }");
    const dotxsi_camera *cameras = scene->cameras;

    (void)state;
    assert_names(scene, "a.fov");
    assert_looks_along(&cameras->transform, 0, 0, -1);
    assert_near(cameras[0].field_of_view, 2 * atan(0.5), 1e-12);
    assert_near(dotxsi_camera_at(cameras, 10).field_of_view, 2 * atan(sqrt(3) / 2), 1e-12);
    assert_near(cameras[1].field_of_view, 90 * DOTXSI_DEGREE, 1e-12);
    assert_true(!cameras[0].orthographic && cameras[1].orthographic &&
                cameras[1].node == &scene->nodes[1]);
}

static void each_type_of_light_is_aimed(void **state)
{
    const dotxsi_light *lights =
        valid_scene(360, "SI_Light a { 0, 1,.5,0, 1,2,3, }"
                         "SI_Light b { 1, 1,1,1, 0,-2,0, }"
                         "SI_Light c { 1, 1,1,1, 5,5,5, 1,0,0, }"
                         "SI_Light d { 3, 1,1,1, 0,0,0, -90,0,0,"
                         "  SI_FCurve { 'd', 'ORIENTATION-X', 'LINEAR', 1,1,2, 0,0, 10,90, } }"
                         "SI_Light e { 2, 1,1,1, 0,0,0, 0,0,4, 40, 5,"
                         "  SI_FCurve { 'e', 'POSITION-Z', 'LINEAR', 1,1,2, 0,0, 10,4, }"
                         "  SI_FCurve { 'e', 'INTEREST-X', 'LINEAR', 1,1,2, 0,0, 10,-1, }"
                         "  SI_FCurve { 'e', 'COLOR-G', 'LINEAR', 1,1,2, 0,0, 10,0.25, }"
                         "  SI_FCurve { 'e', 'CONE', 'LINEAR', 1,1,2, 0,0, 10,60, }"
                         "  SI_FCurve { 'e', 'SPREAD', 'LINEAR', 1,1,2, 0,0, 10,10, }"
                         "  SI_FCurve { 'e', 'UMBRA', 'LINEAR', 1,1,2, 0,0, 10,1, }"
                         "  SI_LightInfo { 0,0,0,9,0,.5,0,1,.75,"
                         "    SI_FCurve { 'e', 'INTENSITY', 'LINEAR', 1,1,2, 0,0, 10,3, } } }")
            ->lights;
    dotxsi_light sun = dotxsi_light_at(&lights[3], 10), spot = dotxsi_light_at(&lights[4], 10);

    (void)state;
    assert_true(lights[0].kind == DOTXSI_POINT_LIGHT && lights[1].kind == DOTXSI_DIRECTIONAL_LIGHT);
    assert_true(sun.kind == DOTXSI_DIRECTIONAL_LIGHT && spot.kind == DOTXSI_SPOT_LIGHT);
    assert_numbers(lights[0].transform.translation, 1, 2, 3);
    assert_looks_along(&lights[1].transform, 0, -1, 0);
    assert_looks_along(&lights[2].transform, 1, 0, 0);
    assert_looks_along(&lights[3].transform, 0, -1, 0);
    assert_looks_along(&lights[4].transform, 0, 0, 1);
    assert_looks_along(&sun.transform, 0, 1, 0);
    assert_looks_along(&spot.transform, -1, 0, 0);
    assert_numbers(spot.color, 1, 0.25, 1);
    assert_numbers(((double[]){lights[0].intensity, lights[4].intensity, spot.intensity, spot.cone,
                               spot.spread}),
                   1, 0.75, 3, 60 * DOTXSI_DEGREE, 10 * DOTXSI_DEGREE);
}

static void tracks_of_1_1_are_linear_and_sorted(void **state)
{
    const dotxsi_scene *scene =
        scene_with_errors(2, 101,
                          "SI_Camera eye { 0;0;9;; 0;0;0;; 0; 40; 1; 99; }"
                          "SI_Light lamp { 0; 1;1;1;; 0;0;0;; }"
                          "Frame frm-a { }"
                          "AnimationSet {"
                          "  Animation { {SCENE}"
                          "    SI_AnimationParamKey { {eye} 3; 1; 2; 9;1;20;, 1;1;60;; } }"
                          "  Animation { {SCENE}"
                          "    SI_AnimationParamKey { {lamp} 1; 3; 1; 1;3;0,.5,1;;; } }"
                          "  Animation { {SCENE}"
                          "    SI_AnimationParamKey { {lamp} 0; 0; 1; 1;1;0;; } }"
                          "  Animation { {SCENE}"
                          "    SI_AnimationParamKey { {frm-a} 4; 1; 1; 1;1;0;; } }"
                          "  Animation { {frm-a}"
                          "    SI_AnimationKey { 2; 0; }"
                          "    SI_AnimationKey { 1; 1; 1;2;0,0;;; } }"
                          "  Animation { {frm-gone} SI_AnimationKey { 1; 1; 1;3;0,0,0;;; } } }");

    (void)state;
    assert_names(scene, "eye.fov lamp.color.r lamp.color.g lamp.color.b lamp.type a.parameter "
                        "frm-gone.scale.x frm-gone.scale.y frm-gone.scale.z");
    assert_near(value_at(scene, 0, 3), 50, 1e-12);
    assert_numbers(dotxsi_light_at(scene->lights, 1).color, 0, 0.5, 1);
    assert_false(scene->nodes->animated);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_curve_is_read_in_frames),
        cmocka_unit_test(components_become_curves_of_their_own),
        cmocka_unit_test(names_are_unique_and_the_later_curve_wins),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
        cmocka_unit_test(curves_outside_their_object_find_it_by_name),
        cmocka_unit_test(a_camera_follows_its_curves),
        cmocka_unit_test(a_camera_of_6_0_takes_its_place_from_its_model),
        cmocka_unit_test(each_type_of_light_is_aimed),
        cmocka_unit_test(tracks_of_1_1_are_linear_and_sorted),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_scene);
}
