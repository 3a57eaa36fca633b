/* The resolved grammar as JSON, for ports. docs/template-language.md describes every key. */
#include "emit.h"

#include "base/json.h"
#include "base/real_text.h"

typedef struct json_out {
    gen_grammar *grammar;
    dotxsi_text *out;
    int depth;
    bool empty; /* nothing is in the innermost array or object yet */
} json_out;

/* `key` is NULL in an array. */
static void start_item(json_out *json, const char *key)
{
    dotxsi_text_add_string(json->out, json->empty ? "" : ", ");
    if (key)
        dotxsi_text_format(json->out, "\"%s\": ", key);
    json->empty = false;
}

static void open_item(json_out *json, const char *key, const char *bracket)
{
    start_item(json, key);
    dotxsi_text_add_string(json->out, bracket);
    json->empty = true;
}

static void close_item(json_out *json, const char *bracket)
{
    dotxsi_text_add_string(json->out, bracket);
    json->empty = false;
}

/* Starts an object of an array on a line of its own. */
static void open_line(json_out *json)
{
    dotxsi_text_format(json->out, "%s\n%*s{", json->empty ? "" : ",", 2 * ++json->depth, "");
    json->empty = true;
}

static void close_line(json_out *json)
{
    json->depth--;
    close_item(json, "}");
}

static void put_text(json_out *json, const char *key, const char *text)
{
    if (!text)
        return;
    start_item(json, key);
    dotxsi_text_add_json_string(json->out, text);
}

static void put_word(json_out *json, const char *key, const gen_word *word)
{
    put_text(json, key, word ? word->text : NULL);
}

static void put_number(json_out *json, const char *key, double number)
{
    start_item(json, key);
    dotxsi_text_add_string(json->out, dotxsi_real(number).text);
}

static void put_flag(json_out *json, const char *key, bool flag)
{
    if (!flag)
        return;
    start_item(json, key);
    dotxsi_text_add_string(json->out, "true");
}

static void put_words(json_out *json, const char *key, const gen_word *words)
{
    if (!words)
        return;
    open_item(json, key, "[");
    for (; words; words = words->next)
        put_word(json, NULL, words);
    close_item(json, "]");
}

static void put_versions(json_out *json, const gen_versions *versions)
{
    if (versions->since)
        put_number(json, "since", versions->since);
    if (versions->until)
        put_number(json, "until", versions->until);
}

static void put_expression(json_out *json, const char *key, const gen_expression *expression);

static void put_operation(json_out *json, const gen_expression *expression)
{
    const gen_operator *binary = gen_operator_of(expression);
    const gen_member *member = expression->member;
    const char *op = expression->op;

    put_text(json, NULL,
             binary && !gen_same(op, "MATCH") ? binary->symbol : gen_camel_case(json->grammar, op));
    if (expression->template)
        put_word(json, NULL, expression->template->name);
    if (gen_same(op, "SINCE")) {
        put_number(json, NULL, expression->number);
    } else if (gen_same(op, "SUM")) {
        member = expression->left->member;
        put_text(json, NULL, member->table ? member->table->name : NULL);
        put_text(json, NULL, member->name);
    } else if (member) {
        put_text(json, NULL, member->form == GEN_BRANCH ? member->first->name : member->name);
    } else {
        put_expression(json, NULL, expression->left);
        put_expression(json, NULL, expression->right);
    }
}

static void put_expression(json_out *json, const char *key, const gen_expression *expression)
{
    if (!expression)
        return;
    if (gen_same(expression->op, "NUMBER")) {
        put_number(json, key, expression->number);
    } else if (gen_same(expression->op, "TEXT")) {
        put_text(json, key, expression->text);
    } else {
        open_item(json, key, "[");
        put_operation(json, expression);
        close_item(json, "]");
    }
}

