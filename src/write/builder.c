/* The builder gathers text and ends by parsing it, so layouts and rules stay the reader's. */
#include "write/builder.h"

#include <dotxsi/write.h>

#include "base/real_text.h"
#include "read/scanner.h"
#include "write/spelling.h"

#include <string.h>

struct dotxsi_builder {
    dotxsi_heap heap;
    const dotxsi_format_version *version;
    dotxsi_text text, message;
    size_t depth;
    dotxsi_status status;
};

/* The arguments of one call, for the work that it runs on the builder's heap. */
typedef struct build_call {
    dotxsi_builder *builder;
    const char *first, *second;
    const int32_t *integers;
    const double *reals;
    size_t count;
    int64_t integer;
    dotxsi_doc **doc;
} build_call;

static void run_build_call(void (*work)(void *context), build_call call)
{
    if (call.builder->status == DOTXSI_OK)
        call.builder->status = dotxsi_heap_run(&call.builder->heap, work, &call);
}

_Noreturn static void fail_build(dotxsi_builder *builder, dotxsi_status status, const char *subject,
                                 const char *reason)
{
    dotxsi_text_add_string(&builder->message, "'");
    dotxsi_text_add_printable(&builder->message, subject, strlen(subject));
    dotxsi_text_format(&builder->message, "' %s", reason);
    dotxsi_heap_fail(&builder->heap, status);
}

static void add_refusal(void *context)
{
    const build_call *call = context;
    fail_build(call->builder, DOTXSI_BAD_ARGUMENT, call->first, call->second);
}

void dotxsi_builder_refuse(dotxsi_builder *builder, const char *subject, const char *reason)
{
    run_build_call(add_refusal, (build_call){builder, .first = subject, .second = reason});
}

static void add_build_header(void *context)
{
    dotxsi_builder *builder = ((const build_call *)context)->builder;

    dotxsi_spell_header(&builder->text, builder->version, 32);
    dotxsi_text_add_string(&builder->text, "\n");
}

dotxsi_status dotxsi_builder_create(int version, const dotxsi_allocator *allocator,
                                    dotxsi_builder **builder)
{
    *builder = NULL;
    if (!dotxsi_version_find(version))
        return DOTXSI_BAD_ARGUMENT;
    /* The heap is the builder's first member. */
    dotxsi_builder *made = (dotxsi_builder *)dotxsi_heap_house(allocator, sizeof *made, 0);
    if (!made)
        return DOTXSI_NO_MEMORY;
    made->version = dotxsi_version_find(version);
    made->text.heap = made->message.heap = &made->heap;
    run_build_call(add_build_header, (build_call){.builder = made});
    dotxsi_status status = made->status;
    if (status == DOTXSI_OK)
        *builder = made;
    else
        dotxsi_builder_free(made);
    return status;
}

void dotxsi_builder_free(dotxsi_builder *builder)
{
    if (builder)
        dotxsi_heap_release(&builder->heap);
}

const char *dotxsi_builder_error(const dotxsi_builder *builder)
{
    if (builder->status == DOTXSI_NO_MEMORY)
        return dotxsi_status_text(builder->status);
    return builder->message.count ? builder->message.items : "";
}

/* The first token of what was added since `start`. The lexer is the judge of what can be written.
 */
static dotxsi_token token_built_at(const dotxsi_builder *builder, size_t start)
{
    const char *text = builder->text.items;
    dotxsi_token token;

    dotxsi_scan(&(dotxsi_scanner){.begin = text,
                                  .cursor = text + start,
                                  .limit = text + builder->text.count,
                                  .no_opening_before = text},
                &token);
    return token;
}

static bool span_spells(const char *start, const char *end, const char *string)
{
    return (size_t)(end - start) == strlen(string) && memcmp(start, string, strlen(string)) == 0;
}

static void add_build_opening(void *context)
{
    const build_call *call = context;
    dotxsi_builder *builder = call->builder;
    size_t start = builder->text.count;

    dotxsi_text_format(&builder->text, "%s {", call->first);
    dotxsi_token token = token_built_at(builder, start);
    if (token.kind != DOTXSI_TOKEN_OPENING ||
        !span_spells(token.start, token.type_end, call->first))
        fail_build(builder, DOTXSI_BAD_ARGUMENT, call->first, "cannot be the name of a template");
    builder->text.count = start;
    dotxsi_text_format(&builder->text, "%s %s {\n", call->first, call->second);
    token = token_built_at(builder, start);
    if (token.kind != DOTXSI_TOKEN_OPENING ||
        !span_spells(token.text, token.text_end, call->second))
        fail_build(builder, DOTXSI_BAD_ARGUMENT, call->second, "cannot be the name of a block");
    builder->depth++;
}

void dotxsi_build_open(dotxsi_builder *builder, const char *type, const char *name)
{
    run_build_call(add_build_opening,
                   (build_call){builder, .first = type, .second = name ? name : ""});
}

void dotxsi_build_template(dotxsi_builder *builder, dotxsi_template_id id, const char *name)
{
    const dotxsi_template *template = &dotxsi_templates[id];

    if (!dotxsi_version_within(builder->version->number, template->versions))
        dotxsi_builder_refuse(builder, template->name, "is not a template of this version");
    dotxsi_build_open(builder, template->name, name);
}

static void add_build_closing(void *context)
{
    dotxsi_builder *builder = ((const build_call *)context)->builder;

    if (!builder->depth)
        fail_build(builder, DOTXSI_BAD_ARGUMENT, "dotxsi_build_close", "has no block to close");
    builder->depth--;
    dotxsi_text_add_string(&builder->text, "}\n");
}

