/* Says why a block's values do not fit its template. */
#include "read/trial.h"

#include <math.h>

void dotxsi_report_bad_choice(dotxsi_reading *reading, const dotxsi_fault *fault,
                              const dotxsi_member *leaf, const dotxsi_enumeration *enumeration,
                              const char *found)
{
    const char *known = "";

    for (size_t i = 0; i < enumeration->count && i < 12; i++) {
        const dotxsi_choice *choice = &enumeration->choices[i];
        const char *joint = i == 0 ? "" : i + 1 == enumeration->count ? " or " : ", ";
        size_t length = choice->text ? strcspn(choice->text, "#") : 0;
        known = choice->text ? dotxsi_phrase(reading, "%s%s\"%.*s%s\"", known, joint, (int)length,
                                             choice->text, choice->text[length] ? "<number>" : "")
                             : dotxsi_phrase(reading, "%s%s%d (%s)", known, joint, choice->number,
                                             choice->label);
    }
    dotxsi_report(reading, fault, "'%s' is %s; %s %s%s", leaf->name, found,
                  dotxsi_codes[fault->code].rule.severity == DOTXSI_ERROR ? "it must be"
                                                                          : "readers know",
                  known, enumeration->count > 12 ? ", ..." : "");
}

static const char *wanted_type(const dotxsi_member *leaf)
{
    static const char *const phrases[] = {
        [DOTXSI_TYPE_COUNT] = "a count",
        [DOTXSI_TYPE_INT] = "an integer",
        [DOTXSI_TYPE_INDEX] = "an index",
        [DOTXSI_TYPE_WHOLE] = "an index",
        [DOTXSI_TYPE_REAL] = "a number",
        [DOTXSI_TYPE_STRING] = "a string",
        [DOTXSI_TYPE_REFERENCE] = "a reference in braces",
        [DOTXSI_TYPE_ANY] = "a number or a string",
    };
    return phrases[leaf->type];
}

static const char *cause_of_word(const dotxsi_token *word, const dotxsi_member *wanted)
{
    for (const char *at = word->start; at < word->end; at++) {
        if ((unsigned char)*at < ' ')
            return "; control bytes suggest that the file is damaged";
        if ((unsigned char)*at > '~')
            return "; only names and strings can hold more than ASCII, so look for a typographic "
                   "quote, dash or space";
    }
    if (wanted && wanted->type == DOTXSI_TYPE_STRING)
        return "; a string needs double quotes";
    return wanted ? "" : "; a remark needs // before it";
}

/* Where the separators stop agreeing with the counts is usually where a value was lost. */
static const char *where_separators_differ(dotxsi_trial *trial, const dotxsi_fit *fit)
{
    dotxsi_reading *reading = trial->reading;

    if (reading->doc->version->commas || fit->first_misfit < 2 || fit->first_misfit >= fit->ordinal)
        return "";
    dotxsi_token token = dotxsi_token_at(reading, dotxsi_quiet_scanner(reading, trial->block->body),
                                         fit->first_misfit - 1);
    return dotxsi_phrase(reading, "; the separators suggest that the fault is near line %zu",
                         dotxsi_line_at(reading, dotxsi_offset_of(reading, token.start), NULL));
}

/* A list whose indices end exactly where one attribute's should start. Half the count would fit
 * too, but that would make faces out of the wrong numbers. */
static bool lacks_whole_attributes(const dotxsi_fit *fit, const dotxsi_token *met)
{
    if (fit->outcome != DOTXSI_WRONG_VALUE || dotxsi_is_value(met) || !fit->array ||
        fit->array->dimensions[0]->op != DOTXSI_OP_ITEMS)
        return false;
    return fmod((double)(fit->ordinal - fit->array_start), fit->array_size / fit->outer_size) == 0;
}

static void report_shortfall(dotxsi_trial *trial, const dotxsi_fit *fit, dotxsi_fault *fault,
                             const char *hint)
{
    dotxsi_reading *reading = trial->reading;
    const char *label = dotxsi_label(reading, trial->block);

    fault->code = DOTXSI_CODE_TOO_FEW_VALUES;
    if (fit->array && fit->array_size > 0 && fit->ordinal == fit->array_start)
        dotxsi_report(reading, fault, "%s ends before the %.0f value%s of '%s'%s", label,
                      fit->array_size, fit->array_size == 1 ? "" : "s", fit->array->name, hint);
    else if (fit->array && fit->array_size > 0)
        dotxsi_report(reading, fault, "%s ends after %zu of the %.0f values of '%s'%s", label,
                      fit->ordinal - fit->array_start, fit->array_size, fit->array->name, hint);
    else if (fit->array)
        dotxsi_report(reading, fault, "%s ends before the %.0f rows of '%s' are complete%s", label,
                      fit->outer_size, fit->array->name, hint);
    else
        dotxsi_report(reading, fault, "%s ends where '%s', %s, should be%s", label,
                      fit->member->name, wanted_type(fit->member), hint);
}

