#include "describe.h"
#include "emit.h"

#include "base/real_text.h"

#include <string.h>

enum {
    LINE_WIDTH = 80,
    FACT_COLUMN = 11,
    STEP = 2,
    NOTE_STEP = 4,
    TIGHTEST = 9
};

typedef struct description {
    gen_grammar *grammar;
    dotxsi_text *out;
    DOTXSI_VECTOR(const gen_enum *) enums; /* those that the members use */
} description;

#define TEXT(...) gen_format(d->grammar, __VA_ARGS__)

void gen_add_wrapped(dotxsi_text *out, const char *lead, int indent, const char *paragraphs)
{
    size_t column = strlen(lead);

    dotxsi_text_add_string(out, lead);
    for (const char *word = paragraphs; *word;) {
        size_t gap = strspn(word, " \n"), length = strcspn(word + gap, " \n");
        bool paragraph = memchr(word, '\n', gap);
        if (!length)
            break;
        if (paragraph || (gap && column + 1 + length > LINE_WIDTH)) {
            dotxsi_text_format(out, "%s\n%*s", paragraph ? "\n" : "", indent, "");
            column = (size_t)indent;
        } else if (gap) {
            dotxsi_text_add_string(out, " ");
            column++;
        }
        dotxsi_text_add(out, word + gap, length);
        column += length;
        word += gap + length;
    }
    dotxsi_text_add_string(out, "\n");
}

const char *gen_describe_versions(gen_grammar *grammar, const gen_versions *versions)
{
    const gen_word *since = versions->since_name, *until = versions->until_name;

    if (since && until)
        return versions->since == versions->until
                   ? gen_format(grammar, "%s only", since->text)
                   : gen_format(grammar, "%s to %s", since->text, until->text);
    if (since)
        return gen_format(grammar, "from %s", since->text);
    return until ? gen_format(grammar, "up to %s", until->text) : "all";
}

const char *gen_template_title(gen_grammar *grammar, const gen_template *template)
{
    return gen_format(grammar, "%s%s", template->name->text, template->tagged ? "_<tag>" : "");
}

static const char *joined(const description *d, const gen_word *words, const char *joint)
{
    dotxsi_text list = {.heap = &d->grammar->heap};

    for (const gen_word *word = words; word; word = word->next)
        dotxsi_text_format(&list, "%s%s", word == words ? "" : joint, word->text);
    return list.items;
}

static const char *term_text(const description *d, const gen_expression *term);

/* `least` is the precedence below which parentheses are needed. */
static const char *expression_text(const description *d, const gen_expression *expression,
                                   int least)
{
    bool negated = gen_same(expression->op, "NOT");
    const gen_expression *inner = negated ? expression->left : expression;
    const gen_operator *binary = gen_operator_of(inner);

    if (negated && !(binary && gen_same(binary->symbol, "==")))
        return TEXT("!%s", expression_text(d, inner, TIGHTEST));
    if (!binary)
        return term_text(d, expression);
    return TEXT(binary->precedence < least ? "(%s %s %s)" : "%s %s %s",
                expression_text(d, inner->left, binary->precedence + binary->compares),
                negated ? "!=" : binary->symbol,
                expression_text(d, inner->right, binary->precedence + 1));
}

static const char *term_text(const description *d, const gen_expression *term)
{
    const char *name = gen_camel_case(d->grammar, term->op);
    const gen_member *member = term->member;

    if (gen_same(name, "number"))
        return TEXT("%s", dotxsi_real(term->number).text);
    if (gen_same(name, "text"))
        return TEXT("\"%s\"", term->text);
    if (gen_same(name, "member"))
        return member->name;
    if (gen_same(name, "parent"))
        return TEXT("parent.%s", member->name);
    if (gen_same(name, "since"))
        return TEXT("since %s", term->text);
    if (gen_same(name, "has"))
        return TEXT("has(%s)", member->first->name);
    if (gen_same(name, "inside"))
        return TEXT("inside(%s)", term->template->name->text);
    if (gen_same(name, "sum") && term->left->member->table)
        return TEXT("sum(%s.%s)", term->left->member->table->name, term->left->member->name);
    if (term->left)
        return TEXT("%s(%s)", name, term_text(d, term->left));
    return gen_same(name, "rest") ? "*" : name;
}

static const char *when_text(const description *d, const gen_expression *condition)
{
    return condition ? TEXT(" when %s", expression_text(d, condition, 0)) : "";
}

static const char *code_text(const description *d, const gen_word *code)
{
    const gen_code *definition = gen_find(d->grammar, GEN_CODE, code->text);

    return TEXT("[%s %s]", definition->severity, code->text);
}

static void add_fact(const description *d, const char *label, const char *text)
{
    gen_add_wrapped(d->out, TEXT("%-*s", FACT_COLUMN, label), FACT_COLUMN, text);
}

