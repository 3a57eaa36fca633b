/* A template in each of its layouts, places and separator styles, and with each enum value. */
#include "cases.h"

#include "generate/fill.h"
#include "generate/print.h"
#include "generate/setting.h"

typedef struct layout_survey {
    corpus *cases;
    dotxsi_name_map seen;
} layout_survey;

typedef struct choice_search {
    const dotxsi_member *leaf;
    const dotxsi_constraint *rule;
    const dotxsi_choice *choice;
} choice_search;

/* NULL unless the only warnings are those that the template always has. */
static dotxsi_draft *make_sound(dotxsi_drafting *file, const dotxsi_setting *setting)
{
    dotxsi_draft *draft = dotxsi_set_up(file, setting);

    if (!draft || !dotxsi_settle(file, file->top))
        return NULL;
    dotxsi_mark_templates(file);
    for (size_t i = 0; i < file->marks.count; i++)
        if (file->marks.items[i].draft != draft ||
            file->marks.items[i].code == DOTXSI_CODE_TEMPLATE_NOT_IN_VERSION)
            return NULL;
    return draft;
}

/* One value for all the rows of a leaf that must differ would be a fault. */
static bool repeats_choice(dotxsi_drafting *file, const dotxsi_setting *setting,
                           const dotxsi_draft *draft)
{
    return setting->chooser && dotxsi_constraint_of(setting->chooser, DOTXSI_CONSTRAINT_DISTINCT) &&
           dotxsi_filled_values(file, &draft->block, setting->chooser).count > 1;
}

/* Names the first leaf of each branch that is taken, which tells one layout from another. */
static const char *describe_layout(dotxsi_drafting *file, const dotxsi_draft *draft)
{
    dotxsi_member_list members = dotxsi_list_members(dotxsi_template_of(&draft->block)->members);
    const char *layout = file->version->commas ? "" : " 1.x";

    for (size_t i = 0; i < members.count; i++) {
        const dotxsi_member *leaf = members.items[i];
        if (leaf->form != DOTXSI_FORM_BRANCH)
            continue;
        const char *name = leaf->first->name;
        while (leaf->first)
            leaf = leaf->first;
        if (dotxsi_filled_values(file, &draft->block, leaf).count)
            layout = dotxsi_draft_text(file, "%s with %s", layout, name);
    }
    return layout;
}

static void add_manner_cases(corpus *cases, dotxsi_setting setting, const char *layout, bool all)
{
    static const char *const names[] = {"minimal", "full", "lowest", "highest"};
    dotxsi_drafting *file = &cases->file;

    for (int manner = 0; manner <= (all ? DOTXSI_MANNER_HIGHEST : DOTXSI_MANNER_FULL); manner++) {
        setting.manner = (dotxsi_manner)manner;
        if (make_sound(file, &setting))
            add_case(cases, manner <= DOTXSI_MANNER_FULL ? "layouts" : "boundaries", setting.id,
                     dotxsi_draft_text(file, "%s%s", names[manner], layout), NULL);
    }
}

/* Every reader of the comma style also meets the semicolon style, and the other way round. */
static void add_separator_case(corpus *cases, const dotxsi_setting *setting)
{
    dotxsi_drafting *file = &cases->file;
    dotxsi_draft *draft = make_sound(file, setting);

    draft->other_separators = true;
    add_case(cases, "separators", setting->id,
             dotxsi_draft_text(file, "%s in %s",
                               dotxsi_draft_has_commas(file, draft) ? "commas" : "semicolons",
                               file->version->name),
             NULL);
}

/* Never succeeds, so that it sees every setting. */
static bool add_new_layout(dotxsi_drafting *file, const dotxsi_setting *setting, void *context)
{
    layout_survey *survey = context;
    const dotxsi_draft *draft = make_sound(file, setting);

    if (!draft)
        return false;
    const char *layout = describe_layout(file, draft);
    layout = dotxsi_arena_text(&survey->cases->arena, layout, strlen(layout));
    if (dotxsi_name_map_add(&survey->seen, NULL, layout, survey))
        return false;
    add_manner_cases(survey->cases, *setting, layout,
                     survey->seen.count == 1 || strstr(layout, "with"));
    if (survey->seen.count == 1)
        add_separator_case(survey->cases, setting);
    return false;
}

static bool draft_with_choice(dotxsi_drafting *file, const dotxsi_setting *start, void *context)
{
    const choice_search *search = context;
    const dotxsi_draft *draft = make_sound(file, start);

    return draft && dotxsi_filled_values(file, &draft->block, search->leaf).count &&
           !repeats_choice(file, start, draft) &&
           dotxsi_applies(search->rule->condition,
                          &(dotxsi_scope){.block = &draft->block, .base = draft->block.members});
}

