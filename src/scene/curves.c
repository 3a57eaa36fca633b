/* The scene's curves: one for each component of an SI_FCurve or of a track of 1.x keys. */
#include "curves/file_curve.h"
#include "document/track.h"
#include "scene/building.h"

#include <math.h>

/* Many curves may share one name of the file, so only this much of it goes into each. */
enum {
    LONGEST_NAME_PART = 256
};

typedef struct curving {
    dotxsi_building *building;
    dotxsi_curve *curves;
    dotxsi_text name;
    dotxsi_name_map repeats; /* for each name, the number last put after it */
} curving;

/* Adds `part`, unless it is empty, and then `separator`. */
static void add_name_part(dotxsi_text *name, const char *part, const char *separator)
{
    size_t length = 0;

    while (part[length] && length < LONGEST_NAME_PART)
        length++;
    /* Not in the middle of a character. */
    for (int back = 0; back < 3 && length == LONGEST_NAME_PART - (size_t)back; back++)
        length -= ((unsigned char)part[length] & 0xC0) == 0x80;
    dotxsi_text_add(name, part, length);
    dotxsi_text_add_string(name, length ? separator : "");
}

static const char *name_of_target(const dotxsi_target *target, const char *written)
{
    if (target->node || target->camera)
        return target->node ? target->node->name : target->camera->name;
    if (!target->block || (*written && !*target->block->name))
        return written;
    return *target->block->name ? dotxsi_block_bare_name(target->block) : target->block->type;
}

/* A second "arm.scale.x" becomes "arm.scale.x#2". */
static const char *keep_unique_name(curving *work)
{
    dotxsi_text *name = &work->name;
    size_t *repeat = (size_t *)dotxsi_name_map_find(&work->repeats, NULL, name->items);
    size_t length = name->count;

    while (repeat && dotxsi_name_map_find(&work->repeats, NULL, name->items)) {
        name->count = length;
        dotxsi_text_format(name, "#%zu", ++*repeat + 1);
    }
    const char *kept = dotxsi_arena_text(&work->building->kept, name->items, name->count);
    dotxsi_name_map_add(&work->repeats, NULL, kept, DOTXSI_NEW(&work->building->work, size_t, 1));
    return kept;
}

/* `object` is the name that the block gives for its target, and `width` its number of curves. */
static void add_curve(curving *work, dotxsi_curve curve, const char *object, size_t index,
                      size_t width)
{
    dotxsi_text *name = &work->name;

    name->count = 0;
    if (curve.action)
        add_name_part(name, curve.action->name, "/");
    /* A path names its own object. */
    if (!curve.action || curve.target.channel != DOTXSI_CHANNEL_OTHER)
        add_name_part(name, name_of_target(&curve.target, object), ".");
    if (!dotxsi_add_channel_name(name, &curve.target)) {
        add_name_part(name, *curve.target.parameter ? curve.target.parameter : "curve", "");
        if (width > 1)
            dotxsi_text_format(name, ".%zu", index);
    }
    curve.name = keep_unique_name(work);
    work->curves[work->building->scene->curve_count++] = curve;
}

/* 0 unless the block is a sound SI_FCurve with keys. */
static size_t components_of_fcurve(const dotxsi_block *block)
{
    const dotxsi_si_fcurve_members *members = dotxsi_as_si_fcurve(block);
    return members && members->key_count ? (size_t)members->component_count : 0;
}

