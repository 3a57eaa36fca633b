/* The hierarchy and the evaluator, under each generation's conventions. */
#include "support/scenes.h"

#include "scene/rotation.h"

#include <math.h>
#include <stdio.h>

#define NO_PIVOTS "0,0,0, 0,0,0, 0,0,0, 1,1,1, 0,0,0, 0,0,0, 1,1,1, 1,1,1, 0,0,0, 0,0,0, 0,0,0,"

static dotxsi_pose pose_of(const dotxsi_scene *scene, size_t node, double frame)
{
    assert_true(node < scene->node_count);
    return dotxsi_node_pose(scene, &scene->nodes[node], NULL, frame);
}

static void settings_come_in_frames_and_radians(void **state)
{
    const dotxsi_scene *scene = valid_scene(300, "SI_Scene { 'SECONDS', 1, 4, 25, }"
                                                 "SI_Angle { 1, }"
                                                 "SI_Ambience { .1,.2,.3, }");

    (void)state;
    assert_numbers(((double[]){scene->start, scene->end, scene->frame_rate, scene->angle_unit}), 25,
                   100, 25, 1);
    assert_numbers(scene->ambience, 0.1, 0.2, 0.3);
    scene = valid_scene(300, "SI_Scene { 'SECONDS', 1, 4, -3, }");
    assert_numbers(((double[]){scene->end, scene->frame_rate, scene->angle_unit}), 4, 0,
                   DOTXSI_DEGREE);
}

static void nodes_link_to_their_kin(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(600, "SI_Model MDL-a {"
                         "  SI_Model MDL-b { SI_Model MDL-c { XSI_SurfaceMesh { } } }"
                         "  SI_Model MDL-d { SI_Visibility { 0, } SI_Instance { 'b', } } }"
                         "SI_Model MDL-e { XSI_Mesh MSH-e { SI_Model MDL-support { } } }");
    const dotxsi_node *nodes = scene->nodes;

    (void)state;
    assert_int_equal(scene->node_count, 6);
    assert_string_equal(nodes[3].name, "d");
    assert_ptr_equal(nodes[0].first_child, &nodes[1]);
    assert_ptr_equal(nodes[1].next_sibling, &nodes[3]);
    assert_ptr_equal(nodes[0].next_sibling, &nodes[4]);
    assert_ptr_equal(nodes[5].parent, &nodes[4]);
    assert_ptr_equal(nodes[3].master, &nodes[1]);
    assert_true(nodes[2].visible && !nodes[3].visible);
    assert_true(nodes[2].other_geometry && !nodes[1].other_geometry);
}

static void frames_multiply_and_their_base_poses_are_relative(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(101, "Frame frm-a {"
                         "  FrameTransformMatrix { 0,1,0,0, -1,0,0,0, 0,0,1,0, 5,0,0,7;; }"
                         "  SI_FrameBasePoseMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,1,1;; }"
                         "  Frame frm-b {"
                         "    FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 2,0,0,1;; }"
                         "    Frame frm-c {"
                         "      SI_FrameBasePoseMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,3,0,1;; } } }"
                         "}");

    (void)state;
    assert_numbers(scene->nodes[0].euler, 0, 0, 90 * DOTXSI_DEGREE);
    assert_numbers(pose_of(scene, 1, 1).world.m, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 5, 2, 0, 1);
    assert_true(scene->nodes[2].has_bind_pose && !scene->nodes[1].has_bind_pose);
    assert_numbers(&scene->nodes[2].bind_pose.m[12], 2, 3, 1);
}

static void base_poses_of_models_are_in_world_space(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(600, "SI_Model MDL-a {"
                         "  SI_Transform SRT-a { 1,1,1, 0,0,0, 9,9,9, }"
                         "  SI_Model MDL-b { SI_Transform BASEPOSE-b { 2,2,2, 0,0,0, 1,2,3, } }"
                         "  SI_Model MDL-c { XSI_BasePose { 4,5,6, 0,0,90, 1,1,1, } } }");

    (void)state;
    assert_numbers(scene->nodes[1].bind_pose.m, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 2, 3);
    assert_numbers(scene->nodes[1].transform.scale, 1, 1, 1);
    assert_numbers(scene->nodes[2].bind_pose.m, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 4, 5, 6);
}

