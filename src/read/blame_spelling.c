/* Guesses about how an exporter misspelt a block's values. */
#include "read/trial.h"

#include <math.h>

enum {
    PRINTF_DECIMALS = 6
};

typedef struct spelling_guess {
    dotxsi_trial *trial;
    dotxsi_scanner scanner;
    dotxsi_edits edits;
    size_t places;
    const char *first, *first_end;
} spelling_guess;

static bool next_value(spelling_guess *guess, dotxsi_token *token)
{
    dotxsi_scan(&guess->scanner, token);
    return dotxsi_is_value(token);
}

static void replace_byte(spelling_guess *guess, const char *place, const char *text)
{
    dotxsi_reading *reading = guess->trial->reading;
    DOTXSI_PUSH(reading->scratch, guess->edits,
                (dotxsi_edit){dotxsi_offset_of(reading, place), 1, text});
}

static void note_place(spelling_guess *guess, const char *start, const char *end)
{
    if (!guess->places++) {
        guess->first = start;
        guess->first_end = end;
    }
}

static bool quotes_a_number(const dotxsi_token *token)
{
    dotxsi_scanner inside = {.begin = token->text, .cursor = token->text, .limit = token->text_end};
    dotxsi_token number;

    if (token->kind != DOTXSI_TOKEN_STRING)
        return false;
    dotxsi_scan(&inside, &number);
    return number.kind == DOTXSI_TOKEN_NUMBER && number.start == token->text &&
           number.end == token->text_end && !isnan(number.number);
}

/* Earlier strings that look like numbers were wanted as strings. */
static void unquote_numbers(spelling_guess *guess, const char *from)
{
    for (dotxsi_token token; next_value(guess, &token);) {
        if (token.start >= from && quotes_a_number(&token)) {
            replace_byte(guess, token.start, "");
            replace_byte(guess, token.end - 1, "");
            note_place(guess, token.start, token.end);
        }
    }
}

/* Joins `0,250000` when the second part has printf's six digits. With `any_pair`, also joins two
 * integers that a comma links to each other and to nothing else, as in `0,5;1,25;`. */
static void join_decimals(spelling_guess *guess, bool any_pair)
{
    dotxsi_token left = {.kind = DOTXSI_TOKEN_END}, right;
    bool left_is_linked = false;

    for (; next_value(guess, &right); left = right) {
        bool linked = left.kind == DOTXSI_TOKEN_NUMBER && right.kind == DOTXSI_TOKEN_NUMBER &&
                      left.separator == DOTXSI_SEPARATOR_COMMA && left.end + 1 == right.start;
        bool links_on =
            right.separator == DOTXSI_SEPARATOR_COMMA && guess->scanner.cursor == right.end + 1;
        if (linked && left.spelled_integer && dotxsi_is_digit(*right.start) &&
            !memchr(right.start, '.', (size_t)(right.end - right.start)) &&
            ((right.spelled_integer && right.end - right.start == PRINTF_DECIMALS) ||
             (any_pair && !left_is_linked && !links_on))) {
            replace_byte(guess, left.end, ".");
            note_place(guess, left.start, right.end);
            right.spelled_integer = false;
        }
        left_is_linked = linked;
    }
}

/* A string that runs straight into a word goes on to the last quote before a separator. */
static void mend_inner_quotes(spelling_guess *guess)
{
    dotxsi_reading *reading = guess->trial->reading;
    const char *replacement = guess->scanner.escapes ? "\\\"" : "'";

    for (dotxsi_token token; next_value(guess, &token);) {
        const char *limit = guess->scanner.limit, *last = NULL;
        if (token.kind != DOTXSI_TOKEN_STRING || token.separator)
            continue;
        const char *at = token.end;
        for (; at < limit && *at != '\n' && *at != '\r' && !last; at++)
            if (*at == '"' && at + 1 < limit && (at[1] == ',' || at[1] == ';'))
                last = at;
        /* Looking at the rest of the line for each of its strings must not add up. */
        dotxsi_spend_on_diagnosis(reading, (size_t)(at - token.end));
        if (!reading->diagnosis_budget)
            return;
        if (!last)
            continue;
        for (at = token.end - 1; at < last; at++)
            if (*at == '"')
                replace_byte(guess, at, replacement);
        note_place(guess, token.start, last + 1);
        guess->scanner.cursor = last + 1;
    }
}

