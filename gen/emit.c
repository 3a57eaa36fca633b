#include "emit.h"

#include <string.h>

const gen_output gen_outputs[] = {
    {"include/dotxsi/templates.h", gen_emit_structs},
    {"schema_constants.h", gen_emit_constants},
    {"schema_tables.c", gen_emit_tables},
    {"keywords.re", gen_emit_keywords},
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