static void report_plainly(dotxsi_trial *trial, const dotxsi_fit *fit, const dotxsi_token *met,
                           dotxsi_fault *fault)
{
    dotxsi_reading *reading = trial->reading;
    const char *found = dotxsi_excerpt(reading, met->start, met->end);
    const char *hint = met->kind == DOTXSI_TOKEN_WORD ? cause_of_word(met, fit->member)
                                                      : where_separators_differ(trial, fit);

    if (fit->outcome == DOTXSI_SURPLUS && !fit->ordinal) {
        fault->code = DOTXSI_CODE_TOO_MANY_VALUES;
        dotxsi_report(reading, fault, "%s takes no values, but has %s%s",
                      dotxsi_label(reading, trial->block), found, hint);
    } else if (fit->outcome == DOTXSI_SURPLUS) {
        fault->code = DOTXSI_CODE_TOO_MANY_VALUES;
        dotxsi_report(reading, fault, "%s should end after %zu value%s, but goes on with %s%s",
                      dotxsi_label(reading, trial->block), fit->ordinal,
                      dotxsi_plural(fit->ordinal), found, hint);
    } else if (fit->outcome == DOTXSI_BAD_CHOICE) {
        fault->code = DOTXSI_CODE_INVALID_ENUM_VALUE;
        dotxsi_report_bad_choice(reading, fault, fit->member, fit->member->enumeration, found);
    } else if (fit->outcome == DOTXSI_BAD_COUNT) {
        fault->code = DOTXSI_CODE_INVALID_COUNT;
        dotxsi_report(reading, fault, "the size of '%s' must be from 0 to %d, but here is %s%s",
                      fit->member->name, INT32_MAX, found, hint);
    } else if (!dotxsi_is_value(met)) {
        report_shortfall(trial, fit, fault, hint);
    } else if (met->kind == DOTXSI_TOKEN_NUMBER && isnan(met->number)) {
        fault->code = DOTXSI_CODE_NON_FINITE_NUMBER;
        dotxsi_report(reading, fault, "'%s' should be %s, but %s is not finite", fit->member->name,
                      wanted_type(fit->member), found);
    } else if (met->kind == DOTXSI_TOKEN_NUMBER && met->spelled_integer &&
               (fit->member->type == DOTXSI_TYPE_INDEX || fit->member->type == DOTXSI_TYPE_WHOLE)) {
        fault->code = DOTXSI_CODE_INDEX_OUT_OF_RANGE;
        dotxsi_report(reading, fault, "the index %s in '%s' does not fit in 32 bits", found,
                      fit->member->name);
    } else {
        fault->code = DOTXSI_CODE_WRONG_VALUE_TYPE;
        dotxsi_report(reading, fault, "'%s' should be %s, but is %s%s", fit->member->name,
                      wanted_type(fit->member), found, hint);
    }
}

/* Whether all would be well with another value in this one's place. */
static bool is_only_misfit(dotxsi_trial *trial, const dotxsi_fit *fit, const dotxsi_token *met)
{
    if (fit->outcome != DOTXSI_WRONG_VALUE || !dotxsi_is_value(met) ||
        fit->member->type == DOTXSI_TYPE_COUNT)
        return false;
    dotxsi_edit edit = {dotxsi_offset_of(trial->reading, met->start),
                        (size_t)(met->end - met->start),
                        fit->member->type == DOTXSI_TYPE_STRING ? "\"\"" : "0"};
    return dotxsi_try_edits(trial, &edit, 1, false);
}

/* The guesses go from the surest to the boldest. */
static bool blame_a_cause(dotxsi_trial *trial, const dotxsi_fit *fit, const dotxsi_token *met)
{
    if (dotxsi_blame_spelling(trial, met))
        return true;
    if (fit->outcome == DOTXSI_BAD_CHOICE || met->kind == DOTXSI_TOKEN_WORD ||
        is_only_misfit(trial, fit, met))
        return false;
    /* Among commas, `1,5` is more likely to be two numbers. */
    bool commas = trial->reading->doc->version->commas;
    return (!commas && dotxsi_blame_short_decimals(trial, met)) || dotxsi_blame_counts(trial) ||
           (commas && dotxsi_blame_short_decimals(trial, met));
}

static void explain_with(dotxsi_trial *trial, const dotxsi_fit *fit)
{
    dotxsi_reading *reading = trial->reading;
    dotxsi_block *block = trial->block;
    dotxsi_token met =
        dotxsi_token_at(reading, dotxsi_quiet_scanner(reading, block->body), fit->ordinal);
    dotxsi_fault fault = {
        .block = block,
        .start = met.start,
        .length = (size_t)((dotxsi_is_value(&met) ? met.end : met.start + 1) - met.start)};

    if (dotxsi_template_of(block)->evidence == DOTXSI_EVIDENCE_UNCONFIRMED &&
        met.kind != DOTXSI_TOKEN_WORD) {
        fault.code = DOTXSI_CODE_UNCONFIRMED_LAYOUT;
        dotxsi_report(reading, &fault,
                      "from here on, %s does not fit the layout that is assumed for it",
                      dotxsi_label(reading, block));
    } else if (lacks_whole_attributes(fit, &met)) {
        report_shortfall(trial, fit, &fault,
                         ": the indices of an attribute that the list names are missing, or the "
                         "count is too high");
    } else if (!blame_a_cause(trial, fit, &met)) {
        report_plainly(trial, fit, &met, &fault);
    }
}

bool dotxsi_explain_misfit(dotxsi_reading *reading, dotxsi_block *block, const char *end,
                           const dotxsi_fit *fit)
{
    dotxsi_trial trial = {.reading = reading,
                          .block = block,
                          .end = dotxsi_offset_of(reading, end),
                          .copy.heap = reading->scratch};
    dotxsi_arena mark = reading->work;

    /* The parent's own fault has been reported. */
    if (fit->outcome == DOTXSI_UNDECIDED)
        return false;
    explain_with(&trial, fit);
    dotxsi_heap_free(reading->scratch, trial.copy.items);
    dotxsi_arena_rewind(&reading->work, &mark);
    return block->patched;
}
