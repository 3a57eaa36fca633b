/* Reads the possible flaws off the grammar. */
#include "generate/flaws.h"

#include <math.h>

typedef struct flaw_lister {
    dotxsi_heap *heap;
    dotxsi_flaw_list *flaws;
} flaw_lister;

static void list_flaw(const flaw_lister *lister, dotxsi_planted_flaw flaw,
                      dotxsi_planted_flaw_kind kind, dotxsi_code code)
{
    flaw.kind = kind;
    flaw.code = code;
    if (code != DOTXSI_NO_CODE)
        DOTXSI_PUSH(lister->heap, *lister->flaws, flaw);
}

/* Where the layout is a guess, not fitting it is one warning, whatever the cause. */
static dotxsi_code misfit_code(unsigned id, dotxsi_code code)
{
    if (dotxsi_templates[id].evidence != DOTXSI_EVIDENCE_UNCONFIRMED)
        return code;
    return code == DOTXSI_CODE_WRONG_VALUE_TYPE || code == DOTXSI_CODE_TOO_MANY_VALUES
               ? DOTXSI_CODE_UNCONFIRMED_LAYOUT
               : DOTXSI_NO_CODE;
}

static void list_misfit(const flaw_lister *lister, dotxsi_planted_flaw flaw,
                        dotxsi_planted_flaw_kind kind, dotxsi_code code)
{
    list_flaw(lister, flaw, kind, misfit_code(flaw.id, code));
}

static void list_count_flaws(const flaw_lister *lister, dotxsi_planted_flaw flaw)
{
    list_misfit(lister, flaw, DOTXSI_FLAW_NEGATIVE_COUNT, DOTXSI_CODE_INVALID_COUNT);
    if (flaw.member == dotxsi_templates[flaw.id].child_counter) {
        list_flaw(lister, flaw, DOTXSI_FLAW_MISCOUNT, DOTXSI_CODE_CHILD_COUNT_MISMATCH);
        return;
    }
    list_misfit(lister, flaw, DOTXSI_FLAW_MISCOUNT, DOTXSI_CODE_COUNT_MISMATCH);
    list_misfit(lister, flaw, DOTXSI_FLAW_NO_COUNT, DOTXSI_CODE_COUNT_MISSING);
}

static void list_spelling_flaws(const flaw_lister *lister, dotxsi_planted_flaw flaw,
                                dotxsi_type type)
{
    list_misfit(lister, flaw, DOTXSI_FLAW_WRONG_TYPE, DOTXSI_CODE_WRONG_VALUE_TYPE);
    if (type == DOTXSI_TYPE_STRING)
        list_misfit(lister, flaw, DOTXSI_FLAW_INNER_QUOTE, DOTXSI_CODE_UNESCAPED_QUOTE);
    if (type > DOTXSI_TYPE_REAL)
        return;
    list_misfit(lister, flaw, DOTXSI_FLAW_QUOTED, DOTXSI_CODE_QUOTED_NUMBER);
    if (dotxsi_templates[flaw.id].separators != DOTXSI_SEPARATORS_FREE)
        list_flaw(lister, flaw, DOTXSI_FLAW_SEPARATOR, DOTXSI_CODE_WRONG_SEPARATOR);
    if (type == DOTXSI_TYPE_REAL) {
        list_flaw(lister, flaw, DOTXSI_FLAW_NON_FINITE, DOTXSI_CODE_NON_FINITE_NUMBER);
        list_misfit(lister, flaw, DOTXSI_FLAW_DECIMAL_COMMA, DOTXSI_CODE_DECIMAL_COMMA);
    } else if (type != DOTXSI_TYPE_WHOLE) {
        list_flaw(lister, flaw, DOTXSI_FLAW_SPELLED_REAL, DOTXSI_CODE_INTEGER_AS_REAL);
    }
    if (type == DOTXSI_TYPE_COUNT)
        list_count_flaws(lister, flaw);
    else if (type != DOTXSI_TYPE_REAL)
        list_misfit(lister, flaw, DOTXSI_FLAW_FRACTION, DOTXSI_CODE_WRONG_VALUE_TYPE);
}

static void list_choice_flaws(const flaw_lister *lister, dotxsi_planted_flaw flaw)
{
    const dotxsi_enumeration *enumeration = flaw.rule->enumeration;

    list_flaw(lister, flaw, DOTXSI_FLAW_UNKNOWN,
              flaw.member->governs ? misfit_code(flaw.id, DOTXSI_CODE_INVALID_ENUM_VALUE)
                                   : flaw.rule->code);
    for (size_t i = 0; i < enumeration->count; i++) {
        flaw.choice = &enumeration->choices[i];
        list_flaw(lister, flaw, DOTXSI_FLAW_ODD_CHOICE,
                  flaw.choice->versions.since || flaw.choice->versions.until
                      ? DOTXSI_CODE_VALUE_NOT_IN_VERSION
                      : flaw.choice->warning);
    }
}

