#include "syntax.h"

#include <string.h>

void gen_start_file(gen_grammar *grammar, const char *file, const char *text, size_t size)
{
    grammar->cursor = grammar->line_start = (const unsigned char *)text;
    grammar->limit = grammar->cursor + size;
    grammar->place = (gen_place){file, 1};
    grammar->comments.count = grammar->subjects.count = 0;
}

static void await_comment(gen_grammar *grammar, const char **doc, const gen_word *name, bool needed)
{
    DOTXSI_PUSH(&grammar->heap, grammar->subjects, (gen_subject){doc, name, needed});
}

static gen_comment comment_on(const gen_grammar *grammar, int line)
{
    return (size_t)line < grammar->comments.count ? grammar->comments.items[line]
                                                  : (gen_comment){0};
}

/* The lines above, or else the comment at the end of the line. An empty line starts a paragraph. */
static const char *comment_for(gen_grammar *grammar, int line)
{
    dotxsi_text doc = {.heap = &grammar->heap};
    int first = line;

    while (comment_on(grammar, first - 1).own_line)
        first--;
    if (first == line)
        return comment_on(grammar, line).text;
    for (int at = first; at < line; at++) {
        const char *text = grammar->comments.items[at].text;
        if (*text && doc.count && doc.items[doc.count - 1] != '\n')
            dotxsi_text_add_string(&doc, " ");
        dotxsi_text_add_string(&doc, *text ? text : "\n\n");
    }
    return doc.items;
}

void gen_attach_comments(gen_grammar *grammar)
{
    int taken_line = 0;

    for (size_t i = 0; i < grammar->subjects.count; i++) {
        const gen_subject *subject = &grammar->subjects.items[i];
        if (!subject->needs_doc)
            continue;
        *subject->doc = comment_for(grammar, subject->name->place.line);
        if (!*subject->doc)
            gen_fail(grammar, subject->name->place, "'%s' needs a /// comment that describes it",
                     subject->name->text);
    }
    /* A member or a choice on its definition's line must not take that definition's comment. */
    for (size_t i = 0; i < grammar->subjects.count; i++) {
        const gen_subject *subject = &grammar->subjects.items[i];
        int line = subject->name->place.line;
        if (!subject->needs_doc && line != taken_line)
            *subject->doc = comment_for(grammar, line);
        taken_line = line;
    }
}

void gen_add_version(gen_grammar *grammar, const gen_word *name, const gen_word *digits,
                     const gen_word *style, bool escapes)
{
    size_t count = grammar->versions.count;
    bool commas = gen_same(style->text, "commas");

    if (strlen(digits->text) != 4 || strchr(digits->text, '.') || digits->number == 0)
        gen_fail(grammar, digits->place, "a header has four digits of version");
    if (count && digits->number <= grammar->versions.items[count - 1]->number)
        gen_fail(grammar, digits->place, "versions must be listed oldest first");
    if (!commas && !gen_same(style->text, "semicolons"))
        gen_fail(grammar, style->place, "a version's style is 'commas' or 'semicolons'");
    gen_version *version =
        GEN_NEW(grammar, gen_version, .name = name, .number = (int)digits->number, commas, escapes);
    gen_define(grammar, GEN_VERSION, name, version);
    DOTXSI_PUSH(&grammar->heap, grammar->versions, version);
    await_comment(grammar, &version->doc, name, true);
}

void gen_add_code(gen_grammar *grammar, const gen_word *severity, const gen_word *name,
                  bool grouped)
{
    gen_code *code = GEN_NEW(grammar, gen_code, .name = name, severity->text, grouped);

    gen_define(grammar, GEN_CODE, name, code);
    DOTXSI_PUSH(&grammar->heap, grammar->codes, code);
    await_comment(grammar, &code->doc, name, true);
}

