/* Values that satisfy a leaf's type and constraints. */
#include "generate/fill.h"
#include "generate/specimen.h"

#include <math.h>

/* Many readers keep reals in single precision, in which this is exact. */
static const double largest_invented_real = 0x1p127;

const dotxsi_constraint *dotxsi_constraint_of(const dotxsi_member *leaf,
                                              dotxsi_constraint_kind kind)
{
    const dotxsi_constraint *rule = leaf->constraints;

    while (rule && rule->kind != kind)
        rule = rule->next;
    return rule;
}

bool dotxsi_is_sound_choice(const dotxsi_drafting *file, const dotxsi_choice *choice)
{
    return choice->warning == DOTXSI_NO_CODE &&
           dotxsi_version_within(file->version->number, choice->versions);
}

bool dotxsi_mentions(const dotxsi_expression *expression, dotxsi_op op, const dotxsi_member *member)
{
    return expression && ((expression->op == op && (!member || expression->member == member)) ||
                          dotxsi_mentions(expression->left, op, member) ||
                          dotxsi_mentions(expression->right, op, member));
}

bool dotxsi_is_operand(const dotxsi_member *members, const dotxsi_member *leaf, bool or_layout)
{
    for (; members; members = members->next) {
        if (((or_layout || members->form == DOTXSI_FORM_CHECK) &&
             dotxsi_mentions(members->condition, DOTXSI_OP_MEMBER, leaf)) ||
            dotxsi_is_operand(members->first, leaf, or_layout))
            return true;
        for (size_t i = 0; or_layout && i < members->dimension_count; i++)
            if (dotxsi_mentions(members->dimensions[i], DOTXSI_OP_MEMBER, leaf))
                return true;
    }
    return false;
}

dotxsi_interval dotxsi_sound_interval(const dotxsi_member *leaf, const dotxsi_scope *scope)
{
    bool real = leaf->type >= DOTXSI_TYPE_REAL;
    double most = real ? largest_invented_real : INT32_MAX;
    dotxsi_interval span = {leaf->type == DOTXSI_TYPE_COUNT ? 0 : -most, most};

    for (const dotxsi_constraint *rule = leaf->constraints; rule; rule = rule->next) {
        if (scope && !dotxsi_applies(rule->condition, scope))
            continue;
        if (rule->kind == DOTXSI_CONSTRAINT_RANGE) {
            span = (dotxsi_interval){fmax(span.low, rule->low), fmin(span.high, rule->high)};
        } else if (rule->kind == DOTXSI_CONSTRAINT_POSITIVE) {
            span.low = fmax(span.low, real ? 0.000001 : 1);
        } else if (rule->kind == DOTXSI_CONSTRAINT_BELOW) {
            span.low = fmax(span.low, 0);
            if (scope && rule->bound)
                span.high = fmin(span.high, fmax(dotxsi_evaluate(rule->bound, scope), 1) - 1);
        }
    }
    return span;
}

/* A value that others depend on stays typical, so that it seldom has to be searched for. */
static bool stays_typical(const dotxsi_filling *filling, const dotxsi_member *leaf)
{
    const dotxsi_template *template = dotxsi_template_of(&filling->draft->block);

    return filling->draft->manner == DOTXSI_MANNER_MINIMAL || leaf->governs ||
           (leaf->usual_count > 1 && leaf->boxed) ||
           (template && dotxsi_is_operand(template->members, leaf, true));
}

bool dotxsi_must_differ(const dotxsi_member *leaf)
{
    for (const dotxsi_constraint *rule = leaf->constraints; rule; rule = rule->next)
        if (rule->kind >= DOTXSI_CONSTRAINT_SORTED && rule->kind <= DOTXSI_CONSTRAINT_DISTINCT)
            return true;
    return false;
}

static double invent_count(const dotxsi_filling *filling, const dotxsi_member *leaf,
                           const dotxsi_scope *scope)
{
    const dotxsi_draft *draft = filling->draft;

    if (leaf == dotxsi_template_of(&draft->block)->child_counter)
        return (double)draft->counted;
    double least = fmax(dotxsi_sound_interval(leaf, scope).low,
                        leaf->usual_count ? leaf->usual_numbers[0] : 0);
    return draft->manner == DOTXSI_MANNER_MINIMAL ? least : fmax(least, 2);
}

