#include "read/reader.h"

#include <math.h>

enum {
    FIRST_COUNTS_KEPT = 6,
    FIRST_ROWS_RESERVED = 128,
    LONGEST_SHARED_NAMES = 1024
};

bool dotxsi_reader_fail(dotxsi_reader *reader, dotxsi_outcome outcome, const dotxsi_member *member)
{
    dotxsi_settle_separator(reader);
    reader->fit->outcome = outcome;
    reader->fit->member = member;
    reader->fit->ordinal = dotxsi_stream_position(reader->stream);
    return false;
}

void dotxsi_reader_misfit(dotxsi_reader *reader, const dotxsi_member *leaf, unsigned expected,
                          unsigned found)
{
    if (!dotxsi_separator_suits(leaf, expected, found)) {
        reader->fit->styles &= ~(unsigned)DOTXSI_SEMICOLON_STYLE;
        reader->fit->first_misfit = dotxsi_stream_position(reader->stream);
    }
}

bool dotxsi_take_integer(dotxsi_reader *reader, const dotxsi_member *leaf, size_t index,
                         double most, int64_t *value)
{
    const dotxsi_batch *batch = reader->stream->batch;
    double real = batch->reals[index];
    bool is_count = leaf->type == DOTXSI_TYPE_COUNT;

    if (is_count ? real < 0 || real > INT32_MAX : !(fabs(real) <= most)) {
        reader->stream->next = index;
        return dotxsi_reader_fail(reader, is_count ? DOTXSI_BAD_COUNT : DOTXSI_WRONG_VALUE, leaf);
    }
    if (isnan(real) || (double)(*value = (int64_t)real) != real) {
        reader->stream->next = index;
        return dotxsi_reader_fail(reader, DOTXSI_WRONG_VALUE, leaf);
    }
    reader->fit->needs_audit |=
        batch->integers[index] == DOTXSI_NOT_INTEGER && leaf->type != DOTXSI_TYPE_WHOLE;
    return true;
}

static void note_count(dotxsi_reader *reader, const dotxsi_member *leaf, int64_t value)
{
    dotxsi_fit *fit = reader->fit;

    if (fit->count_total == DOTXSI_COUNTS_KEPT) {
        memmove(&fit->counts[FIRST_COUNTS_KEPT], &fit->counts[FIRST_COUNTS_KEPT + 1],
                (DOTXSI_COUNTS_KEPT - FIRST_COUNTS_KEPT - 1) * sizeof *fit->counts);
        fit->count_total--;
    }
    fit->counts[fit->count_total++] =
        (dotxsi_count_seen){leaf, dotxsi_stream_position(reader->stream), value};
}

/* `type` is the leaf itself, or what its tag says that it holds. */
static bool take_number(dotxsi_reader *reader, const dotxsi_member *leaf, const dotxsi_member *type,
                        dotxsi_value *value)
{
    dotxsi_stream *stream = reader->stream;
    size_t index = stream->next;
    int64_t integer;

    value->number = stream->batch->reals[index];
    value->separator = stream->batch->separators[index];
    value->kind = DOTXSI_VALUE_INTEGER;
    if (type->type == DOTXSI_TYPE_REAL ||
        (type->type == DOTXSI_TYPE_ANY && stream->batch->integers[index] == DOTXSI_NOT_INTEGER)) {
        value->kind = DOTXSI_VALUE_REAL;
    } else if (type->type <= DOTXSI_TYPE_WHOLE) {
        if (!dotxsi_take_integer(reader, type, index, 0x1p53, &integer))
            return false;
        if (type->type == DOTXSI_TYPE_COUNT)
            note_count(reader, leaf, integer);
        if (leaf->governs && !dotxsi_choice_of_number(leaf->enumeration, integer))
            return dotxsi_reader_fail(reader, DOTXSI_BAD_CHOICE, leaf);
    } else if (type->type != DOTXSI_TYPE_ANY) {
        return dotxsi_reader_fail(reader, DOTXSI_WRONG_VALUE, type);
    }
    stream->next++;
    return true;
}