static void add_fcurve(curving *work, const dotxsi_block *block)
{
    static const dotxsi_row_form forms[] = {
        [DOTXSI_CURVE_KIND_CONSTANT] = DOTXSI_ROWS_CONSTANT,
        [DOTXSI_CURVE_KIND_LINEAR] = DOTXSI_ROWS_LINEAR,
        [DOTXSI_CURVE_KIND_HERMITE] = DOTXSI_ROWS_HERMITE,
        [DOTXSI_CURVE_KIND_CUBIC] = DOTXSI_ROWS_CUBIC,
        [DOTXSI_CURVE_KIND_BEZIER] = DOTXSI_ROWS_BEZIER,
    };
    dotxsi_building *building = work->building;
    const dotxsi_si_fcurve_members *members = block->members;
    size_t width = components_of_fcurve(block), row = (size_t)members->values_per_key;

    for (size_t i = 0; i < width; i++) {
        dotxsi_file_keys keys = {.form = forms[members->interpolation.choice],
                                 .times = members->keys.time.data,
                                 .values = members->keys.values.data + i * row,
                                 .count = members->keys.time.count,
                                 .stride = width * row,
                                 .frames_per_unit = building->frames_per_time};
        dotxsi_curve curve = {
            .block = block,
            .fcurve = dotxsi_fcurve_of_file(&building->kept, &keys),
            .target = dotxsi_curve_target(building, block, i),
            .action = dotxsi_made_from(building, DOTXSI_MADE_ACTION, block->parent),
        };
        /* The curves of a faulty action must not pass for the scene's own. */
        if (!curve.action && block->parent->template_id == DOTXSI_TEMPLATE_XSI_ACTION)
            curve.target = (dotxsi_target){.parameter = members->target};
        if (dotxsi_fcurve_describe(curve.fcurve).key_count)
            add_curve(work, curve,
                      block->parent->template_id == DOTXSI_TEMPLATE_XSI_ACTION ? ""
                                                                               : members->object,
                      i, width);
    }
}

/* 0 unless the block is a sound track with keys. */
static size_t components_of_track(const dotxsi_block *block)
{
    dotxsi_track track = dotxsi_track_of(block);
    return track.type && !block->faulty && track.frames.count ? (size_t)track.type->width : 0;
}

static const char *written_track_target(const dotxsi_block *block)
{
    const dotxsi_si_animation_param_key_members *own = dotxsi_as_si_animation_param_key(block);
    const dotxsi_animation_members *animation =
        dotxsi_fitted(block->parent, DOTXSI_TEMPLATE_ANIMATION);

    return own ? own->target : animation ? animation->target : "";
}

static void add_track(curving *work, const dotxsi_block *block, size_t width)
{
    dotxsi_arena *kept = &work->building->kept;
    dotxsi_track track = dotxsi_track_of(block);
    double *times = DOTXSI_NEW(kept, double, track.frames.count);

    for (size_t i = 0; i < track.frames.count; i++)
        times[i] = track.frames.data[i];
    for (size_t i = 0; i < width; i++) {
        dotxsi_file_keys keys = {.form = DOTXSI_ROWS_LINEAR,
                                 .times = times,
                                 .values = track.values + i,
                                 .count = track.frames.count,
                                 .stride = width};
        add_curve(work,
                  (dotxsi_curve){.block = block,
                                 .fcurve = dotxsi_fcurve_of_file(kept, &keys),
                                 .target = dotxsi_track_target(work->building, block, i)},
                  written_track_target(block), i, width);
    }
}

static void take_range_from_keys(dotxsi_scene *scene)
{
    for (size_t i = 0; i < scene->curve_count; i++) {
        const dotxsi_fcurve *fcurve = scene->curves[i].fcurve;
        dotxsi_key first = {0}, last = {0};
        dotxsi_fcurve_get_key(fcurve, 0, &first);
        dotxsi_fcurve_get_key(fcurve, dotxsi_fcurve_describe(fcurve).key_count - 1, &last);
        scene->start = i ? fmin(scene->start, first.frame) : first.frame;
        scene->end = i ? fmax(scene->end, last.frame) : last.frame;
    }
}

void dotxsi_build_curves(dotxsi_building *building)
{
    curving work = {
        .building = building, .name.heap = &building->scratch, .repeats.heap = &building->scratch};
    size_t most = 0;

    DOTXSI_EACH_BLOCK (block, building)
        most += components_of_fcurve(block) + components_of_track(block);
    building->scene->curves = work.curves = DOTXSI_NEW(&building->kept, dotxsi_curve, most);
    DOTXSI_EACH_BLOCK (block, building) {
        if (components_of_fcurve(block))
            add_fcurve(&work, block);
        else if (components_of_track(block))
            add_track(&work, block, components_of_track(block));
    }
    if (!dotxsi_as_si_scene(dotxsi_block_child(&building->doc->root, DOTXSI_TEMPLATE_SI_SCENE)))
        take_range_from_keys(building->scene);
}
