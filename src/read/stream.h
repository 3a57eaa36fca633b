/* A block's values, one after another, with the numbers converted a batch at a time. */
#ifndef DOTXSI_READ_STREAM_H
#define DOTXSI_READ_STREAM_H

#include "read/scanner.h"

typedef struct dotxsi_stream {
    dotxsi_scanner *scanner;
    dotxsi_kernel *kernel;
    dotxsi_batch *batch;
    size_t next;   /* in the batch */
    size_t passed; /* the values before the batch */
    bool stopped;  /* `token` follows the batch, and is not a number */
    bool saw_non_finite;
    dotxsi_token token;
} dotxsi_stream;

/* Lets the kernel, which may be NULL, add what it can to a batch that is not full. */
void dotxsi_take_plain_numbers(dotxsi_scanner *scanner, dotxsi_kernel *kernel, dotxsi_batch *batch);

/* Starts at the scanner's cursor. Only one stream can use a batch at a time. */
void dotxsi_stream_start(dotxsi_stream *stream, dotxsi_scanner *scanner, dotxsi_kernel *kernel,
                         dotxsi_batch *batch);

size_t dotxsi_stream_refill(dotxsi_stream *stream);

/* How many numbers are ready in the batch. With 0, `token` is what comes next. */
static inline size_t dotxsi_numbers_ready(dotxsi_stream *stream)
{
    size_t ready = stream->batch->count - stream->next;
    return ready || stream->stopped ? ready : dotxsi_stream_refill(stream);
}

/* Moves past `token`, which is a value. */
static inline void dotxsi_stream_take_token(dotxsi_stream *stream)
{
    stream->stopped = false;
    stream->passed++;
}

/* How many values have been taken. */
static inline size_t dotxsi_stream_position(const dotxsi_stream *stream)
{
    return stream->passed + stream->next;
}

/* The most values that the rest of the input could hold. */
static inline size_t dotxsi_stream_room(const dotxsi_stream *stream)
{
    return stream->batch->count - stream->next + 2 +
           (size_t)(stream->scanner->limit - stream->scanner->cursor) / 2;
}

#endif