/* Each strip of a list counts the list's names again, so they must be short. */
static void limit_shared_names(const dotxsi_reader *reader, const dotxsi_member *leaf,
                               size_t length)
{
    if (length > LONGEST_SHARED_NAMES && leaf->constraints &&
        leaf->constraints->kind == DOTXSI_CONSTRAINT_NAMES &&
        dotxsi_template_of(reader->block)->child_counter)
        dotxsi_refuse(reader->reading,
                      &(dotxsi_fault){.code = DOTXSI_CODE_LIMIT_EXCEEDED, .block = reader->block},
                      "'%s' has %zu bytes, and the limit is %d", leaf->name, length,
                      LONGEST_SHARED_NAMES);
}

static bool take_text(dotxsi_reader *reader, const dotxsi_member *leaf, const dotxsi_member *type,
                      dotxsi_value *value, int *choice)
{
    dotxsi_token *token = &reader->stream->token;
    bool suits = type->type == DOTXSI_TYPE_STRING      ? token->kind == DOTXSI_TOKEN_STRING
                 : type->type == DOTXSI_TYPE_REFERENCE ? token->kind == DOTXSI_TOKEN_REFERENCE
                 : leaf == &dotxsi_raw_layout
                     ? dotxsi_is_value(token)
                     : type->type == DOTXSI_TYPE_ANY && token->kind == DOTXSI_TOKEN_STRING;

    if (!suits)
        return dotxsi_reader_fail(reader, DOTXSI_WRONG_VALUE, type);
    size_t length = (size_t)(token->text_end - token->text);
    limit_shared_names(reader, leaf, length);
    const dotxsi_choice *known =
        leaf->enumeration ? dotxsi_choice_of_text(leaf->enumeration, token->text, length) : NULL;
    if (leaf->governs && !known)
        return dotxsi_reader_fail(reader, DOTXSI_BAD_CHOICE, leaf);
    reader->fit->inconsistent |= leaf->enumeration && !leaf->enumeration->open && !known;
    if (token->kind == DOTXSI_TOKEN_WORD) {
        token->text = token->start;
        token->text_end = token->end;
    }
    *choice = known ? known->number : -1;
    value->kind = token->kind == DOTXSI_TOKEN_STRING      ? DOTXSI_VALUE_STRING
                  : token->kind == DOTXSI_TOKEN_REFERENCE ? DOTXSI_VALUE_REFERENCE
                                                          : DOTXSI_VALUE_STRAY;
    value->separator = token->separator;
    value->text = known && !strchr(known->text, '#')
                      ? known->text
                      : dotxsi_token_text(reader->reading->fixed, token);
    dotxsi_stream_take_token(reader->stream);
    return true;
}

static bool read_value(dotxsi_reader *reader, const dotxsi_member *leaf, const dotxsi_scope *scope,
                       void *place, unsigned char separator)
{
    const dotxsi_member *type = dotxsi_held_type(leaf, scope);
    dotxsi_value value = {0};
    int choice = -1;

    if (!(dotxsi_numbers_ready(reader->stream) ? take_number(reader, leaf, type, &value)
                                               : take_text(reader, leaf, type, &value, &choice)))
        return false;
    dotxsi_note_separator(reader, leaf, separator, value.separator);
    switch (leaf->storage) {
    case DOTXSI_STORE_INT64:
        *(int64_t *)place = (int64_t)value.number;
        break;
    case DOTXSI_STORE_DOUBLE:
        *(double *)place = value.number;
        break;
    case DOTXSI_STORE_TEXT:
        *(const char **)place = value.text;
        break;
    case DOTXSI_STORE_WORD:
        *(dotxsi_word *)place = (dotxsi_word){value.text, choice};
        break;
    default:
        *(dotxsi_value *)place = value;
    }
    return true;
}

static dotxsi_lookahead peek_value(void *context)
{
    dotxsi_stream *stream = context;

    if (dotxsi_numbers_ready(stream))
        return DOTXSI_OTHER_NEXT;
    return stream->token.kind == DOTXSI_TOKEN_STRING ? DOTXSI_STRING_NEXT
           : dotxsi_is_value(&stream->token)         ? DOTXSI_OTHER_NEXT
                                                     : DOTXSI_NOTHING_NEXT;
}

bool dotxsi_measure_leaf(dotxsi_reader *reader, const dotxsi_member *leaf,
                         const dotxsi_scope *scope, size_t first, double *size)
{
    *size = 1;
    for (size_t i = first; i < leaf->dimension_count; i++) {
        double dimension = dotxsi_evaluate(leaf->dimensions[i], scope);
        if (!(dimension >= 0 && dimension <= UINT32_MAX) ||
            (double)(uint32_t)dimension != dimension)
            return dotxsi_reader_fail(reader,
                                      isnan(dimension) ? DOTXSI_UNDECIDED : DOTXSI_BAD_COUNT, leaf);
        *size *= dimension;
    }
    return true;
}