static void put_constraint(json_out *json, const gen_constraint *constraint)
{
    open_item(json, NULL, "{");
    put_text(json, "kind", gen_camel_case(json->grammar, constraint->kind));
    put_word(json, "code", constraint->code);
    if (constraint->low)
        put_number(json, "low", constraint->low->number);
    if (constraint->high)
        put_number(json, "high", constraint->high->number);
    put_expression(json, "bound", constraint->bound);
    if (constraint->enumeration)
        put_word(json, "enumeration", constraint->enumeration->name);
    if (constraint->spelling) {
        put_words(json, "targets", constraint->names);
        put_text(json, "spelling", gen_camel_case(json->grammar, constraint->spelling));
        put_word(json, "provided", constraint->provided);
    }
    put_expression(json, "when", constraint->condition);
    close_item(json, "}");
}

static void put_dimensions(json_out *json, const gen_member *leaf)
{
    open_item(json, "dimensions", "[");
    for (int i = 0; i < leaf->dimension_count; i++)
        put_expression(json, NULL, leaf->dimensions[i]);
    close_item(json, "]");
    put_flag(json, "tuple", leaf->tuple);
}

static void put_tolerances(json_out *json, const gen_tolerance *tolerance)
{
    open_item(json, "tolerates", "[");
    for (; tolerance; tolerance = tolerance->next) {
        open_item(json, NULL, "{");
        put_word(json, "found", tolerance->found);
        put_word(json, "expected", tolerance->expected);
        close_item(json, "}");
    }
    close_item(json, "]");
}

static void put_typical(json_out *json, const gen_member *leaf)
{
    if (leaf->text_default) {
        put_word(json, "typical", leaf->defaults);
        return;
    }
    open_item(json, "typical", "[");
    for (const gen_word *number = leaf->defaults; number; number = number->next)
        put_number(json, NULL, number->number);
    close_item(json, "]");
}

static void put_leaf(json_out *json, const gen_member *leaf)
{
    put_text(json, "type", gen_camel_case(json->grammar, leaf->type));
    if (leaf->dimension_count)
        put_dimensions(json, leaf);
    put_flag(json, "boxed", leaf->boxed);
    put_flag(json, "coordinate", gen_same(leaf->storage, "COORDINATE"));
    if (leaf->enumeration) {
        put_word(json, "enumeration", leaf->enumeration->name);
        put_flag(json, "governs", leaf->governs && !leaf->enumeration->open);
    }
    if (leaf->governor && gen_same(leaf->type, "ANY"))
        put_text(json, "typeof", leaf->governor->name);
    if (leaf->tolerances)
        put_tolerances(json, leaf->tolerances);
    if (leaf->defaults)
        put_typical(json, leaf);
    if (!leaf->constraints)
        return;
    open_item(json, "constraints", "[");
    for (const gen_constraint *rule = leaf->constraints; rule; rule = rule->next)
        put_constraint(json, rule);
    close_item(json, "]");
}

static void put_members(json_out *json, const gen_member *members)
{
    static const char *const forms[] = {[GEN_LEAF] = "value",
                                        [GEN_TABLE] = "rows",
                                        [GEN_RECORDS] = "rows",
                                        [GEN_BRANCH] = "if",
                                        [GEN_CHECK] = "check"};

    open_item(json, "members", "[");
    for (const gen_member *member = members; member; member = member->next) {
        open_line(json);
        put_text(json, "form", forms[member->form]);
        put_text(json, member->form == GEN_CHECK ? "message" : "name", member->name);
        put_expression(json, "condition", member->condition);
        put_word(json, "code", member->code);
        if (member->form == GEN_LEAF)
            put_leaf(json, member);
        else
            put_expression(json, "count", member->dimensions[0]);
        put_flag(json, "table", member->form == GEN_TABLE);
        put_text(json, "doc", member->doc);
        if (member->first)
            put_members(json, member->first);
        close_line(json);
    }
    close_item(json, "]");
}

static void put_placements(json_out *json, const gen_template *template)
{
    open_item(json, "placements", "[");
    for (const gen_placement *in = template->placements; in; in = in->next) {
        open_line(json);
        put_words(json, "parents", in->parents);
        put_flag(json, "unusual", in->unusual);
        if (in->once)
            put_word(json, "role", in->role ? in->role : template->name);
        put_word(json, "code", in->code);
        put_word(json, "countedBy", in->counter);
        put_expression(json, "when", in->condition);
        close_line(json);
    }
    close_item(json, "]");
}

