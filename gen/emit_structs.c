/* <dotxsi/templates.h>: constants for templates and choices, and a struct for each template. */
#include "emit.h"

static void emit_comment(dotxsi_text *out, const char *before, const char *doc, const char *after)
{
    if (!doc)
        return;
    dotxsi_text_format(out, "%s/* ", before);
    for (const char *at = doc; *at; at++) {
        /* A slash beside a star would end the comment or start another. */
        bool risky = (at[0] == '*' && at[1] == '/') || (at[0] == '/' && at[1] == '*');
        dotxsi_text_format(out, "%c%s", *at, risky ? " " : "");
    }
    dotxsi_text_format(out, " */%s", after);
}

static void emit_enum(gen_grammar *grammar, dotxsi_text *out, const gen_enum *enumeration)
{
    int position = 0;

    emit_comment(out, "", enumeration->doc, "\n");
    dotxsi_text_add_string(out, "enum {\n");
    for (const gen_choice *choice = enumeration->choices; choice; choice = choice->next) {
        dotxsi_text_format(
            out, "    DOTXSI_%s_%s = %d%s", gen_upper_case(grammar, enumeration->name->text),
            gen_upper_case(grammar, choice->label), choice->text ? position++ : (int)choice->number,
            choice->next ? "," : "");
        emit_comment(out, " ", choice->doc, "");
        dotxsi_text_add_string(out, "\n");
    }
    dotxsi_text_add_string(out, "};\n\n");
}

static const char *c_type(const gen_member *leaf)
{
    static const struct {
        const char *storage, *single, *column;
    } types[] = {
        {"INT64", "int64_t ", NULL},
        {"INT32", "int32_t ", "dotxsi_integers "},
        {"DOUBLE", "double ", "dotxsi_reals "},
        {"COORDINATE", NULL, "dotxsi_reals "},
        {"TEXT", "const char *", "dotxsi_strings "},
        {"WORD", "dotxsi_word ", NULL},
        {"VALUE", "dotxsi_value ", "dotxsi_values "},
    };
    size_t i = 0;

    while (!gen_same(types[i].storage, leaf->storage))
        i++;
    return leaf->is_column ? types[i].column : types[i].single;
}

static void emit_fields(gen_grammar *grammar, dotxsi_text *out, const gen_member *members)
{
    for (const gen_member *member = members; member; member = member->next) {
        if (member->form == GEN_CHECK)
            continue;
        dotxsi_text_add_string(out, member->table ? "        " : "    ");
        if (member->form == GEN_BRANCH) {
            dotxsi_text_format(out, "bool %s;\n", member->field);
            emit_fields(grammar, out, member->first);
            continue;
        }
        if (member->form == GEN_TABLE) {
            dotxsi_text_add_string(out, "struct {\n");
            emit_fields(grammar, out, member->first);
            dotxsi_text_format(out, "    } %s;", member->field);
        } else if (member->form == GEN_RECORDS) {
            dotxsi_text_format(
                out, "struct {\n        const %s *data;\n        size_t count;\n    } %s;",
                member->row_struct, member->field);
        } else if (member->inline_count && !member->is_column) {
            dotxsi_text_format(out, "%s%s[%zu];", c_type(member), member->field,
                               member->inline_count);
        } else {
            dotxsi_text_format(out, "%s%s;", c_type(member), member->field);
        }
        if (member->enumeration)
            dotxsi_text_format(out, " /* DOTXSI_%s_... */",
                               gen_upper_case(grammar, member->enumeration->name->text));
        emit_comment(out, " ", member->doc, "");
        dotxsi_text_add_string(out, "\n");
    }
}

static void emit_struct(gen_grammar *grammar, dotxsi_text *out, const gen_member *members,
                        const char *name, const char *doc);

static void emit_row_structs(gen_grammar *grammar, dotxsi_text *out, const gen_member *members)
{
    for (const gen_member *member = members; member; member = member->next) {
        if (member->form == GEN_RECORDS)
            emit_struct(grammar, out, member->first, member->row_struct, NULL);
        else if (member->form == GEN_BRANCH)
            emit_row_structs(grammar, out, member->first);
    }
}

static void emit_struct(gen_grammar *grammar, dotxsi_text *out, const gen_member *members,
                        const char *name, const char *doc)
{
    emit_row_structs(grammar, out, members);
    emit_comment(out, "", doc, "\n");
    dotxsi_text_format(out, "typedef struct %s {\n", name);
    emit_fields(grammar, out, members);
    dotxsi_text_format(out, "} %s;\n\n", name);
}

const char *gen_struct_name(const gen_template *template)
{
    for (const gen_member *member = template->members; member; member = member->next)
        if (member->form != GEN_CHECK)
            return member->container;
    return NULL;
}

void gen_emit_structs(gen_grammar *grammar, dotxsi_text *out)
{
    dotxsi_text_add_string(
        out, GEN_BANNER
        "/* The members of each template as a struct, which the block's document owns.\n"
        " *\n"
        " * dotxsi_as_NAME gives NULL unless the block is sound and has that template. Then every\n"
        " * count is the true size of its array, and every index lies within the array that it\n"
        " * points into. Rows of numbers are stored as one flat array for each member. Members\n"
        " * after a false has_ field are absent, and zero. */\n"
        "#ifndef DOTXSI_TEMPLATES_H\n#define DOTXSI_TEMPLATES_H\n\n"
        "#include <dotxsi/members.h>\n\ntypedef enum dotxsi_template_id {\n");
    for (size_t i = 0; i < grammar->templates.count; i++)
        dotxsi_text_format(out, "    %s,\n",
                           gen_template_constant(grammar, grammar->templates.items[i]));
    dotxsi_text_add_string(
        out, "    DOTXSI_UNKNOWN_TEMPLATE\n} dotxsi_template_id;\n\n"
             "/* Whether or not the block is sound. NULL gives DOTXSI_UNKNOWN_TEMPLATE. */\n"
             "DOTXSI_API dotxsi_template_id dotxsi_block_template(const dotxsi_block *block);\n\n"
             "/* The first child with that template, or NULL. `block` may be NULL. */\n"
             "DOTXSI_API const dotxsi_block *dotxsi_block_child(const dotxsi_block *block,\n"
             "                                                  dotxsi_template_id id);\n\n"
             "/* What the dotxsi_as_ functions call. `block` may be NULL. */\n"
             "DOTXSI_API const void *dotxsi_block_members(const dotxsi_block *block,\n"
             "                                            dotxsi_template_id id);\n\n");
    for (size_t i = 0; i < grammar->enums.count; i++)
        emit_enum(grammar, out, grammar->enums.items[i]);
    for (size_t i = 0; i < grammar->templates.count; i++) {
        const gen_template *template = grammar->templates.items[i];
        const char *name = gen_struct_name(template);
        if (!name)
            continue;
        emit_struct(grammar, out, template->members, name, template->doc);
        dotxsi_text_format(out,
                           "static inline const %s *dotxsi_as_%s(const dotxsi_block *block)\n{\n"
                           "    return (const %s *)dotxsi_block_members(block, %s);\n}\n\n",
                           name, template->c_name, name, gen_template_constant(grammar, template));
    }
    dotxsi_text_add_string(out, "#endif\n");
}
