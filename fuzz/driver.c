/* Runs one harness: under AFL++ in persistent mode, or as a plain program on files.
 *
 *     fuzz_NAME FILE...          replays each file
 *     fuzz_NAME --sweep FILE...  also cuts it at every byte, and changes every byte
 */
#include "harness.h"

#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A copy of exactly the input's size, so that a sanitizer sees any read past its end. */
static void run_on_copy(const void *data, size_t size)
{
    char *copy = malloc(size ? size : 1);

    REQUIRE(copy);
    fuzz_one(size ? memcpy(copy, data, size) : copy, size);
    free(copy);
}

static void sweep(const char *data, size_t size)
{
    static const char telling[] = "{}\",;09-.e \n\\/#x";
    dotxsi_random random = {size};
    char *changed = malloc(size + 1);

    REQUIRE(changed);
    for (size_t at = 0; at < size; at++) {
        run_on_copy(data, at);
        memcpy(changed, data, size);
        changed[at] = telling[dotxsi_random_below(&random, sizeof telling)];
        run_on_copy(changed, size);
        changed[at] = (char)((unsigned char)data[at] ^ 1U << dotxsi_random_below(&random, 8));
        run_on_copy(changed, size);
    }
    free(changed);
}

#ifdef __AFL_FUZZ_TESTCASE_LEN
#include <unistd.h>
#pragma clang diagnostic ignored "-Weverything"
__AFL_FUZZ_INIT();

static int serve_fuzzer(void)
{
    __AFL_INIT();
    const unsigned char *data = __AFL_FUZZ_TESTCASE_BUF;
    while (__AFL_LOOP(20000))
        run_on_copy(data, __AFL_FUZZ_TESTCASE_LEN);
    return EXIT_SUCCESS;
}
#else
static int serve_fuzzer(void)
{
    (void)fputs("usage: fuzz_NAME [--sweep] FILE...\n", stderr);
    return EXIT_FAILURE;
}
#endif

int main(int argc, char **argv)
{
    bool sweeping = argc > 1 && strcmp(argv[1], "--sweep") == 0;

    if (argc == 1)
        return serve_fuzzer();
    for (int i = 1 + sweeping; i < argc; i++) {
        dotxsi_input input;
        /* Said first, so that the last line names the file that failed. */
        (void)fprintf(stderr, "%s\n", argv[i]);
        REQUIRE(dotxsi_input_open(&input, argv[i], 0, NULL) == DOTXSI_OK);
        run_on_copy(input.data, input.size);
        if (sweeping)
            sweep(input.data, input.size);
        dotxsi_input_close(&input);
    }
    return EXIT_SUCCESS;
}
