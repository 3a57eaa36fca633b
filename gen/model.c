#include "model.h"

#include <stdio.h>
#include <string.h>

static const char *const kind_names[] = {
    [GEN_VERSION] = "version",   [GEN_CODE] = "diagnostic code",
    [GEN_TYPE] = "type",         [GEN_ENUM] = "enumeration",
    [GEN_GROUP] = "group",       [GEN_TEMPLATE] = "template",
    [GEN_SPELLING] = "template", [GEN_ROLE] = "role",
    [GEN_NAMESPACE] = "name",    [GEN_C_NAME] = "C name",
};

void gen_grammar_init(gen_grammar *grammar)
{
    *grammar = (gen_grammar){.heap = dotxsi_heap_make(NULL)};
    grammar->arena.heap = &grammar->heap;
    grammar->names.heap = &grammar->heap;
}

_Noreturn void gen_fail(gen_grammar *grammar, gen_place place, const char *format, ...)
{
    dotxsi_text message = {.heap = &grammar->heap};
    va_list list;

    va_start(list, format);
    dotxsi_text_vformat(&message, format, list);
    va_end(list);
    (void)snprintf(grammar->error, sizeof grammar->error, "%s:%d: error: %s", place.file,
                   place.line, message.items);
    dotxsi_heap_fail(&grammar->heap, DOTXSI_BAD_ARGUMENT);
}

void gen_define(gen_grammar *grammar, gen_kind kind, const gen_word *name, void *definition)
{
    if (dotxsi_name_map_add(&grammar->names, &kind_names[kind], name->text, definition))
        gen_fail(grammar, name->place, "the %s '%s' is defined twice", kind_names[kind],
                 name->text);
}

void *gen_find(const gen_grammar *grammar, gen_kind kind, const char *name)
{
    return (void *)dotxsi_name_map_find(&grammar->names, &kind_names[kind], name);
}

void *gen_need_definition(gen_grammar *grammar, gen_kind kind, const gen_word *name)
{
    void *definition = gen_find(grammar, kind, name->text);

    if (!definition)
        gen_fail(grammar, name->place, "there is no %s '%s'", kind_names[kind], name->text);
    return definition;
}

gen_word *gen_new_word(gen_grammar *grammar, gen_place place, const char *text)
{
    return GEN_NEW(grammar, gen_word, .place = place, .text = text);
}

const char *gen_format(gen_grammar *grammar, const char *format, ...)
{
    dotxsi_text text = {.heap = &grammar->heap};
    va_list list;

    va_start(list, format);
    dotxsi_text_vformat(&text, format, list);
    va_end(list);
    return text.items;
}

static bool is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static char *spell_with_underscores(gen_grammar *grammar, const char *name)
{
    char *result = dotxsi_arena_zeroed(&grammar->arena, strlen(name) + 1, 2);
    char *out = result;

    for (const char *at = name; *at; at++) {
        char lower = dotxsi_to_lower(*at);
        if (lower != *at && at != name && is_lower(at[-1]))
            *out++ = '_';
        *out++ = (char)(is_lower(lower) || dotxsi_is_digit(lower) ? lower : '_');
    }
    return result;
}

const char *gen_snake_case(gen_grammar *grammar, const char *name)
{
    return spell_with_underscores(grammar, name);
}

const char *gen_upper_case(gen_grammar *grammar, const char *name)
{
    char *result = spell_with_underscores(grammar, name);

    for (char *at = result; *at; at++)
        *at = (char)(is_lower(*at) ? *at - 'a' + 'A' : *at);
    return result;
}

bool gen_same(const char *left, const char *right)
{
    return left && right && strcmp(left, right) == 0;
}
