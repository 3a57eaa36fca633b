/* Reading a job's file, under the options that all commands share. */
#ifndef DOTXSI_CLI_READING_H
#define DOTXSI_CLI_READING_H

#include "cli/command.h"

/* --encoding, --fragment, --dotxsi-version, --ignore and the limits, for a command's `options`. */
extern const cli_option cli_reading_options[];

/* What they come to, for a call of the library. */
dotxsi_options cli_library_options(void);

/* Takes the codes of errors out of --ignore, for a command that needs all of a file to be read. */
void cli_heed_every_error(void);

/* Sets job->data and job->size. Returns CLI_OK, or CLI_TROUBLE with a message. */
int cli_read(cli_job *job);

/* cli_read, then sets job->doc, whatever its verdict. Returns as cli_read does. */
int cli_parse(cli_job *job, bool check_only);

/* What most commands start with: cli_parse, and any errors in the file go to job->err. Returns the
 * exit status for the verdict. With CLI_INVALID, job->doc has the sound parts. */
int cli_load(cli_job *job);

/* The exit status for a verdict. */
int cli_verdict_status(dotxsi_verdict verdict);

/* As cli_words: the format's versions, oldest first, and the codes of all rules. */
const char *cli_version_name_at(size_t index);
const char *cli_code_at(size_t index);

#endif
