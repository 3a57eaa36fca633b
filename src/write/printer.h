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

bool dotxsi_has_table(const dotxsi_member *members, const char *name);

static inline void dotxsi_plan_open(dotxsi_line_plan *plan, const char *name,
                                    dotxsi_nesting nesting)
{
    if (plan->table_depth ||
        (name && dotxsi_has_table(dotxsi_template_of(plan->block)->members, name)))
        plan->table_depth++;
    plan->sharing = plan->sharing << 1 | (nesting == DOTXSI_RECORD || plan->table_depth > 1);
}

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
    DOTXSI_PRINTER_ROOM = 2048, /* more than a line break and the longest name in a grammar */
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

/* Each dotxsi_put_ function writes into that room, and returns the end. */
static inline char *dotxsi_put_text(char *at, const char *string)
{
    while (*string)
        *at++ = *string++;
    return at;
}

static inline char *dotxsi_put_line_break(char *at, char blank, size_t indent)
{
    *at++ = '\n';
    memset(at, blank, DOTXSI_MOST_INDENT);
    return at + (indent < DOTXSI_MOST_INDENT ? indent : DOTXSI_MOST_INDENT);
}

/* For punctuation and other text that fits the room. */
static inline void dotxsi_print_short(dotxsi_printer *printer, const char *string)
{
    dotxsi_printed(printer, dotxsi_put_text(dotxsi_printer_room(printer), string));
}

static inline void dotxsi_print_line_break(dotxsi_printer *printer, char blank, size_t indent)
{
    dotxsi_printed(printer, dotxsi_put_line_break(dotxsi_printer_room(printer), blank, indent));
}

/* dotxsi_run_value, without a call for the bulk of a file. */
static inline dotxsi_value dotxsi_value_to_print(const dotxsi_run *run, size_t index)
{
    if (run->storage == DOTXSI_STORE_DOUBLE)
        return (dotxsi_value){DOTXSI_VALUE_REAL, .number = ((const double *)run->data)[index]};
    if (run->storage == DOTXSI_STORE_INT32)
        return (dotxsi_value){DOTXSI_VALUE_INTEGER, .number = ((const int32_t *)run->data)[index]};
    return dotxsi_run_value(run, index);
}

static inline char *dotxsi_put_number(char *at, dotxsi_value value)
{
    if (value.kind == DOTXSI_VALUE_REAL)
        return at + dotxsi_write_fixed(at, value.number);
    if (signbit(value.number) && value.number == 0)
        *at++ = '-';
    return at + dotxsi_write_integer(at, (int64_t)value.number);
}

#endif
