/* Arrays and tables of numbers, which are nearly all of a large file.
 *
 * One row is read with every check. The rows after it in the batch that have the same sizes and
 * the same separators need no more than to be copied. */
#include "read/reader.h"

enum {
    OWN_BLOCK_BYTES = 64 << 10, /* a larger array does not share a chunk of the arena */
    USUAL_ROW_SIZE = 4,
    MOST_GUESSED_IN_A_ROW = 16
};

/* One member of the rows being read. */
typedef struct column_writer {
    const dotxsi_member *leaf;
    dotxsi_storage storage;
    dotxsi_punctuation punctuation;
    size_t value_size;
    char *data;
    size_t count, capacity;
    size_t unit;  /* values in a row, or for each step of a size that the row itself gives */
    size_t tuple; /* values in the innermost dimension, if that is a tuple */
    const struct column_writer *governor;
    size_t width; /* values in the latest row */
} column_writer;

static void reserve_values(dotxsi_reader *reader, column_writer *column, size_t capacity)
{
    dotxsi_arena *bulk = &reader->reading->bulk;
    char *data;

    if (capacity < OWN_BLOCK_BYTES / column->value_size) {
        data = dotxsi_arena_take(bulk, capacity * column->value_size);
    } else {
        data = dotxsi_heap_resize(bulk->heap, NULL, capacity, column->value_size);
        dotxsi_arena_adopt(bulk, data);
    }
    column->data =
        column->count ? memcpy(data, column->data, column->count * column->value_size) : data;
    column->capacity = capacity;
}

static inline void make_room(dotxsi_reader *reader, column_writer *column, size_t more)
{
    size_t needed = column->count + more;

    if (needed > column->capacity)
        reserve_values(reader, column,
                       needed > column->capacity * 2 ? needed : column->capacity * 2);
}

/* These copy `rows` runs of `width` values, each `stride` after the last in the batch. */
#define COPY_RUNS(type, source, also)                                                              \
    do {                                                                                           \
        type *out = (type *)column->data + column->count; /* NOLINT(bugprone-macro-parentheses) */ \
        for (size_t row = 0; row < rows; row++) {                                                  \
            for (size_t i = 0; i < width; i++) {                                                   \
                out[row * width + i] = (type)(source)[row * stride + i];                           \
                also;                                                                              \
            }                                                                                      \
        }                                                                                          \
    } while (0)

/* Returns the integers or-ed together, which is negative if any of them needs a closer look. */
static inline int32_t copy_runs(const column_writer *column, const dotxsi_batch *batch,
                                size_t first, size_t rows, size_t width, size_t stride)
{
    const double *reals = batch->reals + first;
    const int32_t *integers = batch->integers + first;
    int32_t all = 0;

    if (column->storage == DOTXSI_STORE_INT32)
        COPY_RUNS(int32_t, integers, all |= integers[row * stride + i]);
    else if (column->storage == DOTXSI_STORE_FLOAT)
        COPY_RUNS(float, reals, (void)0);
    else
        COPY_RUNS(double, reals, (void)0);
    return all;
}

static bool copy_doubtful_integers(dotxsi_reader *reader, const column_writer *column, size_t first,
                                   size_t rows, size_t width, size_t stride)
{
    int32_t *out = (int32_t *)column->data + column->count;
    int64_t value;

    for (size_t row = 0; row < rows; row++) {
        for (size_t i = 0; i < width; i++) {
            if (!dotxsi_take_integer(reader, column->leaf, first + row * stride + i, INT32_MAX,
                                     &value))
                return false;
            reader->fit->negative |= value < 0;
            *out++ = (int32_t)value;
        }
    }
    return true;
}

static bool copy_values(dotxsi_reader *reader, column_writer *column, size_t first, size_t rows,
                        size_t width, size_t stride)
{
    const dotxsi_batch *batch = reader->stream->batch;
    int32_t all;

    make_room(reader, column, rows * width);
    /* The usual widths as constants, so that the compiler unrolls them. */
    if (width == stride)
        all = copy_runs(column, batch, first, 1, rows * width, 0);
    else if (width == 1)
        all = copy_runs(column, batch, first, rows, 1, stride);
    else if (width == 3)
        all = copy_runs(column, batch, first, rows, 3, stride);
    else if (width == 4)
        all = copy_runs(column, batch, first, rows, 4, stride);
    else
        all = copy_runs(column, batch, first, rows, width, stride);
    if (all < 0 && !copy_doubtful_integers(reader, column, first, rows, width, stride))
        return false;
    column->count += rows * width;
    return true;
}

