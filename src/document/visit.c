/* Walks a block's stored members in file order. */
#include "document/expression.h"

typedef struct member_walk {
    const dotxsi_visitor *visitor;
    const dotxsi_block *block;
} member_walk;

/* The member that holds a row's last value, and the rows that end with it, innermost first. */
typedef struct row_ending {
    const dotxsi_member *member;
    bool last_row;
    const struct row_ending *outer;
} row_ending;

dotxsi_value dotxsi_stored_value(const dotxsi_member *leaf, dotxsi_storage storage,
                                 const void *data, size_t index)
{
    dotxsi_value value = {.kind = DOTXSI_VALUE_INTEGER};

    switch (storage) {
    case DOTXSI_STORE_INT64:
        value.number = (double)((const int64_t *)data)[index];
        return value;
    case DOTXSI_STORE_INT32:
        value.number = ((const int32_t *)data)[index];
        return value;
    case DOTXSI_STORE_FLOAT:
        return (dotxsi_value){.kind = DOTXSI_VALUE_REAL, .number = ((const float *)data)[index]};
    case DOTXSI_STORE_TEXT:
    case DOTXSI_STORE_WORD:
        value.kind =
            leaf->type == DOTXSI_TYPE_REFERENCE ? DOTXSI_VALUE_REFERENCE : DOTXSI_VALUE_STRING;
        value.text = ((const char *const *)data)[index];
        return value;
    case DOTXSI_STORE_VALUE:
        return ((const dotxsi_value *)data)[index];
    default:
        return (dotxsi_value){.kind = DOTXSI_VALUE_REAL, .number = ((const double *)data)[index]};
    }
}

dotxsi_value dotxsi_run_value(const dotxsi_run *run, size_t index)
{
    return dotxsi_stored_value(run->member, (dotxsi_storage)run->storage, run->data, index);
}

const char *dotxsi_run_separator(const dotxsi_run *run, size_t index)
{
    return dotxsi_separator_text(index + 1 == run->count ? run->after : run->between);
}

static void open_nesting(const member_walk *walk, const char *name, dotxsi_nesting nesting)
{
    if (walk->visitor->open)
        walk->visitor->open(walk->visitor->context, name, nesting);
}

static void close_nesting(const member_walk *walk, dotxsi_nesting nesting)
{
    if (walk->visitor->close)
        walk->visitor->close(walk->visitor->context, nesting);
}

/* A leaf that is ready to be visited. `run.data` moves through its values. */
typedef struct leaf_cursor {
    dotxsi_run run;
    size_t sizes[DOTXSI_MAX_DIMENSIONS];
    size_t value_size;
    dotxsi_punctuation punctuation;
} leaf_cursor;

/* The size of a dimension that a column gives is set for each row. */
static leaf_cursor start_leaf(const member_walk *walk, const dotxsi_member *leaf,
                              const dotxsi_scope *scope)
{
    dotxsi_column column = dotxsi_column_of(leaf, scope->base);
    dotxsi_storage storage = dotxsi_storage_in(walk->block, leaf);
    leaf_cursor cursor = {
        .run = {.is_array = leaf->dimension_count,
                .member = leaf,
                .data = column.data,
                .storage = (unsigned char)storage},
        .value_size = dotxsi_storage_size(storage),
        .punctuation = dotxsi_leaf_punctuation(leaf),
    };

    cursor.run.between = cursor.punctuation.between_values;
    for (size_t i = leaf->governor != NULL; i < leaf->dimension_count && column.count; i++)
        cursor.sizes[i] = leaf->dimensions[i]->op == DOTXSI_OP_REST
                              ? column.count
                              : (size_t)dotxsi_evaluate(leaf->dimensions[i], scope);
    return cursor;
}

static bool has_values(const leaf_cursor *cursor)
{
    for (size_t i = 0; i < cursor->run.member->dimension_count; i++)
        if (cursor->sizes[i] == 0)
            return false;
    return true;
}

static void visit_run(const member_walk *walk, leaf_cursor *cursor, const char *name, size_t count,
                      unsigned char after)
{
    cursor->run.name = name;
    cursor->run.count = count;
    cursor->run.after = after;
    walk->visitor->run(walk->visitor->context, &cursor->run);
    if (count)
        cursor->run.data = (const char *)cursor->run.data + count * cursor->value_size;
}

static void visit_dimension(const member_walk *walk, leaf_cursor *cursor, size_t dimension,
                            unsigned char after)
{
    const char *name = dimension ? NULL : cursor->run.member->name;
    size_t size = cursor->sizes[dimension];

    if (dimension + 1 == cursor->run.member->dimension_count ||
        dimension + 1 == DOTXSI_MAX_DIMENSIONS) {
        visit_run(walk, cursor, name, size, after);
        return;
    }
    open_nesting(walk, name, DOTXSI_ARRAY);
    for (size_t i = 1; i <= size; i++)
        visit_dimension(walk, cursor, dimension + 1,
                        i == size ? after : cursor->punctuation.between_rows);
    close_nesting(walk, DOTXSI_ARRAY);
}

static void visit_leaf(const member_walk *walk, leaf_cursor *cursor, const row_ending *ending)
{
    const dotxsi_member *leaf = cursor->run.member;
    unsigned char after = cursor->punctuation.after;

    if (ending && ending->member == leaf)
        for (; ending; ending = ending->outer)
            after = dotxsi_end_of_row(after, ending->last_row);
    if (leaf->dimension_count && has_values(cursor))
        visit_dimension(walk, cursor, 0, after);
    else
        visit_run(walk, cursor, leaf->name, !leaf->dimension_count, after);
}

