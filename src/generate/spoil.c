/* Flaws of a block's values. Each one knows the value at which a reader meets it. */
#include "generate/ambiguity.h"
#include "generate/fill.h"

#include <math.h>

typedef struct value_spoiler {
    dotxsi_drafting *file;
    dotxsi_draft *draft;
    const dotxsi_planted_flaw *flaw;
    const dotxsi_member *leaf, *type;
    dotxsi_value *values; /* the leaf's */
    size_t count;
} value_spoiler;

static bool mark_twist(const value_spoiler *spoiler, size_t index, dotxsi_twist twist,
                       const char *text)
{
    dotxsi_mark *mark =
        dotxsi_add_mark(spoiler->file, spoiler->flaw->code, spoiler->draft, spoiler->leaf);

    mark->index = index;
    mark->twist = twist;
    mark->text = text;
    mark->at_end = spoiler->flaw->kind == DOTXSI_FLAW_LAST_MISSING;
    return true;
}

/* A block that does not fit a guessed layout is valid, and keeps its values as a plain list. */
static bool make_raw(value_spoiler *spoiler, size_t ordinal, dotxsi_value value)
{
    dotxsi_values old = dotxsi_filled_values(spoiler->file, &spoiler->draft->block, NULL);
    size_t count = old.count + (ordinal == old.count);
    dotxsi_value *values = dotxsi_arena_zeroed(&spoiler->file->arena, count, sizeof *values);

    for (size_t i = 0; i < count; i++)
        values[i] = i == ordinal ? value : old.data[i];
    spoiler->draft->block.raw = true;
    spoiler->leaf = &dotxsi_raw_layout;
    dotxsi_refill_with(spoiler->file, spoiler->draft, spoiler->leaf,
                       (dotxsi_values){values, count});
    return dotxsi_settle(spoiler->file, spoiler->draft) &&
           mark_twist(spoiler, ordinal, DOTXSI_TWIST_NONE, NULL);
}

/* Of the wrong kind for the last array, so that its count cannot be taken for too low. */
static bool add_surplus(value_spoiler *spoiler)
{
    dotxsi_survey survey = dotxsi_survey_block(spoiler->draft, NULL);
    bool text = !survey.last || survey.last->type != DOTXSI_TYPE_STRING;

    if (spoiler->flaw->code == DOTXSI_CODE_UNCONFIRMED_LAYOUT)
        return make_raw(spoiler, survey.total,
                        text ? dotxsi_text_value("surplus") : dotxsi_number_value(7));
    return mark_twist(spoiler, 0, DOTXSI_TWIST_APPEND, text ? "\"surplus\"," : "7,");
}

static bool drop_last_value(value_spoiler *spoiler)
{
    spoiler->leaf = dotxsi_survey_block(spoiler->draft, NULL).last;
    return mark_twist(
        spoiler,
        dotxsi_filled_values(spoiler->file, &spoiler->draft->block, spoiler->leaf).count - 1,
        DOTXSI_TWIST_DROP, NULL);
}

static bool give_wrong_type(value_spoiler *spoiler)
{
    bool any = spoiler->type->type == DOTXSI_TYPE_ANY;
    bool text =
        spoiler->type->type <= DOTXSI_TYPE_REAL && spoiler->flaw->kind != DOTXSI_FLAW_FRACTION;

    if (spoiler->flaw->code == DOTXSI_CODE_UNCONFIRMED_LAYOUT)
        return !any && make_raw(spoiler, dotxsi_survey_block(spoiler->draft, spoiler->leaf).ordinal,
                                text ? dotxsi_text_value("text") : dotxsi_number_value(0.5));
    return mark_twist(spoiler, 0, DOTXSI_TWIST_REPLACE,
                      any    ? "{reference}"
                      : text ? "\"text\""
                             : "0.5");
}

/* Only a whole number, whose value then stays the same. */
static bool respell_number(const value_spoiler *spoiler, const char *before, const char *after)
{
    double number = spoiler->values[0].number;

    return number == floor(number) && fabs(number) <= INT32_MAX &&
           mark_twist(spoiler, 0, DOTXSI_TWIST_REPLACE,
                      dotxsi_draft_text(spoiler->file, "%s%ld%s", before, (long)number, after));
}