static double invent_number(dotxsi_filling *filling, const dotxsi_member *leaf,
                            const dotxsi_member *type, const dotxsi_scope *scope, size_t index)
{
    dotxsi_interval span = dotxsi_sound_interval(type, scope);
    dotxsi_manner manner = filling->draft->manner;
    double usual = leaf->usual_count ? leaf->usual_numbers[index % leaf->usual_count] : 0;

    if (dotxsi_must_differ(leaf) || dotxsi_constraint_of(type, DOTXSI_CONSTRAINT_BELOW))
        return fmod((double)index, span.high + 1);
    if (stays_typical(filling, leaf))
        return fmin(fmax(usual, span.low), span.high);
    if (manner != DOTXSI_MANNER_FULL)
        return manner == DOTXSI_MANNER_LOWEST ? span.low : span.high;
    double low = fmax(span.low, type->type == DOTXSI_TYPE_REAL ? -10 : 0);
    double high = fmin(span.high, low + 20);
    if (type->type == DOTXSI_TYPE_REAL)
        return dotxsi_six_decimals(dotxsi_random_between(&filling->random, low, high));
    return low + (double)dotxsi_random_below(&filling->random, (size_t)(high - low) + 1);
}

static dotxsi_value invent_choice(dotxsi_filling *filling, const dotxsi_member *leaf,
                                  const dotxsi_enumeration *enumeration, size_t index)
{
    bool apart = dotxsi_must_differ(leaf), typical = stays_typical(filling, leaf);
    size_t at = apart || typical ? apart * index
                                 : dotxsi_random_below(&filling->random, enumeration->count);

    if (typical && !apart && (leaf->usual_text || leaf->usual_count))
        return leaf->usual_text ? dotxsi_text_value(leaf->usual_text)
                                : dotxsi_number_value(leaf->usual_numbers[0]);
    /* The next one that is sound, from the start again past the last. */
    const dotxsi_choice *choice = enumeration->choices;
    for (size_t i = 0; i < at + enumeration->count; i++) {
        if (i >= at && dotxsi_is_sound_choice(filling->file, choice))
            break;
        choice = choice + 1 < enumeration->choices + enumeration->count ? choice + 1
                                                                        : enumeration->choices;
    }
    return dotxsi_choice_value(filling->file, choice, 0);
}

/* NULL for a text that need not name anything. */
static const char *invent_reference(dotxsi_filling *filling, const dotxsi_member *leaf,
                                    const dotxsi_scope *scope)
{
    for (const dotxsi_constraint *rule = leaf->constraints; rule; rule = rule->next) {
        if (rule->kind != DOTXSI_CONSTRAINT_REFERS)
            continue;
        if (dotxsi_mentions(rule->condition, DOTXSI_OP_MEMBER, leaf) &&
            leaf->type == DOTXSI_TYPE_STRING)
            return "";
        if (dotxsi_mentions(rule->condition, DOTXSI_OP_MEMBER, leaf) ||
            dotxsi_applies(rule->condition, scope))
            return dotxsi_name_a_target(filling->file, filling->draft, rule);
    }
    return NULL;
}

static const char *invent_text(dotxsi_filling *filling, const dotxsi_member *leaf,
                               const dotxsi_scope *scope, size_t index)
{
    const char *reference = invent_reference(filling, leaf, scope);
    dotxsi_manner manner = filling->draft->manner;

    if (reference)
        return reference;
    if (dotxsi_constraint_of(leaf, DOTXSI_CONSTRAINT_NAMES))
        return "";
    if (dotxsi_must_differ(leaf) || (leaf->is_column && manner == DOTXSI_MANNER_FULL))
        return dotxsi_draft_text(filling->file, "%s%zu", leaf->name, index);
    if (manner == DOTXSI_MANNER_LOWEST)
        return "";
    /* Nothing in a string is syntax. */
    if (manner == DOTXSI_MANNER_HIGHEST)
        return "{a; b}, // 1.5";
    return leaf->usual_text ? leaf->usual_text : leaf->name;
}

dotxsi_value dotxsi_invent(dotxsi_filling *filling, const dotxsi_member *leaf,
                           const dotxsi_member *type, const dotxsi_scope *scope, size_t index)
{
    for (const dotxsi_constraint *rule = type->constraints; rule; rule = rule->next)
        if (rule->kind == DOTXSI_CONSTRAINT_AMONG && dotxsi_applies(rule->condition, scope))
            return invent_choice(filling, leaf, rule->enumeration, index);
    if (type->type == DOTXSI_TYPE_COUNT)
        return dotxsi_number_value(invent_count(filling, leaf, scope));
    if (type->type == DOTXSI_TYPE_STRING || type->type == DOTXSI_TYPE_REFERENCE)
        return dotxsi_text_value(invent_text(filling, leaf, scope, index));
    return dotxsi_number_value(invent_number(filling, leaf, type, scope, index));
}