static void list_rule_flaws(const flaw_lister *lister, dotxsi_planted_flaw flaw)
{
    static const dotxsi_planted_flaw_kind breaches[] = {
        [DOTXSI_CONSTRAINT_BELOW] = DOTXSI_FLAW_TOO_LOW,
        [DOTXSI_CONSTRAINT_POSITIVE] = DOTXSI_FLAW_TOO_LOW,
        [DOTXSI_CONSTRAINT_NONZERO] = DOTXSI_FLAW_ZEROS,
        [DOTXSI_CONSTRAINT_SORTED] = DOTXSI_FLAW_FALLING,
        [DOTXSI_CONSTRAINT_RISING] = DOTXSI_FLAW_TWICE,
        [DOTXSI_CONSTRAINT_DISTINCT] = DOTXSI_FLAW_TWICE,
        [DOTXSI_CONSTRAINT_EXCLUSIVE] = DOTXSI_FLAW_SAME_VALUE,
        [DOTXSI_CONSTRAINT_REFERS] = DOTXSI_FLAW_UNKNOWN,
    };
    const dotxsi_constraint *rule = flaw.rule;
    bool range = rule->kind == DOTXSI_CONSTRAINT_RANGE;

    if (range ? isfinite(rule->high) : rule->bound != NULL)
        list_flaw(lister, flaw, DOTXSI_FLAW_TOO_HIGH, rule->code);
    /* A vertex that is weighted twice also has the wrong total. See mishaps.c. */
    if (flaw.id == DOTXSI_TEMPLATE_SI_ENVELOPE && rule->kind == DOTXSI_CONSTRAINT_DISTINCT)
        return;
    if (rule->enumeration)
        list_choice_flaws(lister, flaw);
    else if (!range || isfinite(rule->low))
        list_flaw(lister, flaw, range ? DOTXSI_FLAW_TOO_LOW : breaches[rule->kind], rule->code);
    if (rule->kind == DOTXSI_CONSTRAINT_REFERS && rule->spelling == DOTXSI_NAME_LOOSE)
        list_flaw(lister, flaw, DOTXSI_FLAW_NO_PREFIX, DOTXSI_CODE_REFERENCE_WITHOUT_PREFIX);
}

static void list_typed_flaws(const flaw_lister *lister, dotxsi_planted_flaw flaw,
                             const dotxsi_member *type)
{
    list_spelling_flaws(lister, flaw, (dotxsi_type)type->type);
    for (flaw.rule = type->constraints; flaw.rule; flaw.rule = flaw.rule->next)
        list_rule_flaws(lister, flaw);
}

static void list_member_flaws(const flaw_lister *lister, dotxsi_planted_flaw flaw)
{
    const dotxsi_member *member = flaw.member;

    if (member->form == DOTXSI_FORM_CHECK)
        list_flaw(lister, flaw, DOTXSI_FLAW_CHECK, member->code);
    if (member->form != DOTXSI_FORM_LEAF)
        return;
    if (member->type != DOTXSI_TYPE_ANY || !member->governor) {
        list_typed_flaws(lister, flaw, member);
        return;
    }
    for (size_t i = 0; i < member->governor->enumeration->count; i++) {
        flaw.tag = &member->governor->enumeration->choices[i];
        if (flaw.tag->warning == DOTXSI_NO_CODE)
            list_typed_flaws(lister, flaw, flaw.tag->holds);
    }
}

static void list_place_flaws(const flaw_lister *lister, dotxsi_planted_flaw flaw)
{
    const dotxsi_template *template = &dotxsi_templates[flaw.id];

    if (!dotxsi_find_placement(template, DOTXSI_TEMPLATE_SI_ANGLE, NULL))
        list_flaw(lister, flaw, DOTXSI_FLAW_MISPLACED, DOTXSI_CODE_MISPLACED_TEMPLATE);
    for (size_t i = 0; i < template->placement_count; i++) {
        flaw.placement = &template->placements[i];
        if (flaw.placement->unusual)
            list_flaw(lister, flaw, DOTXSI_FLAW_INHERENT, DOTXSI_CODE_UNUSUAL_PARENT);
        else if (flaw.placement->role)
            list_flaw(lister, flaw, DOTXSI_FLAW_REPEATED, flaw.placement->code);
    }
}

void dotxsi_list_flaws(dotxsi_heap *heap, dotxsi_flaw_list *flaws, unsigned id)
{
    const flaw_lister lister = {heap, flaws};
    const dotxsi_template *template = &dotxsi_templates[id];
    const dotxsi_planted_flaw flaw = {.id = id};
    dotxsi_member_list members = dotxsi_list_members(template->members);

    for (size_t i = 0; i < members.count; i++)
        list_member_flaws(&lister, (dotxsi_planted_flaw){.id = id, .member = members.items[i]});
    list_misfit(&lister, flaw, DOTXSI_FLAW_LAST_MISSING, DOTXSI_CODE_TOO_FEW_VALUES);
    list_misfit(&lister, flaw, DOTXSI_FLAW_SURPLUS, DOTXSI_CODE_TOO_MANY_VALUES);
    list_flaw(&lister, flaw, DOTXSI_FLAW_NO_NAME, template->name_code);
    list_flaw(&lister, flaw, DOTXSI_FLAW_SAME_NAME, template->unique_code);
    list_flaw(&lister, flaw, DOTXSI_FLAW_INHERENT, template->warning);
    for (size_t i = 0; i < template->need_count; i++)
        list_flaw(&lister, (dotxsi_planted_flaw){.id = id, .need = &template->needs[i]},
                  DOTXSI_FLAW_NO_CHILD, template->needs[i].code);
    if (template->versions.since)
        list_flaw(&lister, flaw, DOTXSI_FLAW_TOO_EARLY, DOTXSI_CODE_TEMPLATE_NOT_IN_VERSION);
    if (template->versions.until)
        list_flaw(&lister, flaw, DOTXSI_FLAW_TOO_LATE, DOTXSI_CODE_TEMPLATE_NOT_IN_VERSION);
    list_place_flaws(&lister, flaw);
}
