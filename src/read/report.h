/* One reading of one text, and the faults that it finds. */
#ifndef DOTXSI_READ_REPORT_H
#define DOTXSI_READ_REPORT_H

#include "base/text.h"
#include "document/document.h"
#include "read/scanner.h"

/* Replaces `length` bytes of the input at `offset` by `text`. */
typedef struct dotxsi_edit {
    size_t offset, length;
    const char *text;
} dotxsi_edit;

typedef DOTXSI_VECTOR(dotxsi_edit) dotxsi_edits;

typedef struct dotxsi_fault {
    dotxsi_code code;
    dotxsi_block *block; /* an error makes it faulty; NULL for the file as a whole */
    /* Where: at a stored value of the block; else at `start` in the text, for `length` bytes;
     * else at the block's opening. */
    const void *value;
    const char *start;
    size_t length;
    size_t more; /* how many more like it the same check found */
    /* The repair, with its edits in rising order, where finding the fault also found that. */
    dotxsi_mendable mendable;
    const dotxsi_edit *edits;
    size_t edit_count;
    /* Otherwise, what src/mend/ needs to know. For an index, `number` is the bound. */
    const void *detail;
    size_t number;
} dotxsi_fault;

struct dotxsi_reading;

/* Hears of every fault that is not ignored, listed or not. `restart` voids what it has heard, and
 * `finish` is the last moment at which the faults' blocks and details can be used. */
typedef struct dotxsi_observer {
    void (*fault)(void *context, struct dotxsi_reading *reading, const dotxsi_fault *fault,
                  size_t offset);
    void (*restart)(void *context);
    void (*finish)(void *context, struct dotxsi_reading *reading);
    void *context;
} dotxsi_observer;

typedef struct dotxsi_lines {
    const char *text;
    size_t size;
    char newline;
    DOTXSI_VECTOR(struct dotxsi_line_mark) marks;
} dotxsi_lines;

typedef struct dotxsi_reading {
    dotxsi_doc *doc;
    dotxsi_options options; /* with every default filled in */
    const dotxsi_observer *observer;
    /* Says whether a fault that came without a repair has one. */
    dotxsi_mendable (*judge)(struct dotxsi_reading *reading, const dotxsi_fault *fault);
    /* How many errors the whole input would have after an edit. It spends from the budget. */
    size_t (*count_errors_with)(struct dotxsi_reading *reading, const dotxsi_edit *edit);
    /* What is parsed: the input, or a copy of the same size with its braces and quotes mended. */
    const char *text, *limit;
    dotxsi_lines lines; /* of the input itself */
    dotxsi_heap *scratch;
    dotxsi_arena work;         /* on `scratch` */
    dotxsi_arena *fixed, bulk; /* for blocks and strings; for arrays of numbers */
    dotxsi_kernel *kernel;
    dotxsi_batch *batch;
    size_t diagnosis_budget; /* bytes that may still be read again to explain faults */
    bool cut;                /* the file ends early, so what it refers to may be lost */
    dotxsi_text message, printable;
    struct {
        const dotxsi_block *block;
        size_t streak, position;
    } latest[DOTXSI_NO_CODE];
} dotxsi_reading;

/* Bytes of the file in a message should be clipped, as by "%.80s". */
DOTXSI_PRINTF(3, 4)
void dotxsi_report(dotxsi_reading *reading, const dotxsi_fault *fault, const char *format, ...);

/* The usual case: a fault at a stored value of the block, or with `value` NULL at its opening. */
#define DOTXSI_REPORT(reading, code_, block_, value_, ...)                                         \
    dotxsi_report(reading, &(dotxsi_fault){.code = (code_), .block = (block_), .value = (value_)}, \
                  __VA_ARGS__)

/* A fault in the text, with the one edit that mends it. */
static inline dotxsi_fault dotxsi_mended_by(dotxsi_fault fault, const dotxsi_edit *edit)
{
    fault.mendable = DOTXSI_MENDABLE;
    fault.edits = edit;
    fault.edit_count = 1;
    return fault;
}

/* Reports a fault that leaves the file unjudged, and ends the reading with DOTXSI_TOO_LARGE. */
DOTXSI_PRINTF(3, 4)
_Noreturn void dotxsi_refuse(dotxsi_reading *reading, const dotxsi_fault *fault, const char *format,
                             ...);

/* Puts the diagnostics in file order, within their cap. */
void dotxsi_finish_report(dotxsi_reading *reading);

static inline size_t dotxsi_offset_of(const dotxsi_reading *reading, const char *place)
{
    return (size_t)(place - reading->text);
}

static inline void dotxsi_spend_on_diagnosis(dotxsi_reading *reading, size_t bytes)
{
    reading->diagnosis_budget -=
        bytes < reading->diagnosis_budget ? bytes : reading->diagnosis_budget;
}

/* For a message: the block's type and name, such as `Mesh hull`. */
const char *dotxsi_label(dotxsi_reading *reading, const dotxsi_block *block);

/* For a message: the start of a token as the file has it. */
const char *dotxsi_excerpt(dotxsi_reading *reading, const char *start, const char *end);

/* A formatted string that lasts as long as the reading. */
DOTXSI_PRINTF(2, 3) const char *dotxsi_phrase(dotxsi_reading *reading, const char *format, ...);

/* The line of a byte, from 1; and its column, unless `column` is NULL. */
size_t dotxsi_find_line(dotxsi_heap *heap, dotxsi_lines *lines, size_t offset, size_t *column);

static inline size_t dotxsi_line_at(dotxsi_reading *reading, size_t offset, size_t *column)
{
    return dotxsi_find_line(reading->scratch, &reading->lines, offset, column);
}

/* A scanner that tells nobody, from `offset` on. */
dotxsi_scanner dotxsi_quiet_scanner(const dotxsi_reading *reading, size_t offset);

/* Passes up to a batch of numbers, if a kernel can. It overwrites the reading's batch. */
void dotxsi_skip_plain_numbers(dotxsi_reading *reading, dotxsi_scanner *scanner);

/* The token of the value at `ordinal` among those that follow the scanner's cursor. */
dotxsi_token dotxsi_token_at(dotxsi_reading *reading, dotxsi_scanner scanner, size_t ordinal);

/* The position of a stored value among those of its block; SIZE_MAX if it is none of them. */
size_t dotxsi_ordinal_of(const dotxsi_block *block, const void *value);

/* The token of a stored value of a block. False when the text does not have it. */
bool dotxsi_locate(dotxsi_reading *reading, const dotxsi_block *block, const void *value,
                   dotxsi_token *token);

/* The line of a stored value, or of the block when `value` is NULL. */
size_t dotxsi_line_of(dotxsi_reading *reading, const dotxsi_block *block, const void *value);

/* Adds text[from, to) with the edits made. They lie in that range and do not overlap. */
void dotxsi_add_edited(dotxsi_text *out, const char *text, size_t from, size_t to,
                       const dotxsi_edit *edits, size_t count);

/* The start of the blanks before `place`, if only blanks precede it on its line; else NULL. */
const char *dotxsi_indentation(const char *begin, const char *place);

/* The file's line end, and then the indentation of the line that `place` starts. */
const char *dotxsi_new_line_like(dotxsi_reading *reading, const char *place);

/* An edit that deletes [start, end), and its line when that holds nothing else. */
dotxsi_edit dotxsi_deletion(const dotxsi_reading *reading, const char *start, const char *end);

#endif
