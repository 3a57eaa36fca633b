#include "read/stream.h"

#include "base/text.h"

#include <math.h>

void dotxsi_take_plain_numbers(dotxsi_scanner *scanner, dotxsi_kernel *kernel, dotxsi_batch *batch)
{
    const char *cursor = scanner->cursor;

    if (!kernel)
        return;
    while (cursor < scanner->limit && dotxsi_is_space(*cursor))
        cursor++;
    if (cursor < scanner->limit && (dotxsi_is_digit(*cursor) || *cursor == '-')) {
        size_t before = batch->count;
        cursor = kernel(scanner->begin, cursor, scanner->limit, batch);
        scanner->values += batch->count - before;
    }
    scanner->cursor = cursor;
}

void dotxsi_stream_start(dotxsi_stream *stream, dotxsi_scanner *scanner, dotxsi_kernel *kernel,
                         dotxsi_batch *batch)
{
    stream->scanner = scanner;
    stream->kernel = kernel;
    stream->batch = batch;
    stream->next = stream->passed = batch->count = 0;
    stream->stopped = stream->saw_non_finite = false;
}

size_t dotxsi_stream_refill(dotxsi_stream *stream)
{
    dotxsi_batch *batch = stream->batch;
    const dotxsi_token *token = &stream->token;

    stream->passed += stream->next;
    stream->next = batch->count = 0;
    while (batch->count < DOTXSI_BATCH_SIZE) {
        dotxsi_take_plain_numbers(stream->scanner, stream->kernel, batch);
        if (batch->count >= DOTXSI_BATCH_SIZE)
            break;
        dotxsi_scan(stream->scanner, &stream->token);
        if (token->kind != DOTXSI_TOKEN_NUMBER) {
            stream->stopped = true;
            break;
        }
        bool integer = token->spelled_integer && fabs(token->number) <= INT32_MAX;
        stream->saw_non_finite |= isnan(token->number) != 0;
        batch->reals[batch->count] = token->number;
        batch->integers[batch->count] = integer ? (int32_t)token->number : DOTXSI_NOT_INTEGER;
        batch->separators[batch->count++] = token->separator;
    }
    return batch->count;
}