static void add_choice_case(corpus *cases, unsigned id, choice_search search)
{
    dotxsi_drafting *file = &cases->file;
    dotxsi_setting setting = {
        .seed = id, .id = id, .chooser = search.leaf, .choice = search.choice};

    for (size_t i = 0; i < 2 * (size_t)DOTXSI_VERSION_COUNT; i++) {
        setting.version = file->version = version_by_preference(i % DOTXSI_VERSION_COUNT);
        /* A choice that governs a layout is only tested by the values that follow it. */
        setting.manner = (i < DOTXSI_VERSION_COUNT) == search.leaf->governs ? DOTXSI_MANNER_FULL
                                                                            : DOTXSI_MANNER_MINIMAL;
        if (dotxsi_is_sound_choice(file, search.choice) &&
            dotxsi_try_settings(file, setting, draft_with_choice, &search)) {
            add_case(cases, "enums", id,
                     dotxsi_draft_text(file, "%s %s",
                                       search.rule->condition ? search.rule->enumeration->name
                                                              : search.leaf->name,
                                       choice_name(search.choice)),
                     NULL);
            return;
        }
    }
}

static void add_choice_cases(corpus *cases, unsigned id)
{
    dotxsi_member_list members = dotxsi_list_members(dotxsi_templates[id].members);

    for (size_t i = 0; i < members.count; i++)
        for (const dotxsi_constraint *rule = members.items[i]->constraints; rule; rule = rule->next)
            for (size_t j = 0;
                 rule->kind == DOTXSI_CONSTRAINT_AMONG && j < rule->enumeration->count; j++)
                if (members.items[i]->governs || !is_shown(cases, &rule->enumeration->choices[j]))
                    add_choice_case(
                        cases, id,
                        (choice_search){members.items[i], rule, &rule->enumeration->choices[j]});
}

static bool draft_in_place(dotxsi_drafting *file, const dotxsi_setting *setting, void *context)
{
    dotxsi_draft **draft = context;

    *draft = make_sound(file, setting);
    return *draft;
}

static void add_parent_case(corpus *cases, unsigned id, const dotxsi_placement *placement)
{
    dotxsi_setting setting = {.seed = id, .id = id, .placement = placement};
    dotxsi_draft *draft;

    for (size_t i = 0; (setting.version = version_by_preference(i)); i++) {
        if (dotxsi_try_settings(&cases->file, setting, draft_in_place, &draft)) {
            add_case(cases, "parents", id,
                     dotxsi_draft_text(&cases->file, "in %s", parent_name(placement)), NULL);
            return;
        }
    }
}

/* An old name is sound up to its last version, and gets a warning in the next. */
static void add_spelling_cases(corpus *cases, unsigned id, const dotxsi_other_name *other)
{
    dotxsi_drafting *file = &cases->file;
    const dotxsi_format_version *version =
        dotxsi_version_find(other->until ? other->until : dotxsi_templates[id].versions.since);

    for (int late = 0; late <= (other->until != 0); late++) {
        const dotxsi_setting setting = {
            .version = version + late, .seed = id, .id = id, .manner = DOTXSI_MANNER_FULL};
        dotxsi_draft *draft = NULL;
        if (!dotxsi_try_settings(file, setting, draft_in_place, &draft))
            continue;
        draft->block.type = other->name;
        if (late)
            dotxsi_add_mark(file, DOTXSI_CODE_TEMPLATE_NOT_IN_VERSION, draft, NULL);
        add_case(cases, late ? "versions" : "layouts", id,
                 dotxsi_draft_text(file, "spelled %s in %s", other->name, file->version->name),
                 NULL);
        note_shown(cases, other);
    }
}

void add_sound_cases(corpus *cases, unsigned id)
{
    const dotxsi_template *template = &dotxsi_templates[id];
    layout_survey survey = {.cases = cases, .seen.heap = &cases->heap};
    dotxsi_setting setting = {.seed = id, .id = id, .manner = DOTXSI_MANNER_FULL};

    for (size_t i = 0; (setting.version = version_by_preference(i)); i++)
        if (dotxsi_version_within(setting.version->number, template->versions))
            dotxsi_try_settings(&cases->file, setting, add_new_layout, &survey);
    add_choice_cases(cases, id);
    for (const dotxsi_other_name *other = template->other_names; other->name; other++)
        add_spelling_cases(cases, id, other);
    for (size_t i = 0; i < template->placement_count; i++)
        if (!template->placements[i].unusual)
            add_parent_case(cases, id, &template->placements[i]);
}
