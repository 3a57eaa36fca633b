/* Finds the flaws that one line shows by itself, and collects the braces for braces.c. */
#include "read/structure.h"

#include <stdlib.h>

enum {
    MOST_QUOTES_MENDED = 100, /* each may cost a scan to the end of the file */
    MOST_BRACES = 1 << 21,
    TAB_WIDTH = 4
};

typedef struct structure_survey {
    dotxsi_reading *reading;
    dotxsi_plan plan;
    dotxsi_scanner scanner;
    DOTXSI_VECTOR(dotxsi_brace) braces;
    size_t quotes_mended;
} structure_survey;

static char *writable(structure_survey *survey, const char *place)
{
    return survey->plan.text + (place - survey->plan.text);
}

/* Notes a flaw that has been put right in the text, and goes back to scan the result. */
static bool note_flaw(structure_survey *survey, dotxsi_flaw_kind kind, const char *place,
                      const char *resume)
{
    DOTXSI_PUSH(survey->reading->scratch, survey->plan.flaws,
                (dotxsi_flaw){kind, (size_t)(place - survey->plan.text)});
    survey->scanner.cursor = resume;
    survey->scanner.no_opening_before = NULL;
    return true;
}

/* The quote takes its room from the line end. */
static bool insert_quote(structure_survey *survey, const char *place, const char *line_end,
                         const char *resume)
{
    memmove(writable(survey, place + 1), place, (size_t)(line_end - place));
    *writable(survey, place) = '"';
    return note_flaw(survey, DOTXSI_MISSING_QUOTE, place, resume);
}

/* On a line of several strings, a lost quote leaves a separator inside one: `"gain,"FLOAT",`. */
static bool mend_quote_in_row(structure_survey *survey, const dotxsi_token *token,
                              const dotxsi_token *before)
{
    const char *limit = survey->scanner.limit, *line_end = token->end;
    const char *separator = token->text_end - 1;
    size_t later_quotes = 0;

    if (separator < token->text || (*separator != ',' && *separator != ';') ||
        survey->quotes_mended++ >= MOST_QUOTES_MENDED)
        return false;
    for (; line_end < limit && *line_end != '\n' && *line_end != '\r'; line_end++)
        later_quotes += *line_end == '"';
    if (later_quotes % 2 == 0 || line_end == limit)
        return false;
    if (dotxsi_is_value(before) && before->kind != DOTXSI_TOKEN_STRING &&
        before->end == token->start)
        return insert_quote(survey, before->start, line_end, before->start);
    return insert_quote(survey, separator, line_end, token->start);
}

/* A string may span lines, but then its closing quote does not run into a word. */
static bool mend_quote(structure_survey *survey, const dotxsi_token *token,
                       const dotxsi_token *before)
{
    const char *limit = survey->scanner.limit, *line_end = token->start;

    if (token->kind == DOTXSI_TOKEN_STRING &&
        (token->end == limit || dotxsi_is_space(*token->end) || token->separator ||
         *token->end == '}'))
        return false;
    while (line_end < token->end && *line_end != '\n' && *line_end != '\r')
        line_end++;
    if (line_end == token->end)
        return token->kind == DOTXSI_TOKEN_STRING && mend_quote_in_row(survey, token, before);
    if (survey->quotes_mended++ >= MOST_QUOTES_MENDED)
        return false;
    if (before->kind == DOTXSI_TOKEN_WORD && before->end == token->start) {
        if (!dotxsi_is_space(before->start[-1]))
            return insert_quote(survey, before->start, line_end, before->start);
        *writable(survey, before->start - 1) = '"';
        return note_flaw(survey, DOTXSI_MISSING_QUOTE, before->start, before->start - 1);
    }
    const char *tail = line_end;
    while (tail[-1] && strchr(",; \t", tail[-1]))
        tail--;
    if (tail - token->start > 2 && tail[-1] == '"' && tail[-2] == '\\') {
        *writable(survey, tail - 2) = '/';
        return note_flaw(survey, DOTXSI_ESCAPED_LAST_QUOTE, tail - 2, token->start);
    }
    return insert_quote(survey, tail, line_end, token->start);
}

