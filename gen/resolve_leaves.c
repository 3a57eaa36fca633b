/* Gives a member its type, its storage and its constraints. */
#include "resolve.h"
#include "syntax.h"

#include <math.h>

enum {
    MAX_INLINE_VALUES = 64
};

static const struct base_type {
    const char *name, *type, *single, *array;
} base_types[] = {
    {"count", "COUNT", "INT64", "INT32"},     {"int", "INT", "INT64", "INT32"},
    {"index", "INDEX", "INT64", "INT32"},     {"whole", "WHOLE", "INT64", "INT32"},
    {"real", "REAL", "DOUBLE", "DOUBLE"},     {"coordinate", "REAL", "DOUBLE", "COORDINATE"},
    {"string", "STRING", "TEXT", "TEXT"},     {"names", "STRING", "TEXT", NULL},
    {"reference", "REFERENCE", "TEXT", NULL}, {"any", "ANY", "VALUE", "VALUE"},
    {"typeof", "ANY", "VALUE", NULL},
};

bool gen_is_single(const gen_member *member)
{
    return member->form == GEN_LEAF && !member->dimension_count && !member->table;
}

bool gen_is_numeric(const gen_member *member)
{
    return member->form == GEN_LEAF && !gen_same(member->type, "STRING") &&
           !gen_same(member->type, "REFERENCE") && !gen_same(member->type, "ANY");
}

/* The constraints of the use come first, since the first that fails is the one reported. */
static void inherit(gen_grammar *grammar, gen_member *leaf, const gen_member *alias)
{
    gen_constraint *own = leaf->constraints;
    const gen_constraint *lists[] = {own, alias->constraints};

    if (leaf->dimension_count + alias->dimension_count > GEN_MAX_DIMENSIONS ||
        (leaf->tuple && alias->dimension_count))
        gen_fail(grammar, leaf->place, "'%s' cannot take these dimensions", leaf->type_name);
    for (int i = 0; i < alias->dimension_count; i++)
        leaf->dimensions[leaf->dimension_count++] = alias->dimensions[i];
    leaf->tuple |= alias->tuple;
    leaf->boxed |= alias->boxed;
    leaf->tolerances = leaf->tolerances ? leaf->tolerances : alias->tolerances;
    if (!leaf->defaults) {
        leaf->defaults = alias->defaults;
        leaf->text_default = alias->text_default;
    }
    leaf->constraints = NULL;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(lists); i++) {
        for (const gen_constraint *source = lists[i]; source; source = source->next) {
            gen_constraint *copy = dotxsi_arena_copy(&grammar->arena, source, sizeof *source);
            copy->next = NULL;
            GEN_APPEND(gen_constraint, leaf->constraints, copy);
        }
    }
}

static const char *follow_aliases(gen_grammar *grammar, gen_member *leaf)
{
    const char *name = leaf->type_name;
    const gen_member *alias;

    /* This gives the leaf a list of constraints of its own. */
    inherit(grammar, leaf, &(gen_member){0});
    for (int depth = 0; (alias = gen_find(grammar, GEN_TYPE, name)); depth++) {
        if (depth == GEN_MAX_NESTING)
            gen_fail(grammar, leaf->place, "the type '%s' is defined by itself", leaf->type_name);
        inherit(grammar, leaf, alias);
        name = alias->type_name;
    }
    return name;
}

static void put_first(gen_member *leaf, gen_constraint *constraint)
{
    constraint->next = leaf->constraints;
    leaf->constraints = constraint;
}

static void demand_choice(gen_grammar *grammar, gen_member *leaf, const char *kind,
                          const gen_word *name)
{
    const gen_enum *enumeration = gen_need_definition(grammar, GEN_ENUM, name);
    gen_constraint *constraint =
        gen_new_constraint(grammar, leaf->place, kind,
                           enumeration->open ? "unknown-enum-value" : "invalid-enum-value");

    constraint->names = gen_new_word(grammar, leaf->place, name->text);
    put_first(leaf, constraint);
}

/* `names(Enum)` and `typeof(member)` are written like tuples. */
static void resolve_argument(const gen_scope *scope, gen_member *leaf, const char *base)
{
    gen_grammar *grammar = scope->grammar;

    if (!leaf->tuple || !gen_same(leaf->dimensions[leaf->dimension_count - 1]->op, "NAME"))
        gen_fail(grammar, leaf->place, "'%s' needs a name in parentheses", base);
    const char *name = leaf->dimensions[--leaf->dimension_count]->text;
    leaf->tuple = false;
    if (gen_same(base, "names")) {
        demand_choice(grammar, leaf, "NAMES", gen_new_word(grammar, leaf->place, name));
        return;
    }
    leaf->governor = gen_find_member(*scope->members, name);
    if (!leaf->governor || !gen_same(leaf->governor->storage, "WORD"))
        gen_fail(grammar, leaf->place, "'%s' is not an earlier member with a string enumeration",
                 name);
}

static gen_member *sizing_column(const gen_member *columns, const gen_expression *size)
{
    return gen_same(size->op, "NAME") ? gen_find_member((gen_member *)columns, size->text) : NULL;
}

