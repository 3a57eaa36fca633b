/* Binds the names in an expression, and checks its types. */
#include "resolve.h"

static gen_expression *resolve(const gen_scope *scope, const gen_expression *source,
                               gen_purpose purpose);

gen_expression *gen_keep_expression(gen_grammar *grammar, gen_expression *expression)
{
    if (grammar->expressions.count == 200000)
        gen_fail(grammar, grammar->place, "the grammar has too many expressions");
    expression->id = grammar->expressions.count;
    DOTXSI_PUSH(&grammar->heap, grammar->expressions, expression);
    return expression;
}

static void bind_own_member(const gen_scope *scope, gen_expression *result, gen_purpose purpose)
{
    for (const gen_scope *at = scope; at && purpose != GEN_FOR_BLOCK; at = at->outer) {
        result->member = gen_find_member(*at->members, result->text);
        if (result->member)
            return;
        result->hops++;
    }
    gen_fail(scope->grammar, result->place, "there is no %smember '%s' to use here",
             purpose <= GEN_FOR_SIZE ? "earlier " : "", result->text);
}

static void bind_parent_member(const gen_scope *scope, gen_expression *result)
{
    const gen_placement *placement = scope->template ? scope->template->placements : NULL;

    for (; placement; placement = placement->next) {
        for (const gen_word *parent = placement->parents; parent; parent = parent->next) {
            if (!parent->template || parent->template == result->template)
                continue;
            gen_resolve_members(scope->grammar, parent->template);
            gen_member *member = gen_find_member(parent->template->members, result->text);
            if (member && result->member)
                gen_fail(scope->grammar, result->place, "two parents have a member '%s'",
                         result->text);
            if (member) {
                result->member = member;
                result->template = parent->template;
            }
        }
    }
    if (!result->member)
        gen_fail(scope->grammar, result->place, "no parent has a member '%s'", result->text);
}

/* `member`, `parent.member` or `table.column`, of any shape. */
static gen_expression *bind_member(const gen_scope *scope, const gen_expression *source,
                                   gen_purpose purpose)
{
    gen_grammar *grammar = scope->grammar;
    gen_expression *result = GEN_NEW(grammar, gen_expression, .op = "MEMBER",
                                     .place = source->place, .text = source->text);
    bool dotted = gen_same(source->op, "DOTTED");

    if (!dotted && !gen_same(source->op, "NAME"))
        gen_fail(grammar, source->place, "a member's name is needed here");
    if (dotted && gen_same(source->text, "parent")) {
        result->op = "PARENT";
        result->text = source->left->text;
        bind_parent_member(scope, result);
    } else {
        bind_own_member(scope, result, purpose);
        if (dotted) {
            gen_member *table = result->member;
            result->member =
                table->form == GEN_TABLE ? gen_find_member(table->first, source->left->text) : NULL;
            if (!result->member)
                gen_fail(grammar, source->place, "'%s' has no column '%s'", source->text,
                         source->left->text);
        }
    }
    result->member->governs |= purpose <= GEN_FOR_SIZE;
    result->is_text = !gen_is_numeric(result->member);
    return result;
}

static gen_expression *resolve_name(const gen_scope *scope, const gen_expression *source,
                                    gen_purpose purpose)
{
    static const struct {
        const char *name, *op;
        bool is_text;
    } builtins[] = {
        {"more", "MORE", false},
        {"stringNext", "STRING_NEXT", false},
        {"instanceName", "INSTANCE_NAME", true},
        {"objectName", "OBJECT_NAME", true},
        {"parentObjectName", "PARENT_OBJECT_NAME", true},
    };
    gen_grammar *grammar = scope->grammar;

    for (size_t i = 0; i < DOTXSI_COUNT_OF(builtins); i++) {
        if (!gen_same(source->text, builtins[i].name))
            continue;
        if (!builtins[i].is_text && purpose != GEN_FOR_BRANCH)
            gen_fail(grammar, source->place, "'%s' can only decide an if", source->text);
        return GEN_NEW(grammar, gen_expression, .op = builtins[i].op, .place = source->place,
                       .is_text = builtins[i].is_text);
    }
    gen_expression *result = bind_member(scope, source, purpose);
    if (!gen_is_single(result->member) || gen_same(result->member->type, "ANY"))
        gen_fail(grammar, source->place, "'%s' is not one number or one string", result->text);
    return result;
}

static gen_expression *resolve_call(const gen_scope *scope, const gen_expression *source,
                                    gen_purpose purpose)
{
    gen_grammar *grammar = scope->grammar;
    const char *name = source->text;
    gen_expression *result = GEN_NEW(grammar, gen_expression, .op = gen_upper_case(grammar, name),
                                     .place = source->place);

    if (gen_same(name, "inside") && gen_same(source->left->op, "NAME")) {
        result->template = gen_need_definition(
            grammar, GEN_TEMPLATE, gen_new_word(grammar, source->place, source->left->text));
        return result;
    }
    gen_expression *argument = bind_member(scope, source->left, purpose);
    const gen_member *member = argument->member;
    if (gen_same(name, "has") && member->branch && gen_same(argument->op, "MEMBER")) {
        result->member = (gen_member *)member->branch;
        result->hops = argument->hops;
    } else if ((gen_same(name, "width") && member->enumeration) ||
               (gen_same(name, "items") && gen_is_single(member) &&
                gen_same(member->storage, "TEXT")) ||
               (gen_same(name, "sum") && member->is_column && gen_same(member->storage, "INT32") &&
                gen_same(argument->op, "MEMBER"))) {
        result->left = gen_keep_expression(grammar, argument);
    } else {
        gen_fail(grammar, source->place, "there is no function '%s' that suits '%s'", name,
                 argument->text);
    }
    return result;
}

static gen_expression *resolve_operation(const gen_scope *scope, const gen_expression *source,
                                         gen_purpose purpose)
{
    gen_grammar *grammar = scope->grammar;
    gen_expression *result = dotxsi_arena_copy(&grammar->arena, source, sizeof *source);

    if (gen_same(source->op, "SINCE")) {
        const gen_version *version = gen_need_definition(
            grammar, GEN_VERSION, gen_new_word(grammar, source->place, source->text));
        result->number = version->number;
    } else if (gen_same(source->op, "EQUAL")) {
        result->left = resolve(scope, source->left, purpose);
        result->right = resolve(scope, source->right, purpose);
        if (result->left->is_text != result->right->is_text)
            gen_fail(grammar, source->place, "a string is compared with a number");
        result->op = result->left->is_text ? "MATCH" : "EQUAL";
    } else {
        result->left = gen_resolve_number(scope, source->left, purpose);
        result->right = gen_resolve_number(scope, source->right, purpose);
    }
    result->is_text = gen_same(source->op, "TEXT");
    return result;
}

static gen_expression *resolve(const gen_scope *scope, const gen_expression *source,
                               gen_purpose purpose)
{
    bool named = gen_same(source->op, "NAME") || gen_same(source->op, "DOTTED");

    return gen_keep_expression(scope->grammar, named ? resolve_name(scope, source, purpose)
                                               : gen_same(source->op, "CALL")
                                                   ? resolve_call(scope, source, purpose)
                                                   : resolve_operation(scope, source, purpose));
}

gen_expression *gen_resolve_number(const gen_scope *scope, const gen_expression *source,
                                   gen_purpose purpose)
{
    gen_expression *result = source ? resolve(scope, source, purpose) : NULL;

    if (result && result->is_text)
        gen_fail(scope->grammar, source->place, "a number or a condition is needed, not a string");
    return result;
}
