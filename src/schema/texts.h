/* The grammar as text, for people and for ports. The grammar compiler fills these. */
#ifndef DOTXSI_SCHEMA_TEXTS_H
#define DOTXSI_SCHEMA_TEXTS_H

#include "schema/schema.h"

/* One text, in pieces that any compiler takes as literals. It ends with NULL. */
typedef const char *const *dotxsi_pieces;

extern const dotxsi_pieces dotxsi_grammar_json, dotxsi_grammar_overview;
extern const dotxsi_pieces dotxsi_template_descriptions[DOTXSI_UNKNOWN_TEMPLATE];

#endif
