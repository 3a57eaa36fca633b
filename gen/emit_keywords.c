/* The re2c rules that recognise template names. grammar/lexer.re includes them. */
#include "emit.h"

static void emit_rule(gen_grammar *grammar, dotxsi_text *out, const gen_template *template,
                      const char *name, const char *tail, int until)
{
    dotxsi_text_format(out, "\"%s\"%s end { return (dotxsi_spelling){%s, %d}; }\n", name, tail,
                       gen_template_constant(grammar, template), until);
}

void gen_emit_keywords(gen_grammar *grammar, dotxsi_text *out)
{
    dotxsi_text_add_string(out,
                           "// Generated from grammar/ by the grammar compiler. Do not edit.\n");
    /* Of two rules that match, re2c takes the earlier, so whole names go before tagged ones. */
    for (size_t i = 0; i < grammar->templates.count; i++) {
        const gen_template *template = grammar->templates.items[i];
        if (!template->tagged)
            emit_rule(grammar, out, template, template->name->text, "", 0);
        for (const gen_spelling *other = template->spellings; other; other = other->next)
            emit_rule(grammar, out, template, other->name->text, "", other->versions.until);
    }
    for (size_t i = 0; i < grammar->templates.count; i++) {
        const gen_template *template = grammar->templates.items[i];
        if (template->tagged)
            emit_rule(grammar, out, template, template->name->text, " \"_\" letter*", 0);
    }
}
