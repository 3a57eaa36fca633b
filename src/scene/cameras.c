/* Cameras, at rest and at a frame. */
#include "scene/building.h"
#include "scene/rotation.h"

#include <math.h>

/* `angle` is as the file has it. */
static void set_field_of_view(dotxsi_camera *camera, double angle)
{
    const dotxsi_xsi_camera_members *xsi = dotxsi_as_xsi_camera(camera->block);

    camera->field_of_view = angle * camera->angle_unit;
    if (xsi && xsi->field_of_view_axis == DOTXSI_FIELD_OF_VIEW_AXIS_HORIZONTAL && xsi->aspect > 0)
        camera->field_of_view = 2 * atan(tan(camera->field_of_view / 2) / xsi->aspect);
}

static void read_si_camera(dotxsi_camera *camera, const dotxsi_si_camera_members *si)
{
    memcpy(camera->position, si->position, sizeof camera->position);
    memcpy(camera->interest, si->interest, sizeof camera->interest);
    camera->roll = si->roll * camera->angle_unit;
    camera->near_plane = si->near_plane;
    camera->far_plane = si->far_plane;
    set_field_of_view(camera, si->field_of_view);
}

/* It has no place of its own: its model's transform aims it. */
static void read_xsi_camera(dotxsi_camera *camera, const dotxsi_xsi_camera_members *xsi)
{
    camera->name = camera->node ? camera->node->name : camera->name;
    camera->angle_unit = DOTXSI_DEGREE;
    camera->interest[2] = -fabs(xsi->interest_distance);
    camera->aspect = fmax(xsi->aspect, 0);
    camera->near_plane = xsi->near_plane;
    camera->far_plane = xsi->far_plane;
    camera->orthographic = xsi->projection == DOTXSI_CAMERA_PROJECTION_ORTHOGRAPHIC;
    camera->orthographic_height = xsi->orthographic_height;
    set_field_of_view(camera, xsi->field_of_view);
}

void dotxsi_build_cameras(dotxsi_building *building)
{
    dotxsi_scene *scene = building->scene;
    dotxsi_camera *cameras = DOTXSI_NEW(&building->kept, dotxsi_camera,
                                        building->block_counts[DOTXSI_TEMPLATE_SI_CAMERA] +
                                            building->block_counts[DOTXSI_TEMPLATE_XSI_CAMERA]);

    scene->cameras = cameras;
    DOTXSI_EACH_BLOCK (block, building) {
        const dotxsi_si_camera_members *si = dotxsi_as_si_camera(block);
        const dotxsi_xsi_camera_members *xsi = dotxsi_as_xsi_camera(block);
        if (!si && !xsi)
            continue;
        dotxsi_camera *camera = &cameras[scene->camera_count++];
        camera->block = block;
        camera->name = block->name;
        camera->node = dotxsi_made_from(building, DOTXSI_MADE_NODE, block->parent);
        camera->angle_unit = scene->angle_unit;
        if (si)
            read_si_camera(camera, si);
        else
            read_xsi_camera(camera, xsi);
        *camera = dotxsi_camera_at(camera, 0); /* It has no curves yet. */
        dotxsi_note_made(building, DOTXSI_MADE_CAMERA, block, camera);
    }
}

static void drive_camera(dotxsi_camera *camera, const dotxsi_target *target, double value)
{
    switch (target->channel) {
    case DOTXSI_CHANNEL_POSITION:
        camera->position[target->component] = value;
        break;
    case DOTXSI_CHANNEL_INTEREST:
        camera->interest[target->component] = value;
        break;
    case DOTXSI_CHANNEL_ROLL:
        camera->roll = value * camera->angle_unit;
        break;
    case DOTXSI_CHANNEL_FIELD_OF_VIEW:
        set_field_of_view(camera, value);
        break;
    case DOTXSI_CHANNEL_NEAR_PLANE:
        camera->near_plane = value;
        break;
    case DOTXSI_CHANNEL_FAR_PLANE:
        camera->far_plane = value;
        break;
    default:
        break;
    }
}

dotxsi_camera dotxsi_camera_at(const dotxsi_camera *camera, double frame)
{
    dotxsi_camera moved = *camera;

    for (size_t i = 0; i < camera->curve_count; i++)
        drive_camera(&moved, &camera->curves[i]->target,
                     dotxsi_fcurve_evaluate(camera->curves[i]->fcurve, frame));
    moved.transform = dotxsi_look_at(moved.position, moved.interest, moved.roll);
    return moved;
}
