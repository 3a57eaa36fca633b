/* The actions of mixers. Their curves are added with all the others. */
#include "scene/building.h"

/* Whatever SI_Scene says, the range of an action is in seconds until version 3.6. */
enum {
    FIRST_VERSION_WITH_ACTION_FRAMES = DOTXSI_VERSION_5_0
};

static void read_static_values(dotxsi_building *building, dotxsi_action *action)
{
    DOTXSI_EACH_CHILD (child, action->block)
        action->static_value_count += dotxsi_as_xsi_static_values(child) != NULL;
    dotxsi_static_value *next =
        DOTXSI_NEW(&building->kept, dotxsi_static_value, action->static_value_count);
    action->static_values = next;
    DOTXSI_EACH_CHILD (child, action->block) {
        const dotxsi_xsi_static_values_members *members = dotxsi_as_xsi_static_values(child);
        if (members)
            *next++ = (dotxsi_static_value){
                child, dotxsi_path_target(building, action->block, members->parameter),
                members->value};
    }
}

void dotxsi_build_actions(dotxsi_building *building)
{
    dotxsi_scene *scene = building->scene;
    dotxsi_action *actions = DOTXSI_NEW(&building->kept, dotxsi_action,
                                        building->block_counts[DOTXSI_TEMPLATE_XSI_ACTION]);

    scene->actions = actions;
    DOTXSI_EACH_BLOCK (block, building) {
        const dotxsi_xsi_action_members *members = dotxsi_as_xsi_action(block);
        if (!members)
            continue;
        double frames =
            dotxsi_version_of(block) < FIRST_VERSION_WITH_ACTION_FRAMES && scene->frame_rate > 0
                ? scene->frame_rate
                : building->frames_per_time;
        dotxsi_action *action = &actions[scene->action_count++];
        *action = (dotxsi_action){
            .block = block,
            .name = block->name,
            .owner = dotxsi_made_from(building, DOTXSI_MADE_NODE, block->parent->parent),
            .start = members->start * frames,
            .end = members->end * frames,
        };
        read_static_values(building, action);
        dotxsi_note_made(building, DOTXSI_MADE_ACTION, block, action);
    }
}
