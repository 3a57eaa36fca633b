/* Each vector kernel against the re2c rules, and those against strtod. */
#include "harness.h"

#include "read/scanner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const kernel_names[] = {"avx2", "avx512"};

static bool same_bits(double left, double right)
{
    return left == right && !signbit(left) == !signbit(right);
}

static void compare_with_strtod(const dotxsi_token *token)
{
    size_t length = (size_t)(token->end - token->start);
    char *text = calloc(length + 1, 1);

    REQUIRE(text);
    double expected = strtod(memcpy(text, token->start, length), NULL);
    /* strtod reads the `1.` of `1.#INF`. */
    REQUIRE(isnan(token->number) ? !isfinite(expected) || strchr(text, '#')
                                 : same_bits(token->number, expected));
    free(text);
}

/* Whatever the kernel takes from the scanner's place, the scanner must read alike. */
static void compare_batch(dotxsi_kernel *kernel, dotxsi_scanner scanner)
{
    static dotxsi_batch batch;
    dotxsi_token token;

    batch.count = 0;
    dotxsi_scanner after = scanner;
    after.cursor = kernel(scanner.begin, scanner.cursor, scanner.limit, &batch);
    REQUIRE(batch.count <= DOTXSI_BATCH_SIZE + DOTXSI_BATCH_SLACK);
    for (size_t i = 0; i < batch.count; i++) {
        dotxsi_scan(&scanner, &token);
        bool integer = token.spelled_integer && fabs(token.number) <= INT32_MAX;
        REQUIRE(token.kind == DOTXSI_TOKEN_NUMBER && same_bits(batch.reals[i], token.number));
        REQUIRE(batch.integers[i] == (integer ? (int32_t)token.number : DOTXSI_NOT_INTEGER));
        REQUIRE(batch.separators[i] == token.separator && after.cursor >= token.separator_end);
    }
    REQUIRE(after.cursor <= scanner.cursor);
}

static void compare_tokens(const char *data, size_t size, dotxsi_kernel *kernel)
{
    dotxsi_scanner scanner = {.begin = data, .cursor = data, .limit = data + size};
    dotxsi_token token = {.kind = DOTXSI_TOKEN_WORD};

    for (size_t tokens = 0; token.kind != DOTXSI_TOKEN_END; tokens++) {
        dotxsi_skip_trivia(&scanner);
        /* From every token would take the square of the time. */
        if (kernel && (token.kind != DOTXSI_TOKEN_NUMBER || tokens % 61 == 0))
            compare_batch(kernel, scanner);
        dotxsi_scan(&scanner, &token);
        if (!kernel && token.kind == DOTXSI_TOKEN_NUMBER)
            compare_with_strtod(&token);
    }
}

void fuzz_one(const char *data, size_t size)
{
    dotxsi_options options = fuzz_options(data, size);
    dotxsi_kernel *kernel;

    options.kernel = "portable";
    dotxsi_doc *portable = fuzz_parse(data, size, &options);
    compare_tokens(data, size, NULL);
    for (size_t i = 0; i < DOTXSI_COUNT_OF(kernel_names); i++) {
        if (!dotxsi_kernel_select(options.kernel = kernel_names[i], &kernel))
            continue;
        dotxsi_doc *doc = fuzz_parse(data, size, &options);
        compare_tokens(data, size, kernel);
        fuzz_require_same_diagnostics(portable, doc);
        REQUIRE(fuzz_hash_blocks(portable) == fuzz_hash_blocks(doc));
        dotxsi_doc_free(doc);
    }
    dotxsi_doc_free(portable);
}
