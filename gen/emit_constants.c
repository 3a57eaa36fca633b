/* The library's private constants: diagnostic codes, enumerations, and the sizes of tables. */
#include "emit.h"

void gen_emit_constants(gen_grammar *grammar, dotxsi_text *out)
{
    dotxsi_text_add_string(out, GEN_BANNER "#ifndef DOTXSI_SCHEMA_CONSTANTS_H\n"
                                           "#define DOTXSI_SCHEMA_CONSTANTS_H\n\n"
                                           "typedef enum dotxsi_code {\n");
    for (size_t i = 0; i < grammar->codes.count; i++)
        dotxsi_text_format(out, "    %s,\n",
                           gen_code_constant(grammar, grammar->codes.items[i]->name));
    dotxsi_text_add_string(out, "    DOTXSI_NO_CODE\n} dotxsi_code;\n\n"
                                "typedef enum dotxsi_enumeration_id {\n");
    for (size_t i = 0; i < grammar->enums.count; i++)
        dotxsi_text_format(out, "    DOTXSI_ENUM_%s,\n",
                           gen_upper_case(grammar, grammar->enums.items[i]->name->text));
    dotxsi_text_format(out,
                       "    DOTXSI_ENUMERATION_COUNT\n} dotxsi_enumeration_id;\n\n"
                       "enum {\n    DOTXSI_VERSION_COUNT = %zu,\n    DOTXSI_ROLE_COUNT = %zu,\n"
                       "    DOTXSI_NAMESPACE_COUNT = %zu\n};\n\n",
                       grammar->versions.count, grammar->role_count + 1,
                       grammar->namespace_count + 1);
    for (size_t i = 0; i < grammar->versions.count; i++) {
        const gen_version *version = grammar->versions.items[i];
        dotxsi_text_format(out, "#define DOTXSI_VERSION_%s %d\n",
                           gen_upper_case(grammar, version->name->text), version->number);
    }
    dotxsi_text_add_string(out, "\n#endif\n");
}
