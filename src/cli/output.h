/* A job's product, streamed to standard output or to a file.
 *
 *     if (cli_open_output(job, settings.output, false) != CLI_OK)
 *         return CLI_TROUBLE;
 *     dotxsi_sink sink = cli_output_sink(job);
 *     return cli_commit_output(job, dotxsi_write(job->doc, &sink));
 *
 * A file is written beside its place and renamed when it is whole, so a failure leaves what was
 * there. It keeps its permissions, and a link to it stays a link. A device or a pipe is written
 * directly. */
#ifndef DOTXSI_CLI_OUTPUT_H
#define DOTXSI_CLI_OUTPUT_H

#include "cli/job.h"

/* A `path` of NULL or "-" is standard output. Refuses the job's own input, under any name, unless
 * `may_replace_input`. Makes missing folders for a path that cli_map_outputs put in a folder. A
 * job has one output at a time. Returns CLI_OK, or CLI_TROUBLE with a message. */
int cli_open_output(cli_job *job, const char *path, bool may_replace_input);

/* The sink has a buffer, so small writes are cheap. */
dotxsi_sink cli_output_sink(cli_job *job);

/* Moves `text` to the output and empties it, as after each row of a table. False when the output
 * has failed: stop, and cli_commit_output will say why. */
bool cli_write_text(cli_job *job, dotxsi_text *text);

/* `status` is that of whatever wrote. Puts the file in place if all went well, or else removes it
 * and says why. Returns an exit status. Replacing the input ends the life of job->data. */
int cli_commit_output(cli_job *job, dotxsi_status status);

/* Moves job->out to the file at `path`, unless that is NULL. Returns an exit status. */
int cli_redirect_out(cli_job *job, const char *path);

/* Drops the output, if there is one. The end of the job does so too. */
void cli_discard_output(cli_job *job);

#endif