bool dotxsi_start_array(dotxsi_reader *reader, const dotxsi_member *array,
                        const dotxsi_scope *scope, double values)
{
    dotxsi_stream *stream = reader->stream;
    const dotxsi_member *leaf = array->form == DOTXSI_FORM_LEAF ? array : array->first;

    reader->fit->array = array;
    reader->fit->array_start = dotxsi_stream_position(stream);
    reader->fit->array_size = array == leaf ? values : 0;
    reader->fit->outer_size = dotxsi_evaluate(array->dimensions[0], scope);
    if (values <= (double)dotxsi_stream_room(stream))
        return true;
    while (dotxsi_numbers_ready(stream))
        stream->next = stream->batch->count;
    return dotxsi_reader_fail(reader, DOTXSI_WRONG_VALUE, leaf);
}

/* Room for one more of up to `wanted` items. It grows with the data, and not with the count. */
static void *next_item(dotxsi_reader *reader, dotxsi_column *items, size_t *capacity, size_t wanted,
                       size_t item_size)
{
    if (items->count == *capacity) {
        size_t doubled = *capacity ? *capacity * 2 : FIRST_ROWS_RESERVED;
        *capacity = wanted < doubled ? wanted : doubled;
        void *larger = dotxsi_arena_zeroed(reader->reading->fixed, *capacity, item_size);
        items->data = items->count ? memcpy(larger, items->data, items->count * item_size) : larger;
    }
    return (char *)items->data + items->count++ * item_size;
}

static size_t count_remaining_values(const dotxsi_stream *stream)
{
    size_t count = stream->batch->count - stream->next;
    dotxsi_scanner ahead = *stream->scanner;
    dotxsi_token token;

    if (stream->stopped && !dotxsi_is_value(&stream->token))
        return count;
    ahead.listener = NULL;
    for (count += stream->stopped; dotxsi_scan(&ahead, &token), dotxsi_is_value(&token);)
        count++;
    return count;
}

/* Strings, or values of any kind. */
static bool read_mixed_array(dotxsi_reader *reader, const dotxsi_member *leaf,
                             const dotxsi_scope *scope)
{
    dotxsi_punctuation punctuation = dotxsi_leaf_punctuation(leaf);
    size_t item_size = dotxsi_storage_size((dotxsi_storage)leaf->storage), capacity = 0;
    dotxsi_column items = {0};
    double size;

    if (leaf->dimensions[0]->op == DOTXSI_OP_REST) {
        capacity = count_remaining_values(reader->stream);
        items.data = dotxsi_arena_zeroed(reader->reading->fixed, capacity, item_size);
        size = (double)capacity;
    } else if (!dotxsi_measure_leaf(reader, leaf, scope, 0, &size)) {
        return false;
    } else {
        dotxsi_start_array(reader, leaf, scope, 0);
        reader->fit->array_size = size;
    }
    size_t count = size < UINT32_MAX ? (size_t)size : UINT32_MAX;
    for (size_t i = 1; i <= count; i++)
        if (!read_value(reader, leaf, scope, next_item(reader, &items, &capacity, count, item_size),
                        i == count ? punctuation.after : punctuation.between_values))
            return false;
    dotxsi_store_column(leaf, scope, items.data, items.count);
    return true;
}

static bool read_member_list(dotxsi_reader *reader, const dotxsi_member *members,
                             const dotxsi_scope *scope);

static bool read_records(dotxsi_reader *reader, const dotxsi_member *records,
                         const dotxsi_scope *scope)
{
    dotxsi_scope row = *scope;
    dotxsi_column rows = {0};
    size_t capacity = 0;
    double size;

    if (!dotxsi_measure_leaf(reader, records, scope, 0, &size))
        return false;
    row.outer = scope;
    for (size_t count = (size_t)size; rows.count < count;) {
        row.base = next_item(reader, &rows, &capacity, count, records->row_size);
        if (!read_member_list(reader, records->first, &row))
            return false;
        reader->expected = dotxsi_end_of_row(reader->expected, rows.count == count);
    }
    dotxsi_store_column(records, scope, rows.data, rows.count);
    return true;
}