static bool misspell_value(value_spoiler *spoiler)
{
    const dotxsi_planted_flaw *flaw = spoiler->flaw;

    switch (flaw->kind) {
    case DOTXSI_FLAW_NON_FINITE:
        return mark_twist(spoiler, spoiler->count - 1, DOTXSI_TWIST_REPLACE,
                          flaw->id % 2 ? "-1.#IND00" : "1.#INF00");
    case DOTXSI_FLAW_QUOTED:
        return respell_number(spoiler, "\"", "\"");
    case DOTXSI_FLAW_SPELLED_REAL:
        return respell_number(spoiler, "", ".000000");
    case DOTXSI_FLAW_DECIMAL_COMMA:
        return respell_number(spoiler, "", ",000000");
    case DOTXSI_FLAW_INNER_QUOTE:
        /* Only in a string that may be anything. */
        return !spoiler->leaf->constraints &&
               !dotxsi_is_operand(dotxsi_templates[flaw->id].members, spoiler->leaf, true) &&
               mark_twist(spoiler, 0, DOTXSI_TWIST_REPLACE, "\"a \"quoted\" word\"");
    case DOTXSI_FLAW_SEPARATOR:
        return mark_twist(spoiler, 0, DOTXSI_TWIST_SEPARATOR, ",;");
    case DOTXSI_FLAW_NEGATIVE_COUNT:
        return mark_twist(spoiler, 0, DOTXSI_TWIST_REPLACE, "-1");
    case DOTXSI_FLAW_MISCOUNT:
        return mark_twist(spoiler, 0, DOTXSI_TWIST_MISCOUNT, NULL);
    case DOTXSI_FLAW_NO_COUNT:
        return mark_twist(spoiler, 0, DOTXSI_TWIST_DROP, NULL);
    default:
        return give_wrong_type(spoiler);
    }
}

/* Of the record that has the leaf's last value, or else of the block. */
static double evaluate_at_leaf(const value_spoiler *spoiler, const dotxsi_expression *expression)
{
    const dotxsi_block *block = &spoiler->draft->block;
    const dotxsi_scope outer = {.block = block, .base = block->members};

    for (const dotxsi_member *member = dotxsi_template_of(block)->members; member;
         member = member->next) {
        if (member->form != DOTXSI_FORM_RECORDS)
            continue;
        dotxsi_member_list inner = dotxsi_list_members(member->first);
        dotxsi_column rows = dotxsi_column_of(member, block->members);
        for (size_t i = 0; i < inner.count && rows.count; i++)
            if (inner.items[i] == spoiler->leaf)
                return dotxsi_evaluate(expression,
                                       &(dotxsi_scope){.block = block,
                                                       .base = (const char *)rows.data +
                                                               (rows.count - 1) * member->row_size,
                                                       .outer = &outer});
    }
    return dotxsi_evaluate(expression, &outer);
}

static bool rule_applies_at_leaf(const value_spoiler *spoiler, const dotxsi_constraint *rule)
{
    return !rule->condition || evaluate_at_leaf(spoiler, rule->condition) > 0;
}

/* Only the first rule that a value breaks is reported. */
static bool breaks_earlier_range(const value_spoiler *spoiler, double number)
{
    for (const dotxsi_constraint *rule = spoiler->type->constraints; rule != spoiler->flaw->rule;
         rule = rule->next)
        if (rule->kind == DOTXSI_CONSTRAINT_RANGE && rule_applies_at_leaf(spoiler, rule) &&
            (number < rule->low || number > rule->high))
            return true;
    return false;
}

static double number_past_bound(const value_spoiler *spoiler)
{
    const dotxsi_constraint *rule = spoiler->flaw->rule;
    double step = spoiler->type->type == DOTXSI_TYPE_REAL ? 0.001 : 1;
    bool range = rule->kind == DOTXSI_CONSTRAINT_RANGE;

    if (spoiler->flaw->kind == DOTXSI_FLAW_TOO_HIGH)
        return range ? dotxsi_six_decimals(rule->high + step)
                     : evaluate_at_leaf(spoiler, rule->bound);
    return range                                   ? dotxsi_six_decimals(rule->low - step)
           : rule->kind == DOTXSI_CONSTRAINT_BELOW ? -1
                                                   : 0;
}

static dotxsi_value unknown_value(const value_spoiler *spoiler)
{
    const dotxsi_enumeration *enumeration = spoiler->flaw->rule->enumeration;

    if (spoiler->type->type > DOTXSI_TYPE_REAL)
        return dotxsi_text_value(enumeration ? "UNKNOWN" : "absent");
    return dotxsi_number_value(enumeration->choices[enumeration->count - 1].number + 1);
}