void gen_add_enum(gen_grammar *grammar, const gen_word *name, bool open, gen_choice *choices)
{
    gen_enum *enumeration = GEN_NEW(grammar, gen_enum, .name = name, .open = open,
                                    .choices = choices, .id = grammar->enums.count);

    gen_define(grammar, GEN_ENUM, name, enumeration);
    DOTXSI_PUSH(&grammar->heap, grammar->enums, enumeration);
    await_comment(grammar, &enumeration->doc, name, true);
    for (gen_choice *choice = choices; choice; choice = choice->next)
        await_comment(grammar, &choice->doc, gen_new_word(grammar, choice->place, ""), false);
}

void gen_add_group(gen_grammar *grammar, const gen_word *name, gen_member *members)
{
    if (!members)
        gen_fail(grammar, name->place, "the group '%s' is empty", name->text);
    gen_define(grammar, GEN_GROUP, name, members);
}

gen_choice *gen_new_choice(gen_grammar *grammar, const gen_word *text, const gen_word *number,
                           const gen_word *label)
{
    grammar->choice =
        GEN_NEW(grammar, gen_choice, .place = label->place, .text = text ? text->text : NULL,
                .label = label->text, .number = number ? number->number : 0);
    return grammar->choice;
}

void gen_add_template(gen_grammar *grammar, const gen_word *name)
{
    gen_template *template =
        GEN_NEW(grammar, gen_template, .name = name, .id = grammar->templates.count,
                .c_name = gen_snake_case(grammar, name->text));

    gen_define(grammar, GEN_SPELLING, name, template);
    gen_define(grammar, GEN_TEMPLATE, name, template);
    DOTXSI_PUSH(&grammar->heap, grammar->templates, template);
    await_comment(grammar, &template->doc, name, true);
    grammar->template = template;
}

void gen_add_spelling(gen_grammar *grammar, const gen_word *name, const gen_word *until)
{
    gen_define(grammar, GEN_SPELLING, name, grammar->template);
    GEN_APPEND(gen_spelling, grammar->template->spellings,
               GEN_NEW(grammar, gen_spelling, .name = name, .versions.until_name = until));
}

static const gen_word *code_or(gen_grammar *grammar, const gen_word *code, gen_place place,
                               const char *usual_code)
{
    return code ? code : gen_new_word(grammar, place, usual_code);
}

void gen_demand_name(gen_grammar *grammar, gen_place place, const gen_word *code)
{
    grammar->template->name_code = code_or(grammar, code, place, "missing-name");
}

void gen_demand_unique(gen_grammar *grammar, gen_place place, const gen_word *namespace_name,
                       gen_expression *condition, const gen_word *code)
{
    grammar->template->namespace_name = namespace_name;
    grammar->template->unique_condition = condition;
    grammar->template->unique_code = code_or(grammar, code, place, "duplicate-name");
}

void gen_add_need(gen_grammar *grammar, gen_word *children, const gen_word *code)
{
    GEN_APPEND(gen_need, grammar->template->needs,
               GEN_NEW(grammar, gen_need, .children = children,
                       .code = code_or(grammar, code, children->place, "missing-child")));
}

void gen_add_placement(gen_grammar *grammar, gen_word *parents, bool unusual)
{
    grammar->placement = GEN_NEW(grammar, gen_placement, .parents = parents, .unusual = unusual);
    GEN_APPEND(gen_placement, grammar->template->placements, grammar->placement);
}

void gen_limit_placement(gen_grammar *grammar, gen_place place, const gen_word *role,
                         const gen_word *code)
{
    grammar->placement->once = true;
    grammar->placement->role = role;
    grammar->placement->code = code_or(grammar, code, place, "duplicate-child");
}

gen_member *gen_name_member(gen_grammar *grammar, gen_member *member, const gen_word *name)
{
    member->name = name->text;
    member->place = name->place;
    await_comment(grammar, &member->doc, name, false);
    return member;
}

gen_member *gen_new_rows(gen_grammar *grammar, const gen_word *name, gen_member *members,
                         gen_expression *count)
{
    gen_member *rows = GEN_NEW(grammar, gen_member, .form = GEN_RECORDS, .first = members,
                               .dimensions = {count}, .dimension_count = 1);
    return gen_name_member(grammar, rows, name);
}

