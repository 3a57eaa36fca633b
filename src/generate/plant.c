/* The smallest file that has one flaw. */
#include "generate/fill.h"
#include "generate/flaws.h"
#include "generate/specimen.h"

typedef struct flaw_planting {
    const dotxsi_planted_flaw *flaw;
    bool alone;
} flaw_planting;

/* A failed check is shown at the first of the block's own members that it names. */
static const dotxsi_member *first_operand(const dotxsi_expression *expression)
{
    if (!expression || expression->op == DOTXSI_OP_SUM)
        return NULL;
    if (expression->op == DOTXSI_OP_MEMBER)
        return expression->member;
    const dotxsi_member *left = first_operand(expression->left);
    return left ? left : first_operand(expression->right);
}

static bool add_twin(dotxsi_drafting *file, const dotxsi_setting *setting, dotxsi_draft *draft,
                     const dotxsi_planted_flaw *flaw)
{
    const dotxsi_template *template = &dotxsi_templates[flaw->id];
    dotxsi_draft *twin = dotxsi_add_specimen(file, dotxsi_draft_parent(draft), flaw->id);

    twin->seed = draft->seed;
    if (flaw->kind == DOTXSI_FLAW_SAME_NAME || setting->placement->condition)
        twin->block.name = draft->block.name;
    dotxsi_add_mark(file, flaw->code, twin, flaw->member);
    if (flaw->kind != DOTXSI_FLAW_SAME_NAME)
        return dotxsi_settle(file, file->top);
    return !setting->placement->role && dotxsi_settle(file, file->top) &&
           dotxsi_applies(template->unique_condition, &(dotxsi_scope){.block = &twin->block});
}

static void remove_children(dotxsi_draft *draft, const dotxsi_template_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        while (dotxsi_draft_child(draft, list->ids[i]))
            dotxsi_move_draft(dotxsi_draft_child(draft, list->ids[i]), NULL);
}

static bool give_flaw(dotxsi_drafting *file, const dotxsi_setting *setting, dotxsi_draft *draft,
                      const dotxsi_planted_flaw *flaw)
{
    switch (flaw->kind) {
    case DOTXSI_FLAW_SAME_NAME:
    case DOTXSI_FLAW_SAME_VALUE:
    case DOTXSI_FLAW_REPEATED:
        return add_twin(file, setting, draft, flaw);
    case DOTXSI_FLAW_CHECK:
        draft->violation = flaw->member;
        dotxsi_add_mark(file, flaw->code, draft, first_operand(flaw->member->condition));
        return dotxsi_settle(file, file->top);
    case DOTXSI_FLAW_NO_NAME:
        draft->block.name = "";
        dotxsi_add_mark(file, flaw->code, draft, NULL);
        return dotxsi_settle(file, file->top);
    case DOTXSI_FLAW_NO_CHILD:
        if (!dotxsi_settle(file, file->top))
            return false;
        remove_children(draft, &flaw->need->children);
        dotxsi_add_mark(file, flaw->code, draft, NULL);
        return true;
    default:
        return dotxsi_settle(file, file->top) &&
               (flaw->kind > DOTXSI_FLAW_CHECK || dotxsi_spoil_values(file, draft, flaw));
    }
}

static bool comes_with_template(const dotxsi_mark *mark, unsigned id)
{
    const dotxsi_template *template = &dotxsi_templates[id];

    return mark->draft->block.template_id == id &&
           (mark->code == template->warning ||
            (mark->code == DOTXSI_CODE_UNUSUAL_PARENT && template->placements->unusual));
}

static bool plant_in(dotxsi_drafting *file, const dotxsi_setting *setting, void *context)
{
    const flaw_planting *planting = context;
    const dotxsi_planted_flaw *flaw = planting->flaw;
    dotxsi_draft *draft = dotxsi_set_up(file, setting);

    if (!draft || !give_flaw(file, setting, draft, flaw))
        return false;
    dotxsi_mark_templates(file);
    dotxsi_mark *marks = file->marks.items;
    for (size_t i = 1; i < file->marks.count; i++) {
        if (marks[0].code != flaw->code) {
            dotxsi_mark first = marks[0];
            marks[0] = marks[i];
            marks[i] = first;
        }
        if (planting->alone || !comes_with_template(&marks[i], flaw->id))
            return false;
    }
    return marks[0].code == flaw->code;
}

static bool version_suits_flaw(int version, const dotxsi_planted_flaw *flaw)
{
    dotxsi_version_range range = dotxsi_templates[flaw->id].versions;

    return flaw->kind == DOTXSI_FLAW_TOO_EARLY  ? version < range.since
           : flaw->kind == DOTXSI_FLAW_TOO_LATE ? version > range.until
                                                : dotxsi_version_within(version, range);
}

bool dotxsi_draft_flaw(dotxsi_drafting *file, const dotxsi_format_version *version, uint64_t seed,
                       const dotxsi_planted_flaw *flaw, bool alone)
{
    flaw_planting planting = {flaw, alone};
    dotxsi_setting setting = {.version = version,
                              .seed = seed,
                              .id = flaw->id,
                              .placement = flaw->placement,
                              .chooser = flaw->tag ? flaw->member->governor : NULL,
                              .choice = flaw->tag,
                              .optional = -1};

    if (!version_suits_flaw(version->number, flaw))
        return false;
    if (flaw->kind == DOTXSI_FLAW_MISPLACED)
        return plant_in(file, &setting, &planting);
    if (dotxsi_try_settings(file, setting, plant_in, &planting))
        return true;
    setting.manner = DOTXSI_MANNER_FULL;
    return dotxsi_try_settings(file, setting, plant_in, &planting);
}
