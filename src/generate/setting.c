#include "generate/setting.h"

#include "generate/fill.h"
#include "generate/specimen.h"

typedef struct setting_search {
    dotxsi_drafting *file;
    bool (*attempt)(dotxsi_drafting *, const dotxsi_setting *, void *context);
    void *context;
} setting_search;

static dotxsi_draft *make_parent(dotxsi_drafting *file, const dotxsi_setting *setting)
{
    /* Every version has an SI_Angle, and nothing belongs in one. */
    if (!setting->placement)
        return dotxsi_find_placement(&dotxsi_templates[setting->id], DOTXSI_TOP, NULL)
                   ? dotxsi_make_home(file, DOTXSI_TEMPLATE_SI_ANGLE)
                   : file->top;
    if (!setting->outer)
        return dotxsi_make_home(file, setting->placement->parent);
    return dotxsi_add_prop(file, dotxsi_make_home(file, setting->outer->parent),
                           setting->placement->parent);
}

/* Which clause applies can depend on the prefix of the name. */
static bool take_placement(dotxsi_drafting *file, dotxsi_block *block,
                           const dotxsi_placement *wanted)
{
    const dotxsi_template *template = dotxsi_template_of(block);
    const char *bare = dotxsi_block_bare_name(block);

    for (size_t i = 0; dotxsi_find_placement(template, block->parent->template_id, block) != wanted;
         i++) {
        if (!template->prefixes[i])
            return false;
        block->name = dotxsi_draft_text(file, "%s%s", template->prefixes[i], bare);
    }
    return true;
}

dotxsi_draft *dotxsi_set_up(dotxsi_drafting *file, const dotxsi_setting *setting)
{
    dotxsi_start_drafting(file, setting->version, setting->seed);
    file->manner = setting->manner;
    dotxsi_draft *draft = dotxsi_add_specimen(file, make_parent(file, setting), setting->id);

    if (setting->chooser) {
        dotxsi_value value = dotxsi_choice_value(file, setting->choice, 0);
        dotxsi_give_values(file, draft, setting->chooser->name, &value, 1);
        draft->givens->pinned = true;
    }
    draft->optional_pinned = setting->optional >= 0;
    draft->optional = draft->optional_pinned ? (unsigned)setting->optional : 0;
    return take_placement(file, &draft->block, setting->placement) ? draft : NULL;
}

static bool try_optional_parts(const setting_search *search, dotxsi_setting setting)
{
    dotxsi_member_list members = dotxsi_list_members(dotxsi_templates[setting.id].members);
    int parts = 0;

    for (size_t i = 0; i < members.count; i++)
        parts += dotxsi_looks_ahead(members.items[i]);
    for (setting.optional = -1; setting.optional <= (parts ? parts : -1); setting.optional++)
        if (search->attempt(search->file, &setting, search->context))
            return true;
    return false;
}

static bool try_choices(const setting_search *search, dotxsi_setting setting)
{
    const dotxsi_member *layout = dotxsi_templates[setting.id].members;
    dotxsi_member_list members = dotxsi_list_members(setting.chooser ? NULL : layout);

    if (try_optional_parts(search, setting))
        return true;
    for (size_t i = 0; i < members.count; i++) {
        const dotxsi_member *leaf = setting.chooser = members.items[i];
        /* One value for all the rows of a leaf that must differ would be a fault. */
        if (!leaf->enumeration || dotxsi_constraint_of(leaf, DOTXSI_CONSTRAINT_DISTINCT) ||
            !(leaf->governs || dotxsi_is_operand(layout, leaf, true)))
            continue;
        for (size_t j = 0; j < leaf->enumeration->count; j++) {
            setting.choice = &leaf->enumeration->choices[j];
            if (dotxsi_is_sound_choice(search->file, setting.choice) &&
                try_optional_parts(search, setting))
                return true;
        }
    }
    return false;
}

static bool is_usual_and_open(const dotxsi_drafting *file, const dotxsi_placement *placement)
{
    return !placement->unusual && dotxsi_can_stand(file, placement->parent);
}