void dotxsi_build_close(dotxsi_builder *builder)
{
    run_build_call(add_build_closing, (build_call){.builder = builder});
}

static void end_built_member(dotxsi_builder *builder)
{
    dotxsi_text_add(&builder->text, builder->version->commas ? ",\n" : ";\n", 2);
}

static void add_build_numbers(void *context)
{
    const build_call *call = context;
    dotxsi_text *text = &call->builder->text;

    for (size_t i = 0; i < call->count; i++) {
        DOTXSI_RESERVE(text->heap, *text, text->count + 1 + DOTXSI_REAL_TEXT_SIZE);
        if (i)
            text->items[text->count++] = ',';
        char *at = text->items + text->count;
        text->count += call->reals ? dotxsi_write_fixed(at, call->reals[i])
                                   : dotxsi_write_integer(at, call->integers ? call->integers[i]
                                                                             : call->integer);
    }
    if (call->count)
        end_built_member(call->builder);
}

void dotxsi_build_integer(dotxsi_builder *builder, int64_t value)
{
    run_build_call(add_build_numbers, (build_call){builder, .integer = value, .count = 1});
}

void dotxsi_build_integers(dotxsi_builder *builder, const int32_t *values, size_t count)
{
    run_build_call(add_build_numbers, (build_call){builder, .integers = values, .count = count});
}

void dotxsi_build_reals(dotxsi_builder *builder, const double *values, size_t count)
{
    run_build_call(add_build_numbers, (build_call){builder, .reals = values, .count = count});
}

void dotxsi_build_real(dotxsi_builder *builder, double value)
{
    dotxsi_build_reals(builder, &value, 1);
}

static void add_build_string(void *context)
{
    const build_call *call = context;
    dotxsi_builder *builder = call->builder;

    if (!builder->version->escapes && strchr(call->first, '"'))
        fail_build(builder, DOTXSI_BAD_ARGUMENT, call->first,
                   "holds a quote, which this version cannot write");
    dotxsi_spell_string(&builder->text, builder->version, call->first);
    end_built_member(builder);
}

void dotxsi_build_string(dotxsi_builder *builder, const char *string)
{
    run_build_call(add_build_string, (build_call){builder, .first = string});
}

static void add_build_reference(void *context)
{
    const build_call *call = context;
    dotxsi_builder *builder = call->builder;
    size_t start = builder->text.count;

    dotxsi_text_format(&builder->text, "{%s}\n", call->first);
    dotxsi_token token = token_built_at(builder, start);
    if (token.kind != DOTXSI_TOKEN_REFERENCE ||
        !span_spells(token.text, token.text_end, call->first))
        fail_build(builder, DOTXSI_BAD_ARGUMENT, call->first, "cannot be a reference");
}

void dotxsi_build_reference(dotxsi_builder *builder, const char *name)
{
    run_build_call(add_build_reference, (build_call){builder, .first = name});
}

static void add_written_bytes(void *context)
{
    const build_call *call = context;
    dotxsi_text_add(&call->builder->text, call->first, call->count);
}

/* A failure must not jump over the writer, which has memory to release. */
static bool take_written_bytes(void *context, const void *bytes, size_t size)
{
    dotxsi_builder *builder = context;

    return dotxsi_heap_run(&builder->heap, add_written_bytes,
                           &(build_call){builder, .first = bytes, .count = size}) == DOTXSI_OK;
}

static void parse_built_text(dotxsi_builder *builder, dotxsi_doc **doc)
{
    const char *ignored = dotxsi_codes[DOTXSI_CODE_WRONG_SEPARATOR].rule.code;
    dotxsi_options options = {
        .allocator = &builder->heap.allocator, .ignored_codes = &ignored, .ignored_code_count = 1};

    if (dotxsi_parse(builder->text.items, builder->text.count, &options, doc) != DOTXSI_OK)
        dotxsi_heap_fail(&builder->heap, DOTXSI_NO_MEMORY);
    for (size_t i = 0; i < dotxsi_doc_diagnostic_count(*doc); i++) {
        const dotxsi_diagnostic *diagnostic = dotxsi_doc_diagnostic(*doc, i);
        if (diagnostic->rule->severity != DOTXSI_ERROR)
            continue;
        dotxsi_text_format(&builder->message, "%s%s%s [%s]", diagnostic->path,
                           *diagnostic->path ? ": " : "", diagnostic->message,
                           diagnostic->rule->code);
        dotxsi_heap_fail(&builder->heap, DOTXSI_INVALID_DOCUMENT);
    }
}

static void finish_build(void *context)
{
    const build_call *call = context;
    dotxsi_builder *builder = call->builder;

    if (builder->depth)
        fail_build(builder, DOTXSI_BAD_ARGUMENT, "dotxsi_builder_finish", "finds a block open");
    parse_built_text(builder, call->doc);
    if (builder->version->commas)
        return;
    /* Only the writer knows the semicolon style, and the document should say that it has it. */
    builder->text.count = 0;
    if (dotxsi_write(*call->doc, &(dotxsi_sink){take_written_bytes, builder}) != DOTXSI_OK)
        dotxsi_heap_fail(&builder->heap, DOTXSI_NO_MEMORY);
    dotxsi_doc_free(*call->doc);
    parse_built_text(builder, call->doc);
}

dotxsi_status dotxsi_builder_finish(dotxsi_builder *builder, dotxsi_doc **doc)
{
    *doc = NULL;
    run_build_call(finish_build, (build_call){builder, .doc = doc});
    if (builder->status == DOTXSI_NO_MEMORY) {
        dotxsi_doc_free(*doc);
        *doc = NULL;
    }
    return builder->status;
}
