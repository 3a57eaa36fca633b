/* A count that does not match may be right: a row may have been pasted twice, or deleted. Changing
 * the count would then shift every later index, so the rest of the file is asked which is true. */
#include "read/trial.h"

enum {
    MOST_REPEATS_TRIED = 8,
    PASSES_LEFT_FOR_TRIALS = 16
};

static bool can_ask_the_file(const dotxsi_reading *reading)
{
    return reading->diagnosis_budget / PASSES_LEFT_FOR_TRIALS > reading->lines.size + (1 << 20);
}

static const char *after_line(const char *line, const char *end)
{
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    return newline ? newline + 1 : end;
}

/* How many runs of equal lines after `offset` make the block fit by losing one line, up to 2. */
static size_t find_repeats(dotxsi_trial *trial, size_t offset, dotxsi_edit *first)
{
    const char *text = trial->reading->text, *end = text + trial->end;
    const char *line = after_line(text + offset, end), *next = after_line(line, end);
    size_t found = 0, tried = 0;
    bool in_run = false;

    while (next < end && found < 2 && tried < MOST_REPEATS_TRIED) {
        const char *last = after_line(next, end);
        dotxsi_edit edit = {(size_t)(next - text), (size_t)(last - next), ""};
        bool repeats = last - next == next - line && memcmp(line, next, edit.length) == 0 &&
                       (memchr(line, ',', edit.length) || memchr(line, ';', edit.length));
        tried += repeats && !in_run;
        if (repeats && !in_run && dotxsi_try_edits(trial, &edit, 1, false) && !found++)
            *first = edit;
        in_run = repeats;
        line = next;
        next = last;
    }
    return found;
}

static const char *suspect_paste(dotxsi_trial *trial, dotxsi_fault *fault, dotxsi_edit *edit)
{
    dotxsi_reading *reading = trial->reading;
    dotxsi_edit deletion;
    size_t places = find_repeats(trial, edit->offset, &deletion);

    if (!places)
        return "";
    bool asks = can_ask_the_file(reading);
    size_t if_raised = asks ? reading->count_errors_with(reading, edit) : 0;
    size_t if_deleted = asks ? reading->count_errors_with(reading, &deletion) : 0;
    if (if_raised < if_deleted)
        return "";
    *edit = deletion;
    *fault = dotxsi_mended_by(*fault, edit);
    fault->mendable = places > 1 || !asks       ? DOTXSI_NOT_MENDABLE
                      : if_deleted == if_raised ? DOTXSI_MENDABLE_LOSSY
                                                : DOTXSI_MENDABLE;
    return dotxsi_phrase(reading, "; a row was probably pasted twice, %s line %zu",
                         places > 1 ? "perhaps at" : "at",
                         dotxsi_line_at(reading, deletion.offset, NULL));
}

static const char *suspect_loss(dotxsi_reading *reading, dotxsi_fault *fault,
                                const dotxsi_edit *edit)
{
    if (!can_ask_the_file(reading) ||
        reading->count_errors_with(reading, edit) <
            reading->count_errors_with(reading, &(dotxsi_edit){0, 0, ""}))
        return "";
    fault->mendable = DOTXSI_NOT_MENDABLE;
    return "; the rest of the file agrees with the count, so data was probably deleted";
}

const char *dotxsi_suspect_rows(dotxsi_trial *trial, double declared, double present,
                                dotxsi_fault *fault, dotxsi_edit *edit)
{
    if (present == declared + 1)
        return suspect_paste(trial, fault, edit);
    return present < declared && fault->mendable ? suspect_loss(trial->reading, fault, edit) : "";
}
