/* Vector kernels, which convert a stretch of plainly spelled numbers at once.
 *
 * The rules in grammar/lexer.re define a number and its separators. A kernel takes only what it
 * is sure of and leaves the rest to them, so no result depends on which kernel ran. */
#ifndef DOTXSI_NUMBERS_KERNEL_H
#define DOTXSI_NUMBERS_KERNEL_H

#include <dotxsi/core.h>

/* The separators after a value: twice the number of semicolons, plus one for a final comma. */
enum {
    DOTXSI_SEPARATOR_NONE = 0,
    DOTXSI_SEPARATOR_COMMA = 1,
    DOTXSI_SEPARATOR_SEMICOLON = 2,
    DOTXSI_SEPARATOR_IRREGULAR = 8 /* over three semicolons, or anything after a comma */
};

/* Marks a number that has a point or an exponent, or lies outside +-INT32_MAX. */
#define DOTXSI_NOT_INTEGER INT32_MIN

enum {
    DOTXSI_LONGEST_KERNEL_TOKEN = 4096, /* bytes; a longer one is left to the lexer */
    DOTXSI_BATCH_SIZE = 1024,
    DOTXSI_BATCH_SLACK = 64 /* a kernel may overshoot, and scribble past `count` */
};

typedef struct dotxsi_batch {
    double reals[DOTXSI_BATCH_SIZE + DOTXSI_BATCH_SLACK];
    int32_t integers[DOTXSI_BATCH_SIZE + DOTXSI_BATCH_SLACK];
    unsigned char separators[DOTXSI_BATCH_SIZE + DOTXSI_BATCH_SLACK];
    size_t count;
} dotxsi_batch;

/* Appends numbers to a batch that has fewer than DOTXSI_BATCH_SIZE, and may stop anywhere.
 * `cursor` is at the first byte of a token, and [begin, limit) is all that may be read.
 * Returns a place after the last number taken and all of its separators (white space and
 * comments may stand between those), and not past the start of the next token; or `cursor`. */
typedef const char *dotxsi_kernel(const char *begin, const char *cursor, const char *limit,
                                  dotxsi_batch *batch);

/* Finds a kernel as dotxsi_options.kernel describes; the portable path is a NULL kernel.
 * False for a name that is unknown or that this processor cannot run. */
bool dotxsi_kernel_select(const char *name, dotxsi_kernel **kernel);

#endif
