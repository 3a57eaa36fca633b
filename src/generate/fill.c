/* Walks a layout as the reader does, with values from the draft in place of a text. */
#include "generate/fill.h"

#include <math.h>

/* One answer for each place between two values, so that `else` agrees with its `if`. */
static dotxsi_lookahead peek_at_wishes(void *context)
{
    dotxsi_filling *filling = context;

    if (filling->peeked_at != filling->values + 1) {
        filling->next = filling->optional_left ? DOTXSI_STRING_NEXT : DOTXSI_NOTHING_NEXT;
        filling->optional_left -= filling->optional_left > 0;
    }
    filling->peeked_at = filling->values + 1;
    return filling->next;
}

static size_t wished_size(const dotxsi_filling *filling, const dotxsi_member *array,
                          const dotxsi_scope *scope, size_t first_dimension)
{
    double size = 1;

    for (size_t i = first_dimension; i < array->dimension_count; i++) {
        const dotxsi_given *rest = dotxsi_find_given(filling->draft, array->name);
        double dimension = array->dimensions[i]->op != DOTXSI_OP_REST
                               ? dotxsi_evaluate(array->dimensions[i], scope)
                           : rest ? (double)rest->count
                                  : 1 + (filling->draft->manner != DOTXSI_MANNER_MINIMAL);
        size *= dimension > 0 ? dimension : 0;
    }
    if (size > INT32_MAX || size > filling->file->effort)
        dotxsi_heap_fail(filling->file->heap, DOTXSI_TOO_LARGE);
    return (size_t)size;
}

static bool suits_type(const dotxsi_member *type, dotxsi_value value)
{
    if (type->type == DOTXSI_TYPE_ANY)
        return true;
    if (type->type > DOTXSI_TYPE_REAL)
        return value.kind > DOTXSI_VALUE_REAL;
    return value.kind <= DOTXSI_VALUE_REAL &&
           (type->type == DOTXSI_TYPE_REAL ||
            (value.number == floor(value.number) && fabs(value.number) <= INT32_MAX));
}

static void store_wished(const dotxsi_member *leaf, void *data, size_t index, dotxsi_value value)
{
    switch (leaf->storage) {
    case DOTXSI_STORE_INT64:
        ((int64_t *)data)[index] = (int64_t)value.number;
        break;
    case DOTXSI_STORE_INT32:
        ((int32_t *)data)[index] = (int32_t)value.number;
        break;
    case DOTXSI_STORE_TEXT:
        ((const char **)data)[index] = value.text;
        break;
    case DOTXSI_STORE_WORD: {
        const dotxsi_choice *choice =
            dotxsi_choice_of_text(leaf->enumeration, value.text, strlen(value.text));
        ((dotxsi_word *)data)[index] = (dotxsi_word){value.text, choice ? choice->number : -1};
        break;
    }
    case DOTXSI_STORE_VALUE:
        ((dotxsi_value *)data)[index] = value;
        break;
    default:
        ((double *)data)[index] = value.number;
    }
}

static dotxsi_value take_given(dotxsi_given *given)
{
    size_t at = given->taken;

    given->taken = at + 1 == given->count ? 0 : at + 1;
    return given->numbers ? dotxsi_number_value(given->numbers[at]) : given->values[at];
}

/* `row` is that of the enclosing records, and keeps invented values apart. */
static void fill_leaf(dotxsi_filling *filling, const dotxsi_member *leaf, const dotxsi_scope *scope,
                      size_t count, size_t row)
{
    dotxsi_given *given = dotxsi_find_given(filling->draft, leaf->name);
    const dotxsi_member *type = dotxsi_held_type(leaf, scope);
    void *data = (char *)scope->base + leaf->offset;

    if (leaf->is_column) {
        size_t size = dotxsi_storage_size(dotxsi_storage_in(&filling->draft->block, leaf));
        void *items = dotxsi_arena_zeroed(&filling->file->arena, count, size);
        dotxsi_store_column(leaf, scope, items, count);
        data = items;
    }
    for (size_t i = 0; i < count; i++) {
        dotxsi_value value = given ? take_given(given) : (dotxsi_value){0};
        if (!given || !suits_type(type, value))
            value = dotxsi_invent(filling, leaf, type, scope, row * count + i);
        if (type->type <= DOTXSI_TYPE_REAL)
            value.kind = type->type == DOTXSI_TYPE_REAL ? DOTXSI_VALUE_REAL : DOTXSI_VALUE_INTEGER;
        store_wished(leaf, data, i, value);
    }
    filling->values += count;
    filling->file->effort -= (double)count + 1;
}

