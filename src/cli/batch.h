/* One piece of work on many files: in parallel, with the output in the order of the files. */
#ifndef DOTXSI_CLI_BATCH_H
#define DOTXSI_CLI_BATCH_H

#include "cli/command.h"
#include "cli/files.h"

/* --jobs, for a command's `options`. */
extern const cli_option cli_batch_options[];

typedef struct cli_batch {
    /* Runs on any thread, with a job of its own for each file. It prints by adding to job->out and
     * job->err, and only reads `context`. */
    cli_work work;
    /* May be NULL. Runs for one job at a time, in order, and may change `context`, as for a
     * summary. Of the job, only the heap and what is on it are left. `parent` is the command's
     * job, whose heap it may use. */
    void (*finish)(cli_job *parent, const cli_job *job, void *context);
    void *context;
    bool quiet; /* no progress on a terminal */
} cli_batch;

/* Carries on past a file that fails, and stops only when standard output does. The output that
 * waits for an earlier file is bounded. Returns the worst status. */
int cli_run_batch(cli_job *parent, const cli_files *files, const cli_batch *batch);

#endif
