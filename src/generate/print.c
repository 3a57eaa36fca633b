#include "generate/print.h"

#include "base/real_text.h"
#include "generate/fill.h"

#include <math.h>

enum {
    PRINTER_BUFFER_SIZE = 8192,
    VALUES_ON_A_LINE = 16,
    DEEPEST_INDENT = 32
};

typedef struct draft_printer {
    dotxsi_drafting *file;
    const dotxsi_sink *sink;
    const dotxsi_draft *draft;
    bool commas, marked;
    size_t depth, line;
    size_t nesting, table_nesting; /* a table's rows are one line each; 0 outside a table */
    bool wants_line;
    size_t used;
    char buffer[PRINTER_BUFFER_SIZE];
} draft_printer;

static void send_bytes(draft_printer *printer, const char *bytes, size_t size)
{
    if (size && !printer->sink->write(printer->sink->context, bytes, size))
        dotxsi_heap_fail(printer->file->heap, DOTXSI_IO_ERROR);
}

static void flush_printer(draft_printer *printer)
{
    send_bytes(printer, printer->buffer, printer->used);
    printer->used = 0;
}

static char *printer_room(draft_printer *printer, size_t size)
{
    if (size > PRINTER_BUFFER_SIZE - printer->used)
        flush_printer(printer);
    return printer->buffer + printer->used;
}

static void print_byte(draft_printer *printer, char byte)
{
    *printer_room(printer, 1) = byte;
    printer->used++;
    printer->line += byte == '\n';
}

static void print_string(draft_printer *printer, const char *string)
{
    while (*string)
        print_byte(printer, *string++);
}

static void print_new_line(draft_printer *printer, size_t depth)
{
    print_byte(printer, '\n');
    for (size_t i = 0; i < depth && i < DEEPEST_INDENT; i++)
        print_byte(printer, '\t');
    printer->wants_line = false;
}

static void print_number(draft_printer *printer, double number, bool real)
{
    char *out = printer_room(printer, DOTXSI_REAL_TEXT_SIZE);

    /* Adding zero takes the sign off a negative zero. */
    printer->used += real || !(fabs(number) < 0x1p63) ? dotxsi_write_fixed(out, number + 0.0)
                                                      : dotxsi_write_integer(out, (int64_t)number);
}

/* Where there are no escapes, a quote cannot be written at all. */
static void print_quoted(draft_printer *printer, const char *text)
{
    bool escapes = printer->file->version->escapes;

    print_byte(printer, '"');
    for (; *text; text++) {
        if (escapes && (*text == '"' || *text == '\\'))
            print_byte(printer, '\\');
        print_byte(printer, (char)(*text == '"' && !escapes ? '\'' : *text));
    }
    print_byte(printer, '"');
}

static void print_value(draft_printer *printer, dotxsi_value value)
{
    if (value.kind <= DOTXSI_VALUE_REAL) {
        print_number(printer, value.number, value.kind == DOTXSI_VALUE_REAL);
    } else if (value.kind == DOTXSI_VALUE_REFERENCE) {
        print_byte(printer, '{');
        print_string(printer, value.text);
        print_byte(printer, '}');
    } else {
        print_quoted(printer, value.text);
    }
}

/* Notes the line in the marks of the value that comes next, and gives one that twists it. */
static const dotxsi_mark *reach_value(draft_printer *printer, const dotxsi_member *leaf)
{
    const dotxsi_mark *twisting = NULL;

    for (size_t i = 0; i < printer->file->marks.count; i++) {
        dotxsi_mark *mark = &printer->file->marks.items[i];
        if (mark->draft == printer->draft && mark->leaf == leaf && mark->seen++ == mark->index) {
            mark->line = printer->line + printer->wants_line;
            twisting = mark->twist ? mark : twisting;
        }
    }
    return twisting;
}