static void fill_table(dotxsi_filling *filling, const dotxsi_member *table,
                       const dotxsi_scope *scope)
{
    size_t rows = wished_size(filling, table, scope, 0);

    for (const dotxsi_member *leaf = table->first; leaf; leaf = leaf->next) {
        const int32_t *sizes =
            leaf->governor ? dotxsi_column_of(leaf->governor, scope->base).data : NULL;
        double count = sizes ? 0 : (double)rows;
        for (size_t i = 0; sizes && i < rows; i++)
            count += sizes[i];
        count *= (double)wished_size(filling, leaf, scope, sizes != NULL);
        if (count > INT32_MAX || count > filling->file->effort)
            dotxsi_heap_fail(filling->file->heap, DOTXSI_TOO_LARGE);
        fill_leaf(filling, leaf, scope, (size_t)count, 0);
    }
}

static void note_check(dotxsi_filling *filling, const dotxsi_member *check,
                       const dotxsi_scope *scope)
{
    const dotxsi_expression *condition = check->condition;

    if (!(dotxsi_evaluate(condition, scope) == 0) || filling->failed == check ||
        (filling->failed && dotxsi_is_error(filling->failed->code)))
        return;
    filling->failed = check;
    filling->failures++;
    if (check != filling->draft->violation && !filling->unequal &&
        condition->op == DOTXSI_OP_EQUAL && condition->left->op == DOTXSI_OP_MEMBER) {
        filling->unequal = condition->left->member;
        filling->equal = dotxsi_evaluate(condition->right, scope);
    }
}

static void fill_members(dotxsi_filling *filling, const dotxsi_member *members,
                         const dotxsi_scope *scope, size_t row);

static void fill_records(dotxsi_filling *filling, const dotxsi_member *records,
                         const dotxsi_scope *scope)
{
    size_t count = wished_size(filling, records, scope, 0);
    char *rows = dotxsi_arena_zeroed(&filling->file->arena, count, records->row_size);
    dotxsi_scope inner = *scope;

    inner.outer = scope;
    dotxsi_store_column(records, scope, rows, count);
    for (size_t row = 0; row < count; row++) {
        inner.base = rows + row * records->row_size;
        fill_members(filling, records->first, &inner, row);
    }
}

static void fill_members(dotxsi_filling *filling, const dotxsi_member *members,
                         const dotxsi_scope *scope, size_t row)
{
    for (const dotxsi_member *member = members; member; member = member->next) {
        if (member->form == DOTXSI_FORM_LEAF) {
            fill_leaf(filling, member, scope, wished_size(filling, member, scope, 0), row);
        } else if (member->form == DOTXSI_FORM_TABLE) {
            fill_table(filling, member, scope);
        } else if (member->form == DOTXSI_FORM_RECORDS) {
            fill_records(filling, member, scope);
        } else if (member->form == DOTXSI_FORM_CHECK) {
            note_check(filling, member, scope);
        } else if (dotxsi_applies(member->condition, scope)) {
            *((bool *)scope->base + member->offset) = true;
            fill_members(filling, member->first, scope, row);
        }
    }
}

dotxsi_filling dotxsi_fill(dotxsi_drafting *file, dotxsi_draft *draft)
{
    dotxsi_block *block = &draft->block;
    const dotxsi_template *template = block->raw ? NULL : dotxsi_template_of(block);
    dotxsi_filling filling = {
        .file = file, .draft = draft, .random = {draft->seed}, .optional_left = draft->optional};

    for (dotxsi_given *given = draft->givens; given; given = given->next)
        given->taken = 0;
    draft->filled = true;
    block->members =
        dotxsi_arena_zeroed(&file->arena, 1, template ? template->size : sizeof(dotxsi_values));
    if (template || draft->givens)
        fill_members(&filling, template ? template->members : &dotxsi_raw_layout,
                     &(dotxsi_scope){block, block->members, NULL, peek_at_wishes, &filling}, 0);
    return filling;
}
