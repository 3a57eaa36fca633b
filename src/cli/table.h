/* A table for people to read, with its columns lined up. */
#ifndef DOTXSI_CLI_TABLE_H
#define DOTXSI_CLI_TABLE_H

#include "cli/job.h"

/* Adds the cells, row after row, to job->out, made safe for a terminal. `alignment` has an 'l'
 * or an 'r' for each column. */
void cli_add_table(cli_job *job, const cli_strings *cells, const char *alignment);

/* "LOW to HIGH", or one number if they are equal, on the job's heap. */
const char *cli_range(cli_job *job, double low, double high);

#endif
