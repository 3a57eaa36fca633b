/* A job is the work on one file, with everything that the work holds.
 *
 * Whoever runs a job (main for a command, cli_run_batch for each file) releases what it holds and
 * prints its two texts. Running out of memory leaves the work at once, with a message. So the
 * work itself has no clean-up paths: it returns an exit status from wherever it is. */
#ifndef DOTXSI_CLI_JOB_H
#define DOTXSI_CLI_JOB_H

#include <dotxsi/document.h>
#include <dotxsi/input.h>

#include "base/text.h"

/* Exit statuses. Of several, the largest counts. */
enum {
    CLI_OK,
    CLI_INVALID, /* a file is invalid */
    CLI_TROUBLE  /* wrong usage, or something could not be judged, read or written */
};

static inline int cli_worse(int status, int other)
{
    return status > other ? status : other;
}

typedef DOTXSI_VECTOR(const char *) cli_strings;

typedef struct cli_file {
    const char *path;      /* as given or found; "-" is standard input */
    const char *relative;  /* below the folder that was given, or else the base name */
    const char *output;    /* see cli_map_outputs */
    bool output_is_mapped; /* it lies in an output folder */
    const char *trouble;   /* why a folder gave no files; `path` is then that folder */
} cli_file;

typedef struct cli_job {
    cli_file file;
    dotxsi_heap heap;
    dotxsi_text out, err; /* for standard output and standard error; see also cli/output.h */
    const char *data;     /* from cli_read: the file, after --encoding */
    size_t size;
    bool too_large;      /* why cli_read failed */
    bool reencoded;      /* --encoding has made `data` differ from the file */
    dotxsi_doc *doc;     /* from cli_parse or cli_load; freed with the job */
    const char *trouble; /* the last message of cli_fail, without the path */
    int status;          /* what the work returned */
    void *result;        /* for a batch's `finish`; make it on `heap` */
    /* The rest is private. */
    dotxsi_input input;
    char *converted;
    struct cli_output *output;
} cli_job;

typedef int (*cli_work)(cli_job *job, void *context);

/* Does `work` as `job`, which needs no preparation and must not move. Releases the input, the
 * document and any output that was not committed. */
void cli_run_job(cli_job *job, cli_file file, cli_work work, void *context);

/* Prints and empties `out`, then `err`. A batch does that for its jobs, in order, so their work
 * must not. */
void cli_flush_job(cli_job *job);

/* Flushes, and frees the heap. */
void cli_end_job(cli_job *job);

/* Adds "dotxsi: PATH: message" to `err`, and returns CLI_TROUBLE. `path` may be NULL. Both are
 * made safe for a terminal. */
DOTXSI_PRINTF(3, 4) int cli_fail(cli_job *job, const char *path, const char *format, ...);

/* cli_fail for a status of the library, about the job's file, with the remedy where there is one.
 * Gives CLI_OK for DOTXSI_OK, and CLI_INVALID for DOTXSI_INVALID_DOCUMENT. */
int cli_check(cli_job *job, dotxsi_status status);

/* A string on the job's heap. */
DOTXSI_PRINTF(2, 3) char *cli_format(cli_job *job, const char *format, ...);

static inline bool cli_is_standard_stream(const char *path)
{
    return path[0] == '-' && !path[1];
}

/* Adds a string from outside, such as a name in a file, so that it cannot steer a terminal. */
void cli_add_printable(dotxsi_text *text, const char *string);

/* The same for the path of an input. */
void cli_add_path(dotxsi_text *text, const char *path);

#endif