/* A known template name at the start of a line, with no brace after it. */
static bool mend_opening(structure_survey *survey, const dotxsi_token *token)
{
    const char *place = token->text_end > token->text ? token->text_end : token->end;

    if (token->spelling.template_id == DOTXSI_UNKNOWN_TEMPLATE || token->type_end != token->end ||
        token->separator || place == survey->scanner.limit || !dotxsi_is_space(*place) ||
        !dotxsi_indentation(survey->plan.text, token->start))
        return false;
    *writable(survey, place) = '{';
    return note_flaw(survey, DOTXSI_MISSING_OPEN, place, token->start);
}

/* A name with one brace of its two, where the block that `before` opens takes a reference. */
static bool mend_reference(structure_survey *survey, const dotxsi_token *token,
                           const dotxsi_token *before)
{
    if (before->kind != DOTXSI_TOKEN_OPENING ||
        !dotxsi_starts_with_reference(before->spelling.template_id))
        return false;
    dotxsi_scanner ahead = survey->scanner;
    dotxsi_token next;

    dotxsi_scan(&ahead, &next);
    if (token->kind == DOTXSI_TOKEN_WORD && next.kind == DOTXSI_TOKEN_CLOSING &&
        next.start == token->end && dotxsi_is_space(token->start[-1])) {
        *writable(survey, token->start - 1) = '{';
        return note_flaw(survey, DOTXSI_MISSING_REFERENCE_OPEN, token->start, token->start - 1);
    }
    if (token->kind != DOTXSI_TOKEN_BARE_BRACE || next.kind != DOTXSI_TOKEN_WORD ||
        next.start != token->end || next.end == ahead.limit || !dotxsi_is_space(*next.end))
        return false;
    *writable(survey, next.end) = '}';
    return note_flaw(survey, DOTXSI_MISSING_REFERENCE_CLOSE, next.end, token->start);
}

/* Without its own `{`, an opening takes that of its reference: `Animation walk {frm-leg}`. */
static bool mend_borrowed_brace(structure_survey *survey, const dotxsi_token *token)
{
    if (token->kind != DOTXSI_TOKEN_OPENING ||
        !dotxsi_starts_with_reference(token->spelling.template_id) ||
        !dotxsi_is_space(*token->text_end))
        return false;
    dotxsi_scanner ahead = survey->scanner;
    dotxsi_token name;

    ahead.cursor = token->end - 1;
    dotxsi_scan(&ahead, &name);
    if (name.kind != DOTXSI_TOKEN_REFERENCE || name.text == name.text_end ||
        !dotxsi_indentation(survey->plan.text, name.start))
        return false;
    *writable(survey, token->text_end) = '{';
    return note_flaw(survey, DOTXSI_MISSING_OPEN, token->text_end, token->start);
}

static void add_brace(structure_survey *survey, const dotxsi_token *token)
{
    const char *text = survey->reading->lines.text;
    size_t offset = (size_t)(token->start - survey->plan.text);
    const char *blank = dotxsi_indentation(text, text + offset);
    dotxsi_brace brace = {
        .offset = (uint32_t)offset,
        .indent = blank ? 0 : DOTXSI_NO_INDENT,
        .template_id = (uint16_t)(token->kind == DOTXSI_TOKEN_OPENING ? token->spelling.template_id
                                                                      : DOTXSI_UNKNOWN_TEMPLATE),
        .closes = token->kind == DOTXSI_TOKEN_CLOSING,
        .bare = token->kind == DOTXSI_TOKEN_BARE_BRACE,
    };

    for (; blank && blank < text + offset; blank++)
        brace.indent += *blank == '\t' ? TAB_WIDTH : 1;
    DOTXSI_PUSH(survey->reading->scratch, survey->braces, brace);
}