static void add_line(const description *d, int indent, const char *text)
{
    gen_add_wrapped(d->out, TEXT("%*s", indent, ""), indent + NOTE_STEP, text);
}

static void add_comment(const description *d, int indent, const char *doc)
{
    if (doc)
        gen_add_wrapped(d->out, TEXT("%*s", indent, ""), indent, doc);
}

static void describe_parents(const description *d, const gen_template *template)
{
    for (const gen_placement *in = template->placements; in; in = in->next) {
        const char *quantity = "";
        if (in->counter)
            quantity = TEXT("; counted by %s", in->counter->text);
        else if (in->once)
            quantity = TEXT("; once%s %s", in->role ? TEXT(" as %s", in->role->text) : "",
                            code_text(d, in->code));
        add_fact(d, in == template->placements ? "Parents" : "",
                 TEXT("%s%s%s%s", in->unusual ? "unusually " : "", joined(d, in->parents, ", "),
                      when_text(d, in->condition), quantity));
    }
}

static bool is_usual_child(const gen_template *child, const gen_template *template)
{
    for (const gen_placement *in = child->placements; in; in = in->next)
        for (const gen_word *parent = in->parents; parent && !in->unusual; parent = parent->next)
            if (parent->template == template)
                return true;
    return false;
}

static void describe_children(const description *d, const gen_template *template)
{
    dotxsi_text list = {.heap = &d->grammar->heap};

    for (size_t i = 0; i < d->grammar->templates.count; i++) {
        const gen_template *child = d->grammar->templates.items[i];
        if (is_usual_child(child, template))
            dotxsi_text_format(&list, "%s%s", list.count ? ", " : "", child->name->text);
    }
    if (list.count)
        add_fact(d, "Children", list.items);
    for (const gen_need *need = template->needs; need; need = need->next)
        add_fact(d, need == template->needs ? "Needs" : "",
                 TEXT("%s %s", joined(d, need->children, " or "), code_text(d, need->code)));
}

static void describe_clauses(const description *d, const gen_template *template)
{
    add_fact(d, "Versions", gen_describe_versions(d->grammar, &template->versions));
    add_fact(d, "Evidence",
             gen_same(template->evidence, "confirmed") ? "confirmed by real files"
             : gen_same(template->evidence, "documented")
                 ? "documented, but in no real file that was examined"
                 : "unconfirmed: even the order of the members is inferred");
    for (const gen_spelling *other = template->spellings; other; other = other->next)
        add_fact(d, "Also",
                 TEXT("%s (versions: %s)", other->name->text,
                      gen_describe_versions(d->grammar, &other->versions)));
    if (template->warning)
        add_fact(d, "Always", code_text(d, template->warning));
    if (template->separators)
        add_fact(d, "Separators", template->separators->text);
    if (template->prefixes)
        add_fact(d, "Prefix", joined(d, template->prefixes, " or "));
    if (template->name_code)
        add_fact(d, "Name", TEXT("needed %s", code_text(d, template->name_code)));
    if (template->unique_code)
        add_fact(d, template->name_code ? "" : "Name",
                 TEXT("unique in the %s%s %s", template->local ? "parent" : "file",
                      when_text(d, template->unique_condition),
                      code_text(d, template->unique_code)));
    describe_parents(d, template);
    describe_children(d, template);
}

static const char *bound_text(const description *d, const gen_word *bound)
{
    return bound ? TEXT("%s", dotxsi_real(bound->number).text) : "";
}

static const char *constraint_text(const description *d, const gen_constraint *rule)
{
    const char *kind = gen_camel_case(d->grammar, rule->kind);

    if (gen_same(kind, "range"))
        return TEXT("within %s..%s", bound_text(d, rule->low), bound_text(d, rule->high));
    if (rule->bound)
        return TEXT("below %s", expression_text(d, rule->bound, 0));
    if (rule->enumeration)
        return TEXT("%s %s", kind, rule->enumeration->name->text);
    if (!rule->spelling)
        return kind;
    return TEXT("refers %s%s%s",
                gen_same(rule->spelling, "WHOLE")  ? ""
                : gen_same(rule->spelling, "BARE") ? "bare "
                                                   : "loosely ",
                joined(d, rule->names, ", "),
                rule->provided ? TEXT(" provided %s", rule->provided->text) : "");
}

static void note_enumeration(description *d, const gen_enum *enumeration)
{
    for (size_t i = 0; i < d->enums.count; i++)
        if (d->enums.items[i] == enumeration)
            return;
    DOTXSI_PUSH(&d->grammar->heap, d->enums, enumeration);
}

