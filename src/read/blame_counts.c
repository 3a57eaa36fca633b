/* Guesses that a count is wrong or missing, and what it should be.
 *
 * A bad count shows only later, where the reader meets something of the wrong type. So each count
 * on the way there is tried with other values: those that the separators and the lines suggest,
 * its neighbours, and a bisection. A guess that gets as far as another missing count is kept, and
 * the search goes on from there. */
#include "read/trial.h"

enum {
    MOST_CHANGES = 12,
    BISECTED_COUNTS = 3,
    FEW_STRINGS = 4
};

typedef struct count_change {
    const dotxsi_member *member;
    size_t offset, length; /* in the file; no length when the count is missing */
    const char *after;     /* what follows a missing count */
    int64_t value;
} count_change;

typedef struct count_search {
    dotxsi_trial *trial;
    count_change kept[MOST_CHANGES + 1]; /* in file order */
    size_t kept_count;
    /* The best change of this round, and how good it is. */
    count_change best;
    uint64_t best_score;
    bool tied;
    bool before_string; /* the place being tried is that of a string */
} count_search;

/* A score is the position reached, unless the block fits. */
static const uint64_t fits_at_all = (uint64_t)1 << 40;
static const uint64_t fits_consistently = fits_at_all + 2;
static const uint64_t fits_perfectly = fits_at_all + 3;

static size_t insert_in_order(count_change *changes, size_t count, const count_change *change)
{
    size_t at = count;

    for (; at && changes[at - 1].offset > change->offset; at--)
        changes[at] = changes[at - 1];
    changes[at] = *change;
    return count + 1;
}

static dotxsi_edit edit_for(dotxsi_reading *reading, const count_change *change)
{
    return (dotxsi_edit){change->offset, change->length,
                         dotxsi_phrase(reading, "%lld%s", (long long)change->value, change->after)};
}

/* Tries the kept changes, with `extra` unless that is NULL. */
static bool try_changes(const count_search *search, const count_change *extra, bool keep)
{
    dotxsi_reading *reading = search->trial->reading;
    count_change changes[MOST_CHANGES + 1];
    dotxsi_edit edits[MOST_CHANGES + 1];
    size_t count = search->kept_count;
    dotxsi_arena mark = reading->work;

    memcpy(changes, search->kept, count * sizeof *changes);
    if (extra)
        count = insert_in_order(changes, count, extra);
    for (size_t i = 0; i < count; i++)
        edits[i] = edit_for(reading, &changes[i]);
    bool fits = dotxsi_try_edits(search->trial, edits, count, keep);
    dotxsi_arena_rewind(&reading->work, &mark);
    return fits;
}

static bool wants_count(const dotxsi_fit *fit)
{
    return (fit->outcome == DOTXSI_WRONG_VALUE || fit->outcome == DOTXSI_BAD_COUNT) &&
           fit->member->type == DOTXSI_TYPE_COUNT && !fit->member->is_column;
}

/* Only a string or the end shows that the numbers before it were all used as they should be. */
static uint64_t score_of(const count_search *search, size_t inserted)
{
    const dotxsi_trial *trial = search->trial;
    const dotxsi_fit *fit = &trial->fit;

    /* A number that was never a count can be made to fit by luck, but then its separators do not.
     */
    if (fit->outcome == DOTXSI_FITS && inserted && !fit->styles && !search->before_string)
        return 0;
    if (fit->outcome == DOTXSI_FITS)
        return fits_at_all + (fit->styles != 0) + (fit->inconsistent || fit->negative ? 0 : 2);
    if (fit->outcome == DOTXSI_UNDECIDED || trial->met == DOTXSI_TOKEN_NUMBER ||
        (!wants_count(fit) && fit->outcome != DOTXSI_SURPLUS))
        return 0;
    for (size_t i = 0; i < search->kept_count; i++)
        inserted += !search->kept[i].length;
    return 2 * (uint64_t)(fit->ordinal - inserted) + wants_count(fit);
}

static void try_value(count_search *search, count_change change, int64_t value)
{
    if (value < 0 || value > INT32_MAX || search->best_score == fits_perfectly)
        return;
    change.value = value;
    try_changes(search, &change, false);
    uint64_t score = score_of(search, !change.length);
    if (score > search->best_score) {
        search->best = change;
        search->best_score = score;
        search->tied = false;
    } else if (score == search->best_score) {
        search->tied |= change.offset != search->best.offset || value != search->best.value;
    }
}