static void resolve_dimensions(const gen_scope *scope, gen_member *leaf, const gen_member *columns)
{
    gen_grammar *grammar = scope->grammar;
    double fixed = leaf->dimension_count ? 1 : 0;

    for (int i = 0; i < leaf->dimension_count; i++) {
        gen_expression *size = leaf->dimensions[i];
        gen_member *column = i == 0 ? sizing_column(columns, size) : NULL;

        if (gen_same(size->op, "REST") &&
            (!gen_same(leaf->type, "ANY") || leaf->dimension_count > 1))
            gen_fail(grammar, size->place, "only a plain array of 'any' can take the rest");
        if (column && (!gen_same(column->type, "COUNT") || column->dimension_count ||
                       (leaf->tuple && leaf->dimension_count == 1)))
            gen_fail(grammar, size->place, "'%s' cannot size this array", column->name);
        if (column)
            leaf->governor = column;
        size = column ? gen_keep_expression(grammar, GEN_NEW(grammar, gen_expression,
                                                             .op = "MEMBER", .member = column))
                      : gen_resolve_number(scope, size, GEN_FOR_SIZE);
        if (gen_same(size->op, "NUMBER") &&
            (size->number < 1 || size->number != floor(size->number)))
            gen_fail(grammar, size->place, "a size must be a whole number above 0");
        fixed *= gen_same(size->op, "NUMBER") ? size->number : 0;
        leaf->dimensions[i] = size;
    }
    leaf->inline_count = fixed <= MAX_INLINE_VALUES && gen_is_numeric(leaf) ? (size_t)fixed : 0;
    leaf->is_column = leaf->table || (leaf->dimension_count && !leaf->inline_count);
}

void gen_resolve_type(const gen_scope *scope, gen_member *leaf, const gen_member *earlier_columns)
{
    gen_grammar *grammar = scope->grammar;
    const char *name = follow_aliases(grammar, leaf);
    struct base_type base = {0};

    leaf->enumeration = gen_find(grammar, GEN_ENUM, name);
    for (size_t i = 0; i < DOTXSI_COUNT_OF(base_types); i++)
        if (gen_same(base_types[i].name, name))
            base = base_types[i];
    if (leaf->enumeration) {
        bool strings = leaf->enumeration->choices->text;
        base =
            (struct base_type){name, strings ? "STRING" : "INT", strings ? "WORD" : "INT64", NULL};
        demand_choice(grammar, leaf, "AMONG", leaf->enumeration->name);
    } else if (!base.name) {
        gen_fail(grammar, leaf->place, "there is no type '%s'", name);
    } else if (gen_same(name, "names") || gen_same(name, "typeof")) {
        resolve_argument(scope, leaf, name);
    }
    leaf->type = base.type;
    resolve_dimensions(scope, leaf, earlier_columns);
    leaf->storage = leaf->dimension_count || leaf->table ? base.array : base.single;
    if (!leaf->storage)
        gen_fail(grammar, leaf->place, "there are no arrays of '%s'", name);
    if (gen_same(leaf->storage, "COORDINATE") && !leaf->is_column)
        leaf->storage = "DOUBLE";
    if (leaf->defaults && leaf->text_default == gen_is_numeric(leaf))
        gen_fail(grammar, leaf->place, "the usual value is not of the member's type");
}

static bool suits(const gen_constraint *constraint, const gen_member *leaf)
{
    const char *kind = constraint->kind;
    bool text = gen_same(leaf->storage, "TEXT") || gen_same(leaf->storage, "WORD");
    bool integers = gen_same(leaf->storage, "INT32") || gen_same(leaf->storage, "INT64");

    if (gen_same(kind, "REFERS"))
        return gen_same(leaf->storage, "TEXT");
    if (gen_same(kind, "AMONG") || gen_same(kind, "NAMES"))
        return gen_is_single(leaf) && (constraint->enumeration->choices->text ? text : integers);
    if (gen_same(kind, "EXCLUSIVE"))
        return gen_is_single(leaf) && (text || integers);
    if (gen_same(kind, "DISTINCT"))
        return text || gen_same(leaf->storage, "INT32");
    return gen_same(kind, "BELOW") ? integers : gen_is_numeric(leaf);
}

void gen_resolve_constraints(const gen_scope *scope, gen_member *leaf)
{
    gen_grammar *grammar = scope->grammar;
    bool bounded = false;

    for (const gen_constraint *constraint = leaf->constraints; constraint;
         constraint = constraint->next)
        bounded |= gen_same(constraint->kind, "BELOW") && !constraint->condition;
    if (!bounded && (gen_same(leaf->type, "INDEX") || gen_same(leaf->type, "WHOLE")))
        put_first(leaf, gen_new_constraint(grammar, leaf->place, "BELOW", "index-out-of-range"));
    for (gen_constraint *constraint = leaf->constraints; constraint;
         constraint = constraint->next) {
        gen_need_definition(grammar, GEN_CODE, constraint->code);
        constraint->bound = gen_resolve_number(scope, constraint->bound, GEN_FOR_RULE);
        constraint->condition = gen_resolve_number(scope, constraint->condition, GEN_FOR_RULE);
        if (gen_same(constraint->kind, "REFERS")) {
            gen_resolve_templates_in(grammar, constraint->names);
            gen_resolve_templates_in(grammar, constraint->provided);
            for (gen_word *target = constraint->names; target; target = target->next)
                target->template->referred_to = true;
        } else if (constraint->names) {
            constraint->enumeration = gen_need_definition(grammar, GEN_ENUM, constraint->names);
        }
        if (!suits(constraint, leaf) || (gen_same(constraint->kind, "EXCLUSIVE") && scope->outer))
            gen_fail(grammar, constraint->place, "this constraint does not suit '%s'", leaf->name);
        constraint->id = grammar->constraints.count;
        DOTXSI_PUSH(&grammar->heap, grammar->constraints, constraint);
    }
}