gen_member *gen_new_branch(gen_grammar *grammar, gen_expression *condition, gen_member *members,
                           gen_member *otherwise)
{
    return GEN_NEW(grammar, gen_member, .place = condition->place, .form = GEN_BRANCH,
                   .condition = condition, .first = members, .otherwise = otherwise);
}

gen_member *gen_new_check(gen_grammar *grammar, gen_expression *condition, const gen_word *code,
                          const char *usual_code, const gen_word *message)
{
    return GEN_NEW(grammar, gen_member, .place = condition->place, .form = GEN_CHECK,
                   .name = message->text, .condition = condition,
                   .code = code_or(grammar, code, condition->place, usual_code));
}

void gen_add_tuple(gen_grammar *grammar, gen_expression *size)
{
    gen_add_dimension(grammar, size);
    grammar->member->tuple = true;
}

/* A tuple is written first but is the innermost dimension, so it stays last. */
void gen_add_dimension(gen_grammar *grammar, gen_expression *size)
{
    gen_member *member = grammar->member;
    int count = member->dimension_count++;

    if (count == GEN_MAX_DIMENSIONS)
        gen_fail(grammar, size->place, "an array has at most %d dimensions", GEN_MAX_DIMENSIONS);
    if (member->tuple)
        member->dimensions[count] = member->dimensions[count - 1];
    member->dimensions[count - member->tuple] = size;
}

int gen_separator_code(const char *run)
{
    size_t semicolons = strspn(run, ";");
    bool comma = run[semicolons] == ',';

    return semicolons <= 3 && !run[semicolons + comma] ? (int)semicolons * 2 + comma : -1;
}

void gen_add_tolerance(gen_grammar *grammar, const gen_word *found, const gen_word *expected)
{
    if (gen_separator_code(found->text) < 0 || gen_separator_code(expected->text) < 0)
        gen_fail(grammar, found->place, "a separator is up to three semicolons, then a comma");
    GEN_APPEND(gen_tolerance, grammar->member->tolerances,
               GEN_NEW(grammar, gen_tolerance, .found = found, .expected = expected));
}

gen_constraint *gen_new_constraint(gen_grammar *grammar, gen_place place, const char *kind,
                                   const char *usual_code)
{
    return GEN_NEW(grammar, gen_constraint, .place = place, .kind = kind,
                   .code = gen_new_word(grammar, place, usual_code));
}

gen_constraint *gen_new_range(gen_grammar *grammar, gen_place place, const gen_word *low,
                              const gen_word *high, const char *usual_code)
{
    gen_constraint *range = gen_new_constraint(grammar, place, "RANGE", usual_code);

    if ((!low && !high) || (low && high && low->number > high->number))
        gen_fail(grammar, place, "a range needs a bound, and the lower one first");
    range->low = low;
    range->high = high;
    return range;
}

void gen_add_constraint(gen_grammar *grammar, gen_constraint *constraint, gen_expression *condition,
                        const gen_word *code)
{
    constraint->condition = condition;
    if (code)
        constraint->code = code;
    GEN_APPEND(gen_constraint, grammar->member->constraints, constraint);
}

static gen_expression *measure(gen_grammar *grammar, gen_expression *expression)
{
    int left = expression->left ? expression->left->height : 0;
    int right = expression->right ? expression->right->height : 0;

    expression->height = 1 + (left > right ? left : right);
    if (expression->height > GEN_MAX_NESTING)
        gen_fail(grammar, expression->place, "the expression is nested too deeply");
    return expression;
}

gen_expression *gen_new_term(gen_grammar *grammar, const char *op, const gen_word *word,
                             gen_expression *operand)
{
    return measure(grammar, GEN_NEW(grammar, gen_expression, .op = op, .place = word->place,
                                    .text = word->text, .left = operand));
}

gen_expression *gen_new_operation(gen_grammar *grammar, const char *op, gen_expression *left,
                                  gen_expression *right)
{
    return measure(grammar, GEN_NEW(grammar, gen_expression, .op = op, .place = left->place,
                                    .left = left, .right = right));
}