/* Values left over mean that the count is too low; running out of them, that it is too high. */
static void bisect(count_search *search, count_change change)
{
    const dotxsi_trial *trial = search->trial;
    int64_t low = 0, high = (int64_t)(trial->end - trial->block->body) / 2;

    while (low <= high && search->best_score != fits_perfectly &&
           trial->reading->diagnosis_budget) {
        int64_t middle = low + (high - low) / 2;
        try_value(search, change, middle);
        if (trial->met == DOTXSI_TOKEN_NUMBER || trial->fit.outcome == DOTXSI_SURPLUS)
            low = middle + 1;
        else
            high = middle - 1;
    }
}

/* How many elements follow `offset`: as a semicolon-style list, as its rows, and as lines that
 * each hold as many numbers as the first. */
static void measure_elements(dotxsi_trial *trial, size_t offset, int64_t measures[3])
{
    dotxsi_scanner scanner = dotxsi_quiet_scanner(trial->reading, offset);
    bool in_list = true, in_rows = true, in_lines = true;
    int64_t on_line = 0, on_first_line = 0;
    dotxsi_token token;

    measures[0] = measures[1] = measures[2] = 0;
    do
        dotxsi_scan(&scanner, &token);
    while (token.kind == DOTXSI_TOKEN_STRING);
    for (; token.kind == DOTXSI_TOKEN_NUMBER && (in_list || in_rows || in_lines);
         dotxsi_scan(&scanner, &token)) {
        bool closes = token.separator > DOTXSI_SEPARATOR_SEMICOLON && token.separator % 2 == 0;
        measures[0] += in_list;
        in_list &= token.separator == DOTXSI_SEPARATOR_COMMA;
        measures[1] += in_rows && token.separator > DOTXSI_SEPARATOR_SEMICOLON;
        in_rows &= !closes;
        on_line++;
        if (memchr(token.end, '\n', (size_t)(scanner.cursor - token.end))) {
            on_first_line = on_first_line ? on_first_line : on_line;
            in_lines &= on_line == on_first_line;
            measures[2] += in_lines;
            on_line = 0;
        }
    }
    dotxsi_spend_on_diagnosis(trial->reading,
                              4 * (dotxsi_offset_of(trial->reading, scanner.cursor) - offset));
}

/* The token of the file that is at `ordinal` once the kept changes are made. */
static bool find_unchanged_token(const count_search *search, size_t ordinal, dotxsi_token *token)
{
    dotxsi_reading *reading = search->trial->reading;
    dotxsi_scanner scanner = dotxsi_quiet_scanner(reading, search->trial->block->body);
    size_t inserted = 0;

    for (size_t i = 0; i < search->kept_count; i++)
        inserted += !search->kept[i].length;
    /* Each inserted count before the token has moved it along by one. */
    for (size_t before = inserted < ordinal ? inserted : ordinal;; before--) {
        size_t earlier = 0;
        bool changed = false;
        *token = dotxsi_token_at(reading, scanner, ordinal - before);
        for (size_t i = 0; i < search->kept_count; i++) {
            size_t offset = dotxsi_offset_of(reading, token->start);
            earlier += !search->kept[i].length && search->kept[i].offset <= offset;
            changed |= search->kept[i].offset == offset;
        }
        if (earlier == before || !before)
            return earlier == before && !changed;
    }
}

