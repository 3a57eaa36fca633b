/* The texts of src/schema/texts.h, which `dotxsi grammar` prints. */
#include "describe.h"
#include "emit.h"

#include <string.h>

/* C promises string literals of 4095 bytes. */
enum {
    LONGEST_PIECE = 4000
};

static void put_pieces(gen_grammar *grammar, dotxsi_text *out, const dotxsi_text *text)
{
    dotxsi_text_add_string(out, "(const char *const[]){\n");
    for (size_t at = 0; at < text->count; at += LONGEST_PIECE) {
        size_t length = text->count - at < LONGEST_PIECE ? text->count - at : LONGEST_PIECE;
        const char *piece = dotxsi_arena_text(&grammar->arena, text->items + at, length);
        dotxsi_text_format(out, "    %s,\n", gen_c_string(grammar, piece));
    }
    dotxsi_text_add_string(out, "    NULL}");
}

static void put_overview(gen_grammar *grammar, dotxsi_text *text)
{
    dotxsi_text_format(text, "%-40s %-12s %s\n", "TEMPLATE", "VERSIONS", "EVIDENCE");
    for (size_t i = 0; i < grammar->templates.count; i++) {
        const gen_template *template = grammar->templates.items[i];
        dotxsi_text_format(text, "%-40s %-12s %s\n", gen_template_title(grammar, template),
                           gen_describe_versions(grammar, &template->versions), template->evidence);
    }
}

void gen_emit_texts(gen_grammar *grammar, dotxsi_text *out)
{
    dotxsi_text text = {.heap = &grammar->heap};

    dotxsi_text_add_string(out, GEN_BANNER "#include \"schema/texts.h\"\n\n"
                                           "const dotxsi_pieces dotxsi_grammar_json = ");
    gen_emit_json(grammar, &text);
    put_pieces(grammar, out, &text);
    dotxsi_text_add_string(out, ";\n\nconst dotxsi_pieces dotxsi_grammar_overview = ");
    text.count = 0;
    put_overview(grammar, &text);
    put_pieces(grammar, out, &text);
    dotxsi_text_add_string(out, ";\n\nconst dotxsi_pieces dotxsi_template_descriptions[] = {\n");
    for (size_t i = 0; i < grammar->templates.count; i++) {
        const gen_template *template = grammar->templates.items[i];
        text.count = 0;
        dotxsi_text_format(&text, "%s\n", gen_template_title(grammar, template));
        gen_add_wrapped(&text, "", 0, template->doc);
        dotxsi_text_add_string(&text, "\n");
        gen_describe_template(grammar, &text, template);
        put_pieces(grammar, out, &text);
        dotxsi_text_add_string(out, ",\n");
    }
    dotxsi_text_add_string(out, "};\n");
}