static void check_separators(dotxsi_reader *reader, const column_writer *column, size_t count)
{
    dotxsi_stream *stream = reader->stream;
    const unsigned char *found = stream->batch->separators + stream->next;
    unsigned char expected = column->punctuation.between_values;
    unsigned char not_commas = 0, unexpected = 0;
    size_t first = stream->next;

    for (size_t i = 0; i < count; i++) {
        not_commas |= found[i] ^ DOTXSI_SEPARATOR_COMMA;
        unexpected |= found[i] ^ expected;
    }
    if (not_commas)
        reader->fit->styles &= ~(unsigned)DOTXSI_COMMA_STYLE;
    for (size_t i = 0; unexpected && i < count && reader->fit->styles & DOTXSI_SEMICOLON_STYLE;
         i++) {
        stream->next = first + i + 1;
        dotxsi_reader_misfit(reader, column->leaf, expected, found[i]);
    }
    stream->next = first;
}

/* Reads `count` values, at least one, that have one kind of separator between them. */
static bool read_span(dotxsi_reader *reader, column_writer *column, size_t count,
                      unsigned char after)
{
    dotxsi_stream *stream = reader->stream;

    dotxsi_settle_separator(reader);
    while (count) {
        size_t ready = dotxsi_numbers_ready(stream);
        size_t taken = ready < count ? ready : count;
        if (!taken)
            return dotxsi_reader_fail(reader, DOTXSI_WRONG_VALUE, column->leaf);
        count -= taken;
        check_separators(reader, column, count ? taken : taken - 1);
        if (!copy_values(reader, column, stream->next, 1, taken, taken))
            return false;
        stream->next += taken;
    }
    dotxsi_note_separator(reader, column->leaf, after, stream->batch->separators[stream->next - 1]);
    return true;
}

static bool read_cell(dotxsi_reader *reader, column_writer *column)
{
    size_t left = column->width;

    for (; column->tuple && left > column->tuple; left -= column->tuple)
        if (!read_span(reader, column, column->tuple, column->punctuation.between_rows))
            return false;
    return !left || read_span(reader, column, left, column->punctuation.after);
}

static int32_t latest_integer(const column_writer *column)
{
    return ((const int32_t *)column->data)[column->count - 1];
}

/* Also gives the places within the row of the sizes that shape it. */
static bool read_row(dotxsi_reader *reader, column_writer *columns, size_t column_count,
                     uint64_t *size_places)
{
    size_t place = 0;

    *size_places = 0;
    for (column_writer *column = columns; column < columns + column_count; column++) {
        if (column->governor) {
            uint64_t width = (uint64_t)latest_integer(column->governor) * column->unit;
            column->width = width < UINT32_MAX ? (size_t)width : UINT32_MAX;
        }
        if (!read_cell(reader, column))
            return false;
        if (column->leaf->type == DOTXSI_TYPE_COUNT && !column->leaf->dimension_count) {
            *size_places |= (uint64_t)1 << (place < 63 ? place : 63);
            if (reader->fit->styles & DOTXSI_SEMICOLON_STYLE || !reader->fit->row_size.member)
                reader->fit->row_size =
                    (dotxsi_count_seen){column->leaf, dotxsi_stream_position(reader->stream) - 1,
                                        latest_integer(column)};
        }
        place += column->width;
    }
    return true;
}

static inline uint64_t eight_separators(const dotxsi_batch *batch, size_t index)
{
    uint64_t word;

    memcpy(&word, batch->separators + index, sizeof word);
    return word;
}

/* How many rows after the one of `length` values at `first` are like it, up to `most`. */
static size_t count_like_rows(const dotxsi_batch *batch, size_t first, size_t length,
                              uint64_t size_places, size_t most)
{
    static const unsigned char ones[16] = {255, 255, 255, 255, 255, 255, 255, 255};
    size_t end = batch->count < DOTXSI_BATCH_SIZE ? batch->count : DOTXSI_BATCH_SIZE;
    size_t whole_words = (length - 1) / 8 * 8, size_place = 0, rows = 0;
    uint64_t mask;

    /* Rows with several sizes, or with one far in, are too rare to hurry. */
    if (size_places & (size_places - 1) || size_places >> 63)
        return 0;
    while (size_places >> size_place > 1)
        size_place++;
    memcpy(&mask, ones + 8 - (length - whole_words), sizeof mask);
    uint64_t tail = eight_separators(batch, first + whole_words);
    for (size_t row = first + length; rows < most && row + length <= end; row += length, rows++) {
        uint64_t difference = (eight_separators(batch, row + whole_words) ^ tail) & mask;
        for (size_t i = 0; i < whole_words; i += 8)
            difference |= eight_separators(batch, row + i) ^ eight_separators(batch, first + i);
        if (difference ||
            (size_places && batch->reals[row + size_place] != batch->reals[first + size_place]))
            break;
    }
    return rows;
}

