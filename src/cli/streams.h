/* Standard output and standard error. Both are binary and unbuffered; stdio is not used. */
#ifndef DOTXSI_CLI_STREAMS_H
#define DOTXSI_CLI_STREAMS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    CLI_STDIN,
    CLI_STDOUT,
    CLI_STDERR
};

/* Writes all the bytes to a file descriptor, or returns false with errno set. */
bool cli_write_all(int descriptor, const void *bytes, size_t size);

/* Writes to a standard stream. The first failure of standard output is kept: nothing more is
 * written there, and main reports it. */
bool cli_print(int stream, const void *bytes, size_t size);

/* The errno of that failure, or 0. */
int cli_stdout_error(void);

/* True for a terminal that takes escape sequences. */
bool cli_is_interactive(int stream);

/* The same, unless NO_COLOR is set. */
bool cli_takes_colour(int stream);

#endif
