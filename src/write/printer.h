/* What the dump and the writer share: a buffer in front of a sink, and the walk over the tree. */
#ifndef DOTXSI_WRITE_PRINTER_H
#define DOTXSI_WRITE_PRINTER_H

#include "base/real_text.h"
#include "base/text.h"
#include "document/document.h"

#include <math.h>

typedef struct dotxsi_printer {
    dotxsi_heap heap;
    dotxsi_text text;
    const dotxsi_sink *sink;
} dotxsi_printer;

/* Calls `work`, which adds to printer->text, and sends all of that to the sink. A sink that fails
 * ends the work at once. */
dotxsi_status dotxsi_print(dotxsi_printer *printer, const dotxsi_doc *doc, const dotxsi_sink *sink,
                           void (*work)(void *context), void *context);

void dotxsi_printer_flush(dotxsi_printer *printer);

/* Calls `enter` before each block's children and `leave` after them, without recursion. */
void dotxsi_walk_tree(const dotxsi_doc *doc, void (*enter)(void *context, const dotxsi_block *),
                      void (*leave)(void *context, const dotxsi_block *), void *context);

/* Which of a block's values share a line: those of a record, but for its arrays' rows, and all of
 * a table's row. Set `block`, and the rest to zero. */
typedef struct dotxsi_line_plan {
    const dotxsi_block *block;
    uint64_t sharing;   /* a bit for each open array and record, the innermost lowest */
    size_t table_depth; /* how many of those are a table or lie in one */
} dotxsi_line_plan;

void dotxsi_plan_open(dotxsi_line_plan *plan, const char *name, dotxsi_nesting nesting);

static inline void dotxsi_plan_close(dotxsi_line_plan *plan)
{
    plan->sharing >>= 1;
    plan->table_depth -= plan->table_depth > 0;
}

static inline bool dotxsi_shares_line(const dotxsi_line_plan *plan)
{
    return plan->sharing & 1;
}

enum {
    DOTXSI_PRINTER_BUFFER = 65536,
    DOTXSI_PRINTER_ROOM = 128,
    /* In bytes. Without a cap, the output would grow with the square of the depth. */
    DOTXSI_MOST_INDENT = 64
};

/* Where up to DOTXSI_PRINTER_ROOM bytes may be written; dotxsi_printed then says how far. */
static inline char *dotxsi_printer_room(dotxsi_printer *printer)
{
    if (printer->text.count >= DOTXSI_PRINTER_BUFFER)
        dotxsi_printer_flush(printer);
    return printer->text.items + printer->text.count;
}

static inline void dotxsi_printed(dotxsi_printer *printer, const char *end)
{
    printer->text.count = (size_t)(end - printer->text.items);
}

/* For punctuation and other text that fits the room. */
static inline void dotxsi_print_short(dotxsi_printer *printer, const char *string)
{
    char *at = dotxsi_printer_room(printer);

    while (*string)
        *at++ = *string++;
    dotxsi_printed(printer, at);
}

static inline void dotxsi_print_line_break(dotxsi_printer *printer, char blank, size_t indent)
{
    char *at = dotxsi_printer_room(printer);

    *at++ = '\n';
    memset(at, blank, DOTXSI_MOST_INDENT);
    dotxsi_printed(printer, at + (indent < DOTXSI_MOST_INDENT ? indent : DOTXSI_MOST_INDENT));
}

/* Writes an integer or a real, and returns its end. */
static inline char *dotxsi_put_number(char *at, dotxsi_value value)
{
    if (value.kind == DOTXSI_VALUE_REAL)
        return at + dotxsi_write_fixed(at, value.number);
    if (value.number == 0 && signbit(value.number))
        *at++ = '-';
    return at + dotxsi_write_integer(at, (int64_t)value.number);
}

#endif