static void visit_table(const member_walk *walk, const dotxsi_member *table,
                        const dotxsi_scope *scope, size_t rows, const row_ending *outer)
{
    leaf_cursor cursors[DOTXSI_MAX_COLUMNS];
    const int32_t *governors[DOTXSI_MAX_COLUMNS];
    size_t columns = 0;

    for (const dotxsi_member *leaf = table->first; leaf; leaf = leaf->next, columns++) {
        cursors[columns] = start_leaf(walk, leaf, scope);
        governors[columns] =
            leaf->governor ? dotxsi_column_of(leaf->governor, scope->base).data : NULL;
    }
    for (size_t row = 0; row < rows; row++) {
        row_ending ending = {NULL, row + 1 == rows, row + 1 == rows ? outer : NULL};
        for (size_t i = 0; i < columns; i++) {
            if (governors[i])
                cursors[i].sizes[0] = (size_t)governors[i][row];
            if (has_values(&cursors[i]))
                ending.member = cursors[i].run.member;
        }
        open_nesting(walk, NULL, DOTXSI_RECORD);
        for (size_t i = 0; i < columns; i++)
            visit_leaf(walk, &cursors[i], &ending);
        close_nesting(walk, DOTXSI_RECORD);
    }
}

static const dotxsi_member *last_with_values(const dotxsi_member *members, const void *base)
{
    const dotxsi_member *last = NULL;

    for (const dotxsi_member *member = members; member; member = member->next) {
        if (member->form == DOTXSI_FORM_BRANCH) {
            const dotxsi_member *inner =
                dotxsi_branch_taken(member, base) ? last_with_values(member->first, base) : NULL;
            last = inner ? inner : last;
        } else if (member->form != DOTXSI_FORM_CHECK &&
                   dotxsi_column_of(member->form == DOTXSI_FORM_TABLE ? member->first : member,
                                    base)
                       .count) {
            last = member;
        }
    }
    return last;
}

static void visit_members(const member_walk *walk, const dotxsi_member *members,
                          const dotxsi_scope *scope, const row_ending *ending);

static void visit_records(const member_walk *walk, const dotxsi_member *records,
                          const dotxsi_scope *scope, const row_ending *outer)
{
    dotxsi_column rows = dotxsi_column_of(records, scope->base);

    for (size_t row = 0; row < rows.count; row++) {
        const char *base = (const char *)rows.data + row * records->row_size;
        bool last = row + 1 == rows.count;
        open_nesting(walk, NULL, DOTXSI_RECORD);
        visit_members(
            walk, records->first,
            &(dotxsi_scope){.block = walk->block, .base = base, .outer = scope},
            &(row_ending){last_with_values(records->first, base), last, last ? outer : NULL});
        close_nesting(walk, DOTXSI_RECORD);
    }
}

static void visit_members(const member_walk *walk, const dotxsi_member *members,
                          const dotxsi_scope *scope, const row_ending *ending)
{
    for (const dotxsi_member *member = members; member; member = member->next) {
        const row_ending *outer = ending && ending->member == member ? ending : NULL;

        if (member->form == DOTXSI_FORM_LEAF) {
            leaf_cursor cursor = start_leaf(walk, member, scope);
            visit_leaf(walk, &cursor, ending);
        } else if (member->form == DOTXSI_FORM_BRANCH) {
            if (dotxsi_branch_taken(member, scope->base))
                visit_members(walk, member->first, scope, ending);
        } else if (member->form != DOTXSI_FORM_CHECK) {
            open_nesting(walk, member->name, DOTXSI_ARRAY);
            if (member->form == DOTXSI_FORM_TABLE)
                visit_table(walk, member, scope,
                            (size_t)dotxsi_evaluate(member->dimensions[0], scope), outer);
            else
                visit_records(walk, member, scope, outer);
            close_nesting(walk, DOTXSI_ARRAY);
        }
    }
}

void dotxsi_block_visit(const dotxsi_block *block, const dotxsi_visitor *visitor)
{
    visit_members(&(member_walk){visitor, block}, dotxsi_layout_of(block),
                  &(dotxsi_scope){.block = block, .base = block->members}, NULL);
}

static const dotxsi_member *find_leaf(const dotxsi_member *members, const void *base,
                                      const char *name)
{
    for (const dotxsi_member *member = members; member; member = member->next) {
        const dotxsi_member *inner =
            member->form == DOTXSI_FORM_BRANCH && dotxsi_branch_taken(member, base)
                ? find_leaf(member->first, base, name)
                : NULL;
        if (inner || (member->form == DOTXSI_FORM_LEAF && strcmp(member->name, name) == 0))
            return inner ? inner : member;
    }
    return NULL;
}

bool dotxsi_block_value(const dotxsi_block *block, const char *name, dotxsi_value *value)
{
    const dotxsi_member *leaf = find_leaf(dotxsi_layout_of(block), block->members, name);
    dotxsi_column column = leaf ? dotxsi_column_of(leaf, block->members) : (dotxsi_column){0};

    if (column.count)
        *value = dotxsi_stored_value(leaf, dotxsi_storage_in(block, leaf), column.data, 0);
    return column.count;
}