static void euler_angles_apply_in_the_stated_order(void **state)
{
    /* Where quarter turns about all three axes take the point (1, 2, 3). */
    static const struct {
        const char *order;
        double point[3];
    } cases[] = {{"XYZ", {3, 2, -1}}, {"", {3, 2, -1}},    {"XZY", {2, 1, -3}}, {"YXZ", {-1, 3, 2}},
                 {"YZX", {-2, 1, 3}}, {"ZXY", {1, -3, 2}}, {"ZYX", {3, -2, 1}}};

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(cases); i++) {
        char text[300];
        double point[3] = {1, 2, 3};
        (void)snprintf(text, sizeof text,
                       "SI_Model MDL-a {"
                       "  XSI_Transform {"
                       "    0,0,0, 90,90,90, '%s', 1,1,1, 1,0,0,0, 0,0,0, 0,0,0, 1,1,1, 0,0,0,"
                       "    0,0,0, 1,1,1, 1,1,1, 0,0,0, 0,0,0, 0,0,0, } }",
                       cases[i].order);
        dotxsi_pose pose = pose_of(valid_scene(500, text), 0, 1);
        dotxsi_matrix_apply(&pose.world, point, point);
        assert_numbers_at(point, cases[i].point, 3, __FILE__, __LINE__);
    }
}

static void whatever_is_not_applied_is_flagged(void **state)
{
    (void)state;
    for (size_t at = 0; at < sizeof NO_PIVOTS - 1; at += 7) {
        char pivots[] = NO_PIVOTS, text[300];
        pivots[at + 2 * (at % 3)] = '5';
        (void)snprintf(text, sizeof text,
                       "SI_Model MDL-a { XSI_Transform { 0,0,0, 0,0,0, 'XYZ', 1,1,1, 1,%s } }",
                       pivots);
        assert_true(valid_scene(600, text)->nodes->partial_transform);
    }
    const dotxsi_scene *scene =
        valid_scene(600, "SI_Model MDL-a {"
                         "  XSI_Transform {"
                         "    0,0,0, 0,0,0, 'XYZ', 1,1,1, 1,0,0,0, 0,0,0, 0,0,0, 1,1,1, 0,0,0,"
                         "    0,0,0, 1,1,1, 1,1,1, 0,0,0, 0,0,0, 0,0,0,"
                         "    XSI_Polymatricks { } } }"
                         "SI_Model MDL-b {"
                         "  XSI_Transform {"
                         "    0,0,0, 0,0,0, 'XYZ', 1,1,1, 1,0,0,0, 0,0,0, 0,0,0, 1,1,1, 0,0,0,"
                         "    0,0,0, 1,1,1, 1,1,1, 0,0,0, 0,0,0, 0,0,0,"
                         "    XSI_Polymatricks { XSI_Scale { 1,2,3, } } } }");
    assert_true(!scene->nodes[0].partial_transform && scene->nodes[1].partial_transform);
}

static void hierarchical_scaling_follows_the_childs_axes(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(500, "SI_Model MDL-a {"
                         "  XSI_Transform {"
                         "    0,0,0, 0,0,0, 'XYZ', 2,1,1, 1,0,0,0, 0,0,0, 0,0,0, 1,1,1, 0,0,0,"
                         "    0,0,0, 1,1,1, 1,1,1, 0,0,0, 0,0,0, 0,0,0, }"
                         "  SI_Model MDL-classic {"
                         "    XSI_Transform {"
                         "      1,1,0, 0,0,90, 'XYZ', 1,3,1, 0,0,0,0, 0,0,0, 0,0,0, 1,1,1,"
                         "      0,0,0, 0,0,0, 1,1,1, 1,1,1, 0,0,0, 0,0,0, 0,0,0, } }"
                         "  SI_Model MDL-soft {"
                         "    XSI_Transform {"
                         "      1,1,0, 0,0,90, 'XYZ', 1,3,1, 1,0,0,0, 0,0,0, 0,0,0, 1,1,1,"
                         "      0,0,0, 0,0,0, 1,1,1, 1,1,1, 0,0,0, 0,0,0, 0,0,0, }"
                         "    SI_Model MDL-tip {"
                         "      SI_Transform SRT-tip { 1,1,1, 0,0,-90, 1,0,0, } } } }"
                         "SI_Model MDL-flat {"
                         "  SI_Transform SRT-flat { 0,1,1, 0,0,0, 0,0,0, }"
                         "  SI_Model MDL-on { SI_Transform SRT-on { 1,1,1, 90,0,0, 1,1,1, } } }");

    (void)state;
    assert_numbers(pose_of(scene, 1, 1).world.m, 0, 1, 0, 0, -6, 0, 0, 0, 0, 0, 1, 0, 2, 1, 0);
    assert_numbers(pose_of(scene, 2, 1).world.m, 0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 1, 0, 2, 1, 0);
    assert_numbers(pose_of(scene, 3, 1).world.m, 2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0, 2, 3, 0);
    assert_numbers(pose_of(scene, 5, 1).world.m, 0, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 1);
}

