/* The tables of src/schema/schema.h, which drive the reader, the rules and the writer. */
#include "emit.h"
#include "resolve.h"
#include "syntax.h"

#include "base/real_text.h"

#include <string.h>

typedef struct emitter {
    gen_grammar *grammar;
    dotxsi_text *out;
} emitter;

#define PUT(...) dotxsi_text_format(e->out, __VA_ARGS__)

/* Fields that are zero are left out, which keeps the tables short enough to read. */
static void put_link(const emitter *e, const char *field, const char *table, const size_t *id)
{
    if (id)
        PUT(" .%s = &dotxsi_%s[%zu],", field, table, *id);
}

#define PUT_MEMBER(field, node) put_link(e, field, "schema_members", (node) ? &(node)->id : NULL)
#define PUT_EXPRESSION(field, node)                                                                \
    put_link(e, field, "schema_expressions", (node) ? &(node)->id : NULL)
#define PUT_CONSTRAINT(field, node)                                                                \
    put_link(e, field, "schema_constraints", (node) ? &(node)->id : NULL)
#define PUT_ENUM(field, node) put_link(e, field, "enumerations", (node) ? &(node)->id : NULL)

static void put_number(const emitter *e, const char *field, double number)
{
    if (number != 0)
        PUT(" .%s = %s,", field, dotxsi_real(number).text);
}

static void put_string(const emitter *e, const char *field, const char *text)
{
    if (text)
        PUT(" .%s = %s,", field, gen_c_string(e->grammar, text));
}

static void put_code(const emitter *e, const char *field, const gen_word *code)
{
    PUT(" .%s = %s,", field, gen_code_constant(e->grammar, code));
}

static void put_versions(const emitter *e, const gen_versions *versions)
{
    put_number(e, "versions.since", versions->since);
    put_number(e, "versions.until", versions->until);
}

static void put_template_list(const emitter *e, const char *field, const gen_word *names)
{
    size_t count = 0;

    PUT(" .%s = {(const dotxsi_template_id[]){", field);
    for (const gen_word *name = names; name; name = name->next, count++)
        PUT("%s, ", gen_template_constant(e->grammar, name->template));
    PUT("}, %zu},", count);
}

static void put_expression(const emitter *e, const gen_expression *expression)
{
    PUT(" .op = DOTXSI_OP_%s,", expression->op);
    put_number(e, "hops", expression->hops);
    put_number(e, "number", expression->number);
    put_string(e, "text", gen_same(expression->op, "TEXT") ? expression->text : NULL);
    if (expression->template)
        PUT(" .template_id = %s,", gen_template_constant(e->grammar, expression->template));
    PUT_MEMBER("member", expression->member);
    PUT_EXPRESSION("left", expression->left);
    PUT_EXPRESSION("right", expression->right);
}

static void put_constraint(const emitter *e, const gen_constraint *constraint)
{
    PUT(" .kind = DOTXSI_CONSTRAINT_%s,", constraint->kind);
    put_code(e, "code", constraint->code);
    if (gen_same(constraint->kind, "RANGE"))
        PUT(" .low = %s, .high = %s,",
            constraint->low ? dotxsi_real(constraint->low->number).text : "-HUGE_VAL",
            constraint->high ? dotxsi_real(constraint->high->number).text : "HUGE_VAL");
    if (constraint->spelling) {
        PUT(" .spelling = DOTXSI_NAME_%s, .provided = %s,", constraint->spelling,
            constraint->provided ? gen_template_constant(e->grammar, constraint->provided->template)
                                 : "DOTXSI_UNKNOWN_TEMPLATE");
        put_template_list(e, "targets", constraint->names);
    }
    PUT_EXPRESSION("bound", constraint->bound);
    PUT_EXPRESSION("condition", constraint->condition);
    PUT_ENUM("enumeration", constraint->enumeration);
    PUT_CONSTRAINT("next", constraint->next);
}

static void put_defaults(const emitter *e, const gen_member *leaf)
{
    size_t count = 0;

    if (leaf->text_default) {
        put_string(e, "usual_text", leaf->defaults->text);
        return;
    }
    PUT(" .usual_numbers = (const double[]){");
    for (const gen_word *number = leaf->defaults; number; number = number->next, count++)
        PUT("%s, ", dotxsi_real(number->number).text);
    PUT("}, .usual_count = %zu,", count);
}