static spelling_guess *restart_guess(spelling_guess *guess)
{
    dotxsi_trial *trial = guess->trial;

    guess->scanner = dotxsi_quiet_scanner(trial->reading, trial->block->body);
    guess->scanner.limit = trial->reading->text + trial->end;
    guess->edits.count = guess->places = 0;
    dotxsi_spend_on_diagnosis(trial->reading, 4 * (trial->end - trial->block->body));
    return guess;
}

static bool confirm_guess(spelling_guess *guess, dotxsi_code code, dotxsi_mendable mendable,
                          const char *explanation)
{
    dotxsi_trial *trial = guess->trial;
    dotxsi_reading *reading = trial->reading;

    if (!guess->places || !dotxsi_try_edits(trial, guess->edits.items, guess->edits.count, false))
        return false;
    dotxsi_try_edits(trial, guess->edits.items, guess->edits.count, true);
    dotxsi_report(reading,
                  &(dotxsi_fault){.code = code,
                                  .block = trial->block,
                                  .start = guess->first,
                                  .length = (size_t)(guess->first_end - guess->first),
                                  .more = guess->places - 1,
                                  .mendable = mendable,
                                  .edits = guess->edits.items,
                                  .edit_count = guess->edits.count},
                  "%s %s", dotxsi_excerpt(reading, guess->first, guess->first_end), explanation);
    return true;
}

static bool try_decimals(spelling_guess *guess, const dotxsi_token *met, bool any_pair)
{
    if (met->kind != DOTXSI_TOKEN_NUMBER)
        return false;
    join_decimals(restart_guess(guess), any_pair);
    return confirm_guess(guess, DOTXSI_CODE_DECIMAL_COMMA, DOTXSI_MENDABLE,
                         "reads as two values: the file was written with decimal commas, "
                         "probably because of the computer's regional settings");
}

static bool try_spellings(spelling_guess *guess, const dotxsi_token *met)
{
    if (quotes_a_number(met)) {
        unquote_numbers(restart_guess(guess), met->start);
        if (confirm_guess(guess, DOTXSI_CODE_QUOTED_NUMBER, DOTXSI_MENDABLE,
                          "is in quotes, but a number is expected here"))
            return true;
    }
    if (try_decimals(guess, met, false))
        return true;
    if (met->kind == DOTXSI_TOKEN_END)
        return false;
    mend_inner_quotes(restart_guess(guess));
    return confirm_guess(guess, DOTXSI_CODE_UNESCAPED_QUOTE,
                         guess->scanner.escapes ? DOTXSI_MENDABLE : DOTXSI_MENDABLE_LOSSY,
                         "has a quote inside it, which ends the string early");
}

static bool try_short_decimals(spelling_guess *guess, const dotxsi_token *met)
{
    return try_decimals(guess, met, true);
}

static bool blame_by_guess(dotxsi_trial *trial, const dotxsi_token *met,
                           bool (*try_guess)(spelling_guess *, const dotxsi_token *))
{
    spelling_guess guess = {.trial = trial};
    bool blamed = trial->reading->diagnosis_budget && try_guess(&guess, met);

    dotxsi_heap_free(trial->reading->scratch, guess.edits.items);
    return blamed;
}

bool dotxsi_blame_spelling(dotxsi_trial *trial, const dotxsi_token *met)
{
    return blame_by_guess(trial, met, try_spellings);
}

bool dotxsi_blame_short_decimals(dotxsi_trial *trial, const dotxsi_token *met)
{
    return blame_by_guess(trial, met, try_short_decimals);
}