/* True unless the file stops in the middle of a block's values, or has too many braces. */
static bool survey_tokens(structure_survey *survey)
{
    dotxsi_token token, before = {.kind = DOTXSI_TOKEN_END};
    ptrdiff_t depth = 0;
    bool closed_after_values = false;

    while (survey->braces.count < MOST_BRACES) {
        /* No flaw lies between two numbers. */
        if (before.kind == DOTXSI_TOKEN_NUMBER)
            dotxsi_skip_plain_numbers(survey->reading, &survey->scanner);
        dotxsi_scan(&survey->scanner, &token);
        bool string = token.kind == DOTXSI_TOKEN_STRING || token.kind == DOTXSI_TOKEN_OPEN_STRING;
        if ((string && mend_quote(survey, &token, &before)) ||
            (token.kind == DOTXSI_TOKEN_WORD && mend_opening(survey, &token)) ||
            mend_reference(survey, &token, &before) || mend_borrowed_brace(survey, &token)) {
            before.kind = DOTXSI_TOKEN_END;
            continue;
        }
        if (token.kind >= DOTXSI_TOKEN_OPEN_STRING)
            return depth <= 0 || before.kind == DOTXSI_TOKEN_CLOSING;
        if (dotxsi_is_value(&token) && closed_after_values)
            survey->braces.items[survey->braces.count - 1].among_values = true;
        closed_after_values = token.kind == DOTXSI_TOKEN_CLOSING && dotxsi_is_value(&before);
        if (!dotxsi_is_value(&token) && token.kind != DOTXSI_TOKEN_DECLARATION) {
            add_brace(survey, &token);
            depth += token.kind == DOTXSI_TOKEN_CLOSING ? -1 : 1;
        }
        before = token;
    }
    return false;
}

/* While there are too many `{`, those that follow no name are the ones too many. */
static void drop_bare_braces(structure_survey *survey)
{
    dotxsi_brace *braces = survey->braces.items;
    ptrdiff_t excess = 0;
    size_t kept = 0;

    for (size_t i = 0; i < survey->braces.count; i++)
        excess += braces[i].closes ? -1 : 1;
    for (size_t i = 0; i < survey->braces.count; i++) {
        if (braces[i].bare && excess > 0) {
            excess--;
            DOTXSI_PUSH(survey->reading->scratch, survey->plan.flaws,
                        (dotxsi_flaw){DOTXSI_SURPLUS_BRACE, braces[i].offset});
        } else {
            braces[kept++] = braces[i];
        }
    }
    survey->braces.count = kept;
}

static int compare_flaws(const void *left_item, const void *right_item)
{
    const dotxsi_flaw *left = left_item, *right = right_item;

    if (left->offset != right->offset)
        return left->offset < right->offset ? -1 : 1;
    return (int)left->kind - (int)right->kind;
}

dotxsi_plan dotxsi_plan_structure(dotxsi_reading *reading, size_t start)
{
    size_t size = dotxsi_offset_of(reading, reading->limit);
    structure_survey survey = {.reading = reading, .scanner = dotxsi_quiet_scanner(reading, start)};
    dotxsi_plan *plan = &survey.plan;

    plan->text = memcpy(dotxsi_heap_resize(reading->scratch, NULL, size, 1), reading->text, size);
    survey.scanner.begin = plan->text;
    survey.scanner.cursor = plan->text + start;
    survey.scanner.limit = plan->text + size;
    if (survey_tokens(&survey)) {
        drop_bare_braces(&survey);
        dotxsi_balance_braces(reading, survey.braces.items, survey.braces.count, plan);
    }
    dotxsi_heap_free(reading->scratch, survey.braces.items);
    for (size_t i = 0; i < plan->flaws.count; i++)
        if (plan->flaws.items[i].kind == DOTXSI_SURPLUS_BRACE)
            plan->text[plan->flaws.items[i].offset] = ' ';
    if (plan->flaws.count)
        qsort(plan->flaws.items, plan->flaws.count, sizeof *plan->flaws.items, compare_flaws);
    return *plan;
}