static void put_leaf(const emitter *e, const gen_member *leaf)
{
    uint64_t tolerated = 0;

    PUT(" .type = DOTXSI_TYPE_%s, .storage = DOTXSI_STORE_%s,", leaf->type, leaf->storage);
    put_number(e, "is_column", leaf->is_column);
    put_number(e, "tuple", leaf->tuple);
    put_number(e, "boxed", leaf->boxed);
    put_number(e, "governs", leaf->governs && leaf->enumeration && !leaf->enumeration->open);
    put_number(e, "inline_count", leaf->is_column ? 0 : (double)leaf->inline_count);
    for (const gen_tolerance *tolerance = leaf->tolerances; tolerance; tolerance = tolerance->next)
        tolerated |= (uint64_t)1 << (gen_separator_code(tolerance->expected->text) * 8 +
                                     gen_separator_code(tolerance->found->text));
    if (tolerated)
        PUT(" .tolerated = 0x%llXU,", (unsigned long long)tolerated);
    if (leaf->defaults)
        put_defaults(e, leaf);
    PUT_ENUM("enumeration", leaf->enumeration);
    PUT_MEMBER("governor", leaf->governor);
    PUT_CONSTRAINT("constraints", leaf->constraints);
}

static void put_member(const emitter *e, const gen_member *member)
{
    static const char *const forms[] = {"LEAF", "TABLE", "RECORDS", "BRANCH", "CHECK"};

    PUT(" .form = DOTXSI_FORM_%s,", forms[member->form]);
    put_string(e, "name", member->name);
    if (member->field)
        PUT(" .offset = offsetof(%s, %s%s%s),", member->container,
            member->table ? member->table->field : "", member->table ? "." : "", member->field);
    if (member->row_struct)
        PUT(" .row_size = sizeof(%s),", member->row_struct);
    if (member->form == GEN_LEAF)
        put_leaf(e, member);
    if (member->form == GEN_CHECK)
        put_code(e, "code", member->code);
    put_number(e, "dimension_count", member->dimension_count);
    for (int i = 0; i < member->dimension_count; i++)
        PUT_EXPRESSION(gen_format(e->grammar, "dimensions[%d]", i), member->dimensions[i]);
    PUT_EXPRESSION("condition", member->condition);
    PUT_MEMBER("first", member->first);
    PUT_MEMBER("next", member->next);
}

static void put_enumeration(const emitter *e, const gen_enum *enumeration)
{
    size_t count = 0;

    put_string(e, "name", enumeration->name->text);
    put_number(e, "open", enumeration->open);
    PUT(" .choices = (const dotxsi_choice[]){\n");
    for (const gen_choice *choice = enumeration->choices; choice; choice = choice->next, count++) {
        PUT("        {");
        put_string(e, "text", choice->text);
        put_string(e, "label", choice->label);
        put_number(e, "number", choice->text ? (double)count : choice->number);
        put_number(e, "width", choice->width);
        put_versions(e, &choice->versions);
        put_code(e, "warning", choice->warning);
        PUT_MEMBER("holds", choice->holds);
        PUT("},\n");
    }
    PUT("    }, .count = %zu", count);
}

/* One entry for each parent, since each has a counter of its own. */
static void put_placements(const emitter *e, const gen_template *template)
{
    size_t count = 0;

    PUT("\n    .placements = (const dotxsi_placement[]){\n");
    for (const gen_placement *in = template->placements; in; in = in->next) {
        for (const gen_word *parent = in->parents; parent; parent = parent->next, count++) {
            const gen_member *counter =
                in->counter ? gen_find_member(parent->template->members, in->counter->text) : NULL;
            PUT("        { .parent = %s,", parent->template
                                               ? gen_template_constant(e->grammar, parent->template)
                                           : gen_same(parent->text, "top") ? "DOTXSI_TOP"
                                                                           : "DOTXSI_ANYWHERE");
            put_number(e, "unusual", in->unusual);
            put_number(e, "role", (double)in->role_id);
            put_code(e, "code", in->code);
            PUT_MEMBER("counter", counter);
            PUT_EXPRESSION("condition", in->condition);
            PUT("},\n");
        }
    }
    PUT("    }, .placement_count = %zu,", count);
}

static void put_needs(const emitter *e, const gen_template *template)
{
    size_t count = 0;

    PUT(" .needs = (const dotxsi_need[]){");
    for (const gen_need *need = template->needs; need; need = need->next, count++) {
        PUT("{");
        put_template_list(e, "children", need->children);
        put_code(e, "code", need->code);
        PUT("}, ");
    }
    PUT("}, .need_count = %zu,", count);
}

