/* The document as JSON: a line for each member, and for each row of an array. */
#include <dotxsi/write.h>

#include "base/json.h"
#include "write/printer.h"

typedef struct json_dump {
    dotxsi_printer printer;
    const dotxsi_doc *doc;
    dotxsi_line_plan lines;
    size_t depth;
    bool empty; /* nothing is in the innermost array or object yet */
} json_dump;

static void check_unicode_run(void *context, const dotxsi_run *run)
{
    bool *unicode = context;

    if (run->member->type <= DOTXSI_TYPE_REAL)
        return;
    for (size_t i = 0; i < run->count; i++) {
        dotxsi_value value = dotxsi_run_value(run, i);
        if (value.kind == DOTXSI_VALUE_STRING || value.kind == DOTXSI_VALUE_REFERENCE)
            *unicode &= dotxsi_is_utf8(value.text, strlen(value.text));
    }
}

static bool is_all_unicode(const dotxsi_doc *doc)
{
    bool unicode = true;

    for (const dotxsi_block *block = doc->root.first_child; block && unicode;
         block = dotxsi_block_following(block)) {
        unicode = dotxsi_is_utf8(block->name, strlen(block->name));
        dotxsi_block_visit(block, &(dotxsi_visitor){.run = check_unicode_run, .context = &unicode});
    }
    return unicode;
}

/* `name` is one of the grammar's, or NULL in an array. */
static void dump_key(json_dump *dump, const char *name)
{
    dotxsi_printer *printer = &dump->printer;

    if (!dump->empty)
        dotxsi_print_short(printer, dotxsi_shares_line(&dump->lines) ? ", " : ",");
    if (!dotxsi_shares_line(&dump->lines))
        dotxsi_print_line_break(printer, ' ', 2 * dump->depth);
    dump->empty = false;
    if (name) {
        dotxsi_print_short(printer, "\"");
        dotxsi_text_add_string(&printer->text, name);
        dotxsi_print_short(printer, "\": ");
    }
}

static void dump_opening(json_dump *dump, const char *text)
{
    dotxsi_print_short(&dump->printer, text);
    dump->depth++;
    dump->empty = true;
}

static void dump_closing(json_dump *dump, const char *text)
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

/* A real keeps one decimal, so that readers with two kinds of number keep the sign of -0.0. */
static char *drop_final_zeros(char *end, double number)
{
    bool may_have_exponent = number != 0 && (fabs(number) < 1e-9 || fabs(number) > 1e20);

    while (!may_have_exponent && end[-1] == '0' && end[-2] != '.')
        end--;
    return end;
}

static void dump_value(json_dump *dump, dotxsi_value value)
{
    dotxsi_printer *printer = &dump->printer;

    if (value.kind > DOTXSI_VALUE_REAL) {
        bool tagged = dump->lines.block->raw && value.kind != DOTXSI_VALUE_STRING;
        if (tagged)
            dotxsi_print_short(printer, value.kind == DOTXSI_VALUE_STRAY ? "{\"stray\": "
                                                                         : "{\"reference\": ");
        dotxsi_text_add_json_string(&printer->text, value.text);
        dotxsi_print_short(printer, tagged ? "}" : "");
    } else if (!isfinite(value.number)) {
        dotxsi_print_short(printer, "null");
    } else {
        char *end = dotxsi_put_number(dotxsi_printer_room(printer), value);
        dotxsi_printed(printer,
                       value.kind == DOTXSI_VALUE_REAL ? drop_final_zeros(end, value.number) : end);
    }
}

static void dump_run(void *context, const dotxsi_run *run)
{
    json_dump *dump = context;

    dump_key(dump, run->name);
    if (run->is_array)
        dotxsi_print_short(&dump->printer, "[");
    for (size_t i = 0; i < run->count; i++) {
        if (i)
            dotxsi_print_short(&dump->printer, ", ");
        dump_value(dump, dotxsi_run_value(run, i));
    }
    if (run->is_array)
        dotxsi_print_short(&dump->printer, "]");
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
