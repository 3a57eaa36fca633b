/* Shape keys as offsets from their base, and the animation that blends them. */
#include "scene/building.h"

#include <math.h>

typedef struct shaping {
    dotxsi_building *building;
    dotxsi_pools pools;
    DOTXSI_VECTOR(size_t) last_entries; /* by element; only those of the current key are set */
} shaping;

static size_t element_of_entry(const dotxsi_attribute *key, size_t entry)
{
    return key->elements ? (size_t)key->elements[entry] : entry;
}

static bool elements_rise_within(const dotxsi_attribute *key, size_t base_count)
{
    bool rising = key->elements;

    for (size_t i = 0; rising && i < key->count; i++)
        rising = (size_t)key->elements[i] < base_count &&
                 (i == 0 || key->elements[i - 1] < key->elements[i]);
    return rising;
}

/* Leaves out elements that the base lacks, and all but the last entry for an element. */
static dotxsi_shape_change change_of_key(shaping *work, const dotxsi_attribute *key,
                                         const dotxsi_attribute *base)
{
    bool replaces = key->block->template_id == DOTXSI_TEMPLATE_SI_SHAPE;
    size_t width = base->width, count = 0;

    if (!replaces && elements_rise_within(key, base->count))
        return (dotxsi_shape_change){base, key->count, key->elements, key->values};
    int32_t *elements = DOTXSI_NEW(&work->building->kept, int32_t, key->count);
    double *offsets = DOTXSI_NEW(&work->building->kept, double, key->count *width);
    DOTXSI_RESERVE(&work->building->scratch, work->last_entries, base->count);
    for (size_t i = 0; i < key->count; i++)
        if (element_of_entry(key, i) < base->count)
            work->last_entries.items[element_of_entry(key, i)] = i;
    for (size_t i = 0; i < key->count; i++) {
        size_t element = element_of_entry(key, i);
        if (element >= base->count || work->last_entries.items[element] != i)
            continue;
        for (size_t j = 0; j < width; j++)
            offsets[count * width + j] =
                key->values[i * width + j] - (replaces ? base->values[element * width + j] : 0);
        elements[count++] = (int32_t)element;
    }
    return (dotxsi_shape_change){base, count, elements, offsets};
}

/* The building's `parts` are those of the shape's mesh. */
static void find_changes(shaping *work, dotxsi_shape *shape, dotxsi_block *block)
{
    dotxsi_building *building = work->building;
    dotxsi_shape_change *changes =
        DOTXSI_NEW(&building->kept, dotxsi_shape_change, shape->attribute_count);

    shape->changes = changes;
    work->pools.count = 0;
    dotxsi_add_shape_pools(&building->scratch, &work->pools, block);
    for (size_t i = 0; i < work->pools.count; i++) {
        const dotxsi_pool *pool = &work->pools.items[i];
        const dotxsi_attribute *key = dotxsi_attribute_from(building, pool);
        const dotxsi_attribute *base =
            dotxsi_attribute_from(building, dotxsi_base_pool(&building->parts, pool));
        if (key && base && key->width == base->width)
            changes[shape->change_count++] = change_of_key(work, key, base);
    }
}

static dotxsi_shape shape_of_block(const dotxsi_building *building, const dotxsi_block *block)
{
    dotxsi_attribute_range lists = dotxsi_attributes_of(building, block);
    bool named_by_list = block->template_id == DOTXSI_TEMPLATE_XSI_SHAPE && lists.count;

    return (dotxsi_shape){.block = block,
                          .name = named_by_list ? lists.first->name : dotxsi_block_bare_name(block),
                          .attributes = lists.first,
                          .attribute_count = lists.count};
}

/* The block may be faulty, as when its count is wrong, and its children still sound. */
static bool steps_between_shapes(const dotxsi_block *block)
{
    const dotxsi_choice *kinds = dotxsi_enumerations[DOTXSI_ENUM_CURVE_KIND].choices;
    dotxsi_value word;

    return !block->raw && dotxsi_block_value(block, "interpolation", &word) &&
           strcmp(word.text, kinds[DOTXSI_CURVE_KIND_CONSTANT].text) == 0;
}