static void put_needs(json_out *json, const gen_need *need)
{
    open_item(json, "needs", "[");
    for (; need; need = need->next) {
        open_item(json, NULL, "{");
        put_words(json, "children", need->children);
        put_word(json, "code", need->code);
        close_item(json, "}");
    }
    close_item(json, "]");
}

static void put_other_names(json_out *json, const gen_spelling *other)
{
    open_item(json, "also", "[");
    for (; other; other = other->next) {
        open_item(json, NULL, "{");
        put_word(json, "name", other->name);
        put_versions(json, &other->versions);
        close_item(json, "}");
    }
    close_item(json, "]");
}

static void put_template(json_out *json, const gen_template *template)
{
    put_word(json, "name", template->name);
    put_flag(json, "tagged", template->tagged);
    if (template->spellings)
        put_other_names(json, template->spellings);
    put_versions(json, &template->versions);
    put_text(json, "evidence", template->evidence);
    put_word(json, "separators", template->separators);
    put_word(json, "warns", template->warning);
    put_words(json, "prefixes", template->prefixes);
    put_word(json, "named", template->name_code);
    if (template->namespace_id)
        put_word(json, "namespace",
                 template->namespace_name ? template->namespace_name : template->name);
    put_flag(json, "local", template->local);
    put_word(json, "unique", template->unique_code);
    put_expression(json, "uniqueWhen", template->unique_condition);
    if (template->needs)
        put_needs(json, template->needs);
    put_text(json, "doc", template->doc);
    put_placements(json, template);
    put_members(json, template->members);
}

static void put_choice(json_out *json, const gen_choice *choice)
{
    if (choice->text)
        put_text(json, "value", choice->text);
    else
        put_number(json, "value", choice->number);
    put_text(json, "label", choice->label);
    put_number(json, "width", choice->width);
    put_versions(json, &choice->versions);
    put_word(json, "warns", choice->warning);
    if (choice->holds) {
        open_item(json, "holds", "{");
        put_leaf(json, choice->holds);
        close_item(json, "}");
    }
    put_text(json, "doc", choice->doc);
}

static void put_enumeration(json_out *json, const gen_enum *enumeration)
{
    put_word(json, "name", enumeration->name);
    put_flag(json, "open", enumeration->open);
    put_text(json, "doc", enumeration->doc);
    open_item(json, "choices", "[");
    for (const gen_choice *choice = enumeration->choices; choice; choice = choice->next) {
        open_line(json);
        put_choice(json, choice);
        close_line(json);
    }
    close_item(json, "]");
}

static void put_version(json_out *json, const gen_version *version)
{
    put_word(json, "name", version->name);
    put_number(json, "number", version->number);
    put_text(json, "separators", version->commas ? "commas" : "semicolons");
    put_flag(json, "escapes", version->escapes);
    put_text(json, "doc", version->doc);
}

static void put_code(json_out *json, const gen_code *code)
{
    put_word(json, "name", code->name);
    put_text(json, "severity", code->severity);
    put_flag(json, "grouped", code->grouped);
    put_text(json, "doc", code->doc);
}

#define PUT_ALL(key, vector, put_item)                                                             \
    do {                                                                                           \
        open_item(json, key, "[");                                                                 \
        for (size_t i = 0; i < (vector).count; i++) {                                              \
            open_line(json);                                                                       \
            put_item(json, (vector).items[i]);                                                     \
            close_line(json);                                                                      \
        }                                                                                          \
        close_item(json, "\n]");                                                                   \
    } while (0)

void gen_emit_json(gen_grammar *grammar, dotxsi_text *out)
{
    json_out *json = &(json_out){grammar, out, 0, true};

    open_item(json, NULL, "{");
    PUT_ALL("versions", grammar->versions, put_version);
    PUT_ALL("codes", grammar->codes, put_code);
    PUT_ALL("enumerations", grammar->enums, put_enumeration);
    PUT_ALL("templates", grammar->templates, put_template);
    close_item(json, "}\n");
}
