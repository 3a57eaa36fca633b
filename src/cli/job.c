#include "cli/job.h"

#include "cli/output.h"
#include "cli/streams.h"

#include <errno.h>
#include <string.h>

typedef struct job_call {
    cli_job *job;
    cli_work work;
    void *context;
} job_call;

static void call_work(void *context)
{
    job_call *call = context;
    call->job->status = call->work(call->job, call->context);
}

static void explain_failure(void *context)
{
    cli_job *job = context;
    (void)cli_check(job, job->heap.failure);
}

void cli_run_job(cli_job *job, cli_file file, cli_work work, void *context)
{
    *job = (cli_job){.file = file, .heap = dotxsi_heap_make(NULL), .status = CLI_TROUBLE};
    job->out.heap = job->err.heap = &job->heap;
    dotxsi_status status = dotxsi_heap_run(&job->heap, call_work, &(job_call){job, work, context});
    cli_discard_output(job);
    dotxsi_doc_free(job->doc);
    job->doc = NULL;
    dotxsi_input_close(&job->input);
    dotxsi_heap_free(&job->heap, job->converted);
    job->data = NULL;
    if (status != DOTXSI_OK) {
        job->out.count = 0; /* it may end in the middle of a record */
        (void)dotxsi_heap_run(&job->heap, explain_failure, job);
    }
}

void cli_flush_job(cli_job *job)
{
    (void)cli_print(CLI_STDOUT, job->out.items, job->out.count);
    (void)cli_print(CLI_STDERR, job->err.items, job->err.count);
    job->out.count = job->err.count = 0;
}

void cli_end_job(cli_job *job)
{
    cli_flush_job(job);
    dotxsi_heap_release(&job->heap);
}

int cli_fail(cli_job *job, const char *path, const char *format, ...)
{
    dotxsi_text message = {.heap = &job->heap};
    va_list list;

    va_start(list, format);
    dotxsi_text_vformat(&message, format, list);
    va_end(list);
    job->trouble = message.items;
    dotxsi_text_add_string(&job->err, "dotxsi: ");
    if (path) {
        cli_add_path(&job->err, path);
        dotxsi_text_add_string(&job->err, ": ");
    }
    cli_add_printable(&job->err, message.items);
    dotxsi_text_add_string(&job->err, "\n");
    return CLI_TROUBLE;
}

int cli_check(cli_job *job, dotxsi_status status)
{
    if (status == DOTXSI_OK)
        return CLI_OK;
    (void)cli_fail(job, job->file.path, "%s%s",
                   status == DOTXSI_IO_ERROR ? strerror(errno) : dotxsi_status_text(status),
                   status == DOTXSI_NOT_UTF8
                       ? "; name the file's encoding, as in --encoding WINDOWS-1252"
                       : "");
    return status == DOTXSI_INVALID_DOCUMENT ? CLI_INVALID : CLI_TROUBLE;
}

char *cli_format(cli_job *job, const char *format, ...)
{
    dotxsi_text text = {.heap = &job->heap};
    va_list list;

    va_start(list, format);
    dotxsi_text_vformat(&text, format, list);
    va_end(list);
    return text.items;
}

void cli_add_printable(dotxsi_text *text, const char *string)
{
    dotxsi_text_add_printable(text, string, strlen(string));
}

void cli_add_path(dotxsi_text *text, const char *path)
{
    cli_add_printable(text, cli_is_standard_stream(path) ? "<stdin>" : path);
}
