/* The document as dotXSI text: a line for each member, and for each row of an array. */
#include <dotxsi/write.h>

#include "read/scanner.h"
#include "write/printer.h"
#include "write/spelling.h"

enum {
    VALUES_IN_A_LINE = 16,
    VALUES_IN_A_MATRIX_ROW = 4
};

/* What must come before the next thing that is written. It waits, because a comment may first
 * have to go on the end of the line. */
typedef enum text_gap {
    GAP_NONE,
    GAP_SPACE,
    GAP_LINE,
    GAP_BLANK_LINE
} text_gap;

typedef struct text_writer {
    dotxsi_printer printer;
    const dotxsi_doc *doc;
    size_t depth;
    text_gap gap;
    size_t next_comment;
    bool line_has_comment;
    /* Of the block whose values are being written. */
    dotxsi_line_plan lines;
    bool commas, own_separators;
    size_t values, values_end;
    size_t comment_due; /* how many values precede the next comment among them, or SIZE_MAX */
} text_writer;

static void widen_gap(text_writer *writer, text_gap gap)
{
    if (gap > writer->gap)
        writer->gap = gap;
}

static inline void write_gap(text_writer *writer)
{
    if (writer->gap == GAP_SPACE) {
        dotxsi_print_short(&writer->printer, " ");
    } else if (writer->gap != GAP_NONE) {
        if (writer->gap == GAP_BLANK_LINE)
            dotxsi_print_short(&writer->printer, "\n");
        dotxsi_print_line_break(&writer->printer, '\t', writer->depth);
        writer->line_has_comment = false;
    }
    writer->gap = GAP_NONE;
}

/* The next comment, if it lies before `offset` in the input. */
static const dotxsi_comment *comment_before(const text_writer *writer, size_t offset)
{
    if (writer->next_comment == writer->doc->comments.count)
        return NULL;
    const dotxsi_comment *comment = &writer->doc->comments.items[writer->next_comment];
    return comment->offset < offset ? comment : NULL;
}

static void write_comment(text_writer *writer, const dotxsi_comment *comment)
{
    widen_gap(writer, GAP_LINE);
    if (comment->own_line || writer->line_has_comment)
        write_gap(writer);
    else
        dotxsi_print_short(&writer->printer, " ");
    dotxsi_print_short(&writer->printer, "//");
    dotxsi_text_add_string(&writer->printer.text, comment->text);
    writer->line_has_comment = true;
    writer->next_comment++;
    widen_gap(writer, GAP_LINE);
}

static void write_comments_before(text_writer *writer, size_t offset)
{
    for (const dotxsi_comment *comment; (comment = comment_before(writer, offset));)
        write_comment(writer, comment);
}

static void write_comments_among_values(text_writer *writer)
{
    const dotxsi_comment *comment;

    while ((comment = comment_before(writer, writer->values_end)) &&
           comment->values_before <= writer->values)
        write_comment(writer, comment);
    writer->comment_due = comment ? comment->values_before : SIZE_MAX;
}

static void write_text_value(text_writer *writer, dotxsi_value value)
{
    dotxsi_text *text = &writer->printer.text;

    if (value.kind == DOTXSI_VALUE_STRING)
        dotxsi_spell_string(text, writer->doc->version, value.text);
    else
        dotxsi_text_format(text, value.kind == DOTXSI_VALUE_REFERENCE ? "{%s}" : "%s", value.text);
}

static inline void write_value(text_writer *writer, dotxsi_value value, unsigned separator)
{
    dotxsi_printer *printer = &writer->printer;
    bool reference = value.kind == DOTXSI_VALUE_REFERENCE;

    if (writer->values == writer->comment_due)
        write_comments_among_values(writer);
    writer->values++;
    if (writer->gap)
        write_gap(writer);
    if (value.kind <= DOTXSI_VALUE_REAL) {
        dotxsi_printed(printer, dotxsi_put_number(dotxsi_printer_room(printer), value));
    } else {
        write_text_value(writer, value);
    }
    if (writer->commas)
        separator = reference ? DOTXSI_SEPARATOR_NONE : DOTXSI_SEPARATOR_COMMA;
    if (separator == DOTXSI_SEPARATOR_COMMA)
        dotxsi_print_short(printer, ",");
    else if (separator)
        dotxsi_print_short(printer, dotxsi_separator_text(separator));
    else
        writer->gap = GAP_SPACE;
}

/* Values whose layout is not known: a line ends where their kinds or separators suggest it. */
static void write_loose_run(text_writer *writer, const dotxsi_run *run)
{
    for (size_t i = 0, in_line = 0; i < run->count; i++) {
        dotxsi_value value = dotxsi_run_value(run, i);
        unsigned separator = i + 1 == run->count ? run->after : run->between;
        if (writer->own_separators)
            separator = value.separator;
        write_value(writer, value, separator);
        if (++in_line == VALUES_IN_A_LINE || value.kind > DOTXSI_VALUE_REAL ||
            (!writer->commas && separator > DOTXSI_SEPARATOR_SEMICOLON)) {
            widen_gap(writer, GAP_LINE);
            in_line = 0;
        }
    }
}

