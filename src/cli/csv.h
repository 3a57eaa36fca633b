/* Fields of CSV (RFC 4180). The caller adds the commas and line ends. */
#ifndef DOTXSI_CLI_CSV_H
#define DOTXSI_CLI_CSV_H

#include "base/text.h"

/* A string that stays text: it is quoted where it must be, has \xNN for control codes and bytes
 * that are not UTF-8, and gets a leading ' if a spreadsheet would take it for a formula. */
void cli_add_csv_text(dotxsi_text *text, const char *string);

/* A number that reads back as the same double. */
void cli_add_real(dotxsi_text *text, double value);

#endif
