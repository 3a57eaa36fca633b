/* Checks the definitions of a grammar against each other. */
#include "resolve.h"

#include <math.h>
#include <string.h>

static int version_number(gen_grammar *grammar, const gen_word *name)
{
    return name ? ((gen_version *)gen_need_definition(grammar, GEN_VERSION, name))->number : 0;
}

static void resolve_versions(gen_grammar *grammar, gen_versions *versions)
{
    versions->since = version_number(grammar, versions->since_name);
    versions->until = version_number(grammar, versions->until_name);
    if (versions->until && versions->since > versions->until)
        gen_fail(grammar, versions->until_name->place, "'until' is earlier than 'since'");
}

static void check_code(gen_grammar *grammar, const gen_word *code)
{
    if (code)
        gen_need_definition(grammar, GEN_CODE, code);
}

/* Two names that differ only in case or punctuation would give one C name. */
static void claim_c_name(gen_grammar *grammar, gen_place place, const char *name)
{
    gen_define(grammar, GEN_C_NAME, gen_new_word(grammar, place, name), grammar);
}

static void resolve_choice(gen_grammar *grammar, const gen_enum *enumeration, gen_choice *choice)
{
    if (!choice->text != !enumeration->choices->text)
        gen_fail(grammar, choice->place, "an enumeration has either strings or integers");
    if (!*choice->label)
        gen_fail(grammar, choice->place, "an empty string needs a label after it");
    if (choice->number != floor(choice->number) || fabs(choice->number) > 1e9 ||
        choice->width != floor(choice->width) || choice->width > 255)
        gen_fail(grammar, choice->place, "a choice and its width must be small whole numbers");
    for (const gen_choice *other = enumeration->choices; other != choice; other = other->next)
        if (choice->text ? gen_same(other->text, choice->text) : other->number == choice->number)
            gen_fail(grammar, choice->place, "the enumeration has this value twice");
    claim_c_name(grammar, choice->place,
                 gen_upper_case(grammar, gen_format(grammar, "%s_%s", enumeration->name->text,
                                                    choice->label)));
    resolve_versions(grammar, &choice->versions);
    check_code(grammar, choice->warning);
    if (choice->holds_name)
        choice->holds = gen_resolve_lone_type(grammar, choice->holds_name);
}

void gen_resolve_templates_in(gen_grammar *grammar, gen_word *names)
{
    for (gen_word *name = names; name; name = name->next)
        name->template = gen_need_definition(grammar, GEN_TEMPLATE, name);
}

static void resolve_parents(gen_grammar *grammar, gen_template *template)
{
    if (!template->placements)
        gen_fail(grammar, template->name->place, "'%s' needs an 'in' clause that gives its parents",
                 template->name->text);
    for (gen_placement *placement = template->placements; placement; placement = placement->next)
        for (gen_word *parent = placement->parents; parent; parent = parent->next)
            if (!gen_same(parent->text, "top") && !gen_same(parent->text, "any"))
                parent->template = gen_need_definition(grammar, GEN_TEMPLATE, parent);
}

/* Numbers the names of one kind from 1, in the order of their first use. */
static size_t number_of(gen_grammar *grammar, gen_kind kind, const gen_word *name, size_t *count)
{
    size_t *number = gen_find(grammar, kind, name->text);

    if (!number) {
        number = GEN_NEW(grammar, size_t, ++*count);
        gen_define(grammar, kind, name, number);
    }
    return *number;
}

static void resolve_placement(const gen_scope *scope, gen_placement *placement)
{
    gen_grammar *grammar = scope->grammar;

    check_code(grammar, placement->code);
    placement->condition = gen_resolve_number(scope, placement->condition, GEN_FOR_BLOCK);
    if (placement->once)
        placement->role_id =
            number_of(grammar, GEN_ROLE, placement->role ? placement->role : scope->template->name,
                      &grammar->role_count);
    for (gen_word *parent = placement->parents; parent && placement->counter;
         parent = parent->next) {
        gen_member *counter =
            parent->template ? gen_find_member(parent->template->members, placement->counter->text)
                             : NULL;
        if (!counter || !gen_is_single(counter) || !gen_same(counter->type, "COUNT"))
            gen_fail(grammar, placement->counter->place, "'%s' has no count called '%s'",
                     parent->text, placement->counter->text);
    }
}

static void resolve_clauses(gen_grammar *grammar, gen_template *template)
{
    gen_scope scope = {.grammar = grammar, .template = template, .members = &template->members};
    const gen_word *separators = template->separators;

    if (!template->evidence)
        gen_fail(grammar, template->name->place,
                 "'%s' must be marked confirmed, documented or unconfirmed", template->name->text);
    if (separators && !gen_same(separators->text, "commas") && !gen_same(separators->text, "free"))
        gen_fail(grammar, separators->place, "separators are 'commas' or 'free'");
    claim_c_name(grammar, template->name->place, template->c_name);
    resolve_versions(grammar, &template->versions);
    for (gen_spelling *spelling = template->spellings; spelling; spelling = spelling->next)
        resolve_versions(grammar, &spelling->versions);
    check_code(grammar, template->warning);
    check_code(grammar, template->name_code);
    check_code(grammar, template->unique_code);
    template->unique_condition =
        gen_resolve_number(&scope, template->unique_condition, GEN_FOR_BLOCK);
    for (gen_placement *placement = template->placements; placement; placement = placement->next)
        resolve_placement(&scope, placement);
    for (gen_need *need = template->needs; need; need = need->next) {
        gen_resolve_templates_in(grammar, need->children);
        check_code(grammar, need->code);
    }
    if (template->unique_code || template->referred_to)
        template->namespace_id =
            number_of(grammar, GEN_NAMESPACE,
                      template->namespace_name ? template->namespace_name : template->name,
                      &grammar->namespace_count);
}

void gen_resolve(gen_grammar *grammar)
{
    if (!grammar->versions.count || !grammar->templates.count || !grammar->codes.count)
        gen_fail(grammar, grammar->place, "a grammar needs a version, a template and a code");
    for (size_t i = 0; i < grammar->codes.count; i++) {
        const gen_code *code = grammar->codes.items[i];
        if (!strstr(code->doc, "\n\n"))
            gen_fail(grammar, code->name->place, "'%s' needs a summary, then an explanation",
                     code->name->text);
    }
    for (size_t i = 0; i < grammar->enums.count; i++) {
        gen_enum *enumeration = grammar->enums.items[i];
        for (gen_choice *choice = enumeration->choices; choice; choice = choice->next)
            resolve_choice(grammar, enumeration, choice);
    }
    for (size_t i = 0; i < grammar->templates.count; i++)
        resolve_parents(grammar, grammar->templates.items[i]);
    for (size_t i = 0; i < grammar->templates.count; i++)
        gen_resolve_members(grammar, grammar->templates.items[i]);
    for (size_t i = 0; i < grammar->templates.count; i++)
        resolve_clauses(grammar, grammar->templates.items[i]);
}