static void quaternion_keys_are_conjugate_and_take_the_short_way(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(101, "Frame frm-a {"
                         "  FrameTransformMatrix { 2,0,0,0, 0,2,0,0, 0,0,2,0, 1,2,3,1;; } }"
                         "AnimationSet {"
                         "  Animation { {frm-a}"
                         "    SI_AnimationKey { 3; 1; 1;3;5,5,5;;; }"
                         "    SI_AnimationKey {"
                         "      0; 2; 10;4;1,0,0,0;;, 40;4;-0.7071068,0,0,0.7071068;;; } } }");
    double turn = 30 * DOTXSI_DEGREE;

    (void)state;
    assert_true(scene->nodes->animated);
    assert_numbers(((double[]){scene->start, scene->end}), 1, 40);
    assert_numbers(pose_of(scene, 0, -5).world.m, 2, 0, 0, 0, 0, 2, 0, 0);
    assert_numbers(pose_of(scene, 0, 20).world.m, 2 * cos(turn), 2 * sin(turn), 0);
    assert_numbers(pose_of(scene, 0, 99).world.m, 0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3);
    assert_null(dotxsi_node_curve(scene->nodes, NULL, DOTXSI_CHANNEL_ROTATION, 0));
    assert_string_equal(dotxsi_node_curve(scene->nodes, NULL, DOTXSI_CHANNEL_QUATERNION, 3)->name,
                        "a.quaternion.z");
}

static void keys_replace_only_their_part(void **state)
{
    const dotxsi_scene *scene =
        valid_scene(101, "SI_Angle { 1; }"
                         "Frame frm-a {"
                         "  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 1,2,3,1;; }"
                         "  Frame frm-b { } }"
                         "AnimationSet {"
                         "  Animation { {frm-a}"
                         "    SI_AnimationKey { 0; 1; 1;4;0,1,0,0;;; }"
                         "    SI_AnimationKey { 3; 2; 0;3;0,0,0;;, 2;3;0,0,3.14159265;;; }"
                         "    SI_AnimationKey { 1; 1; 1;3;2,3,4;;; } }"
                         "  Animation { {frm-b}"
                         "    AnimationKey {"
                         "      3; 2; 0;16;1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;;,"
                         "      2;16;3,0,0,0,0,1,0,0,0,0,1,0,8,0,0,1;;; } } }");

    (void)state;
    assert_numbers(pose_of(scene, 0, 1).world.m, 0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 1, 2, 3);
    assert_numbers(pose_of(scene, 1, 1).transform.translation, 4, 0, 0);
    assert_numbers(pose_of(scene, 1, 1).transform.scale, 2, 1, 1);
    assert_string_equal(dotxsi_node_curve(&scene->nodes[1], NULL, DOTXSI_CHANNEL_MATRIX, 12)->name,
                        "b.matrix.12");
    for (int channel = 0; channel <= DOTXSI_CHANNEL_INTENSITY; channel++)
        assert_null(dotxsi_node_curve(scene->nodes, NULL, (dotxsi_channel)channel, 16));
}

