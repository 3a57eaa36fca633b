/* Expands groups and branches, and decides how rows are stored. */
#include "resolve.h"

#include <string.h>

enum {
    MAX_MEMBERS = 50000,
    MAX_COLUMNS = 8 /* DOTXSI_MAX_COLUMNS of the library */
};

/* Where the next resolved member goes. */
typedef struct member_list {
    gen_member **end;
    const gen_member *branch;
    gen_member *table;
    int depth;
} member_list;

static void expand(const gen_scope *scope, member_list *list, const gen_member *source);

gen_member *gen_find_member(gen_member *members, const char *name)
{
    for (gen_member *member = members; member; member = member->next) {
        gen_member *inner =
            member->form == GEN_BRANCH ? gen_find_member(member->first, name) : NULL;
        if (inner)
            return inner;
        if (member->form != GEN_CHECK && gen_same(member->name, name))
            return member;
    }
    return NULL;
}

static gen_member *copy_member(const gen_scope *scope, const member_list *list,
                               const gen_member *source)
{
    gen_grammar *grammar = scope->grammar;
    gen_member *member = dotxsi_arena_copy(&grammar->arena, source, sizeof *source);

    if (grammar->members.count == MAX_MEMBERS)
        gen_fail(grammar, source->place, "the grammar has too many members");
    member->next = member->first = member->otherwise = NULL;
    member->id = grammar->members.count;
    member->container = scope->container;
    member->branch = list->branch;
    member->table = list->table;
    DOTXSI_PUSH(&grammar->heap, grammar->members, member);
    return member;
}

static void link_member(member_list *list, gen_member *member)
{
    *list->end = member;
    list->end = &member->next;
}

static bool has_field(const gen_member *members, const char *field)
{
    for (const gen_member *member = members; member; member = member->next)
        if (gen_same(member->field, field) ||
            (member->form == GEN_BRANCH && has_field(member->first, field)))
            return true;
    return false;
}

static void name_field(const gen_scope *scope, const member_list *list, gen_member *member,
                       const char *name)
{
    /* The words of C and C++ that a member might be called, and Windows' macros. */
    static const char reserved[] =
        " auto bool break case char class const continue default delete do double else enum"
        " explicit export extern false far float for friend goto if inline int interface long"
        " namespace near new operator private protected public register restrict return short"
        " signed sizeof small static struct switch template this true try typedef union unsigned"
        " using virtual void volatile while ";
    gen_grammar *grammar = scope->grammar;
    const char *field = gen_snake_case(grammar, name);

    if (strstr(reserved, gen_format(grammar, " %s ", field)))
        gen_fail(grammar, member->place, "'%s' cannot be the name of a field in C or C++", name);
    if (has_field(list->table ? list->table->first : *scope->members, field))
        gen_fail(grammar, member->place, "there is already a member '%s'", name);
    member->field = field;
}

static void expand_branch(const gen_scope *scope, member_list *list, gen_member *branch,
                          const gen_member *source)
{
    member_list inner = {&branch->first, branch, NULL, list->depth};

    link_member(list, branch);
    expand(scope, &inner, source);
    if (!branch->first || branch->first->form == GEN_BRANCH || branch->first->form == GEN_CHECK)
        gen_fail(scope->grammar, branch->place, "a branch must start with a member");
    name_field(scope, list, branch, gen_format(scope->grammar, "has_%s", branch->first->field));
}

/* An `else` becomes a second branch, taken when the first is not. */
static void expand_choice(const gen_scope *scope, member_list *list, const gen_member *source)
{
    gen_grammar *grammar = scope->grammar;
    gen_member *branch = copy_member(scope, list, source);

    branch->condition = gen_resolve_number(scope, source->condition, GEN_FOR_BRANCH);
    expand_branch(scope, list, branch, source->first);
    if (source->otherwise) {
        gen_member *other = copy_member(scope, list, source);
        gen_expression *taken = gen_keep_expression(
            grammar, GEN_NEW(grammar, gen_expression, .op = "HAS", .member = branch));
        other->condition = gen_keep_expression(
            grammar, GEN_NEW(grammar, gen_expression, .op = "NOT", .left = taken));
        expand_branch(scope, list, other, source->otherwise);
    }
}

