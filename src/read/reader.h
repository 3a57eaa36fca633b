/* What the two halves of the member reader share: members.c follows the layout, and arrays.c
 * moves numbers in bulk. */
#ifndef DOTXSI_READ_READER_H
#define DOTXSI_READ_READER_H

#include "document/expression.h"
#include "read/members.h"

typedef struct dotxsi_reader {
    dotxsi_reading *reading;
    dotxsi_stream *stream;
    dotxsi_block *block;
    dotxsi_fit *fit;
    bool trial;
    /* The separator after the latest value. What it should be is known only once it is clear
     * whether a row ends there, so it is compared when the next value is taken. */
    const dotxsi_member *latest;
    unsigned char expected, found;
} dotxsi_reader;

/* Always false. */
bool dotxsi_reader_fail(dotxsi_reader *reader, dotxsi_outcome outcome, const dotxsi_member *member);

void dotxsi_reader_misfit(dotxsi_reader *reader, const dotxsi_member *leaf, unsigned expected,
                          unsigned found);

static inline void dotxsi_settle_separator(dotxsi_reader *reader)
{
    if (reader->found != reader->expected && reader->fit->styles & DOTXSI_SEMICOLON_STYLE)
        dotxsi_reader_misfit(reader, reader->latest, reader->expected, reader->found);
    reader->expected = reader->found;
}

static inline void dotxsi_note_separator(dotxsi_reader *reader, const dotxsi_member *leaf,
                                         unsigned char expected, unsigned char found)
{
    dotxsi_settle_separator(reader);
    if (found != (leaf->type == DOTXSI_TYPE_REFERENCE ? 0 : DOTXSI_SEPARATOR_COMMA))
        reader->fit->styles &= ~(unsigned)DOTXSI_COMMA_STYLE;
    reader->latest = leaf;
    reader->expected = expected;
    reader->found = found;
}

/* The integer at `index` in the batch, if it is one that `leaf` can have, up to +-`most`. */
bool dotxsi_take_integer(dotxsi_reader *reader, const dotxsi_member *leaf, size_t index,
                         double most, int64_t *value);

/* The product of a leaf's dimensions from `first` on; false after a failure. */
bool dotxsi_measure_leaf(dotxsi_reader *reader, const dotxsi_member *leaf,
                         const dotxsi_scope *scope, size_t first, double *size);

/* Notes the start of an array of at least `values` values. False, after a failure at the end of
 * the values that are there, when the input cannot hold that many. */
bool dotxsi_start_array(dotxsi_reader *reader, const dotxsi_member *array,
                        const dotxsi_scope *scope, double values);

bool dotxsi_read_number_array(dotxsi_reader *reader, const dotxsi_member *leaf,
                              const dotxsi_scope *scope);
bool dotxsi_read_table(dotxsi_reader *reader, const dotxsi_member *table,
                       const dotxsi_scope *scope);

#endif