static void build_shape_animation(shaping *work, dotxsi_shape_animation *animation,
                                  const dotxsi_block *block)
{
    dotxsi_building *building = work->building;
    dotxsi_mesh *mesh = dotxsi_made_from(building, DOTXSI_MADE_MESH, block->parent);

    *animation = (dotxsi_shape_animation){.block = block, .stepped = steps_between_shapes(block)};
    if (mesh && !mesh->shape_animation) {
        mesh->shape_animation = animation;
        animation->mesh = mesh;
        dotxsi_find_mesh_parts(&building->parts, block->parent);
    }
    DOTXSI_EACH_CHILD (child, block)
        animation->shape_count += dotxsi_is_shape(child);
    dotxsi_shape *shape = DOTXSI_NEW(&building->kept, dotxsi_shape, animation->shape_count);
    animation->shapes = shape;
    DOTXSI_EACH_CHILD (child, block) {
        if (!dotxsi_is_shape(child))
            continue;
        *shape = shape_of_block(building, child);
        if (animation->mesh)
            find_changes(work, shape, child);
        shape++;
    }
    dotxsi_note_made(building, DOTXSI_MADE_SHAPE_ANIMATION, block, animation);
}

void dotxsi_build_shape_animations(dotxsi_building *building)
{
    size_t count = building->block_counts[DOTXSI_TEMPLATE_SI_SHAPE_ANIMATION] +
                   building->block_counts[DOTXSI_TEMPLATE_XSI_SHAPE_ANIMATION];
    dotxsi_shape_animation *next = DOTXSI_NEW(&building->kept, dotxsi_shape_animation, count);
    shaping work = {.building = building};

    building->scene->shape_animations = next;
    building->scene->shape_animation_count = count;
    DOTXSI_EACH_BLOCK (block, building)
        if (dotxsi_is_shape_animation(block))
            build_shape_animation(&work, next++, block);
}

void dotxsi_shape_apply(const dotxsi_shape *shape, const dotxsi_attribute *base, double weight,
                        double *values)
{
    size_t width = base->width;

    for (size_t i = 0; i < shape->change_count; i++) {
        const dotxsi_shape_change *change = &shape->changes[i];
        for (size_t entry = 0; change->base == base && entry < change->count; entry++)
            for (size_t j = 0; j < width; j++)
                values[(size_t)change->elements[entry] * width + j] +=
                    weight * change->offsets[entry * width + j];
    }
}

dotxsi_shape_blend dotxsi_shape_blend_at(const dotxsi_shape_animation *animation, double frame)
{
    if (!animation->curve || !animation->shape_count)
        return (dotxsi_shape_blend){{DOTXSI_NO_INDEX, DOTXSI_NO_INDEX}, {0, 0}};
    size_t last = animation->shape_count - 1;
    /* Of a NaN and a number, fmax gives the number. */
    double number =
        fmin(fmax(dotxsi_fcurve_evaluate(animation->curve->fcurve, frame), 0), (double)last);
    /* A line between two keys may pass a whole number a rounding error short. */
    double whole = floor(number + 1e-9),
           fraction = animation->stepped ? 0 : fmax(number - whole, 0);
    size_t first = (size_t)whole;

    return (dotxsi_shape_blend){{first, first + (fraction > 0)}, {1 - fraction, fraction}};
}

void dotxsi_mesh_values_at(const dotxsi_mesh *mesh, const dotxsi_attribute *base, double frame,
                           double *values)
{
    const dotxsi_shape_animation *animation = mesh->shape_animation;

    for (size_t i = 0; i < base->count * base->width; i++)
        values[i] = base->values[i];
    if (!animation)
        return;
    dotxsi_shape_blend blend = dotxsi_shape_blend_at(animation, frame);
    for (int i = 0; i < 2; i++)
        if (blend.weights[i] > 0)
            dotxsi_shape_apply(&animation->shapes[blend.shapes[i]], base, blend.weights[i], values);
}
