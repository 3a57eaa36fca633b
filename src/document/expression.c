#include "document/expression.h"

#include <math.h>

static const void *base_of(const dotxsi_expression *expression, const dotxsi_scope *scope)
{
    if (expression->op == DOTXSI_OP_PARENT)
        return dotxsi_fitted(scope->block->parent, expression->template_id);
    for (unsigned hops = expression->hops; hops; hops--)
        scope = scope->outer;
    return scope->base;
}

const void *dotxsi_member_address(const dotxsi_expression *expression, const dotxsi_scope *scope)
{
    const char *base = base_of(expression, scope);
    return base ? base + expression->member->offset : NULL;
}

const dotxsi_choice *dotxsi_stored_choice(const dotxsi_member *leaf, const void *address)
{
    if (leaf->storage == DOTXSI_STORE_INT64)
        return dotxsi_choice_of_number(leaf->enumeration, *(const int64_t *)address);
    int choice = ((const dotxsi_word *)address)->choice;
    return choice < 0 ? NULL : &leaf->enumeration->choices[choice];
}

size_t dotxsi_count_items(const char *names)
{
    size_t count = *names != '\0';

    while ((names = strchr(names, '|'))) {
        names++;
        count++;
    }
    return count;
}

/* NULL when it is not known. */
static const char *evaluate_text(const dotxsi_expression *expression, const dotxsi_scope *scope)
{
    const dotxsi_block *parent = scope->block->parent;

    switch (expression->op) {
    case DOTXSI_OP_TEXT:
        return expression->text;
    case DOTXSI_OP_INSTANCE_NAME:
        return scope->block->name;
    case DOTXSI_OP_OBJECT_NAME:
        return dotxsi_block_bare_name(scope->block);
    case DOTXSI_OP_PARENT_OBJECT_NAME:
        return dotxsi_template_of(parent) && *parent->name ? dotxsi_block_bare_name(parent) : NULL;
    default: {
        /* A word starts with its text. */
        const char *const *address = dotxsi_member_address(expression, scope);
        return address ? *address : NULL;
    }
    }
}

static double evaluate_match(const dotxsi_expression *expression, const dotxsi_scope *scope)
{
    const char *left = evaluate_text(expression->left, scope);
    const char *right = evaluate_text(expression->right, scope);

    if (!left || !right)
        return NAN;
    if (expression->right->op == DOTXSI_OP_TEXT)
        return dotxsi_pattern_matches(right, left, strlen(left));
    return strcmp(left, right) == 0;
}

static double evaluate_function(const dotxsi_expression *expression, const dotxsi_scope *scope)
{
    const dotxsi_member *member = expression->left->member;
    const void *address = dotxsi_member_address(expression->left, scope);

    if (!address)
        return NAN;
    if (expression->op == DOTXSI_OP_WIDTH) {
        const dotxsi_choice *choice = dotxsi_stored_choice(member, address);
        return choice ? (double)choice->width : (double)NAN;
    }
    if (expression->op == DOTXSI_OP_ITEMS) {
        const char *names = *(const char *const *)address;
        return names ? (double)dotxsi_count_items(names) : 0;
    }
    dotxsi_column column = dotxsi_column_of(member, base_of(expression->left, scope));
    int64_t sum = 0;
    for (size_t i = 0; i < column.count; i++)
        sum += ((const int32_t *)column.data)[i];
    return (double)sum;
}

/* What is not known leaves the result unknown, unless the other side of && or || settles it. */
static double evaluate_operator(const dotxsi_expression *expression, const dotxsi_scope *scope)
{
    double left = dotxsi_evaluate(expression->left, scope);

    if (expression->op == DOTXSI_OP_NOT)
        return isnan(left) ? left : left == 0;
    if (expression->op == DOTXSI_OP_AND || expression->op == DOTXSI_OP_OR) {
        bool settling = expression->op == DOTXSI_OP_OR;
        if (!isnan(left) && (left != 0) == settling)
            return settling;
        double right = dotxsi_evaluate(expression->right, scope);
        if (!isnan(right) && (right != 0) == settling)
            return settling;
        return isnan(left + right) ? (double)NAN : !settling;
    }
    double right = dotxsi_evaluate(expression->right, scope);
    if (isnan(left) || isnan(right))
        return NAN;
    switch (expression->op) {
    case DOTXSI_OP_ADD:
        return left + right;
    case DOTXSI_OP_SUBTRACT:
        return left - right;
    case DOTXSI_OP_MULTIPLY:
        return left * right;
    case DOTXSI_OP_DIVIDE:
        return floor(left / right);
    case DOTXSI_OP_EQUAL:
        return left == right;
    case DOTXSI_OP_LESS:
        return left < right;
    case DOTXSI_OP_MORE_THAN:
        return left > right;
    case DOTXSI_OP_AT_MOST:
        return left <= right;
    default:
        return left >= right;
    }
}

double dotxsi_evaluate(const dotxsi_expression *expression, const dotxsi_scope *scope)
{
    switch (expression->op) {
    case DOTXSI_OP_NUMBER:
        return expression->number;
    case DOTXSI_OP_MEMBER:
    case DOTXSI_OP_PARENT: {
        const void *address = dotxsi_member_address(expression, scope);
        if (!address)
            return NAN;
        return expression->member->storage == DOTXSI_STORE_INT64 ? (double)*(const int64_t *)address
                                                                 : *(const double *)address;
    }
    case DOTXSI_OP_HAS:
        return dotxsi_branch_taken(expression->member, base_of(expression, scope));
    case DOTXSI_OP_WIDTH:
    case DOTXSI_OP_ITEMS:
    case DOTXSI_OP_SUM:
        return evaluate_function(expression, scope);
    case DOTXSI_OP_SINCE:
        return dotxsi_version_of(scope->block) >= expression->number;
    case DOTXSI_OP_INSIDE:
        return scope->block->parent->template_id == expression->template_id;
    case DOTXSI_OP_MORE:
        return scope->peek(scope->context) != DOTXSI_NOTHING_NEXT;
    case DOTXSI_OP_STRING_NEXT:
        return scope->peek(scope->context) == DOTXSI_STRING_NEXT;
    case DOTXSI_OP_MATCH:
        return evaluate_match(expression, scope);
    default:
        return evaluate_operator(expression, scope);
    }
}