static void write_typed_run(text_writer *writer, const dotxsi_run *run)
{
    const dotxsi_member *leaf = run->member;
    bool matrix = leaf->boxed && leaf->type == DOTXSI_TYPE_REAL;
    size_t width = leaf->type == DOTXSI_TYPE_STRING ? 1
                   : matrix                         ? VALUES_IN_A_MATRIX_ROW
                                                    : VALUES_IN_A_LINE;

    for (size_t i = 0, line_end = width; i < run->count; i++) {
        if (i == line_end) {
            widen_gap(writer, GAP_LINE);
            line_end += width;
        }
        write_value(writer, dotxsi_value_to_print(run, i),
                    i + 1 == run->count ? run->after : run->between);
    }
}

static void break_unshared_line(text_writer *writer)
{
    if (!dotxsi_shares_line(&writer->lines))
        widen_gap(writer, GAP_LINE);
}

static void write_run(void *context, const dotxsi_run *run)
{
    break_unshared_line(context);
    if (run->member->type == DOTXSI_TYPE_ANY && run->is_array)
        write_loose_run(context, run);
    else
        write_typed_run(context, run);
}

static void write_open_nesting(void *context, const char *name, dotxsi_nesting nesting)
{
    text_writer *writer = context;

    break_unshared_line(writer);
    dotxsi_plan_open(&writer->lines, name, nesting);
}

static void write_close_nesting(void *context, dotxsi_nesting nesting)
{
    text_writer *writer = context;

    (void)nesting;
    break_unshared_line(writer);
    dotxsi_plan_close(&writer->lines);
}

static bool takes_commas(const dotxsi_template *template)
{
    const dotxsi_format_version *first = dotxsi_version_find(template->versions.since);

    return template->separators == DOTXSI_SEPARATORS_COMMAS || (first && first->commas);
}

static void write_members(text_writer *writer, const dotxsi_block *block)
{
    const dotxsi_template *template = dotxsi_template_of(block);

    writer->commas = writer->doc->version->commas || (template && takes_commas(template));
    writer->own_separators =
        !template || block->raw || template->separators == DOTXSI_SEPARATORS_FREE;
    writer->lines.block = block;
    writer->values = writer->comment_due = 0;
    writer->values_end = block->first_child ? block->first_child->offset : block->end;
    dotxsi_block_visit(
        block, &(dotxsi_visitor){write_open_nesting, write_close_nesting, write_run, writer});
}

/* Alone, a word such as `nan` is a number, so the name that made it a word must stay joined. */
static bool reads_as_number(const char *word)
{
    dotxsi_token token;

    dotxsi_scan(
        &(dotxsi_scanner){
            .begin = word, .cursor = word, .limit = word + strlen(word), .no_opening_before = word},
        &token);
    return token.kind == DOTXSI_TOKEN_NUMBER;
}

static void write_block_start(void *context, const dotxsi_block *block)
{
    text_writer *writer = context;
    dotxsi_printer *printer = &writer->printer;

    widen_gap(writer, writer->depth ? GAP_LINE : GAP_BLANK_LINE);
    write_comments_before(writer, block->body);
    write_gap(writer);
    dotxsi_text_add_string(&printer->text, block->type);
    if (*block->name && (dotxsi_template_of(block) || !reads_as_number(block->type)))
        dotxsi_print_short(printer, " ");
    dotxsi_text_add_string(&printer->text, block->name);
    dotxsi_print_short(printer, " {");
    writer->depth++;
    write_members(writer, block);
}

static void write_block_end(void *context, const dotxsi_block *block)
{
    text_writer *writer = context;

    write_comments_before(writer, block->end);
    writer->depth--;
    widen_gap(writer, GAP_LINE);
    write_gap(writer);
    dotxsi_print_short(&writer->printer, "}");
}

static void write_document(void *context)
{
    text_writer *writer = context;

    dotxsi_spell_header(&writer->printer.text, writer->doc->version,
                        dotxsi_doc_float_bits(writer->doc));
    dotxsi_walk_tree(writer->doc, write_block_start, write_block_end, writer);
    widen_gap(writer, GAP_BLANK_LINE);
    write_comments_before(writer, SIZE_MAX);
    dotxsi_print_short(&writer->printer, "\n");
}

dotxsi_status dotxsi_write(const dotxsi_doc *doc, const dotxsi_sink *sink)
{
    text_writer writer = {.doc = doc};

    if (doc->unsupported || !doc->version)
        return DOTXSI_INVALID_DOCUMENT;
    return dotxsi_print(&writer.printer, doc, sink, write_document, &writer);
}
