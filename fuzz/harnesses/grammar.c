/* The grammar compiler: any text gives either all its outputs, or a message with file and line. */
#include "harness.h"

#include "emit.h"

#include <stdlib.h>
#include <string.h>

/* The least that a grammar needs, with the codes that the language implies. */
static const char prelude[] =
    "/// v\nversion 1.1 = 0101 semicolons\n/// v\nversion 3.0 = 0300 commas escapes\n";
static const char *const implied_codes[] = {
    "value-out-of-range", "unusual-value",      "index-out-of-range", "inconsistent-values",
    "repeated-value",     "unknown-enum-value", "invalid-enum-value", "undefined-reference",
    "missing-name",       "duplicate-name",     "missing-child",      "duplicate-child",
};

typedef struct compilation {
    gen_grammar grammar;
    const char *data;
    size_t size;
} compilation;

static void compile(void *context)
{
    compilation *work = context;
    gen_grammar *grammar = &work->grammar;
    dotxsi_text text = {.heap = &grammar->heap};

    dotxsi_text_add_string(&text, prelude);
    for (size_t i = 0; i < DOTXSI_COUNT_OF(implied_codes); i++)
        dotxsi_text_format(&text, "/// s\n///\n/// e\nerror %s\n", implied_codes[i]);
    gen_parse(grammar, "prelude", text.items, text.count);
    gen_parse(grammar, "input", dotxsi_arena_text(&grammar->arena, work->data, work->size),
              work->size);
    gen_resolve(grammar);
    for (const gen_output *output = gen_outputs; output->path; output++) {
        text.count = 0;
        output->emit(grammar, &text);
        REQUIRE(text.count > 0 && strlen(text.items) == text.count);
    }
}

void fuzz_one(const char *data, size_t size)
{
    compilation work = {.data = data, .size = size};

    gen_grammar_init(&work.grammar);
    dotxsi_status status = dotxsi_heap_run(&work.grammar.heap, compile, &work);
    if (status != DOTXSI_OK) {
        const char *line = dotxsi_after_prefix(work.grammar.error, "input:");
        char *rest = NULL;
        REQUIRE(status == DOTXSI_BAD_ARGUMENT && line && strtoul(line, &rest, 10) - 1 <= size);
        REQUIRE(dotxsi_after_prefix(rest, ": error: "));
    }
    dotxsi_heap_release(&work.grammar.heap);
}