static bool read_branch(dotxsi_reader *reader, const dotxsi_member *branch,
                        const dotxsi_scope *scope)
{
    double truth = dotxsi_evaluate(branch->condition, scope);

    /* A fragment has no parents, and takes the layout that asks nothing of one. */
    if (isnan(truth) && reader->block->parent->parent)
        return dotxsi_reader_fail(reader, DOTXSI_UNDECIDED, branch);
    if (isnan(truth) || truth == 0)
        return true;
    *((bool *)scope->base + branch->offset) = true;
    return read_member_list(reader, branch->first, scope);
}

static bool read_leaf(dotxsi_reader *reader, const dotxsi_member *leaf, const dotxsi_scope *scope)
{
    if (!leaf->dimension_count)
        return read_value(reader, leaf, scope, (char *)scope->base + leaf->offset,
                          dotxsi_leaf_punctuation(leaf).after);
    return leaf->type <= DOTXSI_TYPE_REAL ? dotxsi_read_number_array(reader, leaf, scope)
                                          : read_mixed_array(reader, leaf, scope);
}

static bool read_member_list(dotxsi_reader *reader, const dotxsi_member *members,
                             const dotxsi_scope *scope)
{
    for (const dotxsi_member *member = members; member; member = member->next) {
        bool read = true;

        reader->fit->array = NULL;
        if (member->form == DOTXSI_FORM_LEAF)
            read = read_leaf(reader, member, scope);
        else if (member->form == DOTXSI_FORM_TABLE)
            read = dotxsi_read_table(reader, member, scope);
        else if (member->form == DOTXSI_FORM_RECORDS)
            read = read_records(reader, member, scope);
        else if (member->form == DOTXSI_FORM_BRANCH)
            read = read_branch(reader, member, scope);
        else if (reader->trial && member->code == DOTXSI_CODE_INCONSISTENT_VALUES)
            reader->fit->inconsistent |= dotxsi_evaluate(member->condition, scope) == 0;
        if (!read)
            return false;
    }
    return true;
}

static void read_layout(dotxsi_reader *reader, const dotxsi_member *members, size_t size)
{
    dotxsi_fit *fit = reader->fit;
    dotxsi_block *block = reader->block;

    fit->outcome = DOTXSI_FITS;
    fit->styles = DOTXSI_COMMA_STYLE | DOTXSI_SEMICOLON_STYLE;
    fit->needs_audit = fit->negative = fit->inconsistent = false;
    fit->count_total = fit->first_misfit = 0;
    fit->array = fit->row_size.member = NULL;
    block->members = dotxsi_arena_zeroed(reader->reading->fixed, 1, size);
    dotxsi_scope scope = {block, block->members, NULL, peek_value, reader->stream};
    if (read_member_list(reader, members, &scope) && peek_value(reader->stream))
        dotxsi_reader_fail(reader, DOTXSI_SURPLUS, NULL);
    dotxsi_settle_separator(reader);
    fit->needs_audit |= reader->stream->saw_non_finite;
    block->negative = fit->negative;
    block->styles = fit->styles & 3U;
}

void dotxsi_read_members(dotxsi_reading *reading, dotxsi_stream *stream, dotxsi_block *block,
                         bool trial, dotxsi_fit *fit)
{
    const dotxsi_template *template = dotxsi_template_of(block);

    read_layout(&(dotxsi_reader){reading, stream, block, fit, trial, NULL, 0, 0}, template->members,
                template->size);
}

void dotxsi_forget_members(dotxsi_block *block)
{
    static const dotxsi_values nothing;

    block->raw = true;
    block->members = (void *)&nothing;
}

void dotxsi_read_raw(dotxsi_reading *reading, dotxsi_stream *stream, dotxsi_block *block)
{
    dotxsi_fit fit;

    block->raw = true;
    if (!reading->options.check_only) {
        read_layout(&(dotxsi_reader){reading, stream, block, &fit, false, NULL, 0, 0},
                    &dotxsi_raw_layout, sizeof(dotxsi_values));
        return;
    }
    /* No rule looks at raw values. */
    dotxsi_forget_members(block);
    while (peek_value(stream)) {
        if (dotxsi_numbers_ready(stream))
            stream->next = stream->batch->count;
        else
            dotxsi_stream_take_token(stream);
    }
}