static bool try_outer_places(const setting_search *search, dotxsi_setting setting)
{
    unsigned parent = setting.placement->parent;

    if (!dotxsi_can_stand(search->file, parent))
        return false;
    if (try_choices(search, setting))
        return true;
    for (size_t i = 1; parent < DOTXSI_TOP && i < dotxsi_templates[parent].placement_count; i++) {
        setting.outer = &dotxsi_templates[parent].placements[i];
        if (is_usual_and_open(search->file, setting.outer) && try_choices(search, setting))
            return true;
    }
    return false;
}

/* Whether the parent is the top, or stands there. */
static bool is_shallow(const dotxsi_placement *placement)
{
    return placement->parent >= DOTXSI_TOP ||
           dotxsi_templates[placement->parent].placements->parent == DOTXSI_TOP;
}

bool dotxsi_try_settings(dotxsi_drafting *file, dotxsi_setting start,
                         bool (*attempt)(dotxsi_drafting *, const dotxsi_setting *, void *context),
                         void *context)
{
    const setting_search search = {file, attempt, context};
    const dotxsi_template *template = &dotxsi_templates[start.id];

    file->version = start.version;
    if (start.placement)
        return try_outer_places(&search, start);
    /* A template that has no usual place has its unusual one first. */
    for (int shallow = 1; shallow >= 0; shallow--) {
        for (size_t i = 0; i < template->placement_count; i++) {
            start.placement = &template->placements[i];
            if ((!i || !start.placement->unusual) && is_shallow(start.placement) == shallow &&
                try_outer_places(&search, start))
                return true;
        }
    }
    return false;
}

void dotxsi_mark_templates(dotxsi_drafting *file)
{
    const dotxsi_block *top = &file->top->block;

    for (const dotxsi_block *block = top->first_child; block;
         block = dotxsi_next_within(block, top)) {
        const dotxsi_template *template = dotxsi_template_of(block);
        const dotxsi_placement *placement =
            dotxsi_find_placement(template, block->parent->template_id, block);
        dotxsi_code code = dotxsi_has_template(file, block->template_id)
                               ? template->warning
                               : DOTXSI_CODE_TEMPLATE_NOT_IN_VERSION;
        if (code != DOTXSI_NO_CODE)
            dotxsi_add_mark(file, code, dotxsi_draft_of(block), NULL);
        if (!placement || placement->unusual)
            dotxsi_add_mark(file,
                            placement ? DOTXSI_CODE_UNUSUAL_PARENT : DOTXSI_CODE_MISPLACED_TEMPLATE,
                            dotxsi_draft_of(block), NULL);
    }
}

typedef struct value_gathering {
    dotxsi_heap *heap;
    const dotxsi_member *leaf;
    DOTXSI_VECTOR(dotxsi_value) values;
} value_gathering;

static void gather_run(void *context, const dotxsi_run *run)
{
    value_gathering *gathering = context;

    for (size_t i = 0; i < run->count && (!gathering->leaf || run->member == gathering->leaf); i++)
        DOTXSI_PUSH(gathering->heap, gathering->values, dotxsi_run_value(run, i));
}

dotxsi_values dotxsi_filled_values(dotxsi_drafting *file, const dotxsi_block *block,
                                   const dotxsi_member *leaf)
{
    value_gathering gathering = {.heap = file->heap, .leaf = leaf};

    dotxsi_block_visit(block, &(dotxsi_visitor){.run = gather_run, .context = &gathering});
    dotxsi_arena_adopt(&file->arena, gathering.values.items);
    return (dotxsi_values){gathering.values.items, gathering.values.count};
}

void dotxsi_refill_with(dotxsi_drafting *file, dotxsi_draft *draft, const dotxsi_member *leaf,
                        dotxsi_values values)
{
    dotxsi_give_values(file, draft, leaf->name, values.data, values.count);
    draft->givens->pinned = true;
    dotxsi_unfill(draft);
}

void dotxsi_unfill(dotxsi_draft *draft)
{
    for (dotxsi_block *block = &draft->block; block;
         block = dotxsi_next_within(block, &draft->block))
        dotxsi_draft_of(block)->filled = false;
}
