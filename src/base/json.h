/* Strings in JSON. */
#ifndef DOTXSI_BASE_JSON_H
#define DOTXSI_BASE_JSON_H

#include "base/text.h"

/* Adds the bytes as a JSON string, with its quotes. Whatever could steer a terminal is a \u
 * escape. A byte that is not UTF-8 becomes the four characters \xNN, as it does in a diagnostic,
 * so a caller that must be exact checks dotxsi_is_utf8 first. */
void dotxsi_text_add_json(dotxsi_text *text, const char *bytes, size_t length);

/* The same for a NUL-terminated string. NULL gives `null`. */
void dotxsi_text_add_json_string(dotxsi_text *text, const char *string);

#endif
