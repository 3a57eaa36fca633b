/* Templates described for people, in plain text that suits a terminal and a page alike. */
#ifndef GEN_DESCRIBE_H
#define GEN_DESCRIBE_H

#include "model.h"

/* Adds paragraphs in lines of 80 columns, and a line end. `lead` starts the first line, and the
 * others are indented by `indent`. */
void gen_add_wrapped(dotxsi_text *out, const char *lead, int indent, const char *paragraphs);

/* Such as "3.0 to 3.6". */
const char *gen_describe_versions(gen_grammar *grammar, const gen_versions *versions);

/* With `_<tag>` where the name goes on. */
const char *gen_template_title(gen_grammar *grammar, const gen_template *template);

/* Adds all but the template's name and comment: its clauses, members and enumerations. */
void gen_describe_template(gen_grammar *grammar, dotxsi_text *out, const gen_template *template);

#endif
