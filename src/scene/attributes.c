/* Attribute lists. They share their values with the document. */
#include "scene/building.h"

static dotxsi_semantic semantic_of_pool(const dotxsi_pool *pool)
{
    static const dotxsi_semantic semantics[] = {
        [DOTXSI_ATTRIBUTE_SEMANTIC_POSITION] = DOTXSI_SEMANTIC_POSITION,
        [DOTXSI_ATTRIBUTE_SEMANTIC_NORMAL] = DOTXSI_SEMANTIC_NORMAL,
        [DOTXSI_ATTRIBUTE_SEMANTIC_TEXCOORD] = DOTXSI_SEMANTIC_TEXCOORD,
        [DOTXSI_ATTRIBUTE_SEMANTIC_COLOR] = DOTXSI_SEMANTIC_COLOR,
        [DOTXSI_ATTRIBUTE_SEMANTIC_WEIGHTMAP] = DOTXSI_SEMANTIC_WEIGHTMAP,
        [DOTXSI_ATTRIBUTE_SEMANTIC_TEXTANGENT] = DOTXSI_SEMANTIC_TANGENT,
    };

    return (size_t)pool->semantic < DOTXSI_COUNT_OF(semantics) ? semantics[pool->semantic]
                                                               : DOTXSI_SEMANTIC_OTHER;
}

static dotxsi_attribute attribute_of_pool(const dotxsi_pool *pool, const char *owner)
{
    static const int32_t no_elements[1];
    const dotxsi_choice *known = dotxsi_enumerations[DOTXSI_ENUM_ATTRIBUTE_SEMANTIC].choices;

    return (dotxsi_attribute){
        .block = pool->block,
        .name = pool->projection && *pool->projection ? pool->projection : pool->name,
        .owner = owner,
        .semantic = semantic_of_pool(pool),
        .semantic_name =
            pool->semantic < 0
                ? dotxsi_as_xsi_sub_component_attribute_list(pool->block)->semantic.text
                : known[pool->semantic].text,
        .width = pool->width,
        .count = pool->count,
        .values = pool->values,
        .elements = pool->sparse && !pool->count ? no_elements : pool->elements,
    };
}

/* Appends the sound pools to the scene's attributes, which have room. */
static void add_attributes(dotxsi_building *building, const dotxsi_pools *pools,
                           const dotxsi_block *holder, const char *owner)
{
    dotxsi_scene *scene = building->scene;
    dotxsi_attribute_range *range = DOTXSI_NEW(&building->work, dotxsi_attribute_range, 1);

    range->first = (dotxsi_attribute *)&scene->attributes[scene->attribute_count];
    for (size_t i = 0; i < pools->count; i++) {
        const dotxsi_pool *pool = &pools->items[i];
        if (pool->block->faulty)
            continue;
        range->first[range->count] = attribute_of_pool(pool, owner);
        dotxsi_note_made(building, DOTXSI_MADE_ATTRIBUTE, pool->declared,
                         &range->first[range->count++]);
    }
    scene->attribute_count += range->count;
    dotxsi_note_made(building, DOTXSI_MADE_ATTRIBUTE_RANGE, holder, range);
}

/* A fragment may be nothing but lists. */
static bool may_be_stray_list(const dotxsi_building *building, const dotxsi_block *block)
{
    return block->parent == &building->doc->root && dotxsi_block_is_sound(block);
}

static size_t most_attributes(const dotxsi_building *building)
{
    size_t count = building->block_counts[DOTXSI_TEMPLATE_XSI_SUB_COMPONENT_ATTRIBUTE_LIST] +
                   building->block_counts[DOTXSI_TEMPLATE_MESH];

    DOTXSI_EACH_BLOCK (block, building) {
        const dotxsi_si_shape_members *shape = dotxsi_as_si_shape(block);
        count += (shape ? shape->pools.count : 0) +
                 (block->parent->template_id == DOTXSI_TEMPLATE_MESH ||
                  may_be_stray_list(building, block));
    }
    return count;
}

void dotxsi_build_attributes(dotxsi_building *building)
{
    dotxsi_pools pools = {0};

    building->scene->attributes =
        DOTXSI_NEW(&building->kept, dotxsi_attribute, most_attributes(building));
    DOTXSI_EACH_BLOCK (block, building) {
        pools.count = 0;
        if (block->template_id == DOTXSI_TEMPLATE_MESH) {
            dotxsi_find_mesh_parts(&building->parts, block);
            add_attributes(building, &building->parts.pools, block,
                           *block->name ? block->name : dotxsi_block_bare_name(block->parent));
        } else if (dotxsi_is_shape(block)) {
            dotxsi_add_shape_pools(&building->scratch, &pools, block);
            add_attributes(building, &pools, block, dotxsi_block_bare_name(block));
        } else if (may_be_stray_list(building, block)) {
            dotxsi_add_own_pools(&building->scratch, &pools, block);
            add_attributes(building, &pools, block, "");
        }
    }
}

dotxsi_attribute_range dotxsi_attributes_of(const dotxsi_building *building,
                                            const dotxsi_block *holder)
{
    return *(dotxsi_attribute_range *)dotxsi_made_from(building, DOTXSI_MADE_ATTRIBUTE_RANGE,
                                                       holder);
}

dotxsi_attribute *dotxsi_attribute_from(const dotxsi_building *building, const dotxsi_pool *pool)
{
    return pool ? dotxsi_made_from(building, DOTXSI_MADE_ATTRIBUTE, pool->declared) : NULL;
}