static void an_action_overrides_only_its_channels(void **state)
{
    const dotxsi_scene *scene = valid_scene(
        360, "SI_Scene { 'FRAMES', 1, 100, 25, }"
             "SI_Model MDL-m {"
             "  XSI_Mixer { 0,0,0,0,0,0,"
             "    XSI_Action wave { 0.04, 4, 5,"
             "      SI_FCurve { '1', 'leg.kine.local.sclz', 'LINEAR', 1,1,1, 0,7, }"
             "      SI_FCurve {"
             "        '1', 'arm.kine.local.posx', 'LINEAR', 1,1,2, 0,0, 10,-10, }"
             "      SI_FCurve {"
             "        '1', 'arm.visibility.viewvis', 'CONSTANT', 1,1,1, 0,1, }"
             "      SI_FCurve { '1', 'arm.other.thing', 'LINEAR', 2,1,1, 0,1,2, }"
             "      XSI_StaticValues { 0, 'arm.kine.local.rotz', 90, }"
             "      XSI_StaticValues { 0, 'gone.kine.local.rotz', 45, } }"
             "    XSI_Action idle { 0,0,7, } }"
             "  SI_Model MDL-m.arm {"
             "    SI_Transform SRT-m.arm { 1,1,1, 0,0,0, 0,0,5, }"
             "    SI_Visibility { 1,"
             "      SI_FCurve { 'm.arm', 'NODEVIS', 'CONSTANT', 1,1,2, 0,1, 3,0, } }"
             "    SI_FCurve { 'm.arm', 'TRANSLATION-X', 'LINEAR', 1,1,2, 0,0, 10,10, }"
             "    SI_FCurve { 'm.arm', 'TRANSLATION-Y', 'LINEAR', 1,1,2, 0,0, 10,20, } }"
             "  SI_Model MDL-m.leg { } }");
    const dotxsi_action *wave = scene->actions;
    const dotxsi_node *arm = &scene->nodes[1], *leg = &scene->nodes[2];
    dotxsi_pose own = pose_of(scene, 1, 4), acted = dotxsi_node_pose(scene, arm, wave, 4);

    (void)state;
    assert_true(scene->action_count == 2 && wave->curve_count == 5 &&
                wave->static_value_count == 2);
    assert_ptr_equal(wave->owner, scene->nodes);
    assert_numbers(((double[]){wave->start, wave->end}), 1, 100);
    assert_string_equal(wave->curves[1]->name, "wave/m.arm.translation.x");
    assert_string_equal(wave->curves[4]->name, "wave/arm.other.thing.1");
    assert_null(wave->static_values[1].target.node);
    assert_numbers(own.world.m, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 4, 8, 5);
    assert_numbers(acted.world.m, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, -4, 8, 5);
    assert_true(!own.visible && acted.visible && pose_of(scene, 1, 2).visible);
    assert_numbers(dotxsi_node_transform(scene, leg, wave, 0).scale, 1, 1, 7);
    assert_numbers(dotxsi_node_transform(scene, leg, &scene->actions[1], 0).scale, 1, 1, 1);
    assert_true(arm->animated && !leg->animated);
    assert_ptr_equal(dotxsi_node_curve(arm, wave, DOTXSI_CHANNEL_TRANSLATION, 0), wave->curves[1]);
    assert_null(dotxsi_node_curve(arm, wave, DOTXSI_CHANNEL_ROTATION, 2));
}

static void the_curves_of_a_faulty_action_drive_nothing(void **state)
{
    const dotxsi_scene *scene = scene_with_errors(
        1, 600,
        "SI_Scene { 'FRAMES', 1, 100, 25, }"
        "SI_Model MDL-m {"
        "  XSI_Mixer { 0,0,0,0,0,0,"
        "    XSI_Action good { 1, 30, 0, }"
        "    XSI_Action bad { 1, 2, 99,"
        "      SI_FCurve { '1', 'm.kine.local.posx', 'LINEAR', 1,1,1, 0,7, } } } }");

    (void)state;
    assert_true(scene->action_count == 1 && scene->curve_count == 1 && !scene->nodes->animated);
    assert_near(scene->actions->end, 30, 0);
    assert_string_equal(scene->curves->name, "m.kine.local.posx");
}

static void a_faulty_model_is_still_a_node(void **state)
{
    const dotxsi_scene *scene =
        scene_with_errors(3, 300,
                          "SI_Model MDL-a { 5,"
                          "  SI_Transform SRT-a { 1,1, }"
                          "  SI_Visibility { 7, }"
                          "  SI_Model MDL-b { SI_Transform SRT-b { 1,1,1, 0,0,0, 1,2,3, } } }");

    (void)state;
    assert_int_equal(scene->node_count, 2);
    assert_true(scene->nodes->visible);
    assert_numbers(&pose_of(scene, 1, 1).world.m[12], 1, 2, 3);
}

static void a_deep_chain_needs_no_deep_stack(void **state)
{
    static const char level[] =
        "Frame { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1;; }";
    static char text[4000 * sizeof level + 1];
    char *end = text;

    (void)state;
    for (int i = 0; i < 8000; i++)
        end += sprintf(end, "%s", i < 4000 ? level : "}");
    assert_numbers(&pose_of(valid_scene(101, text), 3999, 1).world.m[12], 4000, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_come_in_frames_and_radians),
        cmocka_unit_test(nodes_link_to_their_kin),
        cmocka_unit_test(frames_multiply_and_their_base_poses_are_relative),
        cmocka_unit_test(base_poses_of_models_are_in_world_space),
        cmocka_unit_test(euler_angles_apply_in_the_stated_order),
        cmocka_unit_test(whatever_is_not_applied_is_flagged),
        cmocka_unit_test(hierarchical_scaling_follows_the_childs_axes),
        cmocka_unit_test(quaternion_keys_are_conjugate_and_take_the_short_way),
        cmocka_unit_test(keys_replace_only_their_part),
        cmocka_unit_test(an_action_overrides_only_its_channels),
        cmocka_unit_test(the_curves_of_a_faulty_action_drive_nothing),
        cmocka_unit_test(a_faulty_model_is_still_a_node),
        cmocka_unit_test(a_deep_chain_needs_no_deep_stack),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_scene);
}
