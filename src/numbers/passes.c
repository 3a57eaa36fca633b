#include "numbers/vector.h"

#include "base/real_text.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    /* What follows a token that is handed back was searched in vain, so a call starts small. */
    FIRST_ROUND_TOKENS = 64
};

/* Whether the last token is whole, and all of its separators have been seen. */
static bool is_last_token_sure(const dotxsi_stretch *stretch)
{
    char next = stretch->text[stretch->size];

    if (!stretch->blocked || next == ',' || next == ';' || next == '/' || next == '#')
        return false;
    return next == '"' || next == '{' || next == '}' ||
           stretch->edges[stretch->edge_count - 1] < stretch->size;
}

static bool convert_one_token(const char *start, const char *end, double *real, int32_t *integer)
{
    const char *at = start + 1;

    if (end - start > DOTXSI_LONGEST_KERNEL_TOKEN)
        return false;
    *real = dotxsi_read_real(start, (size_t)(end - start));
    while (at < end && dotxsi_is_digit(*at))
        at++;
    *integer = at == end && *start != '.' && islessequal(fabs(*real), INT32_MAX)
                   ? (int32_t)*real
                   : DOTXSI_NOT_INTEGER;
    return isfinite(*real);
}

/* Returns how many tokens come before the first that only the lexer can judge. */
static size_t convert_leftovers(const dotxsi_stretch *stretch, size_t count, dotxsi_batch *batch)
{
    for (size_t token = 0, slot = batch->count; token < count; token++, slot++) {
        if (!(batch->separators[slot] & DOTXSI_UNCONVERTED))
            continue;
        batch->separators[slot] ^= DOTXSI_UNCONVERTED;
        if (!convert_one_token(stretch->text + stretch->edges[2 * token],
                               stretch->text + stretch->edges[2 * token + 1], &batch->reals[slot],
                               &batch->integers[slot]))
            return token;
    }
    return count;
}

/* Returns how many tokens it converted. Overwrites the edges of those after `count`. */
static size_t convert_tokens(dotxsi_stretch *stretch, size_t count, dotxsi_batch *batch,
                             dotxsi_second_pass *convert)
{
    const char *after = stretch->text + stretch->edges[1];

    /* A vector step takes too long for the lone number on a line such as `"gain","FLOAT",1.0,`. */
    if (count == 1 && after[0] == ',' && after[1] != ',' && after[1] != ';') {
        batch->separators[batch->count] = DOTXSI_SEPARATOR_COMMA | DOTXSI_UNCONVERTED;
        return convert_leftovers(stretch, count, batch);
    }
    /* Copies of the first token fill the last step. */
    for (size_t spare = 0; spare < DOTXSI_WIDEST_STEP; spare++)
        memcpy(&stretch->edges[2 * (count + spare)], stretch->edges, 2 * sizeof *stretch->edges);
    return convert(stretch, count, batch) ? count : convert_leftovers(stretch, count, batch);
}

/* Takes about `wanted` numbers, moves stretch->text past them, and says whether more may follow. */
static bool run_round(dotxsi_stretch *stretch, size_t wanted, dotxsi_batch *batch,
                      dotxsi_first_pass *find, dotxsi_second_pass *convert)
{
    find(stretch, wanted);
    if (!stretch->edge_count)
        return false;
    size_t found = (stretch->edge_count + 1) / 2;
    size_t sure = found - !is_last_token_sure(stretch);

    if (!sure)
        return false;
    size_t next = sure < found ? stretch->edges[2 * sure] : stretch->size;
    size_t taken = convert_tokens(stretch, sure, batch, convert);

    batch->count += taken;
    stretch->text += taken < sure ? stretch->edges[2 * taken] : next;
    return taken == sure && !stretch->blocked;
}

const char *dotxsi_run_passes(const char *begin, const char *cursor, const char *limit,
                              dotxsi_batch *batch, dotxsi_first_pass *find,
                              dotxsi_second_pass *convert)
{
    dotxsi_stretch stretch;

    /* The few numbers at either end of the input, where a load would overhang, are the lexer's. */
    if (cursor - begin < DOTXSI_WINDOW)
        return cursor;
    stretch.text = cursor;
    for (size_t wanted = FIRST_ROUND_TOKENS; batch->count < DOTXSI_BATCH_SIZE;
         wanted = DOTXSI_MOST_TOKENS) {
        size_t room = DOTXSI_BATCH_SIZE - batch->count, left = (size_t)(limit - stretch.text);

        if (left < DOTXSI_STRIDE + DOTXSI_WINDOW)
            break;
        left = left - DOTXSI_WINDOW < INT16_MAX ? left - DOTXSI_WINDOW : INT16_MAX;
        stretch.size = left - left % DOTXSI_STRIDE;
        if (!run_round(&stretch, wanted < room ? wanted : room, batch, find, convert))
            break;
    }
    return stretch.text;
}
