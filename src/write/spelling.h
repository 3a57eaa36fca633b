/* How the header and strings are written. */
#ifndef DOTXSI_WRITE_SPELLING_H
#define DOTXSI_WRITE_SPELLING_H

#include "base/text.h"
#include "schema/schema.h"

/* Adds the header, without a line end. */
void dotxsi_spell_header(dotxsi_text *text, const dotxsi_format_version *version, int float_bits);

/* Adds the string with its quotes. In a version without escapes it must hold no quote. */
void dotxsi_spell_string(dotxsi_text *text, const dotxsi_format_version *version,
                         const char *string);

#endif
