/* The part of a line that a diagnostic points at. */
#ifndef DOTXSI_CLI_EXCERPT_H
#define DOTXSI_CLI_EXCERPT_H

#include <dotxsi/diagnostics.h>

#include "base/text.h"

/* In a terminal's columns, from the start of the excerpt. */
typedef struct cli_underline {
    size_t indent, width;
} cli_underline;

/* Adds the line without its indentation, safe to print, and clipped around the fault if it is long.
 * The time does not depend on the line's length. A blank line gives a `width` of 0. */
cli_underline cli_add_excerpt(dotxsi_text *text, const char *data, size_t size,
                              const dotxsi_diagnostic *diagnostic);

#endif
