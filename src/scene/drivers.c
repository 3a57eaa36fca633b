/* Handing each curve and static value to the object that it drives. */
#include "scene/drivers.h"

#include "scene/building.h"

#include <stdlib.h>

/* NULL for a channel that a node does not have. */
static dotxsi_driver *driver_of_channel(dotxsi_drivers *drivers, dotxsi_channel channel,
                                        unsigned component)
{
    switch (channel) {
    case DOTXSI_CHANNEL_TRANSLATION:
        return component < 3 ? &drivers->translation[component] : NULL;
    case DOTXSI_CHANNEL_ROTATION:
        return component < 3 ? &drivers->rotation[component] : NULL;
    case DOTXSI_CHANNEL_SCALE:
        return component < 3 ? &drivers->scale[component] : NULL;
    case DOTXSI_CHANNEL_VISIBILITY:
        return component == 0 ? &drivers->visibility : NULL;
    case DOTXSI_CHANNEL_QUATERNION:
        return component == 0 ? &drivers->quaternion : NULL;
    case DOTXSI_CHANNEL_MATRIX:
        return component == 0 ? &drivers->matrix : NULL;
    default:
        return NULL;
    }
}

static void set_driver(dotxsi_drivers *drivers, dotxsi_channel channel, unsigned component,
                       dotxsi_driver driver)
{
    dotxsi_driver *slot = driver_of_channel(drivers, channel, component);

    if (!slot || !(driver.curve || driver.value))
        return;
    /* A node has one rotation. */
    if (channel == DOTXSI_CHANNEL_ROTATION)
        drivers->quaternion = (dotxsi_driver){0};
    if (channel == DOTXSI_CHANNEL_QUATERNION)
        memset(drivers->rotation, 0, sizeof drivers->rotation);
    *slot = driver;
}

static int compare_drivers_by_node(const void *left, const void *right)
{
    const dotxsi_drivers *a = left, *b = right;
    return (a->node > b->node) - (a->node < b->node);
}

bool dotxsi_drivers_of(const dotxsi_node *node, const dotxsi_action *action,
                       dotxsi_drivers *drivers)
{
    *drivers = node->drivers ? *node->drivers : (dotxsi_drivers){.node = node};
    const dotxsi_drivers *over = action ? bsearch(drivers, action->drivers, action->driver_count,
                                                  sizeof *drivers, compare_drivers_by_node)
                                        : NULL;

    for (unsigned i = 0; over && i < 3; i++) {
        set_driver(drivers, DOTXSI_CHANNEL_TRANSLATION, i, over->translation[i]);
        set_driver(drivers, DOTXSI_CHANNEL_ROTATION, i, over->rotation[i]);
        set_driver(drivers, DOTXSI_CHANNEL_SCALE, i, over->scale[i]);
        set_driver(drivers, DOTXSI_CHANNEL_VISIBILITY, i, over->visibility);
    }
    return node->drivers || over;
}

const dotxsi_curve *dotxsi_node_curve(const dotxsi_node *node, const dotxsi_action *action,
                                      dotxsi_channel channel, unsigned component)
{
    unsigned together = channel == DOTXSI_CHANNEL_QUATERNION ? 4
                        : channel == DOTXSI_CHANNEL_MATRIX   ? 16
                                                             : 0;
    unsigned after_first = component < together ? component : 0;
    dotxsi_drivers drivers;

    dotxsi_drivers_of(node, action, &drivers);
    const dotxsi_driver *driver = driver_of_channel(&drivers, channel, component - after_first);
    return driver && driver->curve ? driver->curve + after_first : NULL;
}

/* A list of curves is made in two passes: one that counts, and then one that fills. */
static void list_curve(dotxsi_arena *filling, const dotxsi_curve *const **list, size_t *count,
                       const dotxsi_curve *curve)
{
    if (filling && !*list) {
        *list = DOTXSI_NEW(filling, const dotxsi_curve *, *count);
        *count = 0;
    }
    if (filling)
        ((const dotxsi_curve **)*list)[*count] = curve;
    ++*count;
}