static void try_count(count_search *search, const dotxsi_count_seen *count, bool missing,
                      bool thoroughly)
{
    dotxsi_trial *trial = search->trial;
    dotxsi_reading *reading = trial->reading;
    dotxsi_token token;
    int64_t measures[3];

    if (search->best_score == fits_perfectly || !reading->diagnosis_budget ||
        !find_unchanged_token(search, count->ordinal, &token) ||
        (!missing && token.kind != DOTXSI_TOKEN_NUMBER))
        return;
    count_change change = {count->member, dotxsi_offset_of(reading, token.start),
                           missing ? 0 : (size_t)(token.end - token.start), "", 0};
    search->before_string = token.kind == DOTXSI_TOKEN_STRING;
    if (missing)
        change.after = dotxsi_phrase(reading, "%s%s", reading->doc->version->commas ? "," : ";",
                                     dotxsi_new_line_like(reading, token.start));
    /* Of values that get equally far, the nearest to the declared one is kept. */
    for (int64_t step = 1; step <= 3 && !missing; step++) {
        try_value(search, change, count->value - step);
        try_value(search, change, count->value + step);
    }
    for (int64_t strings = 1; strings <= FEW_STRINGS && missing && search->before_string; strings++)
        try_value(search, change, strings);
    measure_elements(trial, change.offset + change.length, measures);
    for (size_t i = 0; i < DOTXSI_COUNT_OF(measures); i++)
        try_value(search, change, measures[i]);
    if (thoroughly)
        bisect(search, change);
}

static void search_one_round(count_search *search)
{
    dotxsi_fit fit = search->trial->fit;
    dotxsi_count_seen counts[DOTXSI_COUNTS_KEPT + 2];
    size_t total = fit.count_total;

    memcpy(counts, fit.counts, total * sizeof *counts);
    if (wants_count(&fit))
        counts[total++] = (dotxsi_count_seen){fit.member, fit.ordinal, 0};
    /* The likelier guesses go first, since the first perfect fit ends the search. */
    for (size_t i = total; i-- > 0;)
        try_count(search, &counts[i], false, false);
    if (fit.row_size.member)
        try_count(search, &fit.row_size, false, false);
    for (int pass = 1; pass < 4; pass++)
        for (size_t i = 0; i < total; i++)
            if (pass < 2 || i < 1 || i + BISECTED_COUNTS >= total)
                try_count(search, &counts[i], pass % 2, pass >= 2);
}

static void report_change(count_search *search, const count_change *change, bool certain)
{
    dotxsi_reading *reading = search->trial->reading;
    dotxsi_scanner scanner = dotxsi_quiet_scanner(reading, change->offset);
    dotxsi_edit edit = edit_for(reading, change);
    dotxsi_token token;

    dotxsi_scan(&scanner, &token);
    dotxsi_fault fault = {.code = !change->length ? DOTXSI_CODE_COUNT_MISSING
                                  : token.number < 0 || token.number > INT32_MAX
                                      ? DOTXSI_CODE_INVALID_COUNT
                                      : DOTXSI_CODE_COUNT_MISMATCH,
                          .block = search->trial->block,
                          .start = token.start,
                          .length = (size_t)(token.end - token.start)};
    const char *found = dotxsi_excerpt(reading, token.start, token.end);
    if (certain)
        fault = dotxsi_mended_by(fault, &edit);
    const char *hint =
        change->length && search->kept_count == 1
            ? dotxsi_suspect_rows(search->trial, token.number, (double)change->value, &fault, &edit)
            : "";
    if (change->length)
        dotxsi_report(reading, &fault, "the count '%s' is wrong: %s declared, but %lld present%s",
                      change->member->name, found, (long long)change->value, hint);
    else if (change->member == dotxsi_template_of(fault.block)->child_counter)
        dotxsi_report(reading, &fault, "the count '%s' is missing", change->member->name);
    else
        dotxsi_report(reading, &fault, "the count '%s' is missing before %s; it should be %lld",
                      change->member->name, found, (long long)change->value);
}

bool dotxsi_blame_counts(dotxsi_trial *trial)
{
    count_search search = {.trial = trial};
    bool any_missing = false;

    while (search.best_score < fits_at_all) {
        if (search.kept_count == MOST_CHANGES)
            return false;
        try_changes(&search, NULL, false);
        if (trial->fit.outcome == DOTXSI_UNDECIDED)
            return false;
        uint64_t standing = search.best_score = score_of(&search, 0);
        search_one_round(&search);
        if (search.best_score == standing)
            return false;
        search.kept_count = insert_in_order(search.kept, search.kept_count, &search.best);
    }
    for (size_t i = 0; i < search.kept_count; i++) {
        any_missing |= !search.kept[i].length;
        report_change(&search, &search.kept[i],
                      search.best_score >= fits_consistently && !search.tied);
    }
    /* A count that was merely too high may mean lost rows, which indices would still point at. */
    if (any_missing)
        try_changes(&search, NULL, true);
    return true;
}