static void print_separated(draft_printer *printer, const dotxsi_member *leaf, dotxsi_value value,
                            unsigned separator)
{
    const dotxsi_mark *mark = printer->marked ? reach_value(printer, leaf) : NULL;
    dotxsi_twist twist = mark ? mark->twist : DOTXSI_TWIST_NONE;

    if (twist == DOTXSI_TWIST_DROP)
        return;
    if (printer->wants_line)
        print_new_line(printer, printer->depth + 1);
    if (twist == DOTXSI_TWIST_MISCOUNT)
        value.number++;
    if (twist == DOTXSI_TWIST_REPLACE)
        print_string(printer, mark->text);
    else
        print_value(printer, value);
    if (twist == DOTXSI_TWIST_SEPARATOR)
        print_string(printer, mark->text);
    else if (!printer->commas)
        print_string(printer, dotxsi_separator_text(separator));
    else if (value.kind != DOTXSI_VALUE_REFERENCE)
        print_byte(printer, ',');
}

static void print_run(void *context, const dotxsi_run *run)
{
    draft_printer *printer = context;
    bool in_table = printer->table_nesting;

    printer->wants_line |= !in_table && (!printer->nesting || run->is_array);
    for (size_t i = 0; i < run->count; i++) {
        printer->wants_line |= !in_table && i && i % VALUES_ON_A_LINE == 0;
        print_separated(printer, run->member, dotxsi_run_value(run, i),
                        i + 1 == run->count ? run->after : run->between);
    }
}

static void print_opening(void *context, const char *name, dotxsi_nesting nesting)
{
    draft_printer *printer = context;

    (void)nesting;
    printer->wants_line |= !printer->table_nesting || printer->nesting == printer->table_nesting;
    printer->nesting++;
    if (name && !printer->table_nesting &&
        dotxsi_member_named(&printer->draft->block, name)->form == DOTXSI_FORM_TABLE)
        printer->table_nesting = printer->nesting;
}

static void print_closing(void *context, dotxsi_nesting nesting)
{
    draft_printer *printer = context;

    (void)nesting;
    if (printer->nesting-- == printer->table_nesting)
        printer->table_nesting = 0;
}

bool dotxsi_draft_has_commas(const dotxsi_drafting *file, const dotxsi_draft *draft)
{
    const dotxsi_template *template = dotxsi_template_of(&draft->block);
    bool usual = file->version->commas || draft->block.raw ||
                 template->separators == DOTXSI_SEPARATORS_COMMAS;

    return usual != draft->other_separators;
}

/* Prints the line that a mark with this twist adds, if any. Returns whether there is such a mark.
 */
static bool reach_block(draft_printer *printer, const dotxsi_draft *draft, dotxsi_twist twist)
{
    bool found = false;

    for (size_t i = 0; i < printer->file->marks.count; i++) {
        dotxsi_mark *mark = &printer->file->marks.items[i];
        if (mark->draft != draft || mark->leaf || mark->twist != twist)
            continue;
        if (mark->text)
            print_new_line(printer, printer->depth + (twist == DOTXSI_TWIST_APPEND));
        mark->line = printer->line;
        print_string(printer, mark->text ? mark->text : "");
        found = true;
    }
    return found;
}

static void print_head(draft_printer *printer, const dotxsi_draft *draft)
{
    const dotxsi_block *block = &draft->block;
    const dotxsi_member *counter = block->raw ? NULL : dotxsi_template_of(block)->child_counter;

    printer->draft = draft;
    printer->commas = dotxsi_draft_has_commas(printer->file, draft);
    printer->marked = false;
    for (size_t i = 0; i < printer->file->marks.count; i++)
        printer->marked |= printer->file->marks.items[i].draft == draft;
    print_new_line(printer, printer->depth);
    reach_block(printer, draft, DOTXSI_TWIST_NONE);
    print_string(printer, block->type);
    if (*block->name)
        print_byte(printer, ' ');
    print_string(printer, block->name);
    print_string(printer, " {");
    /* Children may have come since it was filled. */
    if (counter)
        *(int64_t *)dotxsi_column_of(counter, block->members).data = (int64_t)draft->counted;
    dotxsi_block_visit(block, &(dotxsi_visitor){print_opening, print_closing, print_run, printer});
    reach_block(printer, draft, DOTXSI_TWIST_APPEND);
    for (size_t i = 0; i < printer->file->marks.count; i++)
        if (printer->file->marks.items[i].draft == draft && printer->file->marks.items[i].at_end)
            printer->file->marks.items[i].line = printer->line + 1;
}

