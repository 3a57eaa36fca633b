#include "cli/streams.h"

#include "cli/system.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LARGEST_WRITE ((size_t)1 << 30)

static atomic_int stdout_error;

bool cli_write_all(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        size_t part = size - done < LARGEST_WRITE ? size - done : LARGEST_WRITE;
        ptrdiff_t written = write(descriptor, (const char *)bytes + done, (unsigned)part);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool cli_print(int stream, const void *bytes, size_t size)
{
    if (stream != CLI_STDOUT)
        return cli_write_all(stream, bytes, size);
    if (!stdout_error && !cli_write_all(stream, bytes, size))
        stdout_error = errno;
    return !stdout_error;
}

int cli_stdout_error(void)
{
    return stdout_error;
}

bool cli_is_interactive(int stream)
{
    const char *terminal = getenv("TERM");
    return cli_is_terminal(stream) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool cli_takes_colour(int stream)
{
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && cli_is_interactive(stream);
}