/* Rows that hold nothing but numbers can be read in bulk. */
static bool holds_only_numbers(gen_grammar *grammar, const gen_member *source)
{
    static const char numeric[] = " count int index whole real coordinate ";
    int count = 0;

    for (const gen_member *member = source; member; member = member->next) {
        const gen_member *base = member;
        if (member->form != GEN_LEAF || ++count > MAX_COLUMNS)
            return false;
        for (int depth = 0; depth < GEN_MAX_NESTING; depth++) {
            const gen_member *alias = gen_find(grammar, GEN_TYPE, base->type_name);
            base = alias ? alias : base;
        }
        if (!strstr(numeric, gen_format(grammar, " %s ", base->type_name)))
            return false;
    }
    return true;
}

static void resolve_rules(const gen_scope *scope, gen_member *members)
{
    for (gen_member *member = members; member; member = member->next) {
        if (member->form == GEN_LEAF) {
            gen_resolve_constraints(scope, member);
        } else if (member->form == GEN_CHECK) {
            gen_need_definition(scope->grammar, GEN_CODE, member->code);
            member->condition = gen_resolve_number(scope, member->condition, GEN_FOR_RULE);
        } else if (member->form == GEN_RECORDS) {
            gen_scope row = {scope->grammar, scope->template, scope, &member->first, NULL};
            resolve_rules(&row, member->first);
        } else {
            resolve_rules(scope, member->first);
        }
    }
}

static void expand_rows(const gen_scope *scope, member_list *list, const gen_member *source)
{
    gen_grammar *grammar = scope->grammar;
    gen_member *rows = copy_member(scope, list, source);
    member_list inner = {.end = &rows->first, .depth = list->depth};

    name_field(scope, list, rows, rows->name);
    rows->dimensions[0] = gen_resolve_number(scope, rows->dimensions[0], GEN_FOR_SIZE);
    if (holds_only_numbers(grammar, source->first)) {
        rows->form = GEN_TABLE;
        inner.table = rows;
        expand(scope, &inner, source->first);
    } else {
        rows->row_struct = gen_format(grammar, "%s_%s", scope->container, rows->field);
        gen_scope row = {grammar, scope->template, scope, &rows->first, rows->row_struct};
        expand(&row, &inner, source->first);
    }
    /* Otherwise a count could make any number of rows out of no input. */
    if (!rows->first || rows->first->form != GEN_LEAF ||
        (rows->first->dimension_count && !rows->first->inline_count))
        gen_fail(grammar, rows->place, "a row must start with a member of a fixed size");
    link_member(list, rows);
}

static void expand(const gen_scope *scope, member_list *list, const gen_member *source)
{
    gen_grammar *grammar = scope->grammar;

    if (source && ++list->depth > GEN_MAX_NESTING)
        gen_fail(grammar, source->place, "members are nested too deeply, or a group uses itself");
    for (; source; source = source->next) {
        if (source->form == GEN_USE) {
            int depth = list->depth;
            expand(scope, list,
                   gen_need_definition(grammar, GEN_GROUP,
                                       gen_new_word(grammar, source->place, source->name)));
            list->depth = depth;
        } else if (source->form == GEN_BRANCH) {
            expand_choice(scope, list, source);
        } else if (source->form == GEN_RECORDS) {
            expand_rows(scope, list, source);
        } else {
            gen_member *member = copy_member(scope, list, source);
            if (member->form == GEN_LEAF) {
                name_field(scope, list, member, member->name);
                gen_resolve_type(scope, member, list->table ? list->table->first : NULL);
            }
            link_member(list, member);
        }
    }
}

void gen_resolve_members(gen_grammar *grammar, gen_template *template)
{
    gen_scope scope = {grammar, template, NULL, &template->members,
                       gen_format(grammar, "dotxsi_%s_members", template->c_name)};

    if (template->resolving)
        return;
    template->resolving = true;
    expand(&scope, &(member_list){.end = &template->members}, template->source);
    resolve_rules(&scope, template->members);
}

gen_member *gen_resolve_lone_type(gen_grammar *grammar, const gen_word *type_name)
{
    gen_member *none = NULL;
    gen_scope scope = {.grammar = grammar, .members = &none};
    gen_member source = {.place = type_name->place, .name = "value", .type_name = type_name->text};
    gen_member *leaf = copy_member(&scope, &(member_list){0}, &source);

    gen_resolve_type(&scope, leaf, NULL);
    if (!gen_same(leaf->type, "INT") && !gen_same(leaf->type, "REAL") &&
        !gen_same(leaf->type, "STRING"))
        gen_fail(grammar, leaf->place, "a choice can hold an int, a real or a string");
    if (leaf->dimension_count || leaf->enumeration)
        gen_fail(grammar, leaf->place, "a choice holds one plain value");
    gen_resolve_constraints(&scope, leaf);
    return leaf;
}