static const char *type_text(const description *d, const gen_member *leaf)
{
    const char *text =
        leaf->enumeration ? leaf->enumeration->name->text : gen_camel_case(d->grammar, leaf->type);
    int brackets = leaf->dimension_count - leaf->tuple;

    if (leaf->governor && gen_same(leaf->type, "ANY"))
        return TEXT("typeof(%s)", leaf->governor->name);
    if (leaf->tuple)
        text = TEXT("%s(%s)", text, expression_text(d, leaf->dimensions[brackets], 0));
    for (int i = 0; i < brackets; i++)
        text = TEXT("%s[%s]", text, expression_text(d, leaf->dimensions[i], 0));
    return TEXT("%s%s", text, leaf->boxed ? " boxed" : "");
}

static void describe_leaf(description *d, const gen_member *leaf, int indent)
{
    add_line(d, indent, TEXT("%s: %s", leaf->name, type_text(d, leaf)));
    add_comment(d, indent + NOTE_STEP, leaf->doc);
    for (const gen_constraint *rule = leaf->constraints; rule; rule = rule->next) {
        bool implied_by_type = rule->enumeration ? rule->enumeration == leaf->enumeration
                                                 : gen_same(rule->kind, "BELOW") && !rule->bound;
        if (rule->enumeration)
            note_enumeration(d, rule->enumeration);
        if (!implied_by_type)
            add_line(d, indent + NOTE_STEP,
                     TEXT("%s%s %s", constraint_text(d, rule), when_text(d, rule->condition),
                          code_text(d, rule->code)));
    }
}

/* The resolver makes an `else` a branch of its own, taken when the one before was not. */
static bool is_else_of(const gen_member *member, const gen_member *branch)
{
    return member && member->form == GEN_BRANCH && gen_same(member->condition->op, "NOT") &&
           member->condition->left->member == branch;
}

static void describe_members(description *d, const gen_member *members, int indent)
{
    for (const gen_member *member = members; member; member = member->next) {
        if (member->form == GEN_LEAF) {
            describe_leaf(d, member, indent);
        } else if (member->form == GEN_CHECK) {
            add_line(d, indent,
                     TEXT("check %s %s", expression_text(d, member->condition, 0),
                          code_text(d, member->code)));
        } else if (member->form == GEN_BRANCH) {
            add_line(d, indent, TEXT("if %s {", expression_text(d, member->condition, 0)));
            describe_members(d, member->first, indent + STEP);
            if (is_else_of(member->next, member)) {
                member = member->next;
                add_line(d, indent, "} else {");
                describe_members(d, member->first, indent + STEP);
            }
            add_line(d, indent, "}");
        } else {
            add_line(d, indent, TEXT("%s: {", member->name));
            add_comment(d, indent + NOTE_STEP, member->doc);
            describe_members(d, member->first, indent + STEP);
            add_line(d, indent, TEXT("}[%s]", expression_text(d, member->dimensions[0], 0)));
        }
    }
}

static const char *choice_traits(const description *d, const gen_choice *choice)
{
    const gen_versions *versions = &choice->versions;

    return TEXT("%s%s%s%s%s", choice->width > 0 ? TEXT(", width %d", (int)choice->width) : "",
                choice->holds ? TEXT(", holds %s", choice->holds_name->text) : "",
                versions->since || versions->until
                    ? TEXT(", %s", gen_describe_versions(d->grammar, versions))
                    : "",
                choice->warning ? TEXT(" %s", code_text(d, choice->warning)) : "",
                choice->doc ? TEXT(": %s", choice->doc) : "");
}

/* Choices share lines unless one of them has more to say. */
static void describe_enumeration(const description *d, const gen_enum *enumeration)
{
    dotxsi_text list = {.heap = &d->grammar->heap};
    bool plain = true;

    dotxsi_text_add_string(d->out, "\n");
    add_line(d, 0,
             TEXT("%s%s: %s", enumeration->name->text, enumeration->open ? " (open)" : "",
                  enumeration->doc));
    for (const gen_choice *choice = enumeration->choices; choice; choice = choice->next)
        plain &= !*choice_traits(d, choice);
    for (const gen_choice *choice = enumeration->choices; choice; choice = choice->next) {
        const char *value = choice->text ? TEXT("\"%s\"", choice->text)
                                         : TEXT("%d %s", (int)choice->number, choice->label);
        if (plain)
            dotxsi_text_format(&list, "%s%s", value, choice->next ? ", " : "");
        else
            add_line(d, STEP, TEXT("%s%s", value, choice_traits(d, choice)));
    }
    add_comment(d, STEP, list.items);
}

void gen_describe_template(gen_grammar *grammar, dotxsi_text *out, const gen_template *template)
{
    description d = {.grammar = grammar, .out = out};

    describe_clauses(&d, template);
    if (template->members)
        dotxsi_text_add_string(out, "\n");
    describe_members(&d, template->members, 0);
    for (size_t i = 0; i < d.enums.count; i++)
        describe_enumeration(&d, d.enums.items[i]);
}
