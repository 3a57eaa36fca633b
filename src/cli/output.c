#include "cli/output.h"

#include "cli/files.h"
#include "cli/streams.h"
#include "cli/system.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

typedef struct cli_output {
    const char *path;
    const char *temporary, *destination; /* NULL when the writing is direct */
    int descriptor;
    int error; /* the errno of the first failure */
    bool is_stdout, replaces_input;
    size_t buffered;
    char buffer[64 << 10];
} cli_output;

static bool same_regular_file(cli_file_facts one, cli_file_facts other)
{
    return one.kind == CLI_REGULAR && other.kind == CLI_REGULAR && one.device == other.device &&
           one.number == other.number;
}

static bool is_input(const cli_job *job, cli_file_facts target)
{
    const char *input = job->file.path;

    return input && same_regular_file(target, cli_is_standard_stream(input)
                                                  ? cli_facts_of_descriptor(CLI_STDIN)
                                                  : cli_facts_of_path(input));
}

/* A failure shows when the file cannot be created. */
static void make_parent_folders(cli_job *job, const char *path)
{
    char *copy = cli_format(job, "%s", path);

    for (char *at = copy; (at = strpbrk(at + 1, CLI_SEPARATORS));) {
        *at = '\0';
        (void)cli_make_folder(copy);
        *at = CLI_SEPARATORS[0];
    }
}

static int create_temporary(cli_job *job, cli_output *output)
{
    static atomic_uint serial;
    const char *destination = output->destination = cli_follow_link(job, output->path);
    int folder_length = (int)(cli_base_name(destination) - destination);
    int descriptor;

    do {
        output->temporary = cli_format(job, "%.*s.dotxsi-%d-%u.tmp", folder_length, destination,
                                       (int)getpid(), serial++);
        descriptor = cli_create_file(output->temporary, destination);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

static int refuse(cli_job *job, const char *path, int error)
{
    return cli_fail(job, path, "cannot write: %s", strerror(error));
}

int cli_open_output(cli_job *job, const char *path, bool may_replace_input)
{
    cli_file_facts standard = cli_facts_of_descriptor(CLI_STDOUT);
    bool named = path && !cli_is_standard_stream(path);
    cli_file_facts target = named ? cli_facts_of_path(path) : standard;
    cli_output *output = dotxsi_heap_zeroed(&job->heap, 1, sizeof *output);

    output->path = path;
    /* With `-o /dev/stdout >> log`, the log is to grow, not to be replaced. */
    output->is_stdout = !named || same_regular_file(target, standard);
    output->replaces_input = is_input(job, target);
    if (output->replaces_input && (!may_replace_input || output->is_stdout))
        return cli_fail(job, job->file.path, "the output would overwrite this input");
    if (named && target.kind == CLI_FOLDER)
        return refuse(job, path, EISDIR);
    if (named && target.kind == CLI_MISSING && job->file.output_is_mapped)
        make_parent_folders(job, path);
    output->descriptor = output->is_stdout            ? CLI_STDOUT
                         : target.kind == CLI_SPECIAL ? cli_open_special(path)
                                                      : create_temporary(job, output);
    if (output->descriptor < 0)
        return refuse(job, path, errno);
    job->output = output;
    return CLI_OK;
}

static bool write_through(cli_output *output, const void *bytes, size_t size)
{
    if (!output->error &&
        !(output->is_stdout ? cli_print : cli_write_all)(output->descriptor, bytes, size))
        output->error = output->is_stdout ? cli_stdout_error() : errno;
    return !output->error;
}

static bool empty_buffer(cli_output *output)
{
    size_t size = output->buffered;

    output->buffered = 0;
    return write_through(output, output->buffer, size);
}

static bool write_buffered(void *context, const void *bytes, size_t size)
{
    cli_output *output = context;

    if (size >= sizeof output->buffer / 2)
        return empty_buffer(output) && write_through(output, bytes, size);
    if (size > sizeof output->buffer - output->buffered)
        (void)empty_buffer(output);
    if (size)
        memcpy(output->buffer + output->buffered, bytes, size);
    output->buffered += size;
    return !output->error;
}

dotxsi_sink cli_output_sink(cli_job *job)
{
    return (dotxsi_sink){write_buffered, job->output};
}

bool cli_write_text(cli_job *job, dotxsi_text *text)
{
    size_t size = text->count;

    text->count = 0;
    return write_buffered(job->output, text->items, size);
}

static bool put_in_place(cli_job *job, cli_output *output)
{
    if (output->replaces_input) {
        /* Any other output can be made again after a power cut. */
        if (!cli_sync_file(output->descriptor))
            return false;
        /* Windows does not replace a file that is mapped. */
        dotxsi_input_close(&job->input);
    }
    int descriptor = output->descriptor;
    output->descriptor = -1;
    if (close(descriptor) != 0 ||
        (output->temporary && !cli_replace_file(output->temporary, output->destination)))
        return false;
    output->temporary = NULL;
    return true;
}

int cli_commit_output(cli_job *job, dotxsi_status status)
{
    cli_output *output = job->output;

    if (status == DOTXSI_OK && empty_buffer(output) && !output->is_stdout &&
        !put_in_place(job, output))
        output->error = errno;
    int result = !output->error      ? cli_check(job, status)
                 : output->is_stdout ? CLI_TROUBLE
                                     : refuse(job, output->path, output->error);
    cli_discard_output(job);
    return result;
}

int cli_redirect_out(cli_job *job, const char *path)
{
    if (!path)
        return CLI_OK;
    if (cli_open_output(job, path, false) != CLI_OK) {
        job->out.count = 0;
        return CLI_TROUBLE;
    }
    (void)cli_write_text(job, &job->out);
    return cli_commit_output(job, DOTXSI_OK);
}

void cli_discard_output(cli_job *job)
{
    cli_output *output = job->output;

    if (!output)
        return;
    if (!output->is_stdout && output->descriptor >= 0)
        (void)close(output->descriptor);
    if (output->temporary)
        (void)cli_remove_file(output->temporary);
    dotxsi_heap_free(&job->heap, output);
    job->output = NULL;
}
