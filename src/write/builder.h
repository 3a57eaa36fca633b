/* What the builder's calls for whole blocks need of it. */
#ifndef DOTXSI_WRITE_BUILDER_H
#define DOTXSI_WRITE_BUILDER_H

#include <dotxsi/builder.h>

#include "schema/schema.h"

/* Fails the builder, unless it has failed already, with "'subject' reason". */
void dotxsi_builder_refuse(dotxsi_builder *builder, const char *subject, const char *reason);

/* dotxsi_build_open, or a refusal when the builder's version does not have the template. */
void dotxsi_build_template(dotxsi_builder *builder, dotxsi_template_id id, const char *name);

#endif