/* Returns which value a reader finds wrong, or the count if none can be made so. */
static size_t change_one_value(value_spoiler *spoiler)
{
    const dotxsi_planted_flaw *flaw = spoiler->flaw;
    dotxsi_value *values = spoiler->values;
    size_t last = spoiler->count - 1;

    switch (flaw->kind) {
    case DOTXSI_FLAW_ZEROS:
        for (size_t i = 0; i <= last; i++)
            values[i].number = 0;
        return 0;
    case DOTXSI_FLAW_FALLING:
    case DOTXSI_FLAW_TWICE:
        if (!last)
            return spoiler->count;
        values[last] = values[last - 1];
        if (flaw->kind == DOTXSI_FLAW_FALLING)
            values[last].number -= 0.5;
        return last;
    case DOTXSI_FLAW_UNKNOWN:
        values[last] = unknown_value(spoiler);
        return last;
    case DOTXSI_FLAW_ODD_CHOICE:
        values[last] = dotxsi_choice_value(spoiler->file, flaw->choice, 0);
        return dotxsi_is_sound_choice(spoiler->file, flaw->choice) ? spoiler->count : last;
    case DOTXSI_FLAW_NO_PREFIX:
        values[last].text = dotxsi_after_prefix(
            values[last].text, dotxsi_templates[flaw->rule->targets.ids[0]].prefixes[0]);
        return values[last].text ? last : spoiler->count;
    default:
        values[last].number = number_past_bound(spoiler);
        return isnan(values[last].number) || breaks_earlier_range(spoiler, values[last].number)
                   ? spoiler->count
                   : last;
    }
}

static bool break_rule(value_spoiler *spoiler)
{
    const dotxsi_constraint *rule = spoiler->flaw->rule;
    size_t index = change_one_value(spoiler);

    if (index == spoiler->count ||
        (rule->kind == DOTXSI_CONSTRAINT_REFERS && rule->provided != DOTXSI_UNKNOWN_TEMPLATE &&
         !dotxsi_draft_child(spoiler->file->top, rule->provided)))
        return false;
    /* No layout follows from such a choice, so the rest stays as it was. */
    if (spoiler->leaf->governs && spoiler->flaw->kind == DOTXSI_FLAW_UNKNOWN)
        return mark_twist(
            spoiler, index, DOTXSI_TWIST_REPLACE,
            spoiler->type->type == DOTXSI_TYPE_STRING
                ? "\"UNKNOWN\""
                : dotxsi_draft_text(spoiler->file, "%d", (int)spoiler->values[index].number));
    dotxsi_refill_with(spoiler->file, spoiler->draft, spoiler->leaf,
                       (dotxsi_values){spoiler->values, spoiler->count});
    /* After an error in a member, the block's checks are not applied. */
    return (dotxsi_settle(spoiler->file, spoiler->draft) || dotxsi_is_error(spoiler->flaw->code)) &&
           rule_applies_at_leaf(spoiler, rule) &&
           mark_twist(spoiler, index, DOTXSI_TWIST_NONE, NULL);
}

static bool has_tag(const value_spoiler *spoiler)
{
    dotxsi_values tags =
        dotxsi_filled_values(spoiler->file, &spoiler->draft->block, spoiler->leaf->governor);

    for (size_t i = 0; i < tags.count; i++)
        if (strcmp(tags.data[i].text, spoiler->flaw->tag->text) != 0)
            return false;
    return true;
}

bool dotxsi_spoil_values(dotxsi_drafting *file, dotxsi_draft *draft,
                         const dotxsi_planted_flaw *flaw)
{
    value_spoiler spoiler = {
        file, draft, flaw, flaw->member, flaw->tag ? flaw->tag->holds : flaw->member, NULL, 0};

    if (!flaw->member)
        return !dotxsi_is_ambiguous(file, draft, flaw) &&
               (flaw->kind == DOTXSI_FLAW_SURPLUS ? add_surplus(&spoiler)
                                                  : drop_last_value(&spoiler));
    dotxsi_values values = dotxsi_filled_values(file, &draft->block, flaw->member);
    spoiler.values = (dotxsi_value *)values.data;
    spoiler.count = values.count;
    if (!values.count || (flaw->tag && !has_tag(&spoiler)))
        return false;
    return flaw->rule ? break_rule(&spoiler)
                      : !dotxsi_is_ambiguous(file, draft, flaw) && misspell_value(&spoiler);
}
