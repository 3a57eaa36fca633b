#include "support/unit.h"

#include <dotxsi/input.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LARGE ((size_t)1 << 20)

static char pattern[LARGE];
static char path[] = "input-XXXXXX";

static int make_file(void **state)
{
    (void)state;
    for (size_t i = 0; i < LARGE; i++)
        pattern[i] = (char)(i % 251);
    return close(mkstemp(path));
}

static int remove_file(void **state)
{
    (void)state;
    return remove(path);
}

static void fill_file(size_t size)
{
    FILE *file = fopen(path, "wb");

    assert_int_equal(fwrite(pattern, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

/* Standard input of which one byte is gone has no known size, as a pipe has none. */
static void open_standard_input_past_first_byte(void)
{
    assert_non_null(freopen(path, "rb", stdin));
    assert_int_equal(lseek(STDIN_FILENO, 1, SEEK_SET), 1);
}

static void reads_every_size_up_to_the_limit(void **state)
{
    static const size_t sizes[] = {0, 2, 4096, 65537, LARGE};
    dotxsi_input input;

    (void)state;
    for (size_t i = 0; i < DOTXSI_COUNT_OF(sizes); i++) {
        fill_file(sizes[i]);
        assert_int_equal(dotxsi_input_open(&input, path, sizes[i], NULL), DOTXSI_OK);
        assert_int_equal(input.size, sizes[i]);
        assert_memory_equal(input.data, pattern, sizes[i]);
        assert_int_equal(input.mapped, sizes[i] == LARGE);
        dotxsi_input_close(&input);
        if (sizes[i])
            assert_int_equal(dotxsi_input_open(&input, path, sizes[i] - 1, NULL), DOTXSI_TOO_LARGE);
        assert_null(input.data);
        dotxsi_input_close(&input);
    }
}

static dotxsi_status read_stream(const dotxsi_allocator *allocator, void *limit)
{
    dotxsi_input input;

    open_standard_input_past_first_byte();
    dotxsi_status status = dotxsi_input_open(&input, NULL, *(size_t *)limit, allocator);
    assert_int_equal(input.size, status == DOTXSI_OK ? LARGE - 1 : 0);
    assert_memory_equal(input.data, pattern + 1, input.size);
    dotxsi_input_close(&input);
    return status;
}

static void reads_a_stream_of_unknown_size(void **state)
{
    dotxsi_input input;

    (void)state;
    fill_file(LARGE);
    sweep_allocation_failures(read_stream, &(size_t){SIZE_MAX});
    assert_int_equal(read_stream(NULL, &(size_t){LARGE - 1}), DOTXSI_OK);
    assert_int_equal(read_stream(NULL, &(size_t){LARGE - 2}), DOTXSI_TOO_LARGE);
    assert_int_equal(dotxsi_input_open(&input, "/dev/zero", 100, NULL), DOTXSI_TOO_LARGE);
}

static void says_why_a_path_cannot_be_read(void **state)
{
    dotxsi_input input;

    (void)state;
    assert_int_equal(dotxsi_input_open(&input, "no such file", 0, NULL), DOTXSI_IO_ERROR);
    assert_int_equal(errno, ENOENT);
    assert_int_equal(dotxsi_input_open(&input, ".", 0, NULL), DOTXSI_IO_ERROR);
    assert_int_equal(errno, EISDIR);
    assert_null(input.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_size_up_to_the_limit),
        cmocka_unit_test(reads_a_stream_of_unknown_size),
        cmocka_unit_test(says_why_a_path_cannot_be_read),
    };
    return cmocka_run_group_tests(tests, make_file, remove_file);
}
