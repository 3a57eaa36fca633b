#include "generate/ambiguity.h"

#include "generate/fill.h"
#include "generate/print.h"

typedef struct ambiguity_check {
    dotxsi_survey survey;
    const dotxsi_template *template;
    bool commas, minimal;
    bool looks_for_string, has_optional_part;
    size_t peeked_at; /* one more than the ordinal of the last value that decides a branch */
} ambiguity_check;

static void survey_run(void *context, const dotxsi_run *run)
{
    dotxsi_survey *survey = context;

    for (size_t i = 0; i < run->count; i++, survey->total++) {
        if (run->member == survey->leaf && survey->ordinal == SIZE_MAX) {
            survey->ordinal = survey->total;
            survey->before = survey->last;
            survey->value = dotxsi_run_value(run, i);
        } else if (survey->ordinal != SIZE_MAX && !survey->after) {
            survey->after = run->member;
            survey->next = dotxsi_run_value(run, i);
        }
        survey->last = run->member;
        survey->counts += run->member->type == DOTXSI_TYPE_COUNT;
        survey->has_string_array |= run->is_array && run->member->type == DOTXSI_TYPE_STRING;
    }
}

dotxsi_survey dotxsi_survey_block(const dotxsi_draft *draft, const dotxsi_member *leaf)
{
    dotxsi_survey survey = {.leaf = leaf, .ordinal = SIZE_MAX};

    dotxsi_block_visit(&draft->block, &(dotxsi_visitor){.run = survey_run, .context = &survey});
    return survey;
}

static bool takes_the_rest(const dotxsi_member *leaf)
{
    return leaf && leaf->dimension_count && leaf->dimensions[0]->op == DOTXSI_OP_REST;
}

static bool is_plain_array(const dotxsi_member *leaf)
{
    return leaf && leaf->is_column && leaf->dimension_count && !leaf->tuple;
}

static bool sizes_an_array(const dotxsi_member *members, const dotxsi_member *count)
{
    for (; count && members; members = members->next) {
        for (size_t i = 0; i < members->dimension_count; i++)
            if (dotxsi_mentions(members->dimensions[i], DOTXSI_OP_MEMBER, count))
                return true;
        if (sizes_an_array(members->first, count))
            return true;
    }
    return false;
}

/* Where separators mean nothing, counts can share out the values in more than one way. */
static bool counts_are_loose(const ambiguity_check *check)
{
    return check->template->separators == DOTXSI_SEPARATORS_FREE &&
           check->survey.counts + check->has_optional_part > 1;
}

/* With one row of everything, an array of one kind looks like that of another. */
static bool count_is_obscure(const ambiguity_check *check)
{
    return check->survey.value.number < (check->minimal ? 2 : 1) || counts_are_loose(check) ||
           !sizes_an_array(check->template->members, check->survey.leaf);
}

/* What follows must not pass for the count, nor what precedes for the array's. */
static bool gap_is_obscure(const ambiguity_check *check)
{
    const dotxsi_survey *survey = &check->survey;

    return count_is_obscure(check) || survey->next.kind == DOTXSI_VALUE_INTEGER ||
           (survey->next.kind == DOTXSI_VALUE_REAL &&
            (!survey->after->is_column || is_plain_array(survey->after))) ||
           is_plain_array(survey->before) ||
           (survey->before && survey->before->type == DOTXSI_TYPE_COUNT);
}

static bool wrong_type_is_obscure(const ambiguity_check *check)
{
    const dotxsi_survey *survey = &check->survey;

    /* It would choose the other branch. */
    if (check->looks_for_string && check->peeked_at == survey->ordinal + 1)
        return true;
    /* Other counts would make it one of the values that may be anything. */
    if (check->has_optional_part && counts_are_loose(check) &&
        (survey->leaf->is_column || survey->leaf->type == DOTXSI_TYPE_COUNT))
        return true;
    /* A string in place of a count is the first of an array whose count is missing. */
    return survey->leaf->type == DOTXSI_TYPE_COUNT &&
           (survey->after ? survey->next.kind == DOTXSI_VALUE_STRING
                          : sizes_an_array(check->template->members, survey->leaf));
}

/* A count that is too high or missing, or a short form, may also leave the block a value short. */
static bool shortfall_is_obscure(const ambiguity_check *check)
{
    const dotxsi_member *last = check->survey.last;

    return !last || last->type == DOTXSI_TYPE_COUNT || check->template->child_counter ||
           (last->is_column && (!last->tuple || check->commas)) || counts_are_loose(check) ||
           (last->type == DOTXSI_TYPE_STRING &&
            (check->survey.has_string_array || check->has_optional_part));
}

bool dotxsi_is_ambiguous(dotxsi_drafting *file, dotxsi_draft *draft,
                         const dotxsi_planted_flaw *flaw)
{
    ambiguity_check check = {.template = &dotxsi_templates[flaw->id],
                             .commas = dotxsi_draft_has_commas(file, draft),
                             .minimal = file->manner == DOTXSI_MANNER_MINIMAL,
                             .peeked_at = dotxsi_fill(file, draft).peeked_at};
    dotxsi_member_list members = dotxsi_list_members(check.template->members);

    check.survey = dotxsi_survey_block(draft, flaw->member);
    for (size_t i = 0; i < members.count; i++) {
        const dotxsi_member *member = members.items[i];
        check.looks_for_string |= dotxsi_mentions(member->condition, DOTXSI_OP_STRING_NEXT, NULL);
        check.has_optional_part |= dotxsi_looks_ahead(member) || takes_the_rest(member);
    }
    switch (flaw->kind) {
    case DOTXSI_FLAW_WRONG_TYPE:
    case DOTXSI_FLAW_QUOTED:
        return wrong_type_is_obscure(&check);
    case DOTXSI_FLAW_DECIMAL_COMMA:
        return check.has_optional_part || is_plain_array(flaw->member);
    case DOTXSI_FLAW_NEGATIVE_COUNT:
        return counts_are_loose(&check) || flaw->member->is_column;
    case DOTXSI_FLAW_MISCOUNT:
        return flaw->member != check.template->child_counter && count_is_obscure(&check);
    case DOTXSI_FLAW_NO_COUNT:
        return gap_is_obscure(&check);
    case DOTXSI_FLAW_LAST_MISSING:
        return shortfall_is_obscure(&check);
    case DOTXSI_FLAW_SURPLUS:
        /* It would be an optional member, or the first element of an empty array. */
        return takes_the_rest(check.survey.last) || check.peeked_at == check.survey.total + 1 ||
               sizes_an_array(check.template->members, check.survey.last);
    default:
        return false;
    }
}
