/* The document as JSON: a line for each member, and for each row of an array. */
#include <dotxsi/write.h>

#include "base/json.h"
#include "document/expression.h"
#include "write/printer.h"

typedef struct json_dump {
    dotxsi_printer printer;
    const dotxsi_doc *doc;
    dotxsi_line_plan lines;
    size_t depth;
    bool empty; /* nothing is in the innermost array or object yet */
} json_dump;

static bool leaf_is_unicode(const dotxsi_member *leaf, const void *base)
{
    dotxsi_column column = dotxsi_column_of(leaf, base);

    for (size_t i = 0; i < column.count; i++) {
        dotxsi_value value =
            dotxsi_stored_value(leaf, (dotxsi_storage)leaf->storage, column.data, i);
        if ((value.kind == DOTXSI_VALUE_STRING || value.kind == DOTXSI_VALUE_REFERENCE) &&
            !dotxsi_is_utf8(value.text, strlen(value.text)))
            return false;
    }
    return true;
}

/* A visit would also go through every row of numbers. */
static bool members_are_unicode(const dotxsi_member *members, const void *base)
{
    bool unicode = true;

    for (const dotxsi_member *member = members; member; member = member->next) {
        if (member->form == DOTXSI_FORM_LEAF && member->type > DOTXSI_TYPE_REAL) {
            unicode &= leaf_is_unicode(member, base);
        } else if (member->form == DOTXSI_FORM_BRANCH && dotxsi_branch_taken(member, base)) {
            unicode &= members_are_unicode(member->first, base);
        } else if (member->form == DOTXSI_FORM_RECORDS) {
            dotxsi_column rows = dotxsi_column_of(member, base);
            for (size_t i = 0; i < rows.count; i++)
                unicode &= members_are_unicode(member->first,
                                               (const char *)rows.data + i * member->row_size);
        }
    }
    return unicode;
}

static bool is_all_unicode(const dotxsi_doc *doc)
{
    for (const dotxsi_block *block = doc->root.first_child; block;
         block = dotxsi_block_following(block))
        if (!dotxsi_is_utf8(block->name, strlen(block->name)) ||
            !members_are_unicode(dotxsi_layout_of(block), block->members))
            return false;
    return true;
}

/* `name` is one of the grammar's, or NULL in an array. */
static inline void dump_key(json_dump *dump, const char *name)
{
    char *at = dotxsi_printer_room(&dump->printer);

    if (!dump->empty)
        *at++ = ',';
    if (!dotxsi_shares_line(&dump->lines))
        at = dotxsi_put_line_break(at, ' ', 2 * dump->depth);
    else if (!dump->empty)
        *at++ = ' ';
    dump->empty = false;
    if (name) {
        *at++ = '"';
        at = dotxsi_put_text(dotxsi_put_text(at, name), "\": ");
    }
    dotxsi_printed(&dump->printer, at);
}

static inline void dump_opening(json_dump *dump, const char *text)
{
    dotxsi_print_short(&dump->printer, text);
    dump->depth++;
    dump->empty = true;
}

static inline void dump_closing(json_dump *dump, const char *text)
{
    dump->depth--;
    if (!dump->empty && !dotxsi_shares_line(&dump->lines))
        dotxsi_print_line_break(&dump->printer, ' ', 2 * dump->depth);
    dotxsi_print_short(&dump->printer, text);
    dump->empty = false;
}

static void dump_open_nesting(void *context, const char *name, dotxsi_nesting nesting)
{
    json_dump *dump = context;

    dump_key(dump, name);
    dump_opening(dump, nesting == DOTXSI_RECORD ? "{" : "[");
    dotxsi_plan_open(&dump->lines, name, nesting);
}

static void dump_close_nesting(void *context, dotxsi_nesting nesting)
{
    json_dump *dump = context;

    dump_closing(dump, nesting == DOTXSI_RECORD ? "}" : "]");
    dotxsi_plan_close(&dump->lines);
}

static void dump_text(json_dump *dump, dotxsi_value value)
{
    dotxsi_printer *printer = &dump->printer;
    bool tagged = dump->lines.block->raw && value.kind != DOTXSI_VALUE_STRING;

    if (tagged)
        dotxsi_print_short(printer,
                           value.kind == DOTXSI_VALUE_STRAY ? "{\"stray\": " : "{\"reference\": ");
    dotxsi_text_add_json_string(&printer->text, value.text);
    dotxsi_print_short(printer, tagged ? "}" : "");
}

/* A real has a point or an exponent, so that readers with two kinds of number keep -0.0. */
static char *put_json_number(char *at, dotxsi_value value)
{
    double number = value.number;

    if (value.kind == DOTXSI_VALUE_INTEGER)
        return dotxsi_put_number(at, value);
    if (!isfinite(number))
        return dotxsi_put_text(at, "null");
    char *end = at + dotxsi_write_real(at, number);
    bool bare = fabs(number) < 1e6 ? (int32_t)number == number : !strpbrk(at, ".e");
    return bare ? dotxsi_put_text(end, ".0") : end;
}

static void dump_run(void *context, const dotxsi_run *run)
{
    json_dump *dump = context;
    dotxsi_printer *printer = &dump->printer;

    dump_key(dump, run->name);
    if (run->is_array)
        dotxsi_print_short(printer, "[");
    for (size_t i = 0; i < run->count; i++) {
        dotxsi_value value = dotxsi_value_to_print(run, i);
        char *at = dotxsi_printer_room(printer);
        if (i)
            at = dotxsi_put_text(at, ", ");
        dotxsi_printed(printer, value.kind <= DOTXSI_VALUE_REAL ? put_json_number(at, value) : at);
        if (value.kind > DOTXSI_VALUE_REAL)
            dump_text(dump, value);
    }
    if (run->is_array)
        dotxsi_print_short(printer, "]");
}

static void dump_enter_block(void *context, const dotxsi_block *block)
{
    json_dump *dump = context;

    dump->lines.block = block;
    dump_key(dump, NULL);
    dotxsi_print_short(&dump->printer, "{\"type\": ");
    dotxsi_text_add_json_string(&dump->printer.text, block->type);
    dotxsi_print_short(&dump->printer, ", \"name\": ");
    dotxsi_text_add_json_string(&dump->printer.text, block->name);
    dump_opening(dump, ", \"members\": {");
    dotxsi_block_visit(block,
                       &(dotxsi_visitor){dump_open_nesting, dump_close_nesting, dump_run, dump});
    dump_closing(dump, "}");
    dump_opening(dump, ", \"children\": [");
}

static void dump_leave_block(void *context, const dotxsi_block *block)
{
    (void)block;
    dump_closing(context, "]}");
}

static void dump_document(void *context)
{
    json_dump *dump = context;
    dotxsi_text *text = &dump->printer.text;

    dotxsi_text_add_string(text, "{\"version\": ");
    dotxsi_text_add_json_string(text, dump->doc->version ? dump->doc->version->name : NULL);
    dotxsi_text_format(text, ", \"floatBits\": %d", dotxsi_doc_float_bits(dump->doc));
    dump_opening(dump, ", \"templates\": [");
    dotxsi_walk_tree(dump->doc, dump_enter_block, dump_leave_block, dump);
    dump_closing(dump, "]}\n");
}

dotxsi_status dotxsi_dump(const dotxsi_doc *doc, const dotxsi_sink *sink)
{
    json_dump dump = {.doc = doc};

    if (!is_all_unicode(doc))
        return DOTXSI_NOT_UTF8;
    return dotxsi_print(&dump.printer, doc, sink, dump_document, &dump);
}
