/* Applies the grammar's constraints and checks to a block's members. */
#include "rules/constraints.h"

#include "base/real_text.h"

typedef struct block_check {
    dotxsi_checker *checker;
    dotxsi_block *block;
    const dotxsi_member *wrong_counter;
    bool failed; /* a member has an error, so what it implies for others means nothing */
} block_check;

static void check_leaf(block_check *check, const dotxsi_member *leaf, const dotxsi_scope *scope)
{
    dotxsi_subject values = {check->checker,
                             check->block,
                             leaf,
                             scope,
                             dotxsi_storage_in(check->block, leaf),
                             dotxsi_column_of(leaf, scope->base)};
    const dotxsi_constraint *rule = leaf->constraints;

    if (leaf->type == DOTXSI_TYPE_ANY && leaf->governor) {
        const dotxsi_choice *tag = dotxsi_stored_choice(leaf->governor, (const char *)scope->base +
                                                                            leaf->governor->offset);
        rule = tag && tag->holds && tag->holds->type != DOTXSI_TYPE_STRING ? tag->holds->constraints
                                                                           : NULL;
    }
    for (; rule; rule = rule->next) {
        bool moot = rule->bound && rule->bound->op == DOTXSI_OP_MEMBER &&
                    rule->bound->member == check->wrong_counter;
        if (!moot && dotxsi_applies(rule->condition, scope) &&
            !dotxsi_check_constraint(&values, rule)) {
            check->failed |= dotxsi_codes[rule->code].rule.severity == DOTXSI_ERROR;
            return;
        }
    }
}

/* Lists the members that a failed check speaks of, and finds the first of the block's own. */
static void describe_operands(dotxsi_reading *reading, const dotxsi_expression *expression,
                              const dotxsi_scope *scope, const char **list, const void **first)
{
    const char *item = NULL;

    if (expression->op == DOTXSI_OP_SUM) {
        item = dotxsi_phrase(reading, "the sum is %.0f", dotxsi_evaluate(expression, scope));
    } else if (expression->op == DOTXSI_OP_MEMBER || expression->op == DOTXSI_OP_PARENT) {
        const dotxsi_member *leaf = expression->member;
        const void *address = dotxsi_member_address(expression, scope);
        if (!address)
            return;
        dotxsi_value value = dotxsi_stored_value(leaf, (dotxsi_storage)leaf->storage, address, 0);
        const char *owner = expression->op == DOTXSI_OP_PARENT ? "the parent's " : "";
        item = value.kind <= DOTXSI_VALUE_REAL
                   ? dotxsi_phrase(reading, "%s'%s' is %s", owner, leaf->name,
                                   dotxsi_real(value.number).text)
                   : dotxsi_phrase(reading, "%s'%s' is \"%.80s\"", owner, leaf->name,
                                   value.text ? value.text : "");
        *first = *first || *owner ? *first : address;
    } else if (expression->left) {
        describe_operands(reading, expression->left, scope, list, first);
        if (expression->right)
            describe_operands(reading, expression->right, scope, list, first);
    }
    if (item && !strstr(*list, item))
        *list = dotxsi_phrase(reading, "%s%s%s", *list, **list ? ", " : ": ", item);
}

static void apply_check(block_check *check, const dotxsi_member *rule, const dotxsi_scope *scope)
{
    dotxsi_reading *reading = check->checker->reading;
    const char *operands = "";
    const void *place = NULL;

    if (check->failed || !(dotxsi_evaluate(rule->condition, scope) == 0))
        return;
    describe_operands(reading, rule->condition, scope, &operands, &place);
    DOTXSI_REPORT(reading, rule->code, check->block, place, "%s%s", rule->name, operands);
    check->failed |= dotxsi_codes[rule->code].rule.severity == DOTXSI_ERROR;
}

static void check_members(block_check *check, const dotxsi_member *members,
                          const dotxsi_scope *scope);

static void check_records(block_check *check, const dotxsi_member *records,
                          const dotxsi_scope *scope)
{
    dotxsi_column rows = dotxsi_column_of(records, scope->base);

    for (size_t i = 0; i < rows.count; i++)
        check_members(check, records->first,
                      &(dotxsi_scope){.block = check->block,
                                      .outer = scope,
                                      .base = (const char *)rows.data + i * records->row_size});
    for (const dotxsi_member *leaf = records->first; leaf && rows.count > 1; leaf = leaf->next)
        for (const dotxsi_constraint *rule = leaf->constraints; rule; rule = rule->next)
            if (rule->kind == DOTXSI_CONSTRAINT_DISTINCT && !leaf->dimension_count)
                dotxsi_check_distinct_texts(
                    &(dotxsi_subject){check->checker,
                                      check->block,
                                      leaf,
                                      scope,
                                      DOTXSI_STORE_TEXT,
                                      {(const char *)rows.data + leaf->offset, rows.count}},
                    rule, records->row_size);
}

static void check_members(block_check *check, const dotxsi_member *members,
                          const dotxsi_scope *scope)
{
    for (const dotxsi_member *member = members; member; member = member->next) {
        if (member->form == DOTXSI_FORM_LEAF) {
            if (member->constraints || member->governor)
                check_leaf(check, member, scope);
        } else if (member->form == DOTXSI_FORM_CHECK) {
            apply_check(check, member, scope);
        } else if (member->form == DOTXSI_FORM_RECORDS) {
            check_records(check, member, scope);
        } else if (member->form == DOTXSI_FORM_TABLE || dotxsi_branch_taken(member, scope->base)) {
            check_members(check, member->first, scope);
        }
    }
}

void dotxsi_check_values(dotxsi_checker *checker, dotxsi_block *block, bool counter_known)
{
    const dotxsi_template *template = &dotxsi_templates[block->template_id];
    block_check check = {checker, block, counter_known ? NULL : template->child_counter, false};
    dotxsi_arena mark = checker->reading->work;

    check_members(&check, template->members,
                  &(dotxsi_scope){.block = block, .base = block->members});
    dotxsi_arena_rewind(&checker->reading->work, &mark);
}

static void check_exclusive(dotxsi_checker *checker, dotxsi_block *block, const dotxsi_member *leaf,
                            const dotxsi_constraint *rule)
{
    dotxsi_reading *reading = checker->reading;
    const void *address = dotxsi_column_of(leaf, block->members).data;
    const char *text = leaf->storage == DOTXSI_STORE_INT64
                           ? dotxsi_phrase(reading, "%lld", (long long)*(const int64_t *)address)
                           : *(const char *const *)address;
    const dotxsi_block *earlier = dotxsi_name_map_add(&checker->set, rule, text, block);

    if (earlier)
        DOTXSI_REPORT(reading, rule->code, block, address,
                      "the %s on line %zu also has the '%s' %.80s", block->type,
                      dotxsi_line_at(reading, earlier->offset, NULL), leaf->name, text);
}

void dotxsi_check_exclusive_values(dotxsi_checker *checker, dotxsi_block *parent)
{
    dotxsi_name_map_reset(&checker->set, 0);
    DOTXSI_EACH_CHILD (child, parent) {
        const dotxsi_member *leaf =
            child->raw ? NULL : dotxsi_templates[child->template_id].members;
        for (; leaf; leaf = leaf->next)
            for (const dotxsi_constraint *rule = leaf->constraints; rule; rule = rule->next)
                if (rule->kind == DOTXSI_CONSTRAINT_EXCLUSIVE)
                    check_exclusive(checker, child, leaf, rule);
    }
}