static bool read_rows(dotxsi_reader *reader, column_writer *columns, size_t column_count,
                      size_t rows)
{
    dotxsi_stream *stream = reader->stream;
    uint64_t size_places;

    while (rows) {
        size_t start = dotxsi_stream_position(stream);
        if (!read_row(reader, columns, column_count, &size_places))
            return false;
        reader->expected = dotxsi_end_of_row(reader->expected, --rows == 0);
        size_t length = dotxsi_stream_position(stream) - start;
        /* The last row ends differently, so it is never a copy. */
        if (rows < 2 || length > stream->next || stream->next > DOTXSI_BATCH_SIZE)
            continue;
        size_t like =
            count_like_rows(stream->batch, stream->next - length, length, size_places, rows - 1);
        if (!like)
            continue;
        dotxsi_settle_separator(reader);
        size_t first = stream->next;
        for (size_t i = 0; i < column_count; first += columns[i++].width)
            if (columns[i].width &&
                !copy_values(reader, &columns[i], first, like, columns[i].width, length))
                return false;
        stream->next += like * length;
        rows -= like;
    }
    return true;
}

static column_writer start_column(const dotxsi_reader *reader, const dotxsi_member *leaf,
                                  const dotxsi_scope *scope, size_t unit)
{
    dotxsi_storage storage = dotxsi_storage_in(reader->block, leaf);

    return (column_writer){
        .leaf = leaf,
        .storage = storage,
        .punctuation = dotxsi_leaf_punctuation(leaf),
        .value_size = dotxsi_storage_size(storage),
        .unit = unit,
        .width = unit,
        .tuple = leaf->tuple
                     ? (size_t)dotxsi_evaluate(leaf->dimensions[leaf->dimension_count - 1], scope)
                     : 0,
    };
}

bool dotxsi_read_number_array(dotxsi_reader *reader, const dotxsi_member *leaf,
                              const dotxsi_scope *scope)
{
    double size;

    if (!dotxsi_measure_leaf(reader, leaf, scope, 0, &size) ||
        !dotxsi_start_array(reader, leaf, scope, size))
        return false;
    size_t count = (size_t)size;
    column_writer column = start_column(reader, leaf, scope, count);
    if (leaf->is_column) {
        reserve_values(reader, &column, count);
        dotxsi_store_column(leaf, scope, column.data, count);
    } else {
        column.data = (char *)scope->base + leaf->offset;
        column.capacity = count;
    }
    if (!column.tuple || count <= column.tuple)
        return read_cell(reader, &column);
    /* Tuples are rows of one member, whose last `;` is that of the tuple's own last value. */
    column.width = column.tuple;
    column.punctuation.after = column.punctuation.between_values;
    return read_rows(reader, &column, 1, count / column.tuple);
}

bool dotxsi_read_table(dotxsi_reader *reader, const dotxsi_member *table, const dotxsi_scope *scope)
{
    column_writer columns[DOTXSI_MAX_COLUMNS];
    size_t column_count = 0;
    double rows, unit, least = 0;

    if (!dotxsi_measure_leaf(reader, table, scope, 0, &rows))
        return false;
    for (const dotxsi_member *leaf = table->first; leaf; leaf = leaf->next, column_count++) {
        if (!dotxsi_measure_leaf(reader, leaf, scope, leaf->governor != NULL, &unit))
            return false;
        columns[column_count] =
            start_column(reader, leaf, scope, unit < UINT32_MAX ? (size_t)unit : UINT32_MAX);
        for (size_t i = 0; i < column_count; i++)
            if (columns[i].leaf == leaf->governor)
                columns[column_count].governor = &columns[i];
        least += leaf->governor ? 0 : unit * rows;
    }
    if (!dotxsi_start_array(reader, table, scope, least))
        return false;
    for (column_writer *column = columns; column < columns + column_count; column++) {
        double guess = (double)column->unit * USUAL_ROW_SIZE;
        double room = (double)dotxsi_stream_room(reader->stream);
        double wanted = rows * (!column->governor               ? (double)column->unit
                                : guess < MOST_GUESSED_IN_A_ROW ? guess
                                                                : MOST_GUESSED_IN_A_ROW);
        reserve_values(reader, column, (size_t)(wanted < room ? wanted : room));
    }
    if (!read_rows(reader, columns, column_count, (size_t)rows))
        return false;
    for (size_t i = 0; i < column_count; i++)
        dotxsi_store_column(columns[i].leaf, scope, columns[i].data, columns[i].count);
    return true;
}
