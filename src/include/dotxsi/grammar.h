/* The grammar that the library was built with, as text. Writing fails with DOTXSI_IO_ERROR. */
#ifndef DOTXSI_GRAMMAR_H
#define DOTXSI_GRAMMAR_H

#include <dotxsi/core.h>

/* The names of the templates, in static storage; NULL past the last. */
DOTXSI_API const char *dotxsi_template_name_at(size_t index);

/* Writes the whole grammar as JSON, which docs/template-language.md describes. */
DOTXSI_API dotxsi_status dotxsi_export_grammar(const dotxsi_sink *sink);

/* Writes a template's description for people or, when `name` is NULL, a table of all templates.
 * A name that dotxsi_template_name_at does not give is DOTXSI_BAD_ARGUMENT. */
DOTXSI_API dotxsi_status dotxsi_describe_template(const char *name, const dotxsi_sink *sink);

#endif