static void list_curves(const dotxsi_scene *scene, dotxsi_arena *filling)
{
    for (size_t i = 0; i < scene->curve_count; i++) {
        const dotxsi_curve *curve = &scene->curves[i];
        dotxsi_action *action = (dotxsi_action *)curve->action;
        dotxsi_camera *camera = (dotxsi_camera *)curve->target.camera;
        dotxsi_light *light = (dotxsi_light *)curve->target.light;
        if (action)
            list_curve(filling, &action->curves, &action->curve_count, curve);
        else if (camera)
            list_curve(filling, &camera->curves, &camera->curve_count, curve);
        else if (light)
            list_curve(filling, &light->curves, &light->curve_count, curve);
    }
}

static void hand_over_curve(dotxsi_building *building, const dotxsi_curve *curve)
{
    const dotxsi_target *target = &curve->target;
    dotxsi_node *node = (dotxsi_node *)target->node;

    if (target->channel == DOTXSI_CHANNEL_SHAPE) {
        dotxsi_shape_animation *animation =
            dotxsi_made_from(building, DOTXSI_MADE_SHAPE_ANIMATION, target->block);
        if (animation)
            animation->curve = curve;
    } else if (node && target->channel != DOTXSI_CHANNEL_OTHER) {
        if (!node->drivers)
            node->drivers = dotxsi_arena_copy(&building->kept, &(dotxsi_drivers){.node = node},
                                              sizeof *node->drivers);
        node->animated |= target->channel != DOTXSI_CHANNEL_VISIBILITY;
        set_driver((dotxsi_drivers *)node->drivers, target->channel, target->component,
                   (dotxsi_driver){.curve = curve});
    }
}

typedef struct action_drivers {
    DOTXSI_VECTOR(dotxsi_drivers) all;
    size_t *places; /* by node: where in `all` it is, if the entry there agrees */
} action_drivers;

static void drive_in_action(dotxsi_building *building, action_drivers *work,
                            const dotxsi_target *target, dotxsi_driver driver)
{
    if (!target->node)
        return;
    size_t *place = &work->places[target->node - building->scene->nodes];
    if (*place >= work->all.count || work->all.items[*place].node != target->node) {
        *place = work->all.count;
        DOTXSI_PUSH(&building->scratch, work->all, (dotxsi_drivers){.node = target->node});
    }
    set_driver(&work->all.items[*place], target->channel, target->component, driver);
}

static void gather_action(dotxsi_building *building, action_drivers *work, dotxsi_action *action)
{
    work->all.count = 0;
    for (size_t i = 0; i < action->static_value_count; i++)
        drive_in_action(building, work, &action->static_values[i].target,
                        (dotxsi_driver){.value = &action->static_values[i].value});
    for (size_t i = 0; i < action->curve_count; i++)
        drive_in_action(building, work, &action->curves[i]->target,
                        (dotxsi_driver){.curve = action->curves[i]});
    dotxsi_drivers *drivers =
        dotxsi_arena_copy(&building->kept, work->all.items, work->all.count * sizeof *drivers);
    qsort(drivers, work->all.count, sizeof *drivers, compare_drivers_by_node);
    action->drivers = drivers;
    action->driver_count = work->all.count;
}

void dotxsi_build_drivers(dotxsi_building *building)
{
    const dotxsi_scene *scene = building->scene;
    action_drivers work = {.places = DOTXSI_NEW(&building->work, size_t, scene->node_count)};

    list_curves(scene, NULL);
    list_curves(scene, &building->kept);
    for (size_t i = 0; i < scene->curve_count; i++)
        if (!scene->curves[i].action)
            hand_over_curve(building, &scene->curves[i]);
    for (size_t i = 0; i < scene->action_count; i++)
        gather_action(building, &work, (dotxsi_action *)&scene->actions[i]);
}