static void print_earlier_text(draft_printer *printer, const dotxsi_draft *draft)
{
    if (draft->printed) {
        flush_printer(printer);
        send_bytes(printer, draft->printed->items, draft->printed->count);
    }
}

static void print_tail(draft_printer *printer, const dotxsi_draft *draft)
{
    print_earlier_text(printer, draft);
    if (!reach_block(printer, draft, DOTXSI_TWIST_UNCLOSED)) {
        print_new_line(printer, printer->depth);
        print_byte(printer, '}');
    }
    reach_block(printer, draft, DOTXSI_TWIST_FOLLOW);
}

static void print_tree(draft_printer *printer, const dotxsi_block *top)
{
    for (const dotxsi_block *block = top;; block = block->next) {
        for (; print_head(printer, dotxsi_draft_of(block)), block->first_child; printer->depth++)
            block = block->first_child;
        for (; print_tail(printer, dotxsi_draft_of(block)), block != top && !block->next;
             printer->depth--)
            block = block->parent;
        if (block == top)
            return;
    }
}

/* The buffer is left as it is: clearing it would cost more than most blocks do. */
static void start_printer(draft_printer *printer, dotxsi_drafting *file, const dotxsi_sink *sink)
{
    memset(printer, 0, offsetof(draft_printer, buffer));
    printer->file = file;
    printer->sink = sink;
    printer->line = 1;
}

void dotxsi_print_file(dotxsi_drafting *file, const dotxsi_sink *sink)
{
    draft_printer printer;

    start_printer(&printer, file, sink);
    for (size_t i = 0; i < file->marks.count; i++)
        file->marks.items[i].seen = 0;
    print_string(&printer,
                 file->header ? file->header
                              : dotxsi_draft_text(file, "xsi %04dtxt 0032", file->version->number));
    print_byte(&printer, '\n');
    DOTXSI_EACH_CHILD (block, &file->top->block)
        print_tree(&printer, block);
    print_earlier_text(&printer, file->top);
    reach_block(&printer, file->top, DOTXSI_TWIST_FOLLOW);
    print_byte(&printer, '\n');
    flush_printer(&printer);
}

static bool add_printed_bytes(void *text, const void *bytes, size_t size)
{
    dotxsi_text_add(text, bytes, size);
    return true;
}

void dotxsi_print_file_to(dotxsi_drafting *file, dotxsi_text *text)
{
    dotxsi_print_file(file, &(dotxsi_sink){add_printed_bytes, text});
}

size_t dotxsi_print_away(dotxsi_drafting *file, dotxsi_draft *draft)
{
    dotxsi_draft *parent = dotxsi_draft_parent(draft);
    size_t counted = parent->counted;
    draft_printer printer;

    if (!parent->printed) {
        parent->printed = dotxsi_heap_zeroed(file->heap, 1, sizeof *parent->printed);
        parent->printed->heap = file->heap;
    }
    size_t before = parent->printed->count;
    const dotxsi_sink sink = {add_printed_bytes, parent->printed};
    start_printer(&printer, file, &sink);
    for (const dotxsi_block *block = &parent->block; block->parent; block = block->parent)
        printer.depth++;
    dotxsi_settle(file, draft);
    print_tree(&printer, &draft->block);
    flush_printer(&printer);
    dotxsi_move_draft(draft, NULL);
    parent->counted = counted;
    return parent->printed->count - before;
}
