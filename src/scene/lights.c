/* Lights, at rest and at a frame. */
#include "scene/building.h"
#include "scene/rotation.h"

static dotxsi_light_kind kind_of_light(const dotxsi_si_light_members *members)
{
    return members->has_interest                      ? DOTXSI_SPOT_LIGHT
           : members->type == DOTXSI_LIGHT_TYPE_POINT ? DOTXSI_POINT_LIGHT
                                                      : DOTXSI_DIRECTIONAL_LIGHT;
}

static void read_light(dotxsi_light *light, const dotxsi_si_light_members *members)
{
    const dotxsi_si_light_info_members *info =
        dotxsi_as_si_light_info(dotxsi_block_child(light->block, DOTXSI_TEMPLATE_SI_LIGHT_INFO));

    light->kind = kind_of_light(members);
    light->intensity = info ? info->intensity : 1;
    light->cone = members->cone * light->angle_unit;
    light->spread = members->spread * light->angle_unit;
    for (int i = 0; i < 3; i++) {
        light->color[i] = members->color[i];
        light->position[i] = members->position[i];
        light->interest[i] = members->interest[i];
        light->orientation[i] = members->orientation[i] * light->angle_unit;
    }
}

void dotxsi_build_lights(dotxsi_building *building)
{
    dotxsi_scene *scene = building->scene;
    dotxsi_light *lights =
        DOTXSI_NEW(&building->kept, dotxsi_light, building->block_counts[DOTXSI_TEMPLATE_SI_LIGHT]);

    scene->lights = lights;
    DOTXSI_EACH_BLOCK (block, building) {
        const dotxsi_si_light_members *members = dotxsi_as_si_light(block);
        if (!members)
            continue;
        dotxsi_light *light = &lights[scene->light_count++];
        light->block = block;
        light->name = block->name;
        light->node = dotxsi_made_from(building, DOTXSI_MADE_NODE, block->parent);
        light->angle_unit = scene->angle_unit;
        read_light(light, members);
        *light = dotxsi_light_at(light, 0); /* It has no curves yet. */
        dotxsi_note_made(building, DOTXSI_MADE_LIGHT, block, light);
    }
}

static void drive_light(dotxsi_light *light, const dotxsi_target *target, double value)
{
    switch (target->channel) {
    case DOTXSI_CHANNEL_POSITION:
        light->position[target->component] = value;
        break;
    case DOTXSI_CHANNEL_INTEREST:
        light->interest[target->component] = value;
        break;
    case DOTXSI_CHANNEL_ORIENTATION:
        light->orientation[target->component] = value * light->angle_unit;
        break;
    case DOTXSI_CHANNEL_COLOR:
        light->color[target->component] = value;
        break;
    case DOTXSI_CHANNEL_CONE:
        light->cone = value * light->angle_unit;
        break;
    case DOTXSI_CHANNEL_SPREAD:
        light->spread = value * light->angle_unit;
        break;
    case DOTXSI_CHANNEL_INTENSITY:
        light->intensity = value;
        break;
    default:
        break;
    }
}

static void aim_light(dotxsi_light *light)
{
    const dotxsi_si_light_members *members = light->block->members;

    /* A directional light with one vector shines along it. */
    for (int i = 0; members->type == DOTXSI_LIGHT_TYPE_DIRECTIONAL && i < 3; i++)
        light->interest[i] = light->position[i] +
                             (members->has_direction ? members->direction[i] : light->position[i]);
    light->transform = dotxsi_look_at(light->position, light->interest, 0);
    if (members->has_orientation || light->kind == DOTXSI_POINT_LIGHT)
        dotxsi_rotation_from_euler(light->orientation, "XYZ", light->transform.rotation);
}

dotxsi_light dotxsi_light_at(const dotxsi_light *light, double frame)
{
    dotxsi_light moved = *light;

    for (size_t i = 0; i < light->curve_count; i++)
        drive_light(&moved, &light->curves[i]->target,
                    dotxsi_fcurve_evaluate(light->curves[i]->fcurve, frame));
    aim_light(&moved);
    return moved;
}
