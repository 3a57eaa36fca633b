/* dotxsi_node_sample is a quicker way to what dotxsi_node_transform gives. */
#include "support/scenes.h"
#include "support/unit.h"

/* More than are evaluated in one run. */
#define FRAME_COUNT 600

static void assert_node_agrees(const dotxsi_scene *scene, const dotxsi_node *node,
                               const dotxsi_action *action)
{
    static const dotxsi_channel channels[] = {DOTXSI_CHANNEL_TRANSLATION, DOTXSI_CHANNEL_ROTATION,
                                              DOTXSI_CHANNEL_SCALE};
    double frames[FRAME_COUNT], values[4 * FRAME_COUNT];

    for (int i = 0; i < FRAME_COUNT; i++)
        frames[i] = (i * 7 % FRAME_COUNT) / 50.0;
    for (size_t part = 0; part < 3; part++) {
        dotxsi_node_sample(scene, node, action, channels[part], frames, FRAME_COUNT, values);
        for (size_t i = 0; i < FRAME_COUNT; i++) {
            dotxsi_transform whole = dotxsi_node_transform(scene, node, action, frames[i]);
            const double *parts[] = {whole.translation, whole.rotation, whole.scale};
            for (size_t j = 0; j < 4; j++)
                assert_near(values[4 * i + j], j < 3 || part == 1 ? parts[part][j] : 0, 0);
        }
    }
}

static void curves_and_actions(void **state)
{
    const dotxsi_scene *scene = valid_scene(
        600, "SI_Model MDL-top { XSI_Mixer { 0,0,0,0,0,0, XSI_Action act { 1, 9, 0,\n"
             "  XSI_StaticValues { 0, \"a.kine.local.rotx\", 30, }\n"
             "  SI_FCurve { \"1\", \"a.kine.local.scly\", \"LINEAR\", 1, 1, 2, 1,1, 9,4, } } }\n"
             "SI_Model MDL-a { SI_Transform SRT-a { 1,2,3, 4,5,6, 7,8,9, }\n"
             "  SI_FCurve { \"a\", \"TRANSLATION-Y\", \"LINEAR\", 1, 1, 2, 1,0, 9,5, } } }");

    (void)state;
    for (size_t i = 0; i < 2; i++) {
        assert_node_agrees(scene, &scene->nodes[i], NULL);
        assert_node_agrees(scene, &scene->nodes[i], &scene->actions[0]);
    }
}

static void quaternion_and_matrix_keys(void **state)
{
    const dotxsi_scene *scene = valid_scene(
        101, "Frame frm-a { Frame frm-b {} } AnimationSet {\n"
             "Animation { {frm-a} SI_AnimationKey { 0; 2; 1;4;1,0,0,0;;, 9;4;0,1,0,0;;; } }\n"
             "Animation { {frm-b} AnimationKey { 3; 2; 1;16;1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;;,\n"
             "  9;16;0,2,0,0,-2,0,0,0,0,0,2,0,5,0,0,1;;; } } }");

    (void)state;
    for (size_t i = 0; i < 2; i++)
        assert_node_agrees(scene, &scene->nodes[i], NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_and_actions),
        cmocka_unit_test(quaternion_and_matrix_keys),
    };
    return cmocka_run_group_tests(tests, NULL, free_last_scene);
}
