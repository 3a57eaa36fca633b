#include "emit.h"

#include <string.h>

const gen_output gen_outputs[] = {
    {"include/dotxsi/templates.h", gen_emit_structs},
    {"schema_constants.h", gen_emit_constants},
    {"schema_tables.c", gen_emit_tables},
    {"keywords.re", gen_emit_keywords},
    {"grammar_texts.c", gen_emit_texts},
    {"templates.md", gen_emit_templates_page},
    {"diagnostics.md", gen_emit_diagnostics_page},
    {NULL, NULL},
};

const char *gen_c_string(gen_grammar *grammar, const char *text)
{
    dotxsi_text literal = {.heap = &grammar->heap};

    if (!text)
        return "NULL";
    dotxsi_text_add_string(&literal, "\"");
    for (; *text; text++) {
        if (*text == '\n')
            dotxsi_text_add_string(&literal, "\\n");
        else if (*text < ' ' || *text > '~')
            dotxsi_text_format(&literal, "\\%03o", (unsigned char)*text);
        else
            dotxsi_text_format(&literal, "%s%c", strchr("\"\\?", *text) ? "\\" : "", *text);
    }
    dotxsi_text_add_string(&literal, "\"");
    return literal.items;
}

const char *gen_code_constant(gen_grammar *grammar, const gen_word *code)
{
    return code ? gen_format(grammar, "DOTXSI_CODE_%s", gen_upper_case(grammar, code->text))
                : "DOTXSI_NO_CODE";
}

const char *gen_template_constant(gen_grammar *grammar, const gen_template *template)
{
    return gen_format(grammar, "DOTXSI_TEMPLATE_%s", gen_upper_case(grammar, template->c_name));
}

const gen_operator *gen_operator_of(const gen_expression *expression)
{
    static const gen_operator operators[] = {
        {"OR", "||", 1, false},      {"AND", "&&", 2, false},     {"EQUAL", "==", 3, true},
        {"MATCH", "==", 3, true},    {"LESS", "<", 3, true},      {"MORE_THAN", ">", 3, true},
        {"AT_MOST", "<=", 3, true},  {"AT_LEAST", ">=", 3, true}, {"ADD", "+", 4, false},
        {"SUBTRACT", "-", 4, false}, {"MULTIPLY", "*", 5, false}, {"DIVIDE", "/", 5, false},
    };

    for (size_t i = 0; i < DOTXSI_COUNT_OF(operators); i++)
        if (gen_same(operators[i].op, expression->op))
            return &operators[i];
    return NULL;
}

const char *gen_camel_case(gen_grammar *grammar, const char *suffix)
{
    char *result = dotxsi_arena_zeroed(&grammar->arena, strlen(suffix) + 1, 1);
    char *out = result;

    for (const char *at = suffix; *at; at++) {
        if (*at == '_')
            *out++ = *++at;
        else
            *out++ = dotxsi_to_lower(*at);
    }
    return result;
}