/* The count of a template's children, which the children's placements name. */
static const gen_member *child_counter(const gen_grammar *grammar, const gen_template *template)
{
    for (size_t i = 0; i < grammar->templates.count; i++)
        for (const gen_placement *in = grammar->templates.items[i]->placements; in; in = in->next)
            for (const gen_word *parent = in->parents; parent && in->counter; parent = parent->next)
                if (parent->template == template)
                    return gen_find_member(template->members, in->counter->text);
    return NULL;
}

static void put_template(const emitter *e, const gen_template *template)
{
    const char *struct_name = gen_struct_name(template);
    const gen_member *counter = child_counter(e->grammar, template);

    put_string(e, "name", template->name->text);
    PUT(" .other_names = (const dotxsi_other_name[]){");
    for (const gen_spelling *other = template->spellings; other; other = other->next)
        PUT("{%s, %d}, ", gen_c_string(e->grammar, other->name->text), other->versions.until);
    PUT("{NULL, 0}},");
    put_versions(e, &template->versions);
    PUT(" .evidence = DOTXSI_EVIDENCE_%s, .separators = DOTXSI_SEPARATORS_%s,",
        gen_upper_case(e->grammar, template->evidence),
        template->separators ? gen_upper_case(e->grammar, template->separators->text) : "USUAL");
    put_number(e, "tagged", template->tagged);
    put_number(e, "local", template->local);
    put_number(e, "name_space", (double)template->namespace_id);
    put_code(e, "warning", template->warning);
    put_code(e, "name_code", template->name_code);
    put_code(e, "unique_code", template->unique_code);
    PUT_EXPRESSION("unique_condition", template->unique_condition);
    PUT(" .prefixes = (const char *const[]){");
    for (const gen_word *prefix = template->prefixes; prefix; prefix = prefix->next)
        PUT("%s, ", gen_c_string(e->grammar, prefix->text));
    PUT("NULL},");
    if (struct_name)
        PUT(" .size = sizeof(%s),", struct_name);
    PUT_MEMBER("members", template->members);
    PUT_MEMBER("child_counter", counter);
    if (template->needs)
        put_needs(e, template);
    put_placements(e, template);
}

static void put_version(const emitter *e, const gen_version *version)
{
    put_string(e, "name", version->name->text);
    put_number(e, "number", version->number);
    put_number(e, "commas", version->commas);
    put_number(e, "escapes", version->escapes);
}

static void put_rule(const emitter *e, const gen_code *code)
{
    const char *explanation = strstr(code->doc, "\n\n");

    put_string(e, "rule.code", code->name->text);
    PUT(" .rule.severity = DOTXSI_%s,", gen_upper_case(e->grammar, code->severity));
    put_string(e, "rule.summary",
               dotxsi_arena_text(&e->grammar->arena, code->doc, (size_t)(explanation - code->doc)));
    put_string(e, "rule.explanation", explanation + 2);
    put_number(e, "grouped", code->grouped);
}

#define PUT_TABLE(declaration, vector, put_item)                                                   \
    do {                                                                                           \
        PUT("\n%s[%zu] = {\n", declaration, (vector).count);                                       \
        for (size_t i = 0; i < (vector).count; i++) {                                              \
            PUT("    [%zu] = {", i);                                                               \
            put_item(e, (vector).items[i]);                                                        \
            PUT("},\n");                                                                           \
        }                                                                                          \
        PUT("};\n");                                                                               \
    } while (0)

void gen_emit_tables(gen_grammar *grammar, dotxsi_text *out)
{
    const emitter *e = &(emitter){grammar, out};

    PUT(GEN_BANNER "#include \"schema/schema.h\"\n\n#include <math.h>\n\n"
                   "extern const dotxsi_member dotxsi_schema_members[];\n"
                   "extern const dotxsi_expression dotxsi_schema_expressions[];\n"
                   "extern const dotxsi_constraint dotxsi_schema_constraints[];\n");
    PUT_TABLE("const dotxsi_format_version dotxsi_versions", grammar->versions, put_version);
    PUT_TABLE("const dotxsi_code_entry dotxsi_codes", grammar->codes, put_rule);
    PUT_TABLE("const dotxsi_enumeration dotxsi_enumerations", grammar->enums, put_enumeration);
    PUT_TABLE("const dotxsi_expression dotxsi_schema_expressions", grammar->expressions,
              put_expression);
    PUT_TABLE("const dotxsi_constraint dotxsi_schema_constraints", grammar->constraints,
              put_constraint);
    PUT_TABLE("const dotxsi_member dotxsi_schema_members", grammar->members, put_member);
    PUT_TABLE("const dotxsi_template dotxsi_templates", grammar->templates, put_template);
}
